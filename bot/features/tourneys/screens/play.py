"""A player's one private message in a tourney: their bout, their next call, or why they wait."""

from bot.display.message import CANCEL, DANGER, PRIMARY, Button, Message, Panel
from bot.display.presses import Press
from bot.display.text import bold, escape, lines, wounds
from bot.features.contests.screens.wording import HOW_TO_WIN
from bot.features.practice.actions.bouts import BoutView, condition_of
from bot.features.practice.screens import bouts, drills
from bot.features.tourneys.actions import race
from bot.features.tourneys.actions.views import Match, PlayerView
from bot.features.tourneys.screens.cards import race_result
from bot.features.tourneys.tables import Entrant, Event, Finish, Tourney
from bot.ui.hands import throw_rows

_HOW = {Finish.FORFEIT: " by forfeit", Finish.STOPPED: " when the round was closed"}


def screen(view: PlayerView) -> Message:
    tourney, me, match = view.tourney, view.entrant, view.match
    if tourney.ended:
        return _over(tourney, me)
    if me is None or me.dropped:
        join = Button("Join", Press.TOURNEY_JOIN(tourney.id), PRIMARY)
        return Message(_out(view) if me else "You are not in this tourney.", [[join]])
    if not tourney.round:
        return _waiting(tourney, "**You are in.** You will be pinged when it begins.")
    if tourney.event is Event.RACE:
        return _race(tourney, me)
    if match and match.bout and not match.finish:
        return _bout(view, me, match, match.bout)
    if match is None:
        return _waiting(tourney, "**You are in** from the next round, which will ping you.")
    before = _last_round(view, me) if match.bout is None else None
    return _waiting(tourney, lines("**Wait for the next round.**", _result(match, me), before))


def ask_forfeit(tourney: Tourney, pairing_id: int) -> Message:
    """Warn someone who drops out in the middle of a bout."""
    forfeit = Button("Forfeit and drop out", Press.TOURNEY_FORFEIT(tourney.id, pairing_id), DANGER)
    return Message(
        f"**Forfeit your bout in round {tourney.round}?** It has begun, so dropping out counts as "
        "a loss for you and a win for your opponent.",
        [[forfeit, CANCEL]],
    )


def _out(view: PlayerView) -> str:
    if view.tourney.event is Event.RACE:
        return "You dropped out of this race. **Join** to carry on where you stopped."
    told = "You dropped out of this tourney."
    if view.missed_round:
        # They may have come back and dropped out since, which leaves no record.
        told = f"You are out, with no bout since round {view.missed_round} closed before you threw."
    return f"{told} **Join** to play from the next round."


def _refresh(tourney: Tourney) -> Button:
    return Button("Refresh", Press.TOURNEY_PLAY(tourney.id))


def _waiting(tourney: Tourney, told: str) -> Message:
    return Message(told, [[_refresh(tourney), Button("Drop out", Press.TOURNEY_DROP(tourney.id))]])


def _over(tourney: Tourney, me: Entrant | None) -> Message:
    place = f" You took place {me.place}." if me and me.place else ""
    answered = zip(tourney.questions, me.answers if me else [], strict=False)
    misses = [
        f"**Call {number}** {drills.correction(question, answer.choice)}"
        for number, (question, answer) in enumerate(answered, 1)
        if not answer.right
    ]
    panel = Panel(lines(*misses), "**What you missed**") if misses else None
    return Message(f"**The tourney is over.**{place}", panel=panel)


def _result(match: Match, me: Entrant) -> str:
    if match.bout is None:
        unscored = "A bye, which did not score because no bout was won."
        return "A bye, which scores as a win." if match.winner_id else unscored
    other = bold(next(one.name for one in match.entrants if one.id != me.id))
    if match.winner_id is None:
        return f"Your bout with {other} was stopped with no winner."
    told = f"🏆 You beat {other}" if match.winner_id == me.id else f"You lost to {other}"
    if match.finish in _HOW:
        return f"{told}{_HOW[match.finish]}."
    return f"{told}.{bouts.last_exchange(match.bout.state)}"


def _last_round(view: PlayerView, me: Entrant) -> str | None:
    """Recall the last result, since the next round can replace a bout the moment it ends."""
    return f"\nLast round: {_result(view.previous, me)}" if view.previous else None


def _bout(view: PlayerView, me: Entrant, match: Match, bout: BoutView) -> Message:
    tourney, state = view.tourney, bout.state
    mine = [one.id for one in match.entrants].index(me.id)
    other = match.entrants[1 - mine]
    if bout.thrown[mine]:
        told = f"**Sealed.** This changes when {escape(other.name)} throws."
        rows = []
    else:
        ready = f" ✅ {escape(other.name)} has thrown." if bout.thrown[1 - mine] else ""
        told = f"**Throw 0 to 5 to {'attack' if state.attacker == mine else 'defend'}.**{ready}"
        rows = throw_rows(lambda n: Press.TOURNEY_THROW(tourney.id, bout.id, state.exchange, n))
    fighters = (
        f"{bold(fighter.name)}{' (you)' if side == mine else ''} · {fighter.level.label}\n"
        f"{wounds(condition_of(fighter))}"
        for side, fighter in enumerate(state.fighters)
    )
    last = bouts.last_exchange(state) or _last_round(view, me)
    title = f"**Round {tourney.round}** against {bold(other.name)}"
    panel = Panel(lines(*fighters, last), title)
    return Message(told, rows or [[_refresh(tourney)]], panel)


def _race(tourney: Tourney, me: Entrant) -> Message:
    if race.finished(me):
        told = lines(
            f"**Finished: {race_result(me)}.** Your result stands.",
            "Any misses are explained here when the race ends.",
        )
        return Message(told, [[_refresh(tourney)]])
    asked = len(me.answers)
    question = tourney.questions[asked]
    buttons = drills.answers(question, lambda n: Press.TOURNEY_ANSWER(tourney.id, asked, n))
    footer = None if asked else "Take your time. The clock starts with your first answer."
    panel = Panel(drills.asking(question), f"**Call {asked + 1} of {race.CALLS}**", footer)
    return Message("" if asked else HOW_TO_WIN, [buttons], panel)

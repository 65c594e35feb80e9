"""A tourney's card, calls and standings, and each player's one private message."""

from collections.abc import Sequence
from dataclasses import replace

from bot.display.message import CANCEL, DANGER, PRIMARY, Button, Frame, Line, Message, Panel, Pings
from bot.display.presses import Press
from bot.display.text import bold, counted, escape, lines, names, short, wounds
from bot.features.contests.screens.wording import HOW_TO_WIN
from bot.features.practice import screens as practice
from bot.features.practice.actions.bouts import BoutView, condition_of
from bot.features.tourneys.actions import standings
from bot.features.tourneys.actions.standings import QUESTIONS, Career, Placed
from bot.features.tourneys.actions.views import Match, PlayerView, TourneyView
from bot.features.tourneys.tables import Entrant, Event, Finish, Tourney
from bot.ui.hands import throw_rows

_CAREERS_PER_PAGE = 15
_TITLES = {Event.BOUTS: "Practice night", Event.RACE: "Drill race"}
_ABOUT = {
    Event.BOUTS: "Each round pairs you for a private bout. No dossier needed, and no real wounds.",
    Event.RACE: f"The same {QUESTIONS} calls for everyone, one go each. Accuracy, then time.",
}
_HOW = {Finish.FORFEIT: " by forfeit", Finish.STOPPED: " when the round was closed"}


def race_result(entrant: Entrant) -> str:
    return f"{entrant.right}/{QUESTIONS} in {standings.tenths(entrant) / 10:.1f} s"


def _placed_line(placed: Placed, event: Event) -> str:
    one = placed.entrant
    bye = f" · {counted(one.byes, 'bye')}" if one.byes else ""
    result = race_result(one) if event is Event.RACE else f"{one.wins}–{one.losses}{bye}"
    out = " · out" if one.dropped and event is Event.BOUTS else ""
    # Escaped, or Discord would renumber those who share a place.
    return f"{placed.place}\\. {short(one.name)} {result}{out}"


def _winners(view: TourneyView) -> str:
    winners = [one.entrant.name for one in view.standings if one.place == 1]
    if not winners:
        return "It ended with no result."
    return f"🏆 **{names(winners)}** {'wins' if len(winners) == 1 else 'share first place'}."


def _status(view: TourneyView) -> str:
    tourney = view.tourney
    if tourney.ended:
        return _winners(view)
    if not tourney.round:
        starter = f"<@{tourney.starter_id}>" if tourney.starter_id else "A Navigator"
        return f"Press **Join**. {starter} begins it once two are in.\n{_ABOUT[tourney.event]}"
    if tourney.event is Event.RACE:
        if all(standings.finished(one) or one.dropped for _, one in view.standings):
            return "Everyone has finished. **End** awards the places, and explains the misses."
        return "Press **Play** for your one go. Latecomers can **Join**."
    if not view.unfinished:
        return "The next round waits for two players. Press **Join**."
    return f"Round {tourney.round}: {counted(len(view.unfinished), 'bout')} to go. Press **Play**."


def _controls(view: TourneyView) -> list[list[Button]]:
    tourney = view.tourney
    if tourney.ended:
        raced = any(one.answers for _, one in view.standings)
        return [[Button("My misses", Press.TOURNEY_PLAY(tourney.id))]] if raced else []
    join, leave = Press.TOURNEY_JOIN(tourney.id), Button("Drop out", Press.TOURNEY_DROP(tourney.id))
    if not tourney.round:
        begin = [Button("Begin", Press.TOURNEY_BEGIN(tourney.id))] if view.standings[1:] else []
        return [[Button("Join", join, PRIMARY), leave], [*begin, *_steering(tourney)]]
    return [[_play(tourney), Button("Join", join), leave], _steering(tourney)]


def _play(tourney: Tourney, in_round: int | None = None) -> Button:
    return Button("Play", Press.TOURNEY_PLAY(tourney.id, in_round), PRIMARY)


def _steering(tourney: Tourney, in_round: int | None = None) -> list[Button]:
    end = Button("End", Press.TOURNEY_ASK_END(tourney.id, in_round))
    if tourney.round and tourney.event is Event.BOUTS:
        return [Button("Next round", Press.TOURNEY_ASK_NEXT(tourney.id, tourney.round)), end]
    return [end]


def in_the_way(view: TourneyView, *, may_end: bool) -> Message:
    """Draw the channel's tourney for someone who would start another. `may_end` adds End."""
    shown = card(view)
    told = "This channel has a tourney already. It must end before another starts."
    return replace(shown, content=told, rows=shown.rows if may_end else shown.rows[:1])


def card(view: TourneyView) -> Message:
    tourney = view.tourney
    table = [_placed_line(one, tourney.event) for one in view.standings if one.place]
    rest = [e.name for place, e in view.standings if not (place or e.dropped)]
    label = "No result" if tourney.ended else "No result yet" if tourney.round else "Joined"
    out = [e.name for place, e in view.standings if e.dropped and not place]
    unplaced = (f"{how}: {names(who, 1500)}" for how, who in ((label, rest), ("Out", out)) if who)
    body = lines(_status(view), *table, *unplaced)
    panel = Panel(body, f"**{_TITLES[tourney.event]}**", view.mark)
    return Message(rows=_controls(view), panel=panel)


def call(view: TourneyView, frame: Frame) -> Message:
    """Draw the message that pings a round's players, or says that the round or tourney is over."""
    tourney = view.tourney
    ending = f"-# {frame.mark}"
    if tourney.ended:
        return _closing(view, ending)
    if tourney.event is Event.BOUTS and not view.unfinished:
        return Message(lines("That round is over.", ending), obsolete=True)
    if tourney.event is Event.RACE:
        pings = Pings.of(*(one.user_id for _, one in view.standings if not one.dropped))
        told = f"**The race is on.** Press **Play** when you are ready. {pings}"
    else:
        pings = Pings.of(*(e.user_id for m in view.matches for e in m.entrants if not e.dropped))
        pairs = (
            " v ".join(map(_mention, match.entrants)) + ("" if match.bout else " has a bye")
            for match in view.matches
        )
        told = lines(
            f"**Round {tourney.round}** of the practice night. Press **Play** for your bout.",
            *pairs,
        )
    buttons = [_play(tourney, tourney.round), *_steering(tourney, tourney.round)]
    return Message(lines(told, ending), [buttons], pings=pings)


def _closing(view: TourneyView, ending: str) -> Message:
    """Announce the winner, and ping the racers, who can now read their misses."""
    raced = Pings.of(*(one.user_id for _, one in view.standings if one.answers))
    told = f"The {_TITLES[view.tourney.event].lower()} is over. {_winners(view)} {raced}".strip()
    return Message(lines(told, ending), _controls(view), pings=raced)


def _mention(entrant: Entrant) -> str:
    return f"<@{entrant.user_id}>" if entrant.user_id else short(entrant.name)


def ask_next(view: TourneyView) -> Message:
    if not view.unfinished:
        return Message("No bout is left. The next round begins when two players are in.")
    awaited = [
        entrant.name
        for match in view.unfinished
        if match.bout
        for entrant, thrown in zip(match.entrants, match.bout.thrown, strict=True)
        if not thrown
    ]
    confirm = Press.TOURNEY_NEXT(view.tourney.id, view.tourney.round)
    return Message(
        f"**Close round {view.tourney.round} and stop "
        f"{counted(len(view.unfinished), 'unfinished bout')}?**\n"
        f"Yet to throw: {names(awaited)}.\n"
        "More Wound Points win, or else whoever is waiting with a throw, or else nobody. "
        "Anyone who never threw is dropped, and can Join again.",
        [[Button("Move on", confirm, DANGER), CANCEL]],
    )


def ask_end(view: TourneyView) -> Message:
    noun = "race" if view.tourney.event is Event.RACE else "bout"
    cost = f"An unfinished {noun} counts for nobody." if view.tourney.round else "It has not begun."
    return Message(
        f"**End the tourney?** {cost}",
        [[Button("End the tourney", Press.TOURNEY_END(view.tourney.id), DANGER), CANCEL]],
    )


def ended(view: TourneyView) -> str:
    if not view.tourney.round:
        return "The tourney is called off. It never began, so there are no standings."
    if not any(one.place for one in view.standings):
        return "The tourney is over, with no result."
    return "The tourney is over. Its card has the final standings."


def _career(place: int, career: Career) -> str:
    bouts = f"Bouts {career.wins}–{career.losses}" if career.wins or career.losses else None
    byes = counted(career.byes, "bye") if career.byes else None
    best = f"Best race {race_result(career.best_race)}" if career.best_race else None
    details = " · ".join(filter(None, (bouts, byes, best)))
    won = f"won {career.nights_won} of {counted(career.nights, 'night')}" if career.nights else None
    running = (
        f"{counted(career.nights_running, 'night')} under way" if career.nights_running else None
    )
    nights = " · ".join(filter(None, (won, running)))
    return lines(f"{place}\\. {short(career.name)} {nights}", f"-# {details}" if details else None)


def across_nights(careers: Sequence[tuple[int, Career]], first: int) -> Message:
    if not careers:
        return Message("Nobody has played a tourney here yet. `/tourney start` opens one.")
    first = first if first < len(careers) else 0
    shown = careers[first : first + _CAREERS_PER_PAGE]
    turns = (("Previous", first - _CAREERS_PER_PAGE), ("Next", first + _CAREERS_PER_PAGE))
    buttons = [Button(to, Press.TOURNEY_PAGE(at)) for to, at in turns if 0 <= at < len(careers)]
    body = lines(*(_career(place, career) for place, career in shown))
    return Message(rows=[buttons], panel=Panel(body, "**Tourney standings**"))


def line(tourney: Tourney) -> Line:
    racing = tourney.event is Event.RACE
    why = "you have calls to answer" if racing else f"your throw in round {tourney.round}"
    text = f"🏆 {_TITLES[tourney.event]} in <#{tourney.channel_id}>: {why}"
    return Line(text, "Play", Press.TOURNEY_PLAY(tourney.id))


def player_screen(view: PlayerView) -> Message:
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
        f"**Call {number}** {practice.correction(question, answer.choice)}"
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
    return f"{told}.{practice.last_exchange(match.bout.state)}"


def _last_round(view: PlayerView, me: Entrant) -> str | None:
    """Write the player's result in the round before, if they had one."""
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
    last = practice.last_exchange(state) or _last_round(view, me)
    title = f"**Round {tourney.round}** against {bold(other.name)}"
    panel = Panel(lines(*fighters, last), title)
    return Message(told, rows or [[_refresh(tourney)]], panel)


def _race(tourney: Tourney, me: Entrant) -> Message:
    if standings.finished(me):
        told = lines(
            f"**Finished: {race_result(me)}.** Your result stands.",
            "Any misses are explained here when the race ends.",
        )
        return Message(told, [[_refresh(tourney)]])
    asked = len(me.answers)
    question = tourney.questions[asked]
    buttons = practice.answers(question, lambda n: Press.TOURNEY_ANSWER(tourney.id, asked, n))
    footer = None if asked else "Take your time. The clock starts with your first answer."
    panel = Panel(practice.asking(question), f"**Call {asked + 1} of {QUESTIONS}**", footer)
    return Message("" if asked else HOW_TO_WIN, [buttons], panel)

"""A contest's public card, and the pieces that other cards share with it."""

from bot.display.message import PRIMARY, Button, Frame, Message, Pings
from bot.display.presses import Press
from bot.display.text import escape, lines, prose, relative
from bot.features.contests.actions.awaiting import Need
from bot.features.contests.actions.views import CardView, ContestView, SideView
from bot.features.contests.screens import wording
from bot.features.contests.screens.wording import more_button
from bot.rules.contest import Role
from bot.store.contests import State

_TASKS = {Need.DEFEND: "defend", Need.DEFEND_AND_THROW: "defend and throw", Need.THROW: "throw"}


def respond_button(card_id: int) -> Button:
    return Button("Respond", Press.RESPOND(card_id), PRIMARY)


def deadline(views: list[ContestView]) -> str:
    deadlines = [view.deadline for view in views if view.deadline]
    if deadlines:
        return f"Deadline {relative(min(deadlines))} · "
    return "Past its deadline · " if any(v.contest.state is State.OVERDUE for v in views) else ""


def card(view: CardView, frame: Frame) -> Message:
    (contest,) = view.contests
    words = contest.initiator.words
    story = prose(words.text) if words and words.on_card else None
    if story and not contest.contest.under_way:
        undone = "Undone · " if contest.contest.state is State.UNDONE else ""
        ending = f"-# {'Void · ' if contest.void else undone}{view.mark}"
        return Message(lines(wording.opening(contest), wording.action(contest), story, ending))
    if not contest.contest.under_way:
        # Who won is for the outcome to tell.
        brief = wording.sides if contest.contest.winner else wording.summary
        return Message(f"-# {brief(contest, escape)} · {view.mark}", spent=view.told)
    first, second = sorted((contest.defender, contest.initiator), key=lambda side: not side.need)
    wanted = _status(first, frame.navigators) or ""
    content = lines(
        f"{wording.opening(contest)} {wanted}".strip(),
        wording.action(contest),
        story,
        wording.entered_for(contest, [role for role in Role if contest.side(role).spoken]),
        wording.assisting(contest),
        wording.matchup(contest),
        *wording.latest_rulings(contest.rulings, contest, wording.SHOWN_RULINGS),
        _status(second, frame.navigators),
        f"-# {deadline([contest])}{view.mark}",
    )
    return Message(content, [[respond_button(view.id), more_button(view.id)]], pings=frame.pings)


def _status(side: SideView, navigators: Pings) -> str | None:
    if side.need:
        person = Pings.of(side.player_id) or navigators or "a Navigator"
        left = ", since their player has left" if side.character and side.character.absent else ""
        return f"⏳ {escape(side.name)} to {_TASKS[side.need]} ({person}{left})"
    if side.thrown:
        return f"✅ {escape(side.name)} has thrown"
    return f"⚙️ The bot throws for {escape(side.name)}" if side.character else None

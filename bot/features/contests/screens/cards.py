"""A contest's public card, and the pieces that other cards share with it."""

from bot.features.contests.actions.awaiting import Need
from bot.features.contests.actions.views import CardView, ContestView, SideView
from bot.features.contests.screens import wording
from bot.store.contests import State
from bot.ui.message import PRIMARY, Button, Frame, Message
from bot.ui.pings import Pings
from bot.ui.presses import Press
from bot.ui.text import escape, lines, relative, size

SHOWN_RULINGS = 2
_TASKS = {Need.DEFEND: "defend", Need.DEFEND_AND_THROW: "defend and throw", Need.THROW: "throw"}


def respond_button(card_id: int) -> Button:
    return Button("Respond", Press.RESPOND(card_id), PRIMARY)


def rule_button(card_id: int) -> Button:
    return Button("Rule", Press.RULE(card_id))


def deadline(views: list[ContestView]) -> str:
    deadlines = [view.deadline for view in views if view.deadline]
    if deadlines:
        return f"Deadline {relative(min(deadlines))} · "
    return "Past its deadline · " if any(v.contest.state is State.OVERDUE for v in views) else ""


def card(view: CardView, frame: Frame) -> Message:
    (contest,) = view.contests
    ending = view.mark
    if not contest.contest.under_way:
        # Who won is for the outcome to tell.
        told = wording.sides if contest.contest.winner else wording.summary
        return Message(f"-# {told(contest, escape)} · {ending}")
    content = lines(
        f"{wording.icon(contest)} {wording.declared(contest)}",
        wording.action(contest),
        wording.assisting(contest),
        wording.matchup(contest),
        _rulings(contest),
        *(_status(side, frame.navigators) for side in (contest.initiator, contest.defender)),
    )
    step_in = [Button("Step in", Press.STEP_IN(view.id))] if contest.wants_shield else []
    return Message(
        with_footer(content, f"{deadline([contest])}{ending}"),
        [[respond_button(view.id), *step_in, rule_button(view.id)]],
        pings=frame.pings,
    )


def with_footer(content: str, footer: str) -> str:
    """Add the footer, dropping early lines if the longest names would overflow."""
    kept = content.split("\n")
    while size("\n".join(kept) + footer) > 1990:
        del kept[1]
    return lines(*kept, f"-# {footer}")


def _rulings(view: ContestView) -> str | None:
    shown = [f"⚖️ {wording.ruled(entry, view)}" for entry in view.rulings[-SHOWN_RULINGS:]]
    return lines(*shown) or None


def _status(side: SideView, navigators: Pings) -> str | None:
    if side.need:
        person = Pings.of(side.player_id) or navigators or "a Navigator"
        left = ", since their player has left" if side.character and side.character.absent else ""
        return f"⏳ {escape(side.name)} to {_TASKS[side.need]} ({person}{left})"
    if side.thrown:
        return f"✅ {escape(side.name)} has thrown"
    return f"⚙️ The bot throws for {escape(side.name)}" if side.character else None

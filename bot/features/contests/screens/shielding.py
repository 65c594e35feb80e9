"""An offer to step in for the target of an attack."""

from collections.abc import Sequence

from bot.display.message import PRIMARY, Button, Frame, Menu, Message, Option
from bot.display.presses import Press
from bot.display.text import bold, lines
from bot.features.contests.actions.views import ContestView


def offer(view: ContestView, frame: Frame) -> Message | None:
    """Draw the offer, for as long as it stands."""
    if view.shield is None:
        return None
    pings, contest_id = frame.pings, view.contest.id
    content = lines(
        f"🛡️ {bold(view.shield.name)} offers to step in for {bold(view.defender.name)}, "
        f"and face {bold(view.initiator.name)} instead. {pings}".strip(),
        f"-# {frame.mark}",
    )
    buttons = [
        Button("Accept", Press.ANSWER_OFFER(contest_id, view.shield.id, True), PRIMARY),
        Button("Decline", Press.ANSWER_OFFER(contest_id, view.shield.id, False)),
    ]
    return Message(content, [buttons], pings=pings)


def attack_menu(card_id: int, attacks: Sequence[ContestView]) -> Message:
    options = [
        Option(view.defender.name, view.contest.id, f"attacked by {view.initiator.name}")
        for view in attacks
    ]
    return Message(
        "For whom do you step in?", [Menu("Choose", Press.STEP_IN_ROUND(card_id), options)]
    )

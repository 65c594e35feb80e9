"""The message that points the Navigators to another channel."""

from bot.core.owed import needs_navigators
from bot.display.message import PRIMARY, Button, Frame, Message
from bot.display.presses import Press
from bot.display.text import lines
from bot.features.contests.screens.wording import ruling_button
from bot.features.server.actions.pointers import Pointer


def draw(seen: Pointer, frame: Frame) -> Message | None:
    """Draw the pointer, for as long as a Navigator is needed."""
    place = needs_navigators(seen.tasks)
    if place is None:
        return None
    button = Button("See what waits", Press.PENDING(), PRIMARY)
    if seen.objected_to:
        button = ruling_button(Press.RULE_ON(seen.objected_to))
    content = lines(
        f"🧭 {seen.asks} in <#{place.channel_id}>. {frame.pings}".strip(), f"-# {frame.mark}"
    )
    return Message(content, [[button]], pings=frame.pings)

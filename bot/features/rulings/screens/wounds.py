"""What a Navigator is told in private after acting on characters directly."""

from collections.abc import Sequence

from bot.store.characters import Character
from bot.ui.message import Message
from bot.ui.text import first_lines, lines, points, short


def unposted(changed: Sequence[Character]) -> Message | None:
    """What a Navigator did to hidden NPCs, of which the channel is told nothing."""
    hidden = [f"{short(c.name)} · {points(c.condition)}" for c in changed if c.hidden]
    told = lines("🤫 Done, and not posted for those who are hidden:", first_lines(hidden, 1800))
    return Message(told) if hidden else None

"""The list of what waits on one person."""

from collections.abc import Sequence
from typing import Any

from bot.ui.message import PRIMARY, Button, Line, Message
from bot.ui.paging import Page
from bot.ui.presses import Press
from bot.ui.text import lines

PENDING_PAGE = 6


def tasks_needed(number: int) -> int:
    """Count enough to fill that page, and to tell whether another follows."""
    return (number + 1) * PENDING_PAGE + 1


def listing(page: Page[Any], shown: Sequence[Line], *, counted_all: bool) -> Message:
    """Draw the page, whose lines are `shown`."""
    if not shown:
        return Message("Nothing waits on you. `/attack` or `/practice` starts something.")
    numbered = list(enumerate(shown, page.number * PENDING_PAGE + 1))
    # Two lines can lead to the same panel, and Discord takes no custom id twice.
    leading = {one.custom_id: f"{n}. {one.label}" for n, one in reversed(numbered) if one.label}
    buttons = [Button(label, custom_id, PRIMARY) for custom_id, label in reversed(leading.items())]
    content = lines(
        "**Waiting on you**",
        *(f"**{n}.** {one.text}" for n, one in numbered),
        page.place if counted_all else f"Page {page.number + 1}",
    )
    return Message(content, [buttons[:3], buttons[3:], page.buttons(Press.PENDING)])

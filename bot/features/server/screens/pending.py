"""/pending: the list of what waits on one person, and of what they have already read."""

from collections.abc import Sequence
from typing import Any

from bot.display.message import ACT, PENDING, PRIMARY, Button, Line, Message, Row
from bot.display.paging import Page
from bot.display.presses import Press
from bot.display.text import lines

PENDING_PAGE = 6


def tasks_needed(number: int) -> int:
    """Count the tasks needed to fill pages up to `number`, and to tell if another page follows."""
    return (number + 1) * PENDING_PAGE + 1


def listing(
    page: Page[Any], shown: Sequence[Line], *, counted_all: bool, any_read: bool, in_server: bool
) -> Message:
    """Draw a page of /pending from the lines `shown`, numbered and with their buttons.

    The number of pages is shown only if `counted_all`, and `any_read` adds Already read.
    """
    read = [Button("Already read", Press.ALREADY_READ())] if any_read else []
    read += [ACT] * (in_server and ACT.custom_id not in (line.custom_id for line in shown))
    if not shown:
        in_dm = "Nothing waits on your characters. A Navigator's calls are listed in the server."
        return Message("Nothing waits on you." if in_server else in_dm, [read])
    told, rows = _numbered(page, shown)
    place = page.place if counted_all else f"Page {page.number + 1}"
    content = lines("**Waiting on you**", told, place)
    return Message(content, [*rows, [*page.buttons(Press.PENDING), *read]])


def read_listing(page: Page[Any], shown: Sequence[Line]) -> Message:
    told, rows = _numbered(page, shown)
    content = lines("**Already read**", told or None, "-# `/scene recap` has what came in a scene.")
    return Message(content, [*rows, [*page.buttons(Press.ALREADY_READ), PENDING]])


def _numbered(page: Page[Any], shown: Sequence[Line]) -> tuple[str, list[Row]]:
    """Give the lines as one numbered text, and their buttons, numbered to match, in two rows."""
    numbered = list(enumerate(shown, page.number * PENDING_PAGE + 1))
    # Two lines can lead to the same panel, and Discord takes no custom id twice.
    leading = {one.custom_id: f"{n}. {one.label}" for n, one in reversed(numbered) if one.label}
    buttons = [Button(label, custom_id, PRIMARY) for custom_id, label in reversed(leading.items())]
    return lines(*(f"**{n}.** {one.text}" for n, one in numbered)), [buttons[:3], buttons[3:]]

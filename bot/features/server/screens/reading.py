"""Text cut into pages that a phone shows whole."""

from collections.abc import Callable, Iterable, Sequence
from textwrap import wrap

from bot.display.message import Message, Row
from bot.display.paging import Page
from bot.display.text import lines

# What 600 px of a 390 px screen hold, beside a title, a footer, a menu and a row of buttons.
LINES, LETTERS = 17, 35


def _height(block: str) -> int:
    return sum(len(wrap(line, LETTERS)) or 1 for line in block.split("\n"))


def _pages(blocks: Iterable[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    # One that no page can hold is split at its lines.
    fitting = (part for b in blocks for part in (b.split("\n") if _height(b) > LINES else [b]))
    for block in fitting:
        if pages[-1] and sum(map(_height, [*pages[-1], block])) > LINES:
            pages.append([])
        pages[-1].append(block)
    return pages


def reading(
    title: str,
    blocks: Iterable[str],
    number: int,
    custom_id: Callable[[int], str],
    menu: Row,
    footer: str | None = None,
) -> Message:
    """Draw one page of the blocks. A block stays whole if it can."""
    page: Page[Sequence[str]] = Page(_pages(blocks), number, 1)
    small = " · ".join(filter(None, (page.place, footer)))
    content = lines(f"**{title}**", lines(*page.items[0]).strip(), f"-# {small}" if small else None)
    return Message(content, [page.buttons(custom_id), menu])

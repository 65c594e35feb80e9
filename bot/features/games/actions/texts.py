"""A script's long texts, a page at a time, each with its pictures."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from bot.core import lookup
from bot.core.context import Context
from bot.gamefile.game import MOST_PICTURES, split_pictures
from bot.names import fold

# In UTF-16 units. Escaping can double it, and a message has room for 4,000.
PAGE = 1400
# So that a long list of short lines is paged too.
_SHORTEST_LINE = 30


@dataclass(frozen=True)
class Leaf:
    """One page of a text."""

    words: str
    jpegs: list[bytes]
    number: int = 0
    last: int = 0


def pages(text: str, room: int = PAGE) -> list[str]:
    """Split a text between its lines, and a line only if it is longer than a page."""
    found: list[list[str]] = [[]]
    used = pictures = 0
    for line in _lines(text, room):
        is_picture = line.startswith("![") and not split_pictures(line)[0]
        length = max(_units(line) + 1, _SHORTEST_LINE * bool(line))
        if found[-1] and (used + length > room or pictures + is_picture > MOST_PICTURES):
            found.append([])
            used = pictures = 0
        found[-1].append(line)
        used, pictures = used + length, pictures + is_picture
    return [page for one in found if (page := "\n".join(one).strip())] or [""]


def _units(line: str) -> int:
    return len(line.encode("utf-16-le")) // 2


def _lines(text: str, room: int) -> Iterator[str]:
    for line in text.split("\n"):
        yield from textwrap.wrap(line, room // 2) if _units(line) > room else [line]


def leaf(ctx: Context, text: str, number: int = 0) -> Leaf:
    """Give a page of one of the stored script's texts."""
    paged = pages(text)
    number = min(number, len(paged) - 1)
    words, digests = split_pictures(paged[number])
    return Leaf(words, jpegs(ctx, digests), number, len(paged) - 1)


def whole(ctx: Context, text: str) -> Leaf:
    """Give one of the stored script's texts for players, which always fits a message."""
    words, digests = split_pictures(text)
    return Leaf(words, jpegs(ctx, digests))


def jpegs(ctx: Context, digests: list[str]) -> list[bytes]:
    return list(ctx.store.pictures.jpegs(ctx.guild_id, digests).values())


def as_story(words: str) -> str:
    """Hold a text for players to the same shape as one that is typed."""
    return lookup.typed_prose(words, "text") if fold(words) else ""

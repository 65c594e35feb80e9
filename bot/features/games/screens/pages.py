"""What the screens of a game share: turning pages, and naming contests and things."""

from collections.abc import Callable, Sequence

from bot.display.message import Button
from bot.display.paging import Page
from bot.display.text import counted, short
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import wording
from bot.features.games.actions.texts import Leaf
from bot.gamefile.game import Thing

_MOST_NAMED = 4


def _page(leaf: Leaf) -> Page[int]:
    return Page(range(leaf.last + 1), leaf.number, 1)


def turning(leaf: Leaf, custom_id: Callable[[int], str]) -> list[Button]:
    return _page(leaf).buttons(custom_id, "page")


def footer(leaf: Leaf, *parts: str | None) -> str | None:
    return " · ".join(filter(None, (*parts, _page(leaf).place))) or None


def cut_short(contests: Sequence[ContestView]) -> str | None:
    """Name the open contests that an ending would not wait for."""
    if not contests:
        return None
    named = "; ".join(wording.sides(one, short) for one in contests[:_MOST_NAMED])
    more = " and others" * (len(contests) > _MOST_NAMED)
    fate = f"{counted(len(contests), 'open contest')} will be thrown if possible, or voided"
    return f"{fate}: {named}{more}."


def terms(thing: Thing) -> str:
    """Say what kind of thing it is, and how it is set or to whom it goes."""
    level = thing.level.label if thing.level is not None else None
    to = f"to {', '.join(thing.to)}" if thing.to else None if thing.earned else "to everyone"
    return " ".join(filter(None, ("Secret" * thing.secret, thing.kind, thing.skill, level, to)))


def reveals(names: Sequence[str]) -> str | None:
    return f"Everyone then sees {', '.join(names)}." if names else None

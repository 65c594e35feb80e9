"""The numbers that players see, which must not show that a secret came between two of them."""

from enum import IntEnum
from typing import TypeVar

from bot.core.context import Context
from bot.store.base import Row, Table
from bot.store.characters import Character
from bot.store.contests import Contest

R = TypeVar("R", bound=Row)
# People type whichever number a message shows, so none may stand for two things.
_ONE_SERIES = ("ledger", "contests", "challenges")


class SeenBy(IntEnum):
    """How many numbers are skipped before a row, on average. Each hides the next one down."""

    EVERYONE = 40
    # A secret contest, whose player sees its numbers, and which may be revealed.
    ONE_PLAYER = 5
    NAVIGATORS = 0


def add_numbered(ctx: Context, table: Table[R], row: R, seen_by: SeenBy) -> R:
    """There is no longest gap, so any gap may be chance."""
    series = _ONE_SERIES if table.name in _ONE_SERIES else (table.name,)
    row.id = ctx.store.last_id(*series) + 1 + int(ctx.rng.expovariate(1) * seen_by)
    return table.add(row)


def contest_seen_by(contest: Contest) -> SeenBy:
    if not contest.secret:
        return SeenBy.EVERYONE
    return SeenBy.NAVIGATORS if contest.is_check else SeenBy.ONE_PLAYER


def character_seen_by(character: Character) -> SeenBy:
    return SeenBy.NAVIGATORS if character.hidden else SeenBy.EVERYONE

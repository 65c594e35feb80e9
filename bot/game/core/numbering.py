"""The numbers of contests and records, which must not show that a secret came between two."""

from typing import TypeVar

from bot.game.core.context import Context
from bot.store.base import Row, Table

R = TypeVar("R", bound=Row)

MEAN_GAP = 10


def add_numbered(ctx: Context, table: Table[R], row: R, *, secret: bool) -> R:
    """A secret takes the next number. Anything else skips some, and any gap may be chance."""
    if not secret:
        row.id = table.last_id() + 1 + int(ctx.rng.expovariate(1 / MEAN_GAP))
    return table.add(row)

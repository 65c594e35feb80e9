"""Numbers and ids that give no secret away.

People see and type numbers, which count up by one on each server and which no secret takes.
Controls carry ids. A public row takes the next multiple of `ID_SPACING`, and a secret one an id
in between, so the public ids are the same whether or not a secret came between them.
"""

from typing import TypeVar

from bot.core.context import Context, Place
from bot.store.base import Row, Table
from bot.store.catching_up import ID_SPACING

R = TypeVar("R", bound=Row)


def take_number(ctx: Context, place: Place) -> int:
    """Give out the next number of the series that contests, records and challenges share."""
    return ctx.store.guilds.take_number(place.guild_id)


def add_in_order(table: Table[R], row: R, *, public: bool) -> R:
    """Add a row under the next id or, if `public`, under the next multiple of `ID_SPACING`."""
    last = table.last_id()
    row.id = last - last % ID_SPACING + ID_SPACING if public else last + 1
    return table.add(row)


def add_revealable(ctx: Context, table: Table[R], row: R, *, public: bool) -> R:
    """Add a row under the next public id or, if secret, a random id between two public ones.

    A player who later sees that id cannot count the secrets before it.
    """
    if public:
        return add_in_order(table, row, public=True)
    last = table.last_id()
    # The secrets of one action keep their order.
    row.id = table.last_added or last - last % ID_SPACING + ctx.rng.randrange(1, ID_SPACING // 2)
    while table.get(row.id):
        row.id += 1
    return table.add(row)


def secret_mark(row_id: int) -> str:
    """Name a secret as “Secret ABC”, from its row's id, since it has no number for its message."""
    return f"Secret {secret_letters(row_id)}"


def secret_letters(row_id: int) -> str:
    return "".join(chr(ord("A") + row_id // 26**place % 26) for place in range(3))

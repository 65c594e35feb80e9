"""A Navigator's lines of story."""

from bot.core import lookup, seats
from bot.core.context import Context
from bot.core.ledger import post_entry, write_entry
from bot.store.ledger import Entry, Kind

LONGEST = 300


def add(ctx: Context, text: str) -> Entry:
    ctx.require_navigator()
    seats.running_scene(ctx)
    text = lookup.typed_text(text, "note", LONGEST)
    return post_entry(ctx, write_entry(ctx, ctx.here, Kind.NOTE, note=text))

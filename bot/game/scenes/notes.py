"""A Navigator's lines of story."""

from bot.game.core import lookup
from bot.game.core.context import Context
from bot.game.core.ledger import announce, note
from bot.game.scenes import scenes
from bot.store.ledger import Entry, Kind

LONGEST = 300


def add(ctx: Context, text: str) -> Entry:
    ctx.require_navigator()
    scenes.running(ctx)
    text = lookup.typed_text(text, "note", LONGEST)
    return announce(ctx, note(ctx, ctx.here, Kind.NOTE, note=text))

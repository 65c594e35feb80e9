"""Setting and clearing edges: levels up or down for a character, ahead of its contests."""

from bot.core import lookup
from bot.core.context import Context, Refusal
from bot.features.contests.tables import Edges
from bot.store.characters import Character

REASON_LENGTH = 60


def checked_reason(
    ctx: Context, named: list[Character], levels: int, reason: str | None, once: bool
) -> str | None:
    """Refuse an edge that makes no sense, and give its reason as it is stored."""
    if not levels and (reason or once):
        raise Refusal("levels:0 clears an edge, so it takes no reason and no once.")
    if not (levels or any(_has_edge(ctx, character) for character in named)):
        raise Refusal(f"{named[0].name} has no edge to clear. Give levels from -2 to 2 to set one.")
    return lookup.typed_text(reason, "reason", REASON_LENGTH) if reason else None


def _has_edge(ctx: Context, character: Character) -> bool:
    scenes = (None, *ctx.store.scenes.featuring(character.guild_id, character.id))
    return any(ctx.store[Edges].current(character.guild_id, i, character.id) for i in scenes)

"""Setting and clearing edges: levels up or down for a character, ahead of its contests."""

from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.context import Context, Refusal
from bot.core.outbox import redraw_boards
from bot.core.seats import seat
from bot.features.contests.actions.edges import describe
from bot.features.contests.tables import Edges, StandingEdge
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind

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


def set_edge(
    ctx: Context,
    told: Announcement,
    character: Character,
    levels: int,
    reason: str | None,
    once: bool,
) -> None:
    """Give an edge for the scene or, outside any, for the whole server. 0 clears it everywhere."""
    entry = told.add(Kind.EDGE, character, note=describe(levels, reason, once) if levels else None)
    ctx.store[Edges].add(
        StandingEdge(
            id=entry.id,
            guild_id=entry.guild_id,
            scene_id=entry.scene_id if levels else None,
            character_id=character.id,
            levels=levels,
            reason=reason,
            once=once,
        )
    )
    seat(ctx, entry, character)
    redraw_boards(ctx, character)


def _has_edge(ctx: Context, character: Character) -> bool:
    scenes = (None, *ctx.store.scenes.featuring(character.guild_id, character.id))
    return any(ctx.store[Edges].current(character.guild_id, i, character.id) for i in scenes)


def take_back(ctx: Context, entry: Entry, _: Entry) -> None:
    """Delete an undone edge. Contests that it has already touched keep it."""
    ctx.store[Edges].delete(ctx.store[Edges][entry.id])
    redraw_boards(ctx, ctx.store.characters[entry.character_id])

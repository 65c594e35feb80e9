"""Undoing the removal of NPCs, and their restoring."""

from bot import limits
from bot.core.audience import is_public
from bot.core.context import Context
from bot.core.feature import Undo
from bot.core.ledger import write_entry
from bot.core.withdrawal import reinstate, withdraw
from bot.features.characters.actions.saving import over_limit
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind


def restored_by(ctx: Context, entry: Entry) -> list[Character]:
    """List the NPCs that the entry restored and that have not been removed since."""
    ledger = ctx.store.ledger
    moves = ledger.caused_by(entry.id)
    npcs = ((ctx.store.characters[move.character_id], move) for move in moves)
    return [npc for npc, move in npcs if ledger.latest_move(npc.id) is move]


def removed_by(ctx: Context, entry: Entry) -> list[Character]:
    """List the NPCs that the entry removed and that have not been restored since."""
    removals = ctx.store.ledger.caused_by(entry.id)
    npcs = (ctx.store.characters[removal.character_id] for removal in removals)
    return [npc for npc in npcs if npc.retired and ctx.store.ledger.latest_move(npc.id) in removals]


def _cannot_return(ctx: Context, entry: Entry) -> str | None:
    returning = len(removed_by(ctx, entry))
    if over_limit(ctx, returning, npc=True):
        return f"would bring the server past {limits.NPCS} NPCs. Make room with /npc remove"
    return None if returning else "cannot be undone, because those NPCs are back already"


def _bring_back(ctx: Context, entry: Entry, undo: Entry) -> None:
    for npc in removed_by(ctx, entry):
        reinstate(ctx, npc, undo)


def _cannot_leave(ctx: Context, entry: Entry) -> str | None:
    return (
        None if restored_by(ctx, entry) else "cannot be undone, because those NPCs are gone again"
    )


def _names_hidden(ctx: Context, entry: Entry) -> bool:
    moves = ctx.store.ledger.caused_by(entry.id)
    named = (ctx.store.characters[move.character_id] for move in moves)
    return not is_public(ctx, entry) and not all(is_public(ctx, npc) for npc in named)


def _remove_again(ctx: Context, entry: Entry, undo: Entry) -> None:
    for npc in restored_by(ctx, entry):
        # What follows for an NPC who has been revealed is no secret, and is posted by itself.
        cause = undo if is_public(ctx, undo) or not is_public(ctx, npc) else None
        removed = write_entry(ctx, entry, Kind.REMOVED, cause, character_id=npc.id)
        withdraw(ctx, npc, cause and removed)


REMOVAL = Undo(_cannot_return, _bring_back)
RESTORING = Undo(_cannot_leave, _remove_again, _names_hidden)

"""Undoing the restoring of NPCs, which removes them again."""

from bot.core.audience import is_public
from bot.core.context import Context
from bot.core.ledger import post_entry, write_entry
from bot.core.withdrawal import withdraw
from bot.features.contests.actions.departures import contests_to_void
from bot.features.contests.actions.views import ContestView, contest_view
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind


def restored_by(ctx: Context, entry: Entry) -> list[Character]:
    """List the NPCs that the entry restored and that have not been removed since."""
    ledger = ctx.store.ledger
    moves = ledger.caused_by(entry.id) if entry.kind is Kind.NPCS_RESTORED else []
    npcs = ((ctx.store.characters[move.character_id], move) for move in moves)
    return [npc for npc, move in npcs if ledger.latest_move(npc.id) is move]


def voided_with(ctx: Context, npcs: list[Character]) -> list[ContestView]:
    contests = {one.contest.id: one for npc in npcs for one in contests_to_void(ctx, npc)}
    return list(map(contest_view, contests.values()))


def undo(ctx: Context, entry: Entry) -> None:
    store = ctx.store
    named = (store.characters[move.character_id] for move in store.ledger.caused_by(entry.id))
    secret = not is_public(ctx, entry) and not all(is_public(ctx, npc) for npc in named)
    cause = post_entry(ctx, write_entry(ctx, entry, Kind.UNDO, refers_to=entry.id, secret=secret))
    for npc in restored_by(ctx, entry):
        # What follows for an NPC who has been revealed is no secret.
        inherited = None if secret and is_public(ctx, npc) else cause
        removed = write_entry(ctx, entry, Kind.REMOVED, inherited, character_id=npc.id)
        withdraw(ctx, npc, removed)

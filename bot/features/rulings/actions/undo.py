"""Taking back one entry. Later entries keep their effect, and the ledger shows both."""

from bot.core.conditions import write_effect
from bot.core.context import Context
from bot.core.ledger import post_entry, write_entry
from bot.core.outbox import redraw_boards
from bot.core.withdrawal import reinstate
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.tables import Edges
from bot.features.npcs.actions import restorations
from bot.features.rulings.actions import undoable
from bot.features.turns.actions import flow
from bot.store.ledger import Entry, Kind


def undo(ctx: Context, entry_id: int, version: int | None = None) -> bool:
    """False, with nothing undone, if it would no longer do what was confirmed."""
    entry = undoable.chosen(ctx, entry_id)
    if version is not None and undoable.foresee(ctx, entry).version != version:
        return False
    if entry.kind is Kind.EDGE:
        _undo_edges(ctx, entry)
    elif entry.kind is Kind.NPCS_RESTORED:
        restorations.undo(ctx, entry)
    elif entry.contest_id is None:
        _undo_outside_contests(ctx, entry)
    elif entry.kind is Kind.RULING:
        _withdraw(ctx, entry, post_entry(ctx, _note_undo(ctx, entry)))
    elif entry.kind is Kind.ROUND:
        cause = post_entry(ctx, _note_undo(ctx, entry))
        for loaded in undoable.contests_of(ctx, entry):
            Referee(loaded).undo(cause)
    else:
        Referee(LoadedContest.of(ctx, entry.contest_id)).undo()
    return True


def _note_undo(ctx: Context, entry: Entry, cause: Entry | None = None) -> Entry:
    return write_entry(
        ctx,
        entry,
        Kind.UNDO,
        cause,
        refers_to=entry.id,
        contest_id=entry.contest_id,
        secret=entry.secret,
    )


def _withdraw(ctx: Context, ruling: Entry, cause: Entry) -> None:
    Referee(LoadedContest.of(ctx, ruling.contest_id)).withdraw_ruling(ruling, cause)


def _undo_edges(ctx: Context, entry: Entry) -> None:
    """Contests that it has already touched keep it."""
    entries = undoable.batch(ctx, entry)
    cause = post_entry(ctx, _note_undo(ctx, entry))
    for one in entries:
        if one is not entry:
            _note_undo(ctx, one, cause)
        ctx.store[Edges].delete(ctx.store[Edges][one.id])
        redraw_boards(ctx, ctx.store.characters[one.character_id])


def _undo_outside_contests(ctx: Context, entry: Entry) -> None:
    character = ctx.store.characters[entry.character_id] if entry.character_id else None
    cause = post_entry(
        ctx, write_effect(ctx, entry, Kind.UNDO, character, refers_to=entry.id, secret=entry.secret)
    )
    for other in undoable.batch(ctx, entry)[1:]:
        write_effect(
            ctx,
            other,
            Kind.UNDO,
            ctx.store.characters[other.character_id],
            cause,
            refers_to=other.id,
        )
    if entry.kind is Kind.HEAL and entry.other_id and entry.cause_id:
        flow.refund(ctx, entry, entry.other_id, treatment_id=entry.cause_id)
    for npc in undoable.removed_by(ctx, entry):
        reinstate(ctx, npc, cause)
    for void in undoable.voids_to_lift(ctx, entry, []):
        _note_undo(ctx, void, cause)
        _withdraw(ctx, void, cause)

"""Taking back one entry. Later entries keep their effect, and the ledger shows both."""

from bot.game.contests import undoable
from bot.game.contests.departures import void_if_gone
from bot.game.contests.life import Life
from bot.game.contests.loaded import LoadedContest
from bot.game.core.conditions import affect
from bot.game.core.context import Context
from bot.game.core.ledger import announce, note
from bot.game.core.withdrawal import reinstate
from bot.store.ledger import Entry, Kind


def undo(ctx: Context, entry_id: int, version: int | None = None) -> bool:
    """False, with nothing undone, if it would no longer do what was confirmed."""
    entry = undoable.chosen(ctx, entry_id)
    if version is not None and undoable.foresee(ctx, entry).version != version:
        return False
    if entry.contest_id is None:
        _undo_outside_contests(ctx, entry)
    elif entry.kind is Kind.RULING:
        _withdraw(ctx, entry, announce(ctx, _note_undo(ctx, entry)))
    elif entry.kind is Kind.ROUND:
        cause = announce(ctx, _note_undo(ctx, entry))
        for loaded in undoable.contests_of(ctx, entry):
            Life(loaded).undo(cause)
    else:
        Life(LoadedContest.of(ctx, entry.contest_id)).undo()
    return True


def _note_undo(ctx: Context, entry: Entry, cause: Entry | None = None) -> Entry:
    return note(ctx, entry, Kind.UNDO, cause, refers_to=entry.id, contest_id=entry.contest_id)


def _withdraw(ctx: Context, ruling: Entry, cause: Entry) -> None:
    Life(LoadedContest.of(ctx, ruling.contest_id)).withdraw_ruling(ruling, cause)


def _undo_outside_contests(ctx: Context, entry: Entry) -> None:
    character = ctx.store.characters[entry.character_id] if entry.character_id else None
    cause = announce(ctx, affect(ctx, entry, Kind.UNDO, character, refers_to=entry.id))
    if character:
        void_if_gone(ctx, character, cause)
    for npc in undoable.removed_by(ctx, entry):
        reinstate(ctx, npc, cause)
    for void in undoable.voids_to_lift(ctx, entry, []):
        _note_undo(ctx, void, cause)
        _withdraw(ctx, void, cause)

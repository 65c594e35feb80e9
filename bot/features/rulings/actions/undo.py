"""Taking back one entry. Later entries keep their effect, and the ledger shows both."""

from dataclasses import dataclass

from bot.core.conditions import write_effect
from bot.core.context import Context, Refusal
from bot.core.feature import FEATURES, EntryView, Undo
from bot.core.ledger import post_entry, write_entry
from bot.core.outbox import redraw
from bot.features.contests.actions.departures import lift_voids
from bot.features.contests.actions.redrawing import redraw_objections
from bot.features.contests.actions.referee import Referee
from bot.features.rulings.actions import undoable
from bot.features.rulings.actions.rehearsal import Effects, rehearse
from bot.store.ledger import Entry, Kind
from bot.store.posts import PostKind


@dataclass(frozen=True)
class Undoing:
    """An undo that waits to be confirmed, and others that could be chosen instead."""

    chosen: EntryView
    effects: Effects
    others: list[EntryView]
    now: int


@dataclass(frozen=True)
class WhichEntry:
    """A typed number that stands for several things."""

    number: int
    meanings: list[EntryView]
    now: int


def propose(ctx: Context, entry_id: int | None = None) -> Undoing:
    """Work out what undoing the entry would do or, with none, the last thing here."""
    others = undoable.candidates(ctx)
    if entry_id is None and not others:
        raise Refusal(undoable.why_none(ctx))
    entry = others[0].entry if entry_id is None else undoable.chosen(ctx, entry_id)
    effects = rehearse(ctx, lambda trial: undo(trial, entry.id))
    return Undoing(undoable.batch_view(ctx, entry), effects, others, ctx.now)


def propose_typed(ctx: Context, number: int | None) -> Undoing | WhichEntry:
    """Do the same for a typed number. Autocomplete gives an entry's id instead, negated."""
    if number is None or number < 0:
        return propose(ctx, number and -number)
    first, *others = meanings = undoable.meanings(ctx, number)
    if others:
        return WhichEntry(number, [undoable.batch_view(ctx, one) for one in meanings], ctx.now)
    return propose(ctx, first.id)


def undo(ctx: Context, entry_id: int, version: int | None = None) -> bool:
    """Take the entry back. False, with nothing undone, if that would do more than was confirmed."""
    entry = undoable.chosen(ctx, entry_id)
    if version is not None and version != rehearse(ctx, lambda it: undo(it, entry.id)).version:
        return False
    if how := FEATURES.entries[entry.kind].undo:
        _undo_batch(ctx, entry, how)
    else:
        _undo_in_contest(ctx, entry)
    return True


def _undo_in_contest(ctx: Context, entry: Entry) -> None:
    contests = undoable.contests_of(ctx, entry)
    if entry.kind is Kind.RULING:
        cause = post_entry(ctx, _note_undo(ctx, entry))
        Referee(contests[0]).withdraw_ruling(entry, cause)
    elif entry.kind is Kind.ROUND:
        cause = post_entry(ctx, _note_undo(ctx, entry))
        for loaded in contests:
            Referee(loaded).undo(cause)
    else:
        cause = Referee(contests[0]).undo()
    for loaded in contests:
        redraw_objections(ctx, loaded.contest)
    lift_voids(ctx, [one for loaded in contests for one in loaded.history], cause)


def _note_undo(ctx: Context, entry: Entry) -> Entry:
    return write_entry(ctx, entry, Kind.UNDO, refers_to=entry.id, contest_id=entry.contest_id)


def _undo_batch(ctx: Context, first: Entry, how: Undo) -> None:
    """Take back all that one command wrote, under one message."""
    cause = None
    for entry in undoable.batch(ctx, first):
        wounded = ctx.store.characters[entry.character_id] if entry.condition else None
        secret = how.is_secret(ctx, entry)
        undone = write_effect(
            ctx, entry, Kind.UNDO, wounded, cause, refers_to=entry.id, secret=secret
        )
        cause = cause or post_entry(ctx, undone)
        how.apply(ctx, entry, cause)
    redraw(ctx, first.id, PostKind.ENTRY)
    lift_voids(ctx, [first], cause or first)

"""Which entries can be undone, and undoing one. Later entries keep their effect."""

from dataclasses import dataclass, replace

from bot.core.audience import audience_of, is_public, only_visible
from bot.core.conditions import write_effect
from bot.core.context import Context, NotOnRecord, Refusal
from bot.core.entries import entry_view
from bot.core.feature import FEATURES, EntryView, Undo
from bot.core.ledger import post_entry, write_entry
from bot.core.outbox import redraw
from bot.features.contests.actions.awaiting import redraw_objections
from bot.features.contests.actions.departures import lift_voids
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.transitions import Move, why_not_moved
from bot.features.rulings.actions.rehearsal import Effects, rehearse
from bot.rules.rulings import REMARKS
from bot.store.contests import Contest, State
from bot.store.ledger import RECENT_ENTRIES, Entry, Kind, Voided
from bot.store.posts import PostKind

_NOT_UNDOABLE = "is already undone, or cannot be. /navigator undo offers what can"


@dataclass(frozen=True)
class Undoing:
    """An entry to undo and its effects, awaiting confirmation, and others to choose instead."""

    chosen: EntryView
    effects: Effects
    others: list[EntryView]
    now: int
    # The bot chose the entry, so the Navigator may have had something later in mind.
    by_default: bool


@dataclass(frozen=True)
class WhichEntry:
    """The entries that a typed number could mean, for the Navigator to choose from."""

    number: int
    meanings: list[EntryView]
    now: int


def propose(ctx: Context, entry_id: int | None = None) -> Undoing:
    """Work out what undoing an entry would do, by default the latest undoable one in this channel.

    For a Navigator. Nothing is changed.
    """
    others = candidates(ctx)
    if entry_id is None and not others:
        raise Refusal(_why_none(ctx))
    entry = others[0].entry if entry_id is None else _chosen(ctx, entry_id)
    effects = rehearse(ctx, lambda trial: undo(trial, entry.id))
    return Undoing(_batch_view(ctx, entry), effects, others, ctx.now, entry_id is None)


def propose_typed(ctx: Context, number: int | None) -> Undoing | WhichEntry:
    """Propose undoing the typed record or contest number, or ask which entry is meant.

    A negative number is an entry's id, from autocomplete. None means the latest undoable entry
    here.
    """
    if number is None or number < 0:
        return propose(ctx, number and -number)
    first, *others = meant = _meanings(ctx, number)
    if others:
        return WhichEntry(number, [_batch_view(ctx, one) for one in meant], ctx.now)
    return propose(ctx, first.id)


def undo(ctx: Context, entry_id: int, version: int | None = None) -> bool:
    """Undo an entry for a Navigator, and say whether it was done.

    It is not if `version`, the fingerprint of the effects that they confirmed, no longer matches.
    """
    entry = _chosen(ctx, entry_id)
    if version is not None and version != rehearse(ctx, lambda it: undo(it, entry.id)).version:
        return False
    if how := FEATURES.entries[entry.kind].undo:
        _undo_batch(ctx, entry, how)
    else:
        _undo_in_contest(ctx, entry)
    return True


def candidates(ctx: Context, limit: int = 25) -> list[EntryView]:
    """List up to `limit` recent entries that a Navigator can undo here, latest first."""
    ctx.require_navigator()
    found: list[EntryView] = []
    for entry in ctx.store.ledger.latest(ctx.guild_id, ctx.actor.channel_id, RECENT_ENTRIES):
        if len(found) < limit and not (_ruling_behind(entry) or _why_not_undone(ctx, entry)):
            found.append(_batch_view(ctx, entry))
    return found


def _undo_in_contest(ctx: Context, entry: Entry) -> None:
    contests = _contests_of(ctx, entry)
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
    """Undo `first` and the like entries that its command wrote for others, under one message.

    Contests that it had voided are reopened where they can be.
    """
    cause = None
    for entry in _batch(ctx, first):
        wounded = ctx.store.characters[entry.character_id] if entry.condition else None
        secret = how.is_secret(ctx, entry)
        undone = write_effect(
            ctx, entry, Kind.UNDO, wounded, cause, refers_to=entry.id, secret=secret
        )
        cause = cause or post_entry(ctx, undone)
        how.apply(ctx, entry, cause)
    redraw(ctx, first.id, PostKind.ENTRY)
    lift_voids(ctx, [first], cause or first)


def _why_not_undone(ctx: Context, entry: Entry) -> str | None:
    """Say why the entry cannot be taken back, as the end of a sentence."""
    if undo := FEATURES.entries[entry.kind].undo:
        return _NOT_UNDOABLE if ctx.store.ledger.taken_back(entry.id) else undo.why_not(ctx, entry)
    # A contest voided by taking a character out comes back when that taking out is undone.
    if entry.contest_id is None or (entry.note == Voided.TAKEN_OUT and entry.cause_id):
        return _NOT_UNDOABLE
    loaded = LoadedContest.of(ctx, entry.contest_id)
    if not loaded.visible or not _still_counts(loaded, entry):
        return _NOT_UNDOABLE
    settled_by_it = (
        entry.kind is Kind.RULING
        and entry.ruling not in REMARKS
        and loaded.contest.result_id
        and not loaded.verdict_without(entry)
    )
    if settled_by_it and (why := why_not_moved(loaded, Move.REOPEN)):
        instead = "/navigator rule can still name a winner, or void it"
        return f"cannot be undone, because the contest cannot reopen: {why}. {instead}"
    if entry.note == Voided.KNOCKED_OUT and loaded.defender_out_cold:
        return "cannot be undone while the defender is unconscious"
    return None


def _still_counts(loaded: LoadedContest, entry: Entry) -> bool:
    contest = loaded.contest
    match entry.kind:
        case Kind.DECLARED | Kind.STEPPED_IN:
            return contest.unsettled
        case Kind.OUTCOME | Kind.CORRECTION:
            return contest.result_id == entry.id
        case Kind.RULING:
            # Beneath a void, only the void itself makes a difference.
            rulings = loaded.ruling_entries[-1:] if loaded.void else loaded.ruling_entries
            return contest.state is not State.UNDONE and entry in rulings
        case Kind.ROUND:
            return bool(_contests_of(loaded.ctx, entry))
        case _:
            return False


def _contests_of(ctx: Context, entry: Entry) -> list[LoadedContest]:
    """List the entry's contest, or all of a round's, leaving out any that are undone."""
    loaded = LoadedContest.of(ctx, entry.contest_id)
    contests = loaded.on_same_card() if entry.kind is Kind.ROUND else [loaded]
    return [loaded for loaded in contests if loaded.contest.state is not State.UNDONE]


def _ruling_behind(entry: Entry) -> int | None:
    """Find the id of the ruling that brought a result about, which is undone in its place."""
    ruling_ids = entry.result.ruling_ids if entry.result and entry.cause_id else ()
    return ruling_ids[-1] if ruling_ids else None


def _batch(ctx: Context, entry: Entry) -> list[Entry]:
    """List the entry, and those of its kind that the same command wrote and that are not undone."""
    ledger = ctx.store.ledger
    others = (other for other in ledger.caused_by(entry.id) if other.kind is entry.kind)
    return [entry, *(other for other in others if not ledger.taken_back(other.id))]


def _batch_view(ctx: Context, entry: Entry) -> EntryView:
    others = [] if entry.contest_id else _batch(ctx, entry)[1:]
    return replace(entry_view(ctx, entry), consequences=[entry_view(ctx, one) for one in others])


def _why_none(ctx: Context) -> str:
    """Explain why nothing in this channel can be undone."""
    recent = ctx.store.ledger.latest(ctx.guild_id, ctx.actor.channel_id, RECENT_ENTRIES)
    reasons = (_why_not_undone(ctx, one) for one in recent if is_public(ctx, one))
    if why := next((one for one in reasons if one and one != _NOT_UNDOABLE), None):
        return f"The last change here {why}."
    handed = any(one.kind is Kind.TRANSFERRED and is_public(ctx, one) for one in recent)
    advice = " To change a handover, use /dossier transfer." * handed
    return f"There is nothing to undo in this channel. Run it where the thing happened.{advice}"


def _target(ctx: Context, entry: Entry) -> Entry:
    """Find the entry to undo for a chosen one, which is usually itself.

    A result stands for the ruling that caused it, and a scene's end for the first undoable thing
    that it caused outside a contest.
    """
    if entry.kind is Kind.SCENE_ENDED:
        caused = (one for one in ctx.store.ledger.caused_by(entry.id) if not one.contest_id)
        in_order = sorted(caused, key=lambda one: not is_public(ctx, one))
        return next((one for one in in_order if not _why_not_undone(ctx, one)), entry)
    ruling_id = _ruling_behind(entry)
    return ctx.store.ledger[ruling_id] if ruling_id and not _why_not_undone(ctx, entry) else entry


def _chosen(ctx: Context, entry_id: int) -> Entry:
    """Load the entry to undo for a chosen id. Refuse unless a Navigator may see and undo it."""
    ctx.require_navigator()
    entry = ctx.find(ctx.store.ledger, entry_id)
    if not audience_of(ctx, entry).includes(ctx):
        raise NotOnRecord
    entry = _target(ctx, entry)
    if why := _why_not_undone(ctx, entry):
        raise Refusal(f"That {why}.")
    return entry


def _meanings(ctx: Context, number: int) -> list[Entry]:
    """List the undoable entries that a typed record or contest number could mean, latest first."""
    ctx.require_navigator()
    ledger = ctx.store.ledger
    record = ledger.numbered(ctx.guild_id, number)
    bearing = [record] if record else []
    for contest in ctx.store.contests.numbered(ctx.guild_id, number):
        bearing += (one for one in ledger.of_contest(contest.id) if _is_whole(contest, one))
    targets = {one.id: one for one in (_target(ctx, e) for e in only_visible(ctx, bearing))}
    if not targets:
        raise NotOnRecord
    latest_first = [targets[entry_id] for entry_id in sorted(targets, reverse=True)]
    if found := [entry for entry in latest_first if not _why_not_undone(ctx, entry)]:
        return found
    reasons = sorted(
        (str(_why_not_undone(ctx, one)) for one in latest_first), key=_NOT_UNDOABLE.__eq__
    )
    raise Refusal(f"{'Record' if record else 'Contest'} {number} {reasons[0]}.")


def _is_whole(contest: Contest, entry: Entry) -> bool:
    """Say whether an entry is offered for undoing when its contest's number is typed.

    A ruling is, and a round's entry if it is a check or has several attacks. Stepping in is not,
    nor is any other entry of a check.
    """
    if entry.kind is Kind.ROUND:
        return contest.is_check or entry.amount > 1
    return entry.kind is Kind.RULING or not (contest.is_check or entry.kind is Kind.STEPPED_IN)

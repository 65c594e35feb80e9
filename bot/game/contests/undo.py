"""Taking back one event. Later events keep their effect, and the ledger shows both."""

from bot.game.contests.loaded import LoadedContest
from bot.game.contests.rulings import RECENT_ENTRIES, withdraw_ruling
from bot.game.contests.settling import retract
from bot.game.contests.views import EntryView, entry_view
from bot.game.core.context import Context, Refusal
from bot.game.core.ledger import affect, announce, note
from bot.game.core.pace import stop_clock
from bot.store.contests import State
from bot.store.ledger import Entry, Kind

_ON_A_CHARACTER = (Kind.WOUND, Kind.HEAL, Kind.DEATH, Kind.REVIVAL)


def _undoable(ctx: Context, entry: Entry) -> bool:
    store = ctx.store
    if entry.kind in _ON_A_CHARACTER:
        return not store.ledger.taken_back(entry.id)
    if entry.contest_id is None:
        return False
    contest = store.contests[entry.contest_id]
    match entry.kind:
        case Kind.DECLARED:
            return contest.unsettled
        case Kind.OUTCOME | Kind.CORRECTION:
            return contest.result_id == entry.id
        case Kind.RULING:
            return contest.state is not State.UNDONE and not store.ledger.taken_back(entry.id)
        case Kind.ROUND:
            contests = store.contests.in_round(contest.round_id or 0)
            return any(other.state is not State.UNDONE for other in contests)
        case _:
            return False


def candidates(ctx: Context, limit: int = 25) -> list[EntryView]:
    """What can be taken back in this channel, latest first."""
    ctx.require_navigator()
    found: list[EntryView] = []
    for entry in ctx.store.ledger.latest(ctx.guild_id, ctx.actor.channel_id, RECENT_ENTRIES):
        # An outcome that a ruling brought about is undone by undoing the ruling.
        if len(found) < limit and _undoable(ctx, entry) and not _stands_on_ruling(entry):
            found.append(entry_view(ctx, entry))
    return found


def _stands_on_ruling(entry: Entry) -> bool:
    return entry.caused and bool(entry.result and entry.result.ruling_ids)


def _chosen(ctx: Context, entry_id: int) -> Entry:
    ctx.require_navigator()
    entry = ctx.find(ctx.store.ledger, entry_id)
    if not _undoable(ctx, entry):
        raise Refusal(
            f"Record {entry_id} is already undone, or cannot be. /navigator undo offers what can."
        )
    return entry


def propose(ctx: Context, entry_id: int | None = None) -> EntryView:
    if entry_id is not None:
        return entry_view(ctx, _chosen(ctx, entry_id))
    if latest := candidates(ctx, limit=1):
        return latest[0]
    raise Refusal("There is nothing to undo in this channel. Run it where the thing happened.")


def undo(ctx: Context, entry_id: int) -> None:
    store, entry = ctx.store, _chosen(ctx, entry_id)
    details = {"refers_to": entry.id, "contest_id": entry.contest_id}
    if entry.contest_id is None:
        character = store.characters[entry.character_id]
        announce(ctx, affect(ctx, entry, Kind.UNDO, character, **details))
        return
    loaded = LoadedContest(ctx, store.contests[entry.contest_id])
    if entry.kind is Kind.RULING:
        announce(ctx, note(ctx, entry, Kind.UNDO, **details))
        withdraw_ruling(loaded, entry.ruling)
    elif entry.kind is Kind.ROUND:
        announce(ctx, note(ctx, entry, Kind.UNDO, **details))
        for other in loaded.on_same_card():
            if other.contest.state is not State.UNDONE:
                _take_back(other, caused=True)
    else:
        announce(ctx, _take_back(loaded, caused=False))


def _take_back(loaded: LoadedContest, *, caused: bool) -> Entry:
    ctx, contest = loaded.ctx, loaded.contest
    declared = ctx.store.ledger.of_contest(contest.id)[0]
    defender = loaded.character(loaded.defender) if contest.outcome_id else None
    details = {"contest_id": contest.id, "refers_to": contest.outcome_id or declared.id}
    entry = affect(ctx, contest, Kind.UNDO, defender, caused=caused, **details)
    retract(loaded)
    contest.state = State.UNDONE
    stop_clock(ctx, contest)
    loaded.redraw()
    return entry

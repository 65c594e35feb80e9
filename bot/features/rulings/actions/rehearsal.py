"""Finding out what an undo or a ruling would do, by running it and rolling it back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from bot.core.audience import only_visible
from bot.core.context import AfterCommit, Context
from bot.core.drafts import fingerprint
from bot.core.entries import entry_view
from bot.core.feature import EntryView
from bot.features.contests.actions.entries import contest_of
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.views import ContestView
from bot.rules.contest import FINGERS, Role
from bot.rules.rulings import Ruling, Verdict
from bot.rules.wounds import Condition
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind
from bot.store.store import rehearsal

# Made-up throws are tried until they hit, which each contest does at least one time in three.
MOST_TRIES = 40
_MOVES = (Kind.REMOVED, Kind.RETIRED, Kind.UNRETIRED, Kind.TRANSFERRED)


@dataclass
class Effects:
    """The changes to contests, wounds, NPCs and intents that an undo or a ruling would make."""

    # Contests that go for good.
    erased: list[ContestView] = field(default_factory=list)
    reopened: list[ContestView] = field(default_factory=list)
    voided: list[ContestView] = field(default_factory=list)
    decided: list[tuple[ContestView, Verdict]] = field(default_factory=list)
    # Throws that nobody has seen would decide a contest, and the other effects follow a hit.
    by_throws: bool = False
    # Each character as it is, and its condition afterwards.
    wounds: list[tuple[Character, Condition]] = field(default_factory=list)
    # The name of each character who comes back, and the name that it will have.
    returning: list[tuple[str, str]] = field(default_factory=list)
    leaving: list[str] = field(default_factory=list)
    # The names of the characters who go back to a former player, or to none.
    handed_back: list[str] = field(default_factory=list)
    # The names of those whose handover stands, and of those who retire again.
    staying: list[str] = field(default_factory=list)
    retiring: list[str] = field(default_factory=list)
    ended_intents: list[EntryView] = field(default_factory=list)

    @property
    def lasting(self) -> bool:
        """Whether wounds change, a contest reopens, unseen throws decide, or an intent ends."""
        return bool(self.wounds or self.reopened or self.by_throws or self.ended_intents)

    @property
    def version(self) -> int:
        """A fingerprint of the effects, so that a confirmation covers only what was shown."""
        fates = [[v.contest.id for v in some] for some in (self.erased, self.reopened, self.voided)]
        wounds = [(character.id, condition) for character, condition in self.wounds]
        results = [(verdict.winner, verdict.ruling) for _, verdict in self.decided]
        spared = [view.entry.character_id for view in self.ended_intents]
        told = fates, results, self.by_throws, wounds, self.returning, self.leaving, spared
        return fingerprint((*told, *self.handed_back, *self.retiring))


def rehearse(ctx: Context, action: Callable[[Context], object]) -> Effects:
    """Run an action, roll it back, and give its effects.

    Sealed throws are replaced by made-up throws, since even the winner would give them away.
    """
    last_id, sealed = ctx.store.ledger.last_id(), set[int]()
    for seed in range(MOST_TRIES):
        with rehearsal(ctx.store.connection) as store:
            trial = replace(ctx, store=store, rng=Random(seed), after_commit=AfterCommit())
            _make_up_throws(trial, sealed)
            action(trial)
            written = only_visible(trial, store.ledger.after(last_id))
            views = [entry_view(trial, entry) for entry in written]
            moves = [move for entry in written for move in _undone_moves(trial, entry)]
        thrown = _newly_thrown(ctx, written)
        if thrown.keys() <= sealed and all(thrown.values()):
            break
        sealed |= thrown.keys()
    effects = Effects(by_throws=bool(thrown), wounds=_wounds(ctx, views))
    for move, then in moves:
        _add_move(effects, move, ctx.store.characters[then.id], then)
    for view in views:
        if not (view.entry.result and view.entry.contest_id in thrown):
            _add(effects, view)
    return effects


def _make_up_throws(trial: Context, contest_ids: set[int]) -> None:
    for loaded in (LoadedContest.of(trial, contest_id) for contest_id in sorted(contest_ids)):
        for side in () if loaded.revealed else loaded.sides:
            if side.throw is not None:
                side.throw = trial.rng.choice(FINGERS)


def _newly_thrown(ctx: Context, written: Sequence[Entry]) -> dict[int, bool]:
    """Say, by contest id, whether the initiator won each contest that unseen throws decided."""
    reopened = {entry.contest_id for entry in written if entry.kind is Kind.REOPENED}
    return {
        entry.contest_id: entry.result.verdict.winner is Role.INITIATOR
        for entry in written
        if entry.contest_id and entry.result and entry.result.verdict.throws
        if entry.contest_id in reopened or not LoadedContest.of(ctx, entry.contest_id).revealed
    }


def _undone_moves(trial: Context, entry: Entry) -> list[tuple[Entry, Character]]:
    """List the removals, retirements and transfers under an undone entry, with characters."""
    store = trial.store
    caused = store.ledger.caused_by(entry.refers_to) if entry.refers_to else []
    return [(one, store.characters[one.character_id]) for one in caused if one.kind in _MOVES]


def _add_move(effects: Effects, move: Entry, now: Character, then: Character) -> None:
    if move.kind is Kind.TRANSFERRED:
        if now.name_key and now.owner_id == then.owner_id != move.from_user_id:
            effects.staying.append(now.name)
    elif now.retired and not then.retired:
        effects.returning.append((now.name, then.name))
    elif move.kind is Kind.UNRETIRED and then.retired and not now.retired:
        effects.retiring.append(now.name)


def _wounds(ctx: Context, views: Sequence[EntryView]) -> list[tuple[Character, Condition]]:
    """List each character, as it is, with the condition that the rehearsed entries leave it in.

    Only those whose condition changes, or whose wound or heal is undone to no effect.
    """
    found = {}
    for view in views:
        if view.character and view.entry.condition:
            now, then = ctx.store.characters[view.character.id], view.character.condition
            undone = view.undone.entry if view.undone else None
            if now.condition != then or (undone and undone.amount):
                found[now.id] = now, then
    return list(found.values())


def _add(effects: Effects, view: EntryView) -> None:
    entry, contest = view.entry, contest_of(view)
    if entry.kind is Kind.REMOVED and view.character:
        effects.leaving.append(view.character.name)
    elif entry.kind is Kind.TRANSFERRED and view.character:
        effects.handed_back.append(view.character.name)
    elif entry.kind is Kind.INTENT_ENDED:
        effects.ended_intents.append(view)
    elif contest is None:
        return
    elif entry.kind is Kind.REOPENED and contest.contest.unsettled:
        effects.reopened.append(contest)
    elif entry.result and entry.result.verdict.ruling is Ruling.VOID:
        effects.voided.append(contest)
    elif entry.result:
        effects.decided.append((contest, entry.result.verdict))
    elif view.undone and view.undone.entry.kind not in (Kind.RULING, Kind.ROUND):
        effects.erased.append(contest)

"""Which entries can be taken back, and what taking one back would do."""

from dataclasses import dataclass, field, replace
from zlib import crc32

from bot.core import lookup
from bot.core.conditions import condition_after
from bot.core.context import Context, NotOnRecord, Refusal
from bot.core.ledger import draft_entry
from bot.core.withdrawal import returning_name
from bot.features.contests.actions.departures import contests_to_void
from bot.features.contests.actions.entries import EntryView, consequences, entry_view
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.transitions import Move, obstacle
from bot.features.contests.actions.views import ContestView, contest_view
from bot.features.npcs.actions.restorations import restored_by, voided_with
from bot.features.rulings.actions.rulings import RECENT_ENTRIES
from bot.rules.contest import Role
from bot.rules.rulings import Ruling, Verdict
from bot.rules.wounds import Condition
from bot.sheets import limits
from bot.store.characters import Character
from bot.store.contests import State
from bot.store.ledger import Entry, Kind

_ON_A_CHARACTER = (Kind.WOUND, Kind.HEAL, Kind.DEATH, Kind.REVIVAL, Kind.EDGE)
_NOT_UNDOABLE = "is already undone, or cannot be. /navigator undo offers what can"


@dataclass
class Undoing:
    """Everything that an undo would do, for the Navigator to confirm."""

    chosen: EntryView
    # Contests that go for good.
    erased: list[ContestView] = field(default_factory=list)
    reopened: list[ContestView] = field(default_factory=list)
    voided: list[ContestView] = field(default_factory=list)
    # The result that stands once a ruling is gone.
    verdict: Verdict | None = None
    # Or else that sealed throws decide it, and `wounds` are those of a hit.
    by_sealed_throws: bool = False
    wounds: list[tuple[Character, Condition]] = field(default_factory=list)
    # The name of each NPC who comes back, and the one that it will have.
    returning: list[tuple[str, str]] = field(default_factory=list)
    leaving: list[str] = field(default_factory=list)

    @property
    def version(self) -> int:
        """Changes with what would happen, so nothing is undone that was not named."""
        fates = [[v.contest.id for v in some] for some in (self.erased, self.reopened, self.voided)]
        wounds = [(character.id, condition) for character, condition in self.wounds]
        result = self.verdict and (self.verdict.winner, self.verdict.ruling), self.by_sealed_throws
        return crc32(repr((fates, result, wounds, self.returning, *self.leaving)).encode())


def _hindrance(ctx: Context, entry: Entry) -> str | None:
    if entry.kind in (*_ON_A_CHARACTER, Kind.CLEARED, Kind.NPCS_RESTORED, Kind.NOTE):
        if ctx.store.ledger.taken_back(entry.id) or _overtaken(ctx, entry):
            return _NOT_UNDOABLE
        returning = len(removed_by(ctx, entry))
        if returning and len(lookup.npcs(ctx)) + returning > limits.NPCS:
            return f"would bring the server past {limits.NPCS} NPCs. Make room with /npc remove"
        return None
    if entry.contest_id is None:
        return _NOT_UNDOABLE
    loaded = LoadedContest.of(ctx, entry.contest_id)
    if not loaded.visible or not _stands(loaded, entry):
        return _NOT_UNDOABLE
    settled_by_it = (
        entry.kind is Kind.RULING and loaded.contest.result_id and not loaded.verdict_without(entry)
    )
    if settled_by_it and (why := obstacle(loaded, Move.REOPEN)):
        return f"cannot be undone, because contest {entry.contest_id} cannot reopen: {why}"
    return None


def _overtaken(ctx: Context, entry: Entry) -> bool:
    """A removal whose NPCs have all been restored since, or the other way round."""
    of_npcs = entry.kind in (Kind.CLEARED, Kind.NPCS_RESTORED)
    return of_npcs and not (removed_by(ctx, entry) or restored_by(ctx, entry))


def _stands(loaded: LoadedContest, entry: Entry) -> bool:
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
            return bool(contests_of(loaded.ctx, entry))
        case _:
            return False


def contests_of(ctx: Context, entry: Entry) -> list[LoadedContest]:
    """Those that go with a declaration, a result or a round."""
    loaded = LoadedContest.of(ctx, entry.contest_id)
    contests = loaded.on_same_card() if entry.kind is Kind.ROUND else [loaded]
    return [loaded for loaded in contests if loaded.contest.state is not State.UNDONE]


def removed_by(ctx: Context, entry: Entry) -> list[Character]:
    removals = ctx.store.ledger.caused_by(entry.id) if entry.kind is Kind.CLEARED else []
    npcs = (ctx.store.characters[removal.character_id] for removal in removals)
    return [npc for npc in npcs if npc.retired and ctx.store.ledger.latest_move(npc.id) in removals]


def voids_to_lift(ctx: Context, entry: Entry, returning: list[Character]) -> list[Entry]:
    """The voids that a death or a removal caused, where the contest can be played after all."""
    found = []
    for ruling in (e for e in consequences(ctx, entry) if e.kind is Kind.RULING):
        loaded = LoadedContest.of(ctx, ruling.contest_id)
        still_void = loaded.contest.result_id and loaded.ruling_entries[-1:] == [ruling]
        if still_void and not obstacle(loaded, Move.REOPEN, returning):
            found.append(ruling)
    return found


def _stands_on_ruling(entry: Entry) -> int | None:
    """A result that a ruling brought about is undone by undoing the ruling."""
    ruling_ids = entry.result.ruling_ids if entry.result and entry.cause_id else ()
    return ruling_ids[-1] if ruling_ids else None


def batch(ctx: Context, entry: Entry) -> list[Entry]:
    """One command's entries for several characters go together."""
    ledger = ctx.store.ledger
    others = (other for other in ledger.caused_by(entry.id) if other.kind is entry.kind)
    return [entry, *(other for other in others if not ledger.taken_back(other.id))]


def _batch_view(ctx: Context, entry: Entry) -> EntryView:
    others = [] if entry.contest_id else batch(ctx, entry)[1:]
    return replace(entry_view(ctx, entry), consequences=[entry_view(ctx, one) for one in others])


def candidates(ctx: Context, limit: int = 25) -> list[EntryView]:
    """What can be taken back in this channel, latest first."""
    ctx.require_navigator()
    found: list[EntryView] = []
    for entry in ctx.store.ledger.latest(ctx.guild_id, ctx.actor.channel_id, RECENT_ENTRIES):
        if len(found) < limit and not (_stands_on_ruling(entry) or _hindrance(ctx, entry)):
            found.append(_batch_view(ctx, entry))
    return found


def _meanings(ctx: Context, number: int) -> list[Entry]:
    """The entries for which a message's number may stand, likeliest first."""
    entry = ctx.store.ledger.within(ctx.guild_id, number)
    if entry is None:
        # A card stands for its whole round or contest, sooner than for a ruling on it.
        history = LoadedContest.find(ctx, number).history
        return sorted(history, key=lambda e: (e.kind is not Kind.ROUND, e.kind is Kind.RULING))
    if entry.contest_id and not LoadedContest.of(ctx, entry.contest_id).visible:
        raise NotOnRecord
    caused = ctx.store.ledger.caused_by(entry.id) if entry.kind is Kind.SCENE_ENDED else []
    return [*sorted((e for e in caused if not e.contest_id), key=lambda e: e.secret), entry]


def chosen(ctx: Context, number: int) -> Entry:
    ctx.require_navigator()
    *likelier, last = _meanings(ctx, number)
    entry = next((one for one in likelier if not _hindrance(ctx, one)), last)
    if (ruling_id := _stands_on_ruling(entry)) and not _hindrance(ctx, entry):
        entry = ctx.store.ledger[ruling_id]
    if why := _hindrance(ctx, entry):
        kind = "Record" if ctx.store.ledger.within(ctx.guild_id, number) else "Contest"
        raise Refusal(f"{kind} {number} {why}.")
    return entry


def propose(ctx: Context, entry_id: int | None = None) -> Undoing:
    if entry_id is not None:
        return foresee(ctx, chosen(ctx, entry_id))
    if latest := candidates(ctx, limit=1):
        return foresee(ctx, latest[0].entry)
    raise Refusal("There is nothing to undo in this channel. Run it where the thing happened.")


def foresee(ctx: Context, entry: Entry) -> Undoing:
    plan = Undoing(_batch_view(ctx, entry))
    if entry.contest_id is None:
        _foresee_outside_contests(ctx, entry, plan)
    elif entry.ruling is Ruling.NO_RETRY:
        return plan
    elif entry.kind is Kind.RULING:
        loaded = LoadedContest.of(ctx, entry.contest_id)
        verdict = loaded.verdict_without(entry)
        if verdict and verdict.throws and not loaded.revealed:
            # Even the winner would say something of throws that are still sealed.
            plan.by_sealed_throws, verdict = True, Verdict(Role.INITIATOR)
        else:
            plan.verdict = verdict
        if loaded.contest.result_id and not verdict:
            plan.reopened = [contest_view(loaded)]
        plan.wounds = _wounds(ctx, [loaded], verdict)
    else:
        contests = contests_of(ctx, entry)
        plan.erased, plan.wounds = list(map(contest_view, contests)), _wounds(ctx, contests, None)
    return plan


def _foresee_outside_contests(ctx: Context, entry: Entry, plan: Undoing) -> None:
    removed = removed_by(ctx, entry)
    plan.returning = [(npc.name, returning_name(ctx, npc)) for npc in removed]
    returning = [npc for npc in removed if not npc.dead]
    leaving = restored_by(ctx, entry)
    plan.leaving, plan.voided = [npc.name for npc in leaving], voided_with(ctx, leaving)
    together = (view.entry for view in (plan.chosen, *plan.chosen.consequences))
    for one in (one for one in together if one.condition):
        character = ctx.store.characters[one.character_id]
        undo = draft_entry(ctx, one, Kind.UNDO, None, refers_to=one.id)
        condition = condition_after(ctx, character, [undo])
        plan.wounds.append((character, condition))
        if condition.dead:
            plan.voided = list(map(contest_view, contests_to_void(ctx, character)))
        elif character.name_key:
            returning = [character]
    lifted = voids_to_lift(ctx, entry, returning)
    plan.reopened = [contest_view(LoadedContest.of(ctx, void.contest_id)) for void in lifted]


def _wounds(
    ctx: Context, contests: list[LoadedContest], verdict: Verdict | None
) -> list[tuple[Character, Condition]]:
    """Each defender's condition, were those contests to end with that verdict, or with none."""
    revisions: dict[int, list[Entry]] = {}
    for loaded in contests:
        contest = loaded.contest
        affected = loaded.affected if contest.weapon or contest.heals else None
        if affected and (contest.result_id or verdict):
            amount = loaded.amount(verdict) if verdict else 0
            revision = draft_entry(
                ctx, contest, Kind.CORRECTION, None, contest_id=contest.id, amount=amount
            )
            revision.healing = bool(contest.heals)
            revisions.setdefault(affected.id, []).append(revision)
    defenders = (ctx.store.characters[character_id] for character_id in revisions)
    return [(d, condition_after(ctx, d, revisions[d.id])) for d in defenders]

"""What may be shown of a ledger entry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Flag, auto

from bot.core.audience import is_public, only_public
from bot.core.bands import next_standing
from bot.core.context import Context
from bot.core.feature import EntryType
from bot.core.tasks import Task
from bot.features.challenges.tables import Challenges
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.views import ContestView, contest_view
from bot.rules.contest import Role
from bot.rules.rulings import Ruling, Verdict
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind, Played, Result
from bot.store.posts import PostKind


class Sequel(Flag):
    """What can follow a result."""

    NONE = 0
    STRIKE_BACK = auto()
    AGAIN = auto()
    ATTEMPT = auto()
    MORE = auto()


@dataclass(frozen=True)
class EntryView:
    entry: Entry
    type: EntryType
    # Empty for an entry that has no message and no contest.
    mark: str
    character: Character | None
    other: Character | None
    contest: ContestView | None
    # The rulings behind a result, and the entry that an undo takes back.
    rulings: list[Entry]
    undone: "EntryView | None"
    # The NPCs of a removal or a restoring.
    removed: list[Character]
    # Only for the entry's own message. A result has a message of its own, and is no consequence.
    consequences: "list[EntryView]" = field(default_factory=list)
    sequels: Sequel = Sequel.NONE
    # What it asks of a Navigator, until that is answered.
    tasks: Sequence[Task] = ()
    # The ruling that followed an objection.
    answer: Entry | None = None
    taken_back: bool = False


def entry_view(ctx: Context, entry: Entry) -> EntryView:
    """Load what the entry is about, as far as the actor may see it."""
    store = ctx.store
    of_npcs = entry.kind in (Kind.CLEARED, Kind.NPCS_RESTORED)
    caused = store.ledger.caused_by(entry.id) if of_npcs else []
    removals = only_public(ctx, caused) if is_public(ctx, entry) else caused
    contest = _contest_then(ctx, entry) if entry.contest_id else None
    if contest and contest.veiled and entry.result:
        entry = replace(entry, result=_who_won(entry.result))
    return EntryView(
        entry=entry,
        type=ctx.features.entries[entry.kind],
        mark=_mark(ctx, entry, contest),
        character=store.characters[entry.character_id] if entry.character_id else None,
        other=store.characters[entry.other_id] if entry.other_id else None,
        contest=contest,
        rulings=[store.ledger[i] for i in entry.result.ruling_ids] if entry.result else [],
        undone=entry_view(ctx, store.ledger[entry.refers_to]) if entry.kind is Kind.UNDO else None,
        removed=[named_at(ctx, store.characters[r.character_id], r.id) for r in removals],
    )


def _contest_then(ctx: Context, entry: Entry) -> ContestView:
    """View the entry's contest with the defender that it had then."""
    loaded = LoadedContest.of(ctx, entry.contest_id)
    view, defender_id = contest_view(loaded), loaded.defender_at(entry)
    if defender_id == loaded.defender.character_id:
        return view
    then = ctx.store.characters[defender_id]
    return replace(view, defender=replace(view.defender, name=then.name, character=then))


def _who_won(result: Result) -> Result:
    verdict = replace(result.verdict, levels=None, throws=None)
    why_void = result.ruling_ids[-1:] if verdict.ruling is Ruling.VOID else ()
    return Result(verdict, result.initiator, Played(None, by_orders=False, stand_in=None), why_void)


def _mark(ctx: Context, entry: Entry, contest: ContestView | None) -> str:
    """Name the entry by its own number, or by its contest's and its place among the like posts."""
    if entry.number or contest is None:
        return f"Record {entry.number}" if entry.number else ""
    store, kinds, row = ctx.store, ctx.features.entries, contest.contest
    sharing = store.contests.in_round(row.round_id) if row.round_id and row.is_check else [row]
    history = (earlier for one in sharing for earlier in store.ledger.of_contest(one.id))
    lead = kinds[entry.kind].lead
    alike = (e for e in history if e.id < entry.id and kinds[e.kind].lead == lead)
    place = 1 + sum(bool(store.posts.about(e.id, PostKind.ENTRY)) for e in alike)
    lead = f"{_ordinal(place)} {lead.lower()}" if place > 1 else lead
    return f"{lead} {row.title}"


def _ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def named_at(ctx: Context, character: Character, entry_id: int) -> Character:
    """Copy the character under the name that it had at that entry."""
    name = ctx.store.ledger.name_at(character.id, entry_id)
    return replace(character, name=name) if name else character


def announced_view(ctx: Context, entry: Entry) -> EntryView:
    """Add what only the entry's own message tells: its consequences and its buttons."""
    view = entry_view(ctx, entry)
    public = (caused for caused in consequences(ctx, entry) if is_public(ctx, caused))
    view = replace(view, consequences=[entry_view(ctx, caused) for caused in public])
    if view.undone:
        together = [
            c.undone for c in view.consequences if c.undone and is_public(ctx, c.undone.entry)
        ]
        return replace(view, undone=replace(view.undone, consequences=together))
    if view.type.awaits_navigator(ctx, entry):
        return replace(view, tasks=[Task(entry.kind, entry.id, entry)])
    if entry.kind is Kind.OBJECTION:
        rulings = LoadedContest.of(ctx, entry.contest_id).ruling_entries
        return replace(view, answer=next((one for one in rulings if one.id > entry.id), None))
    if view.type.undo and ctx.store.ledger.taken_back(entry.id):
        return replace(view, taken_back=True)
    if entry.result and view.contest and view.contest.contest.result_id == entry.id:
        loaded = LoadedContest(ctx, view.contest.contest)
        return replace(view, sequels=_sequels(loaded, entry.result.verdict))
    return view


def consequences(ctx: Context, entry: Entry) -> Iterator[Entry]:
    for caused in ctx.store.ledger.caused_by(entry.id):
        if not caused.result:
            yield caused
            yield from consequences(ctx, caused)


def _sequels(loaded: LoadedContest, verdict: Verdict) -> Sequel:
    """Work out the follow-ups. One that only has to wait is offered, since nothing redraws this."""
    if loaded.void:
        return Sequel.NONE if loaded.final else Sequel.MORE
    if verdict.ruling is Ruling.STALEMATE and loaded.contest.weapon:
        return Sequel.MORE
    ctx, contest = loaded.ctx, loaded.contest
    attacker, defender = loaded.member(loaded.initiator), loaded.character(loaded.defender)
    lost = verdict.winner is Role.DEFENDER and verdict.levels is not None
    offered, retry = {Sequel.MORE: True}, Ruling.NO_RETRY not in loaded.rulings
    if defender is None:
        offered[Sequel.ATTEMPT] = (
            lost and retry and ctx.store[Challenges].is_open(contest.challenge_id)
        )
    else:
        members = map(loaded.member, (loaded.initiator, *loaded.assistants))
        offered[Sequel.AGAIN] = (
            retry
            and not (contest.round_id or contest.intent_id)
            and any(_can_follow(loaded, member, defender) for member in members)
        )
        offered[Sequel.STRIKE_BACK] = bool(contest.weapon) and _can_follow(
            loaded, defender, attacker
        )
    return Sequel(sum(sequel.value for sequel, open_to in offered.items() if open_to))


def _can_follow(loaded: LoadedContest, character: Character, opponent: Character) -> bool:
    ctx, contest = loaded.ctx, loaded.contest
    followed = (later.declarer_id for later in ctx.store.contests.following(contest.id))
    return (
        character.standing
        and next_standing(ctx, opponent, character).standing
        and character.id not in followed
    )

"""What may be shown of a contest's entries in the ledger, and what can follow a result."""

from dataclasses import dataclass, replace
from enum import Flag, auto

from bot.core.context import Context
from bot.core.feature import FEATURES, EntryView
from bot.core.lookup import next_standing
from bot.core.seats import left_behind
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.views import ContestView, contest_view
from bot.rules.contest import Role
from bot.rules.rulings import Ruling, Verdict
from bot.store.characters import Character
from bot.store.contests import State
from bot.store.ledger import Entry, Kind, Played, Result


class Sequel(Flag):
    """The follow-up buttons that an outcome can offer."""

    NONE = 0
    STRIKE_BACK = auto()
    AGAIN = auto()
    ATTEMPT = auto()
    MORE = auto()


@dataclass(frozen=True, kw_only=True)
class ContestEntry(EntryView):
    """An entry's view with its contest, its result's rulings, follow-up buttons and any answer."""

    contest: ContestView
    # The rulings behind a result.
    rulings: list[Entry]
    # Loaded only for the entry's own notice: its follow-ups, and the ruling on an objection.
    sequels: Sequel = Sequel.NONE
    answer: Entry | None = None


def contest_of(view: EntryView) -> ContestView | None:
    """Give the contest that the entry belongs to, if it has one."""
    return view.contest if isinstance(view, ContestEntry) else None


def with_contest(ctx: Context, view: EntryView, for_notice: bool) -> EntryView:
    """Add the entry's contest, if any, to its view, hiding what the actor may not know of a secret.

    `for_notice` also loads what its public message needs: follow-ups, or an objection's answer.
    """
    entry = view.entry
    if not entry.contest_id:
        return view
    loaded = LoadedContest.of(ctx, entry.contest_id)
    contest = _contest_then(loaded, entry)
    if contest.veiled and entry.result:
        entry = replace(entry, result=_who_won(entry.result))
    calls = entry.kind in (Kind.STEPPED_IN, Kind.REOPENED)
    called = [task.player_id for task in contest.awaited if calls]
    extended = replace(
        view, entry=entry, also_concerns=_concerned(entry, contest), called_apart=called
    )
    rulings = [ctx.store.ledger[i] for i in entry.result.ruling_ids] if entry.result else []
    found = ContestEntry(**vars(extended), contest=contest, rulings=rulings)
    if for_notice and entry.kind is Kind.OBJECTION and entry not in loaded.unanswered_objections:
        later = (ruling for ruling in loaded.ruling_entries if ruling.id > entry.id)
        return replace(found, answer=next(later, None))
    if for_notice and view.entry.result and loaded.contest.result_id == entry.id:
        return replace(found, sequels=_sequels(loaded, view.entry.result.verdict))
    return found


def _concerned(entry: Entry, contest: ContestView) -> list[Character | None]:
    """List the characters whose players are pinged because the entry ends their contest."""
    if not (entry.result or entry.ruling is Ruling.VOID or contest.contest.state is State.UNDONE):
        return []
    assistants = [] if entry.result else contest.assistants
    return [side.character for side in (contest.initiator, contest.defender, *assistants)]


def _contest_then(loaded: LoadedContest, entry: Entry) -> ContestView:
    """View the entry's contest with whoever was its defender when the entry was written."""
    view, defender_id = contest_view(loaded), loaded.defender_at(entry)
    if defender_id == loaded.defender.character_id:
        return view
    then = loaded.ctx.store.characters[defender_id]
    return replace(view, defender=replace(view.defender, name=then.name, character=then))


def _who_won(result: Result) -> Result:
    """Strip a secret's result of its levels, throws and defence."""
    verdict = replace(result.verdict, levels=None, throws=None)
    why_void = result.ruling_ids[-1:] if verdict.ruling is Ruling.VOID else ()
    return Result(verdict, result.initiator, Played(None, by_orders=False, stand_in=None), why_void)


def _sequels(loaded: LoadedContest, verdict: Verdict) -> Sequel:
    """Pick which of Strike back, Again, Attempt and More an outcome offers.

    Nothing redraws them at a new turn, so a button is offered even if it cannot be used just yet.
    """
    if loaded.void:
        return Sequel.NONE if loaded.final else Sequel.MORE
    if verdict.ruling is Ruling.STALEMATE and loaded.contest.weapon:
        return Sequel.MORE
    ctx, contest = loaded.ctx, loaded.contest
    attacker, defender = loaded.member(loaded.initiator), loaded.character(loaded.defender)
    lost = verdict.winner is Role.DEFENDER and verdict.levels is not None
    sequels, retry = Sequel.MORE, Ruling.NO_RETRY not in loaded.rulings
    if defender is None:
        if lost and retry and FEATURES.purposes[contest.purpose].can_retry(ctx, contest):
            sequels |= Sequel.ATTEMPT
        return sequels
    repeatable = retry and not (contest.round_id or contest.intent_id)
    members = map(loaded.member, loaded.attackers)
    if repeatable and any(_can_follow(loaded, member, defender) for member in members):
        sequels |= Sequel.AGAIN
    if contest.weapon and _can_follow(loaded, defender, attacker):
        sequels |= Sequel.STRIKE_BACK
    return sequels


def _can_follow(loaded: LoadedContest, character: Character, opponent: Character) -> bool:
    ctx, contest = loaded.ctx, loaded.contest
    followed = (later.declarer_id for later in ctx.store.contests.following(contest.id))
    target = next_standing(ctx, opponent, character)
    return (
        character.standing
        and target.standing
        and character.id not in followed
        and not left_behind(ctx, contest, [character, target])
    )

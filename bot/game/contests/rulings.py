"""A Navigator's rulings on a contest, open or settled."""

from dataclasses import dataclass

from bot.game.contests.loaded import Exchange
from bot.game.contests.prompts import defences
from bot.game.contests.settling import settle
from bot.game.contests.views import ContestView, contest_view, view_of
from bot.game.core.context import Refusal, Turn
from bot.game.core.ledger import announce, note
from bot.rules.contest import Role
from bot.rules.rulings import DECISIVE, Ruling
from bot.rules.sheet import Basis, Stance
from bot.store.contests import StandIn, State
from bot.store.ledger import Entry, Kind

RECENT_ENTRIES = 200
THROWS_FOR = {Ruling.THROW_FOR_INITIATOR: Role.INITIATOR, Ruling.THROW_FOR_DEFENDER: Role.DEFENDER}
YIELDS = (Ruling.INITIATOR_YIELDS, Ruling.DEFENDER_YIELDS)


@dataclass(frozen=True)
class Bench:
    """A contest and the rulings that it is open to."""

    view: ContestView
    rulings: list[Ruling]
    defences: list[Stance]
    # Changes with each ruling or undo, so a double press cannot rule twice.
    version: int


def _applies(exchange: Exchange, ruling: Ruling) -> bool:
    defender, made = exchange.defender, exchange.rulings
    is_open = exchange.contest.state is State.OPEN
    defended = defender.committed and defender.character_id is not None
    match ruling:
        case Ruling.NAME_DEFENCE:
            return is_open and not defender.committed
        case Ruling.THROW_FOR_INITIATOR | Ruling.THROW_FOR_DEFENDER:
            side = exchange.side(THROWS_FOR[ruling])
            return is_open and side.throw is None and side.stand_in is None
        case Ruling.NONSENSICAL:
            return defended
        case Ruling.NO_SKILL:
            return defended and ruling not in made
        case Ruling.DENY_INITIATOR_GLOBAL:
            return exchange.initiator.basis is Basis.GLOBAL and ruling not in made
        case Ruling.DENY_DEFENDER_GLOBAL:
            return defended and defender.basis is Basis.GLOBAL and ruling not in made
        case _:
            return ruling not in YIELDS


def available(exchange: Exchange) -> list[Ruling]:
    if exchange.contest.state is State.UNDONE:
        return []
    rulings = [ruling for ruling in Ruling if _applies(exchange, ruling)]
    if not exchange.initiator.committed:
        rulings = [Ruling.VOID]
    if decisive := [ruling for ruling in exchange.rulings if ruling in DECISIVE]:
        return [ruling for ruling in rulings if ruling in DECISIVE and ruling is not decisive[-1]]
    return rulings


def _version(exchange: Exchange) -> int:
    return len(exchange.turn.store.ledger.rulings_and_undos(exchange.contest.id))


def bench(turn: Turn, contest_id: int) -> Bench:
    turn.require_navigator()
    exchange = Exchange.find(turn, contest_id)
    rulings = available(exchange)
    if not rulings:
        raise Refusal(f"Contest {contest_id} no longer counts, so there is nothing to rule on.")
    menu = defences(exchange) if Ruling.NAME_DEFENCE in rulings else []
    return Bench(contest_view(exchange), rulings, menu, _version(exchange))


def bench_for_card(turn: Turn, card_id: int) -> Bench | list[ContestView]:
    turn.require_navigator()
    exchanges = Exchange.find(turn, card_id).on_same_card()
    return bench(turn, card_id) if len(exchanges) == 1 else list(map(contest_view, exchanges))


def docket(turn: Turn) -> list[ContestView]:
    """Open contests, this channel's first, then this channel's latest settled ones."""
    turn.require_navigator()
    store, channel_id = turn.store, turn.actor.channel_id
    unsettled = store.contests.unsettled(turn.guild_id)
    unsettled.sort(key=lambda contest: (contest.channel_id != channel_id, -contest.id))
    entries = store.ledger.latest(turn.guild_id, channel_id, RECENT_ENTRIES)
    recent = dict.fromkeys(e.contest_id for e in entries if e.contest_id and e.result)
    settled = [store.contests[contest_id] for contest_id in list(recent)[:25]]
    settled = [contest for contest in settled if contest.state is State.SETTLED]
    return [view_of(turn, contest) for contest in unsettled + settled]


def rule_by_command(
    turn: Turn, contest_id: int | None, ruling: Ruling | None
) -> Entry | Bench | list[ContestView]:
    """Rule at once where the command leaves no doubt, and otherwise ask."""
    if contest_id is None:
        views = docket(turn)
        here = [v for v in views if v.contest.channel_id == turn.actor.channel_id]
        candidates = [view for view in here if view.contest.unsettled] or here
        if not views:
            raise Refusal("There is no contest to rule on yet. /attack or /contest starts one.")
        if len(candidates) != 1:
            return views
        contest_id = candidates[0].contest.id
    if ruling is None or ruling is Ruling.NAME_DEFENCE:
        return bench(turn, contest_id)
    return rule(turn, contest_id, ruling)


def rule(
    turn: Turn,
    contest_id: int,
    ruling: Ruling,
    version: int | None = None,
    defence: int | None = None,
) -> Entry:
    turn.require_navigator()
    exchange = Exchange.find(turn, contest_id)
    if version not in (None, _version(exchange)):
        raise Refusal("That contest has been ruled on since. Press Rule for a fresh menu.")
    if ruling not in available(exchange):
        raise Refusal(
            f"That ruling does not fit contest {contest_id} as it stands. "
            "/navigator rule with no ruling lists those that do."
        )
    if ruling is Ruling.NAME_DEFENCE:
        if defence is None:
            raise Refusal("Choose the defence from the menu.")
        exchange.defender.take(defences(exchange)[defence], commit=True)
    elif ruling in THROWS_FOR:
        exchange.side(THROWS_FOR[ruling]).stand_in = StandIn.RULING
    return enter_ruling(exchange, ruling)


def void_unsettled(turn: Turn, contest_id: int) -> Entry:
    """For a button that was posted while the contest was stuck."""
    turn.require_navigator()
    if not turn.find(turn.store.contests, contest_id).unsettled:
        raise Refusal("That contest has been settled since. Press Rule on its outcome instead.")
    return rule(turn, contest_id, Ruling.VOID)


def enter_ruling(exchange: Exchange, ruling: Ruling, *, quietly: bool = False) -> Entry:
    """An outcome lists the rulings behind it, so a ruling that brings one is not also posted."""
    turn, contest = exchange.turn, exchange.contest
    earlier = exchange.ruling_entries
    named = exchange.defender.skill if ruling is Ruling.NAME_DEFENCE else None
    entry = note(turn, contest, Kind.RULING, contest_id=contest.id, ruling=ruling, note=named)
    exchange.ruling_entries = [*earlier, entry]
    if not settle(exchange, caused=True, quietly=quietly):
        announce(turn, entry)
    return entry


def withdraw_ruling(exchange: Exchange, ruling: Ruling | None) -> None:
    """Put back what an undone ruling filled in for an absent player, and judge afresh."""
    if ruling is Ruling.NAME_DEFENCE:
        side = exchange.defender
        side.committed, side.skill, side.throw, side.thrown_by = False, None, None, None
    elif ruling in THROWS_FOR:
        side = exchange.side(THROWS_FOR[ruling])
        if side.stand_in is StandIn.RULING:
            side.stand_in = None
            side.throw = side.throw if side.thrown_by is not None else None
    settle(exchange, caused=True)

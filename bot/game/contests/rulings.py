"""A Navigator's rulings on a contest, open or settled."""

from dataclasses import dataclass

from bot.game.contests.loaded import LoadedContest
from bot.game.contests.prompts import defences
from bot.game.contests.settling import settle
from bot.game.contests.views import ContestView, contest_view, view_of
from bot.game.core.context import Context, Refusal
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
class RulingMenu:
    """A contest and the rulings that it is open to."""

    view: ContestView
    rulings: list[Ruling]
    defences: list[Stance]
    # Changes with each ruling or undo, so a double press cannot rule twice.
    version: int


def _applies(loaded: LoadedContest, ruling: Ruling) -> bool:
    defender, made = loaded.defender, loaded.rulings
    is_open = loaded.contest.state is State.OPEN
    defended = defender.committed and defender.character_id is not None
    match ruling:
        case Ruling.NAME_DEFENCE:
            return is_open and not defender.committed
        case Ruling.THROW_FOR_INITIATOR | Ruling.THROW_FOR_DEFENDER:
            side = loaded.side(THROWS_FOR[ruling])
            return is_open and side.throw is None and side.stand_in is None
        case Ruling.NONSENSICAL:
            return defended
        case Ruling.NO_SKILL:
            return defended and ruling not in made
        case Ruling.DENY_INITIATOR_GLOBAL:
            return loaded.initiator.basis is Basis.GLOBAL and ruling not in made
        case Ruling.DENY_DEFENDER_GLOBAL:
            return defended and defender.basis is Basis.GLOBAL and ruling not in made
        case _:
            return ruling not in YIELDS


def available(loaded: LoadedContest) -> list[Ruling]:
    if loaded.contest.state is State.UNDONE:
        return []
    rulings = [ruling for ruling in Ruling if _applies(loaded, ruling)]
    if not loaded.initiator.committed:
        rulings = [Ruling.VOID]
    if decisive := [ruling for ruling in loaded.rulings if ruling in DECISIVE]:
        return [ruling for ruling in rulings if ruling in DECISIVE and ruling is not decisive[-1]]
    return rulings


def _version(loaded: LoadedContest) -> int:
    return len(loaded.ctx.store.ledger.rulings_and_undos(loaded.contest.id))


def ruling_menu(ctx: Context, contest_id: int) -> RulingMenu:
    ctx.require_navigator()
    loaded = LoadedContest.find(ctx, contest_id)
    rulings = available(loaded)
    if not rulings:
        raise Refusal(f"Contest {contest_id} no longer counts, so there is nothing to rule on.")
    menu = defences(loaded) if Ruling.NAME_DEFENCE in rulings else []
    return RulingMenu(contest_view(loaded), rulings, menu, _version(loaded))


def ruling_menu_for_card(ctx: Context, card_id: int) -> RulingMenu | list[ContestView]:
    ctx.require_navigator()
    contests = LoadedContest.find(ctx, card_id).on_same_card()
    return ruling_menu(ctx, card_id) if len(contests) == 1 else list(map(contest_view, contests))


def rulable_contests(ctx: Context) -> list[ContestView]:
    """Open contests, this channel's first, then this channel's latest settled ones."""
    ctx.require_navigator()
    store, channel_id = ctx.store, ctx.actor.channel_id
    unsettled = store.contests.unsettled(ctx.guild_id)
    unsettled.sort(key=lambda contest: (contest.channel_id != channel_id, -contest.id))
    entries = store.ledger.latest(ctx.guild_id, channel_id, RECENT_ENTRIES)
    recent = dict.fromkeys(e.contest_id for e in entries if e.contest_id and e.result)
    settled = [store.contests[contest_id] for contest_id in list(recent)[:25]]
    settled = [contest for contest in settled if contest.state is State.SETTLED]
    return [view_of(ctx, contest) for contest in unsettled + settled]


def rule_by_command(
    ctx: Context, contest_id: int | None, ruling: Ruling | None
) -> Entry | RulingMenu | list[ContestView]:
    """Rule at once where the command leaves no doubt, and otherwise ask."""
    if contest_id is None:
        views = rulable_contests(ctx)
        here = [v for v in views if v.contest.channel_id == ctx.actor.channel_id]
        candidates = [view for view in here if view.contest.unsettled] or here
        if not views:
            raise Refusal("There is no contest to rule on yet. /attack or /contest starts one.")
        if len(candidates) != 1:
            return views
        contest_id = candidates[0].contest.id
    if ruling is None or ruling is Ruling.NAME_DEFENCE:
        return ruling_menu(ctx, contest_id)
    return rule(ctx, contest_id, ruling)


def rule(
    ctx: Context,
    contest_id: int,
    ruling: Ruling,
    version: int | None = None,
    defence: int | None = None,
) -> Entry:
    ctx.require_navigator()
    loaded = LoadedContest.find(ctx, contest_id)
    if version not in (None, _version(loaded)):
        raise Refusal("That contest has been ruled on since. Press Rule for a fresh menu.")
    if ruling not in available(loaded):
        raise Refusal(
            f"That ruling does not fit contest {contest_id} as it stands. "
            "/navigator rule with no ruling lists those that do."
        )
    if ruling is Ruling.NAME_DEFENCE:
        if defence is None:
            raise Refusal("Choose the defence from the menu.")
        loaded.defender.take(defences(loaded)[defence], commit=True)
    elif ruling in THROWS_FOR:
        loaded.side(THROWS_FOR[ruling]).stand_in = StandIn.RULING
    return enter_ruling(loaded, ruling)


def void_unsettled(ctx: Context, contest_id: int) -> Entry:
    """For a button that was posted while the contest was stuck."""
    ctx.require_navigator()
    if not ctx.find(ctx.store.contests, contest_id).unsettled:
        raise Refusal("That contest has been settled since. Press Rule on its outcome instead.")
    return rule(ctx, contest_id, Ruling.VOID)


def enter_ruling(loaded: LoadedContest, ruling: Ruling, *, quietly: bool = False) -> Entry:
    """An outcome lists the rulings behind it, so a ruling that brings one is not also posted."""
    ctx, contest = loaded.ctx, loaded.contest
    earlier = loaded.ruling_entries
    named = loaded.defender.skill if ruling is Ruling.NAME_DEFENCE else None
    entry = note(ctx, contest, Kind.RULING, contest_id=contest.id, ruling=ruling, note=named)
    loaded.ruling_entries = [*earlier, entry]
    if not settle(loaded, caused=True, quietly=quietly):
        announce(ctx, entry)
    return entry


def withdraw_ruling(loaded: LoadedContest, ruling: Ruling | None) -> None:
    """Put back what an undone ruling filled in for an absent player, and judge afresh."""
    if ruling is Ruling.NAME_DEFENCE:
        side = loaded.defender
        side.committed, side.skill, side.throw, side.thrown_by = False, None, None, None
    elif ruling in THROWS_FOR:
        side = loaded.side(THROWS_FOR[ruling])
        if side.stand_in is StandIn.RULING:
            side.stand_in = None
            side.throw = side.throw if side.thrown_by is not None else None
    settle(loaded, caused=True)

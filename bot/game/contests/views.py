"""What may be shown of a contest. Nothing here can carry a sealed throw or an unnamed defence."""

from dataclasses import dataclass

from bot.game.contests.loaded import LoadedContest
from bot.game.core.context import Context
from bot.game.core.lookup import next_standing
from bot.rules.contest import Role
from bot.rules.levels import Levels
from bot.rules.sheet import Stance
from bot.store.characters import Character
from bot.store.contests import Contest, Round, Side, StandIn, State
from bot.store.deadlines import Due
from bot.store.ledger import Entry, Kind
from bot.store.scenes import Challenge


@dataclass(frozen=True)
class SideView:
    name: str
    character: Character | None
    stance: Stance | None
    thrown: bool
    awaited: bool
    stand_in: StandIn | None
    by_orders: bool

    @property
    def owner_id(self) -> int | None:
        return self.character.owner_id if self.character else None


@dataclass(frozen=True)
class ContestView:
    contest: Contest
    initiator: SideView
    defender: SideView
    assistants: list[SideView]
    levels: Levels | None
    rulings: list[Entry]
    deadline: int | None
    outcome: Entry | None
    challenge: Challenge | None

    def side(self, role: Role) -> SideView:
        return self.initiator if role is Role.INITIATOR else self.defender

    @property
    def awaited(self) -> list[SideView]:
        return [side for side in (self.initiator, self.defender) if side.awaited]


@dataclass(frozen=True)
class CardView:
    """One contest, or all those of a round."""

    contests: list[ContestView]
    round: Round | None

    @property
    def id(self) -> int:
        return self.contests[0].contest.id

    @property
    def unsettled(self) -> list[ContestView]:
        return [view for view in self.contests if view.contest.unsettled]


@dataclass(frozen=True)
class EntryView:
    entry: Entry
    character: Character | None
    other: Character | None
    contest: ContestView | None
    # The rulings behind a result, and the entry that an undo takes back.
    rulings: list[Entry]
    undone: "EntryView | None"
    # Who `Again` would go for once the defender is down.
    next_target: Character | None


def contest_view(loaded: LoadedContest) -> ContestView:
    store, contest = loaded.ctx.store, loaded.contest
    deadline = store.deadlines.find(Due.CONTEST, contest.id) if contest.unsettled else None
    return ContestView(
        contest=contest,
        initiator=_side_view(loaded, loaded.initiator),
        defender=_side_view(loaded, loaded.defender),
        assistants=[_side_view(loaded, side) for side in loaded.assistants],
        levels=loaded.levels,
        rulings=loaded.ruling_entries if contest.unsettled else [],
        deadline=deadline.due_at if deadline else None,
        outcome=store.ledger[contest.result_id] if contest.result_id else None,
        challenge=store.challenges[contest.challenge_id] if contest.challenge_id else None,
    )


def _side_view(loaded: LoadedContest, side: Side) -> SideView:
    character = loaded.character(side)
    hidden = side.role is Role.DEFENDER and not side.committed
    return SideView(
        name=character.name if character else side.skill or "",
        character=character,
        stance=None if hidden else side.stance,
        thrown=side.throw is not None,
        awaited=side.role is not None and loaded.awaits(side.role),
        stand_in=side.stand_in,
        by_orders=side.by_orders,
    )


def view_of(ctx: Context, contest: Contest) -> ContestView:
    return contest_view(LoadedContest(ctx, contest))


def card_view(ctx: Context, card_id: int) -> CardView:
    first = LoadedContest(ctx, ctx.store.contests[card_id])
    round_id = first.contest.round_id
    views = [contest_view(loaded) for loaded in first.on_same_card()]
    return CardView(views, ctx.store.rounds[round_id] if round_id else None)


def entry_view(ctx: Context, entry: Entry) -> EntryView:
    store = ctx.store
    character = store.characters[entry.character_id] if entry.character_id else None
    contest = store.contests[entry.contest_id] if entry.contest_id else None
    undone = store.ledger[entry.refers_to] if entry.kind is Kind.UNDO and entry.refers_to else None
    settled = contest and contest.state is State.SETTLED
    target = next_standing(ctx, character) if character and settled and entry.result else None
    return EntryView(
        entry=entry,
        character=character,
        other=store.characters[entry.other_id] if entry.other_id else None,
        contest=view_of(ctx, contest) if contest else None,
        rulings=[store.ledger[i] for i in entry.result.ruling_ids] if entry.result else [],
        undone=entry_view(ctx, undone) if undone else None,
        next_target=target if target and target.standing else None,
    )

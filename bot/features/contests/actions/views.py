"""What may be shown of a contest. Nothing here can carry a sealed throw or an unnamed defence."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.core.context import Context, Place
from bot.core.feature import FEATURES, ObstacleView, PurposeType
from bot.core.numbering import secret_mark
from bot.core.seats import left_behind
from bot.core.tasks import Task
from bot.features.contests.actions.availability import can_help, free_for_round
from bot.features.contests.actions.awaiting import Need, Request, awaited, need_of, offer_awaited
from bot.features.contests.actions.loaded import LoadedContest
from bot.rules.chain import chain
from bot.rules.contest import Role
from bot.rules.levels import Levels
from bot.rules.sheet import Stance
from bot.store.characters import Character
from bot.store.contests import Contest, Edge, Round, Side, StandIn, State
from bot.store.deadlines import Due
from bot.store.ledger import Entry
from bot.store.passages import Passage
from bot.store.posts import PostKind, PostState


@dataclass(slots=True)
class SideView:
    """What may be shown of one side: its character, skill, edge and words, and never its throw."""

    name: str
    character: Character | None
    # None until the skill is named, and for a secret's defence wherever the viewer may not see it.
    stance: Stance | None
    named: bool
    thrown: bool
    need: Need | None
    stand_in: StandIn | None
    by_orders: bool
    edge: Edge | None
    spoken: bool
    words: Passage | None

    @property
    def player_id(self) -> int | None:
        return self.character.player_id if self.character else None


@dataclass(frozen=True)
class GroupView:
    """A gathering group as it would play now: its leader, skill, members and the chain's steps."""

    leader: Character
    skill: str
    assistants: list[Character]
    fallen: list[Character]
    # Members of the earlier group, which this one repeats, who could join and have not.
    invited: list[Character]
    steps: int


@dataclass(slots=True)
class ContestView:
    """What the viewer may be shown of a contest: its sides, levels, rulings, tasks and outcome."""

    contest: Contest
    # The action that the declarer typed. In a secret it is for its writer and the Navigators.
    action: str
    initiator: SideView
    defender: SideView
    assistants: list[SideView]
    group: GroupView | None
    awaited: list[Task]
    levels: Levels | None
    rulings: list[Entry]
    deadline: int | None
    outcome: Entry | None
    void: bool
    purpose: PurposeType
    terms: ObstacleView
    clue_id: int | None
    patient: Character | None
    # The sides that may still object to the other's skill.
    may_object: list[Role]
    # A friend who has offered to step in, and the answer that the offer awaits.
    shield: Character | None
    offer: list[Task]
    # The viewer, if a Navigator, could still rule on the contest.
    rulable: bool
    # Nothing has happened since the declaration, whose maker was shown their prompt.
    just_declared: bool
    # The viewer may learn who wins, and nothing of the defence.
    veiled: bool

    @property
    def mark(self) -> str:
        number = self.contest.number
        return f"Contest {number}" if number else secret_mark(self.contest.id)

    def side(self, role: Role) -> SideView:
        return self.initiator if role is Role.INITIATOR else self.defender


@dataclass(slots=True)
class CardView:
    """The contests on one card: a single contest, or all those of a round or a check."""

    contests: list[ContestView]
    round: Round | None
    can_repeat: bool
    # Every contest has ended, and another message of this channel tells how.
    told: bool

    @property
    def mark(self) -> str:
        first, last = (self.contests[end].contest.number for end in (0, -1))
        return self.contests[0].mark if first == last else f"Contests {first} to {last}"

    @property
    def id(self) -> int:
        return self.contests[0].contest.id

    @property
    def unsettled(self) -> list[ContestView]:
        return [view for view in self.contests if view.contest.unsettled]

    @property
    def awaited(self) -> list[Task]:
        return [one for view in self.contests for one in view.awaited]

    @property
    def players_awaited(self) -> list[Task]:
        """The awaited tasks that belong to a character, and not to the Navigators."""
        return [task for task in self.awaited if task.character]

    @property
    def rulings_awaited(self) -> list[Task]:
        return [task for task in self.awaited if task.need is Need.RULE]

    @property
    def unprompted(self) -> list[Task]:
        """The tasks whose people a new card pings.

        Those are anyone invited to rejoin a group, and all the awaited but a prompted declarer.
        """
        first = self.contests[0]
        prompted = first.contest.declarer_id if first.just_declared else None
        invited = first.group.invited if first.group else []
        return [
            *(one for one in self.awaited if not one.character or one.character.id != prompted),
            *(Task(Request.JOIN, self.id, first.contest, one, optional=True) for one in invited),
        ]


def contest_view(loaded: LoadedContest) -> ContestView:
    store, contest = loaded.ctx.store, loaded.contest
    deadline = store.deadlines.find(Due.CONTEST, contest.id) if contest.unsettled else None
    lost, veiled = loaded.lost_assistants, _veiled(loaded)
    words, clue = _words(loaded), store.passages.clue(contest.challenge_id)
    purpose = FEATURES.purposes[contest.purpose]
    wrote_it = loaded.history and loaded.history[0].actor_id == loaded.ctx.actor.user_id
    return ContestView(
        contest=contest,
        action=contest.action if wrote_it or not veiled else "",
        initiator=_side_view(loaded, loaded.initiator, words),
        defender=_side_view(loaded, loaded.defender, words),
        assistants=[_side_view(loaded, side, {}) for side in loaded.assistants if side not in lost],
        group=_group_view(loaded) if contest.gathers_group else None,
        awaited=awaited(loaded),
        levels=None if veiled else loaded.levels,
        veiled=veiled,
        rulings=loaded.ruling_entries if contest.unsettled and not veiled else [],
        deadline=deadline.due_at if deadline else None,
        outcome=store.ledger[contest.result_id] if contest.result_id else None,
        void=loaded.void,
        purpose=purpose,
        terms=purpose.terms(loaded.ctx, contest),
        clue_id=clue.id if clue else None,
        patient=loaded.patient,
        may_object=[role for role in Role if loaded.may_object(role)],
        shield=loaded.shield,
        offer=offer_awaited(loaded),
        rulable=loaded.visible and not loaded.final,
        just_declared=len(loaded.history) == 1
        and not (contest.round_id or contest.patient_id or loaded.initiator.spoken),
    )


def view_of(ctx: Context, contest: Contest) -> ContestView:
    return contest_view(LoadedContest(ctx, contest))


def _words(loaded: LoadedContest) -> dict[int | None, Passage]:
    """Give the descriptions that the viewer may see, by character.

    A defender's words show only with a result that is not void. Words in a secret contest are for
    their writer and the Navigators, even when the character changes hands.
    """
    ctx, contest = loaded.ctx, loaded.contest

    def shown(words: Passage) -> bool:
        allowed = words.writer_id == ctx.actor.user_id or loaded.audience.sees_all(ctx)
        if not allowed or words.character_id != loaded.defender.character_id:
            return allowed
        stands = words.yield_id in (None, *(ruling.id for ruling in loaded.ruling_entries))
        return stands and bool(contest.result_id) and not loaded.void

    written = ctx.store.passages.of_contest(contest.id)
    return {character_id: words for character_id, words in written.items() if shown(words)}


def _veiled(loaded: LoadedContest) -> bool:
    """Say whether to hide the defence: in a secret contest, not a check, from the players."""
    return not (loaded.audience.sees_all(loaded.ctx) or loaded.contest.is_check)


def _side_view(loaded: LoadedContest, side: Side, words: Mapping[int | None, Passage]) -> SideView:
    character = loaded.character(side)
    defends = side.role is Role.DEFENDER
    veiled = defends and _veiled(loaded)
    return SideView(
        name=character.name if character else side.named_skill,
        character=character,
        stance=None if veiled or (defends and not side.committed) else side.stance,
        named=side.committed,
        thrown=side.throw is not None,
        need=need_of(loaded, side.role) if side.role else None,
        stand_in=side.stand_in,
        by_orders=side.by_orders,
        edge=None if veiled else side.edge,
        spoken=side.spoken,
        words=words.get(side.character_id) if side.character_id else None,
    )


def _group_view(loaded: LoadedContest) -> GroupView:
    leader, assistants, fallen = loaded.group
    return GroupView(
        leader=loaded.member(leader),
        skill=leader.named_skill,
        assistants=list(map(loaded.member, assistants)),
        fallen=list(map(loaded.member, fallen)),
        invited=_invited(loaded),
        steps=sum(chain(leader.level, len(assistants))),
    )


def _invited(loaded: LoadedContest) -> list[Character]:
    ctx, contest = loaded.ctx, loaded.contest
    if contest.follows_id is None:
        return []
    earlier = LoadedContest.of(ctx, contest.follows_id)
    here = {side.character_id for side in loaded.sides}
    members = map(earlier.member, earlier.attackers)
    return [c for c in members if c.player_id and c.id not in here and can_help(ctx, contest, c)]


def card_view(ctx: Context, card_id: int) -> CardView:
    """Load all the contests on a card, by the id of the first."""
    first = LoadedContest.of(ctx, card_id)
    sent = ctx.store.rounds[first.contest.round_id] if first.contest.round_id else None
    contests = first.on_same_card()
    some_over = not all(loaded.contest.unsettled for loaded in contests)
    return CardView(
        contests=list(map(contest_view, contests)),
        round=sent,
        can_repeat=bool(sent and some_over and _can_repeat(ctx, sent, first.contest)),
        told=all(map(_end_is_told, contests)),
    )


def _end_is_told(loaded: LoadedContest) -> bool:
    contest, store = loaded.contest, loaded.ctx.store
    if contest.unsettled:
        return False
    if not loaded.void:
        return not _end_is_lost(loaded)
    # A void may be told only by its cause, such as a death in another channel.
    entry_id = contest.result_id
    while entry_id and not store.posts.about(entry_id, PostKind.ENTRY):
        entry_id = store.ledger[entry_id].cause_id
    return bool(entry_id) and store.ledger[entry_id].channel_id == contest.channel_id


def _end_is_lost(loaded: LoadedContest) -> bool:
    """Say whether Discord has refused the message that tells the contest's result or its undo."""
    entry_id = loaded.contest.result_id or loaded.history[-1].id
    posts = loaded.ctx.store.posts.about(entry_id, PostKind.ENTRY)
    return any(post.state is PostState.LOST and not post.message_id for post in posts)


def repeated(ctx: Context, sent: Round) -> bool:
    """Say whether Again has sent a repeat of the round that is not undone."""
    later = ctx.store.contests.in_round(sent.repeated_by) if sent.repeated_by else []
    return any(contest.state is not State.UNDONE for contest in later)


def _can_repeat(ctx: Context, sent: Round, place: Place) -> bool:
    characters = ctx.store.characters
    return (
        sent.weapon is not None
        and any(characters[target_id].standing for target_id in sent.target_ids)
        and bool(free_for_round(ctx, place, (characters[npc_id] for npc_id in sent.attacker_ids)))
        and not repeated(ctx, sent)
        and not left_behind(ctx, place, (characters[i] for i in sent.npc_ids + sent.target_ids))
    )

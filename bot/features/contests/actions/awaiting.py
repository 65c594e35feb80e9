"""Whom a contest awaits and for what, and the calls that ping those people."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.core.context import Context, Here
from bot.core.feature import FEATURES
from bot.core.numbering import secret_mark
from bot.core.outbox import post, post_once, redraw
from bot.core.tasks import Task
from bot.features.contests.actions.loaded import LoadedContest
from bot.rules.contest import Role
from bot.store.characters import Character
from bot.store.contests import Contest, State
from bot.store.guilds import Dms
from bot.store.ledger import Kind
from bot.store.posts import Post, PostKind

_CARD_AND_CALLS = (PostKind.CARD, PostKind.CALL, PostKind.REMINDER, PostKind.OVERDUE)


class Need(Enum):
    """What a contest wants of somebody, or offers them in /pending."""

    LOCK = auto()
    # Someone in a check lacks its skill, and brings another.
    BRING = auto()
    DEFEND = auto()
    DEFEND_AND_THROW = auto()
    THROW = auto()
    # A Navigator settles a defence that missed its deadline, or that must stay secret.
    RULE = auto()
    # The needs below are optional: /pending offers them, and nobody waits.
    RESCUE = auto()
    CHANGE_THROW = auto()
    READ = auto()
    READ_SECRET = auto()
    REVEAL = auto()


class Request(Enum):
    """Something asked about a contest, apart from playing it: to step in, object or join."""

    OFFER = auto()
    OBJECTION = auto()
    JOIN = auto()


# The needs that are met in a side's private prompt.
PROMPTED = (Need.BRING, Need.DEFEND, Need.DEFEND_AND_THROW, Need.THROW)


@dataclass(frozen=True)
class SecretCall:
    """The mark and task of a call to Navigators about a secret contest. It names no character."""

    mark: str
    tasks: list[Task]


def awaited(loaded: LoadedContest) -> list[Task]:
    """List the tasks that the contest cannot go on without."""
    contest = loaded.contest
    if contest.gathers_group:
        return [task_of(loaded, Need.LOCK, loaded.declarer)]
    found = [
        task_of(loaded, need, loaded.member(loaded.side(role)))
        for role in Role
        if (need := need_of(loaded, role))
    ]
    unnamed = contest.under_way and not loaded.defender.committed
    if contest.state is State.OVERDUE or (unnamed and loaded.unaware):
        found.append(task_of(loaded, Need.RULE))
    return found


def task_of(
    loaded: LoadedContest, need: Need | Request, character: Character | None = None
) -> Task:
    contest = loaded.contest
    return Task(
        need,
        contest.id,
        contest,
        character,
        loaded.audience,
        holds_turn=not contest.is_check,
        topic=need.name if isinstance(need, Request) else "",
    )


def need_of(loaded: LoadedContest, role: Role) -> Need | None:
    """Say what the contest still wants of the side in that role, if anything."""
    side = loaded.side(role)
    if loaded.contest.is_check and loaded.contest.state is State.GATHERING:
        return Need.BRING if role is Role.INITIATOR else None
    if not loaded.contest.under_way or side is loaded.unaware:
        return None
    if not side.committed:
        return Need.DEFEND if side.stand_in or side.throw is not None else Need.DEFEND_AND_THROW
    return Need.THROW if side.throw is None and side.stand_in is None else None


def offer_awaited(loaded: LoadedContest) -> list[Task]:
    """List the defender's task of answering an offer to step in, if there is an offer."""
    defender = loaded.character(loaded.defender)
    return [task_of(loaded, Request.OFFER, defender)] if loaded.shield else []


def call_newly_awaited(loaded: LoadedContest, before: Sequence[Task], *, prompted: bool) -> None:
    """Ping whoever the contest awaits now and did not `before`, by its card, a call or a DM.

    `prompted` says that the actor is about to see their own prompt, and needs no ping.
    A secret contest gets no card: only DM prompts, and private calls to the Navigators.
    """
    ctx, contest = loaded.ctx, loaded.contest
    told = {_task_key(one) for one in before}
    fresh = [one for one in awaited(loaded) if _task_key(one) not in told]
    if not fresh:
        return
    for player_id in {one.player_id for one in fresh if one.need in PROMPTED}:
        shown_in_dm = prompted and player_id == ctx.actor.user_id and not ctx.actor.guild_id
        if player_id and ctx.store.users.dms(player_id) is Dms.ON and not shown_in_dm:
            post(ctx, contest, PostKind.DM_PROMPT, contest.id, to=player_id)
    if not loaded.audience.public:
        if any(one.player_id is None and not (prompted and one.falls_to(ctx)) for one in fresh):
            _call_in_secret(loaded)
        return
    cards = [one for one in ctx.store.posts.about(loaded.card_id, PostKind.CARD) if not one.deleted]
    if not cards:
        post(ctx, contest, PostKind.CARD, loaded.card_id)
    # An edit to a card pings nobody, and nor does a group's card when it is new.
    card_pings = not contest.gathers_group and (not cards or cards[0].undrawn)
    if cards and any(one.need is Need.RULE for one in fresh):
        post_once(ctx, contest, PostKind.OVERDUE, loaded.card_id)
    elif not (card_pings or (prompted and all(one.falls_to(ctx) for one in fresh))):
        post_once(ctx, contest, PostKind.CALL, loaded.card_id)


def _task_key(one: Task) -> tuple[int | None, int | Enum]:
    """Identify a task for pinging. A defence and its throw share a prompt, and so a key."""
    return one.player_id, one.character.id if one.character and one.need in PROMPTED else one.need


def call_again(loaded: LoadedContest, task: Task) -> None:
    """Post a new call for a task that has changed hands, unless a card or call is yet to be sent.

    A secret contest calls the Navigators in private instead.
    """
    ctx, card_id = loaded.ctx, loaded.card_id
    overdue = not task.player_id and any(one.need is Need.RULE for one in awaited(loaded))
    kind = PostKind.OVERDUE if overdue else PostKind.CALL
    if not loaded.audience.public:
        _call_in_secret(loaded)
    elif not any(owed.undrawn for owed in ctx.store.posts.about(card_id, *_CARD_AND_CALLS)):
        post(ctx, loaded.contest, kind, card_id)


def remind(loaded: LoadedContest) -> None:
    """Remind whoever the contest awaits. A secret contest reminds only awaited Navigators."""
    if loaded.audience.public:
        post_once(loaded.ctx, loaded.contest, PostKind.REMINDER, loaded.card_id)
    elif any(one.player_id is None for one in awaited(loaded)):
        _call_in_secret(loaded)


def secret_routes(loaded: LoadedContest) -> dict[int, PostKind]:
    """Map each place where Navigators can be called to a secret to the kind of post it takes.

    Those are the Navigators with DMs on, but for the target's player, and the Navigators' channel,
    unless the contest is in it or the target's player is a Navigator.
    """
    store, contest = loaded.ctx.store, loaded.contest
    navigators = store.navigators.latest_first(contest.guild_id)
    target_id = loaded.audience.excluded_player(loaded.ctx)
    by_dm = (i for i in navigators if i != target_id and store.users.dms(i) is Dms.ON)
    routes = dict.fromkeys(by_dm, PostKind.DM_SECRET)
    channel_id = store.guilds[contest.guild_id].navigator_channel_id
    # A Navigator who is the target reads that channel too.
    if channel_id and channel_id != contest.channel_id and target_id not in navigators:
        routes[channel_id] = PostKind.SECRET
    return routes


def _call_in_secret(loaded: LoadedContest) -> None:
    for destination, kind in secret_routes(loaded).items():
        post(loaded.ctx, loaded.contest, kind, loaded.contest.id, to=destination)


def secret_call(ctx: Context, owed: Post) -> SecretCall:
    """Load the state of a call to a secret contest, for the sender to draw."""
    loaded = LoadedContest.of(ctx, owed.subject_id)
    # Not the place of play, whose scene would say whom to call.
    nowhere = Here(owed.guild_id, owed.destination, None)
    needed = any(task.player_id is None for task in awaited(loaded))
    tasks = [Task(Need.RULE, owed.subject_id, nowhere)] if needed else []
    return SecretCall(secret_mark(owed.subject_id), tasks)


def redraw_contest(ctx: Context, contest: Contest) -> None:
    """Redraw the contest's card, calls, DMs and offer, and the card of its challenge or intent."""
    redraw(ctx, ctx.store.rounds.card_of(contest), *_CARD_AND_CALLS)
    redraw(
        ctx, contest.id, PostKind.DM_PROMPT, PostKind.DM_SECRET, PostKind.STEP_IN, PostKind.SECRET
    )
    ctx.touch(contest)
    FEATURES.purposes[contest.purpose].redraw(ctx, contest)


def redraw_objections(ctx: Context, contest: Contest) -> None:
    """Redraw the contest's objections, which lose their buttons once they are answered."""
    for entry in ctx.store.ledger.of_contest(contest.id):
        if entry.kind is Kind.OBJECTION:
            redraw(ctx, entry.id, PostKind.ENTRY)

"""Telling whoever a contest has come to wait on."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from bot.core.context import Context, Here
from bot.core.numbering import secret_mark
from bot.core.outbox import post, post_once
from bot.core.tasks import Task
from bot.features.contests.actions.awaiting import PROMPTED, Need, awaited
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.redrawing import CARD_AND_CALLS
from bot.store.guilds import Dms
from bot.store.posts import Post, PostKind


def call_newly_awaited(loaded: LoadedContest, before: Sequence[Task], *, prompted: bool) -> None:
    """Alert whoever the contest awaits now and did not `before`.

    `prompted` says that the actor is about to see their own prompt, and needs no ping.
    """
    ctx, contest = loaded.ctx, loaded.contest
    told = {_task(one) for one in before}
    fresh = [one for one in awaited(loaded) if _task(one) not in told]
    if not fresh:
        return
    for player_id in {one.player_id for one in fresh if one.need in PROMPTED}:
        shown_in_dm = prompted and player_id == ctx.actor.user_id and not ctx.actor.guild_id
        if player_id and ctx.store.users.dms(player_id) is Dms.ON and not shown_in_dm:
            post(ctx, contest, PostKind.DM_PROMPT, contest.id, to=player_id)
    if not loaded.audience.public:
        if any(one.player_id is None and not (prompted and one.falls_to(ctx)) for one in fresh):
            call_in_secret(loaded)
        return
    cards = [one for one in ctx.store.posts.about(loaded.card_id, PostKind.CARD) if not one.spent]
    if not cards:
        post(ctx, contest, PostKind.CARD, loaded.card_id)
    # An edit to a card alerts nobody, and nor does a group's card when it is new.
    card_pings = not contest.gathers_group and (not cards or cards[0].undrawn)
    if cards and any(one.need is Need.RULE for one in fresh):
        post_once(ctx, contest, PostKind.OVERDUE, loaded.card_id)
    elif not (card_pings or (prompted and all(one.falls_to(ctx) for one in fresh))):
        post_once(ctx, contest, PostKind.CALL, loaded.card_id)


def call_again(loaded: LoadedContest, task: Task) -> None:
    """Alert whoever has the task now, because it has changed hands."""
    ctx, card_id = loaded.ctx, loaded.card_id
    overdue = not task.player_id and any(one.need is Need.RULE for one in awaited(loaded))
    kind = PostKind.OVERDUE if overdue else PostKind.CALL
    if not loaded.audience.public:
        call_in_secret(loaded)
    elif not any(owed.undrawn for owed in ctx.store.posts.about(card_id, *CARD_AND_CALLS)):
        post(ctx, loaded.contest, kind, card_id)


def remind(loaded: LoadedContest) -> None:
    if loaded.audience.public:
        post_once(loaded.ctx, loaded.contest, PostKind.REMINDER, loaded.card_id)
    elif any(one.player_id is None for one in awaited(loaded)):
        call_in_secret(loaded)


def secret_routes(loaded: LoadedContest) -> dict[int, PostKind]:
    """Find the ways to call a Navigator to a secret: their own channel, and DMs where allowed."""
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


def call_in_secret(loaded: LoadedContest) -> None:
    for destination, kind in secret_routes(loaded).items():
        post(loaded.ctx, loaded.contest, kind, loaded.contest.id, to=destination)


def _task(one: Task) -> tuple[int | None, int | Enum]:
    """Tell tasks apart. A defence and the throw after it are one, met in one prompt."""
    return one.player_id, one.character.id if one.character and one.need in PROMPTED else one.need


@dataclass(frozen=True)
class SecretCall:
    """Word that a secret waits on a Navigator. It names nobody."""

    mark: str
    tasks: list[Task]


def secret_call(ctx: Context, owed: Post) -> SecretCall:
    loaded = LoadedContest.of(ctx, owed.subject_id)
    # Not the place of play, whose scene would say whom to call.
    nowhere = Here(owed.guild_id, owed.destination, None)
    needed = any(task.player_id is None for task in awaited(loaded))
    tasks = [Task(Need.RULE, owed.subject_id, nowhere)] if needed else []
    return SecretCall(secret_mark(owed.subject_id), tasks)

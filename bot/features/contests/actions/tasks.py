"""The tasks of all the contests, for boards and /pending."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from bot.core.context import Context
from bot.core.pace import DAY
from bot.core.tasks import Scope, Task, servers_of
from bot.features.contests.actions.awaiting import Need, Request, awaited, offer_awaited, task_of
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.tables import OutcomesRead
from bot.rules.contest import Role
from bot.store.contests import Contest
from bot.store.posts import PostKind

# How long /pending offers each.
_UNPOSTED_FOR, _OBJECTIONS_FOR = 30 * DAY, 7 * DAY


def tasks(ctx: Context, scope: Scope) -> Iterator[Task]:
    """List what the unsettled contests in the scope wait for."""
    for contest in filter(scope.covers, ctx.store.contests.unsettled(scope.guild_id)):
        loaded = LoadedContest(ctx, contest)
        yield from awaited(loaded)
        yield from offer_awaited(loaded)


def own_tasks(ctx: Context) -> Iterator[Task]:
    """List the actor's optional tasks for /pending: throws to change, and unread unposted outcomes.

    A Navigator also gets the last week's unanswered objections, and contests in deleted channels.
    """
    yield from _objections(ctx) if ctx.navigates else ()
    guild_ids = servers_of(ctx)
    unsettled = (one for guild_id in guild_ids for one in ctx.store.contests.unsettled(guild_id))
    yield from _optional_tasks(ctx, chain(unsettled, _unposted(ctx, guild_ids, read=False)))


def already_read(ctx: Context) -> Iterator[Task]:
    """List, as optional tasks, the unposted outcomes outside any scene that the actor has read."""
    read = _unposted(ctx, servers_of(ctx), read=True)
    return _optional_tasks(ctx, (contest for contest in read if contest.scene_id is None))


def mark_read(ctx: Context, result_id: int) -> None:
    """Note that the actor has been shown a result, if it has no message of its own."""
    result = ctx.store.ledger[result_id]
    if not any(post.live for post in ctx.store.posts.about(result_id, PostKind.ENTRY)):
        ctx.store[OutcomesRead].add(result.guild_id, result_id, ctx.actor.user_id)


def _optional_tasks(ctx: Context, contests: Iterable[Contest]) -> Iterator[Task]:
    for contest in contests:
        loaded = LoadedContest(ctx, contest)
        if loaded.visible and (need := _optional_need(loaded)):
            yield replace(task_of(loaded, need), optional=True)


def _unposted(ctx: Context, guild_ids: list[int], *, read: bool) -> Iterator[Contest]:
    """Load the contests whose unposted outcome the actor has `read`, or has not, newest first.

    That is the last 30 days' outcomes that failed to post, or are secret and no check.
    A player gets only those of their own characters.
    """
    contests, player_id = ctx.store.contests, None if ctx.navigates else ctx.actor.user_id
    since = ctx.now - _UNPOSTED_FOR
    found = (row for guild_id in guild_ids for row in contests.unposted(guild_id, player_id, since))
    for result_id, contest_id in sorted(found, reverse=True):
        if ctx.store[OutcomesRead].has(result_id, ctx.actor.user_id) is read:
            yield contests[contest_id]


def _optional_need(loaded: LoadedContest) -> Need | None:
    ctx, contest = loaded.ctx, loaded.contest
    if contest.unsettled:
        if ctx.navigates and ctx.store.deleted_channels.get(contest.channel_id):
            return Need.RESCUE
        sides = (loaded.side(role) for role in Role if loaded.controlled(role))
        thrown = any(side.thrown_by == ctx.actor.user_id for side in sides)
        return Need.CHANGE_THROW if thrown else None
    if loaded.audience.public:
        return Need.READ if any(map(ctx.controls, map(loaded.character, loaded.sides))) else None
    if not any(one and one.name_key for one in map(loaded.character, loaded.sides)):
        return None
    if loaded.audience.sees_all(ctx) and not loaded.void:
        return Need.REVEAL
    return Need.READ_SECRET if loaded.controlled(Role.INITIATOR) else None


def _objections(ctx: Context) -> Iterator[Task]:
    for entry in ctx.store.ledger.objections(ctx.guild_id, ctx.now - _OBJECTIONS_FOR):
        loaded = LoadedContest.of(ctx, entry.contest_id)
        if entry in loaded.unanswered_objections:
            yield replace(task_of(loaded, Request.OBJECTION), optional=True)

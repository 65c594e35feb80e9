"""The tasks of all the contests, for boards and /pending."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from bot.core.context import Context
from bot.core.pace import DAY
from bot.core.tasks import Scope, Task, servers_of
from bot.features.contests.actions.awaiting import Need, Request, awaited, offer_awaited, task_of
from bot.features.contests.actions.loaded import LoadedContest
from bot.rules.contest import Role
from bot.store.contests import Contest

# How long an outcome that could not be posted stays on offer.
LOST_OUTCOMES_FOR = 30 * DAY
SECRETS_FOR = OBJECTIONS_FOR = 7 * DAY


def tasks(ctx: Context, scope: Scope) -> Iterator[Task]:
    for contest in filter(scope.covers, ctx.store.contests.unsettled(scope.guild_id)):
        loaded = LoadedContest(ctx, contest)
        yield from awaited(loaded)
        yield from offer_awaited(loaded)


def own_tasks(ctx: Context) -> Iterator[Task]:
    """List objections to answer, contests that wait on others, and outcomes with no message."""
    yield from _objections(ctx) if ctx.navigates else ()
    guild_ids = servers_of(ctx)
    unsettled = (one for guild_id in guild_ids for one in ctx.store.contests.unsettled(guild_id))
    for contest in chain(unsettled, _unposted(ctx, guild_ids)):
        loaded = LoadedContest(ctx, contest)
        if loaded.visible and (need := _offered(loaded)):
            yield replace(task_of(loaded, need), optional=True)


def _unposted(ctx: Context, guild_ids: list[int]) -> Iterator[Contest]:
    """Load them newest first, and only as they are reached: a busy month leaves hundreds."""
    contests, player_id = ctx.store.contests, None if ctx.navigates else ctx.actor.user_id
    lost_since, secret_since = ctx.now - LOST_OUTCOMES_FOR, ctx.now - SECRETS_FOR
    found = (
        row
        for guild_id in guild_ids
        for row in contests.unposted(guild_id, player_id, lost_since, secret_since)
    )
    return (contests[contest_id] for _, contest_id in sorted(found, reverse=True))


def _offered(loaded: LoadedContest) -> Need | None:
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
    for entry in ctx.store.ledger.objections(ctx.guild_id, ctx.now - OBJECTIONS_FOR):
        loaded = LoadedContest.of(ctx, entry.contest_id)
        if entry in loaded.unanswered_objections:
            yield replace(task_of(loaded, Request.OBJECTION), optional=True)

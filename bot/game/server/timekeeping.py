"""What happens by the clock: reminders, deadlines, outages and the purge of a departed server."""

from bot.game.contests.groups import lock_and_start
from bot.game.contests.loaded import LoadedContest
from bot.game.contests.settling import settle
from bot.game.core.context import Context
from bot.game.core.outbox import post_once, redraw
from bot.game.core.pace import DAY, HOUR, LONGEST_PULSE, MINUTE, next_pulse, schedule
from bot.store.contests import State
from bot.store.deadlines import Deadline, Due
from bot.store.posts import PostKind

PURGE_AFTER = 30 * DAY
# After a shorter outage a card shows its deadline a little early, which is not worth an edit.
REDRAW_AFTER = MINUTE
DEADLINES_PER_TICK = 100
_LAST_ALIVE = "last_alive"


def tick(ctx: Context, *, after_outage: bool = False) -> list[int]:
    """Act on what is due and say when to tick next. Returns the destinations owed a message now."""
    store = ctx.store
    if after_outage:
        _resume(ctx)
    pause(ctx)
    for deadline in store.deadlines.due(ctx.now, DEADLINES_PER_TICK):
        # Acting on one deadline can cancel another.
        if store.deadlines.find(deadline.kind, deadline.subject_id) is deadline:
            store.deadlines.delete(deadline)
            _fire(ctx, deadline)
    if earliest := store.deadlines.earliest():
        ctx.after_commit.wake_by(earliest.due_at)
    if in_play := store.deadlines.earliest_in_play():
        ctx.after_commit.wake_by(next_pulse(ctx.now, in_play.due_at))
    # Returned instead, so that the caller can start pacing a backlog before any is sent.
    ctx.after_commit.destinations.clear()
    if due_at := store.posts.next_due_time(ctx.now):
        ctx.after_commit.wake_by(due_at)
    return store.posts.due_destinations(ctx.now)


def pause(ctx: Context) -> None:
    """Note that people could press until now, unless missed pulses show that the host slept."""
    _give_back(ctx, longer_than=LONGEST_PULSE + 5 * MINUTE)


def _give_back(ctx: Context, longer_than: int) -> None:
    """Extend deadlines by the time since the bot was last known to be up."""
    store = ctx.store
    since = store.meta.get(_LAST_ALIVE) or ctx.now
    store.meta.set(_LAST_ALIVE, ctx.now)
    if ctx.now - since <= longer_than:
        return
    for deadline in store.deadlines.in_play():
        lost = ctx.now - max(since, deadline.set_at)
        if lost > longer_than:
            deadline.due_at += lost
            store.deadlines.save(deadline)
            if deadline.kind is Due.KILL_WINDOW:
                redraw(ctx, PostKind.INTENT, deadline.subject_id)
            elif deadline.kind is Due.CONTEST and lost > REDRAW_AFTER:
                LoadedContest(ctx, store.contests[deadline.subject_id]).redraw()


def _resume(ctx: Context) -> None:
    store = ctx.store
    _give_back(ctx, longer_than=0)
    for purge in store.deadlines.purges():
        # The bot may have been invited back meanwhile, which `sync_guilds` is about to show.
        purge.due_at = max(purge.due_at, ctx.now + HOUR)
        store.deadlines.save(purge)


def _fire(ctx: Context, deadline: Deadline) -> None:
    store = ctx.store
    match deadline.kind:
        case Due.REMINDER:
            loaded = LoadedContest(ctx, store.contests[deadline.subject_id])
            post_once(ctx, loaded.contest, PostKind.REMINDER, loaded.card_id)
        case Due.CONTEST:
            _expire(LoadedContest(ctx, store.contests[deadline.subject_id]))
        case Due.KILL_WINDOW:
            redraw(ctx, PostKind.INTENT, deadline.subject_id)
        case Due.PURGE:
            store.guilds.delete(store.guilds[deadline.guild_id])


def _expire(loaded: LoadedContest) -> None:
    """The bot throws for whoever has not. A missing defence goes to the Navigators."""
    if loaded.contest.state is State.GATHERING:
        lock_and_start(loaded)
        return
    loaded.contest.overdue = True
    if not settle(loaded):
        post_once(loaded.ctx, loaded.contest, PostKind.OVERDUE, loaded.card_id)


def sync_guilds(ctx: Context, present: set[int]) -> None:
    """Start the countdown for each server that the bot has left, and stop it for any it is in."""
    leaving = {purge.guild_id for purge in ctx.store.deadlines.purges()}
    for guild_id in ctx.store.guilds.ids() - present - leaving:
        schedule(ctx, guild_id, Due.PURGE, guild_id, PURGE_AFTER)
    for guild_id in leaving & present:
        ctx.store.deadlines.cancel(Due.PURGE, guild_id)

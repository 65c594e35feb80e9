"""What happens by the clock, and keeping deadlines fair after an outage or a clock set back."""

from functools import partial

from bot.core.conditions import review_scenes
from bot.core.context import Context
from bot.core.feature import FEATURES
from bot.core.pace import DAY, HOUR, MINUTE, PURGE_AFTER, SHORTEST_PULSE, next_pulse, schedule
from bot.store.deadlines import Deadline, Due

DEADLINES_PER_TICK = 100
GROUPS_PER_TICK = 3
# After a smaller move a card shows its deadline a little off, which is not worth an edit.
REDRAW_AFTER = MINUTE
JITTER = 5
# A timer that rings later than this was held up, as by a computer that slept.
LATE = 30
_LAST_ALIVE = "last_alive"


def tick(ctx: Context, *, after_outage: bool = False) -> list[int]:
    """Fire a batch of due deadlines, set the next wake-up, and list the destinations owed a post.

    With `after_outage`, deadlines are first extended by the time that the bot was down.
    """
    store = ctx.store
    if after_outage:
        _resume(ctx)
    mark_uptime(ctx)
    # A tick holds the writer, so it fires few. A round's deadlines go together, to share a call.
    due = store.deadlines.due(ctx.now, DEADLINES_PER_TICK)
    groups = list(dict.fromkeys((one.guild_id, one.due_at) for one in due))[:GROUPS_PER_TICK]
    for deadline in (one for one in due if (one.guild_id, one.due_at) in groups):
        what = f"the {deadline.kind} deadline of {deadline.subject_id}"
        if not ctx.attempt(what, partial(_fire, deadline.kind, deadline.subject_id)):
            _set_aside(ctx, deadline)
    # Once for all of a scene's deadlines, since a review loads its whole cast.
    while ctx.after_commit.scenes:
        scene_id = ctx.after_commit.scenes.pop()
        ctx.attempt(f"the turn of scene {scene_id}", partial(_review, scene_id))
    if earliest := store.deadlines.earliest():
        ctx.after_commit.wake_by(earliest)
    if in_play := store.deadlines.earliest_in_play():
        ctx.after_commit.wake_by(next_pulse(ctx.now, in_play))
    # Returned instead, so that the caller can start pacing a backlog before any is sent.
    ctx.after_commit.destinations.clear()
    if due_at := store.posts.next_due_time(ctx.now):
        ctx.after_commit.wake_by(due_at)
    return store.posts.due_destinations(ctx.now)


def mark_uptime(ctx: Context) -> None:
    """Record that the bot is up, and extend the deadlines for which the timer is late."""
    extend_deadlines(ctx, only_if_late=True)


def recover(ctx: Context) -> None:
    """Make the posts that the last process reserved as interactions' answers due for the sender."""
    ctx.store.posts.release_reserved()


def _resume(ctx: Context) -> None:
    store = ctx.store
    extend_deadlines(ctx)
    for feature in FEATURES:
        feature.after_outage(ctx)
    for purge in store.deadlines.purges():
        # The bot may have been invited back meanwhile, which `sync_guilds` is about to show.
        purge.due_at = max(purge.due_at, ctx.now + HOUR)
        store.deadlines.save(purge)


def _fire(kind: Due, subject_id: int, ctx: Context) -> None:
    store = ctx.store
    deadline = store.deadlines.find(kind, subject_id)
    # Acting on one deadline can cancel or replace another.
    if deadline is None or deadline.due_at > ctx.now:
        return
    store.deadlines.delete(deadline)
    FEATURES.deadlines[kind].fire(ctx, subject_id)


def _review(scene_id: int, ctx: Context) -> None:
    ctx.after_commit.scenes.add(scene_id)
    review_scenes(ctx)


def _set_aside(ctx: Context, deadline: Deadline) -> None:
    """Postpone a deadline that raised: by an hour, doubling with each failure up to a day."""
    deadline.due_at = ctx.now + min(HOUR * 2**deadline.failures, DAY)
    deadline.failures += 1
    ctx.store.deadlines.save(deadline)


def sync_guilds(ctx: Context, present: set[int]) -> None:
    """Schedule the purge of each stored server not in `present`, and cancel it for any that is."""
    leaving = {purge.guild_id for purge in ctx.store.deadlines.purges()}
    for guild_id in ctx.store.guilds.ids() - present - leaving:
        schedule(ctx, guild_id, Due.PURGE, guild_id, PURGE_AFTER)
    for guild_id in leaving & present:
        ctx.store.deadlines.cancel(Due.PURGE, guild_id)


def extend_deadlines(ctx: Context, *, only_if_late: bool = False) -> None:
    """Record that the bot is up, and extend deadlines by the time since it was last known to be.

    Purges are left alone. So, with `only_if_late`, is a deadline whose pulse is on time.
    """
    store = ctx.store
    since = store.meta.get(_LAST_ALIVE) or ctx.now
    follow_clock(ctx, since)
    store.meta.set(_LAST_ALIVE, ctx.now)
    if only_if_late and ctx.now - since <= SHORTEST_PULSE + LATE:
        return
    for deadline in store.deadlines.in_play():
        seen = max(since, deadline.set_at)
        expected = next_pulse(seen, deadline.due_at) + LATE if only_if_late else seen
        if ctx.now > expected:
            _move(ctx, deadline, ctx.now - seen)


def follow_clock(ctx: Context, last_seen: int) -> None:
    """If the clock has been set back since the time `last_seen`, move the deadlines back with it.

    Postponed posts become due at once. A step of up to `JITTER` seconds is ignored.
    """
    store, seconds = ctx.store, last_seen - ctx.now
    if seconds <= JITTER:
        return
    store.meta.set(_LAST_ALIVE, ctx.now)
    store.posts.bring_forward(ctx.now)
    for deadline in store.deadlines.in_play():
        deadline.set_at -= seconds
        _move(ctx, deadline, -seconds)
    for purge in store.deadlines.purges():
        due_at = min(purge.due_at, ctx.now + PURGE_AFTER)
        store.deadlines.postpone(Due.PURGE, purge.subject_id, due_at)
    ctx.after_commit.wake_by(ctx.now)


def _move(ctx: Context, deadline: Deadline, seconds: int) -> None:
    deadline.due_at += seconds
    ctx.store.deadlines.save(deadline)
    if deadline.kind is Due.KILL_WINDOW or abs(seconds) > REDRAW_AFTER:
        redraw = FEATURES.deadlines[deadline.kind].redraw
        what = f"the card of {deadline.kind} {deadline.subject_id}"
        ctx.attempt(what, lambda ctx: redraw(ctx, deadline.subject_id))

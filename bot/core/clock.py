"""Keeping deadlines fair when time was lost, or when the host's clock is set back."""

from bot.core.context import Context
from bot.core.feature import FEATURES
from bot.core.pace import MINUTE, PURGE_AFTER
from bot.store.deadlines import Deadline, Due

# After a smaller move a card shows its deadline a little off, which is not worth an edit.
REDRAW_AFTER = MINUTE
JITTER = 5
_LAST_ALIVE = "last_alive"


def extend_deadlines(ctx: Context, longer_than: int) -> None:
    """Extend deadlines by the time since the bot was last known to be up."""
    store = ctx.store
    since = store.meta.get(_LAST_ALIVE) or ctx.now
    follow_clock(ctx, since)
    store.meta.set(_LAST_ALIVE, ctx.now)
    if ctx.now - since <= longer_than:
        return
    for deadline in store.deadlines.in_play():
        lost = ctx.now - max(since, deadline.set_at)
        if lost > longer_than:
            _move(ctx, deadline, lost)


def follow_clock(ctx: Context, last_seen: int) -> None:
    """Keep every deadline's remaining time if the clock has been set back."""
    store, seconds = ctx.store, last_seen - ctx.now
    if seconds <= JITTER:
        return
    store.meta.set(_LAST_ALIVE, ctx.now)
    store.posts.bring_forward(ctx.now)
    for deadline in store.deadlines.in_play():
        deadline.set_at -= seconds
        _move(ctx, deadline, -seconds)
    for purge in store.deadlines.purges():
        store.deadlines.postpone(
            Due.PURGE, purge.subject_id, min(purge.due_at, ctx.now + PURGE_AFTER)
        )
    ctx.after_commit.wake_by(ctx.now)


def _move(ctx: Context, deadline: Deadline, seconds: int) -> None:
    deadline.due_at += seconds
    ctx.store.deadlines.save(deadline)
    if deadline.kind is Due.KILL_WINDOW or abs(seconds) > REDRAW_AFTER:
        redraw = FEATURES.deadlines[deadline.kind].redraw
        what = f"the card of {deadline.kind} {deadline.subject_id}"
        ctx.attempt(what, lambda ctx: redraw(ctx, deadline.subject_id))

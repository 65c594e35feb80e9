"""How long people get to respond at each pace, and setting the deadlines."""

from typing import NamedTuple

from bot.core.context import Context, Place
from bot.store.contests import Contest
from bot.store.deadlines import Deadline, Due
from bot.store.guilds import Pace

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
PURGE_AFTER = 30 * DAY
SHORTEST_PULSE, LONGEST_PULSE = MINUTE, 15 * MINUTE
# Seconds until something that failed is first tried again.
FIRST_RETRY = 6


class _Allowance(NamedTuple):
    """The seconds that a pace allows for answering a contest, and for stopping a killing."""

    deadline: int | None
    kill_window: int


# The reminder comes half-way, so by post it still leaves a night and a working day.
ALLOWANCES = {
    Pace.LIVE: _Allowance(deadline=10 * MINUTE, kill_window=2 * MINUTE),
    Pace.PLAY_BY_POST: _Allowance(deadline=2 * DAY, kill_window=DAY),
    Pace.NONE: _Allowance(deadline=None, kill_window=DAY),
}


def pace_at(ctx: Context, place: Place) -> Pace:
    """Give the pace of the place's scene, or else the server's pace."""
    scene = ctx.store.scenes[place.scene_id] if place.scene_id else None
    return scene.pace if scene and scene.pace else ctx.store.guilds[place.guild_id].pace


def kill_window(ctx: Context, place: Place) -> int:
    """Give the seconds for intervening in a killing: the server's setting, or else the pace's."""
    minutes = ctx.store.guilds[place.guild_id].kill_window_minutes
    return minutes * MINUTE if minutes else ALLOWANCES[pace_at(ctx, place)].kill_window


def next_pulse(now: int, due_at: int) -> int:
    """Give the time at which next to record that the bot is up, at the latest `due_at`.

    That is a tenth of the way to `due_at`, but from 1 to 15 minutes ahead.
    """
    return min(due_at, now + min(max((due_at - now) // 10, SHORTEST_PULSE), LONGEST_PULSE))


def schedule(ctx: Context, guild_id: int, kind: Due, subject_id: int, seconds: int) -> None:
    """Set a deadline that many seconds from now, and have the timer wake for it."""
    due_at = ctx.now + seconds
    ctx.store.deadlines.add(
        Deadline(guild_id=guild_id, kind=kind, subject_id=subject_id, set_at=ctx.now, due_at=due_at)
    )
    ctx.after_commit.wake_by(next_pulse(ctx.now, due_at))


def start_clock(ctx: Context, contest: Contest) -> None:
    """Set a contest's reminder and deadline, if its pace has deadlines."""
    if seconds := ALLOWANCES[pace_at(ctx, contest)].deadline:
        schedule(ctx, contest.guild_id, Due.REMINDER, contest.id, seconds // 2)
        schedule(ctx, contest.guild_id, Due.CONTEST, contest.id, seconds)


def stop_clock(ctx: Context, contest: Contest) -> None:
    """Cancel a contest's reminder and deadline."""
    ctx.store.deadlines.cancel(Due.REMINDER, contest.id)
    ctx.store.deadlines.cancel(Due.CONTEST, contest.id)

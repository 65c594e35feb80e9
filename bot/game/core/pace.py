"""How long people get."""

from typing import NamedTuple

from bot.game.core.context import Place, Turn
from bot.store.contests import Contest
from bot.store.deadlines import Deadline, Due
from bot.store.guilds import Pace

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LONGEST_PULSE = 15 * MINUTE
# Seconds until something that failed is first tried again.
FIRST_RETRY = 6


class Allowance(NamedTuple):
    deadline: int | None
    kill_window: int


# The reminder comes half-way, so by post it still leaves a night and a working day.
ALLOWANCES = {
    Pace.LIVE: Allowance(deadline=10 * MINUTE, kill_window=2 * MINUTE),
    Pace.PLAY_BY_POST: Allowance(deadline=2 * DAY, kill_window=DAY),
    Pace.NONE: Allowance(deadline=None, kill_window=DAY),
}


def pace_at(turn: Turn, place: Place) -> Pace:
    scene = turn.store.scenes[place.scene_id] if place.scene_id else None
    return scene.pace if scene and scene.pace else turn.store.guilds[place.guild_id].pace


def kill_window(turn: Turn, place: Place) -> int:
    minutes = turn.store.guilds[place.guild_id].kill_window_minutes
    return minutes * MINUTE if minutes else ALLOWANCES[pace_at(turn, place)].kill_window


def next_pulse(now: int, due_at: int) -> int:
    """When next to note that the bot is up, which bounds how far a crash's start is misjudged."""
    return min(due_at, now + min(max((due_at - now) // 10, MINUTE), LONGEST_PULSE))


def schedule(turn: Turn, guild_id: int, kind: Due, subject_id: int, seconds: int) -> None:
    due_at = turn.now + seconds
    turn.store.deadlines.add(
        Deadline(
            guild_id=guild_id, kind=kind, subject_id=subject_id, set_at=turn.now, due_at=due_at
        )
    )
    turn.followup.wake_by(next_pulse(turn.now, due_at))


def start_clock(turn: Turn, contest: Contest) -> None:
    if seconds := ALLOWANCES[pace_at(turn, contest)].deadline:
        schedule(turn, contest.guild_id, Due.REMINDER, contest.id, seconds // 2)
        schedule(turn, contest.guild_id, Due.CONTEST, contest.id, seconds)


def stop_clock(turn: Turn, contest: Contest) -> None:
    turn.store.deadlines.cancel(Due.REMINDER, contest.id)
    turn.store.deadlines.cancel(Due.CONTEST, contest.id)

"""The drill race, and the standings of one tourney and of all a server's tourneys."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from bot.core.context import Context
from bot.features.practice.actions import drills
from bot.features.practice.actions.drills import Topic
from bot.features.practice.tables import Question
from bot.features.tourneys.tables import Answer, Entrant, Entrants, Event, Tourney, Tourneys

# Every topic, easiest first.
_TOPICS = (
    *(Topic.EQUAL, Topic.UNEQUAL, Topic.AUTOMATIC, Topic.TIE, Topic.THUMB),
    *(Topic.UNEQUAL, Topic.GROUPS, Topic.TIE, Topic.WOUNDS, Topic.GROUPS),
)
QUESTIONS = len(_TOPICS)
# Newcomers race too, so no question needs more of the chain than its first step.
_MOST_ASSISTANTS = 2
# In milliseconds. A break from the phone costs no more than this.
_SLOWEST_ANSWER = 60_000
# A Discord id begins with the time in milliseconds, above this many other bits.
_TIME_SHIFT = 22


class Placed(NamedTuple):
    # Equals share a place. None for someone with no result.
    place: int | None
    entrant: Entrant


@dataclass(frozen=True)
class Career:
    """One player's results across a server's tourneys."""

    name: str
    # Only the tourneys that have ended.
    nights: int
    nights_running: int
    nights_won: int
    wins: int
    losses: int
    byes: int
    best_race: Entrant | None


def questions(rng: Random) -> list[Question]:
    return [drills.question_on(topic, rng, _MOST_ASSISTANTS) for topic in _TOPICS]


def record(ctx: Context, tourney: Tourney, entrant: Entrant, choice: int) -> None:
    """Store an answer, timed by when Discord took each press and not by the host's clock."""
    press_id, since = ctx.actor.interaction_id, entrant.answered_at
    at = press_id >> _TIME_SHIFT if press_id else None
    taken = None if at is None or since is None else min(max(at - since, 0), _SLOWEST_ANSWER)
    right = choice == drills.solution(tourney.questions[len(entrant.answers)])
    entrant.answers.append(Answer(choice, right, taken))
    entrant.answered_at = None if finished(entrant) else at
    ctx.store[Entrants].save(entrant)


def finished(entrant: Entrant) -> bool:
    """Say whether the entrant has answered every question of a race."""
    return len(entrant.answers) == QUESTIONS


def tenths(entrant: Entrant) -> int:
    """Give an entrant's race time, from first answer to last, in tenths of a second.

    An answer that an outage interrupted counts as the average of the others.
    """
    timed = [a.milliseconds for a in entrant.answers if a.milliseconds is not None]
    average = sum(timed) / len(timed) if timed else _SLOWEST_ANSWER
    return round(average * (QUESTIONS - 1) / 100)


def _race_merit(entrant: Entrant) -> tuple[int, int]:
    """Give a key that sorts by most right answers, then by shortest time."""
    return -entrant.right, tenths(entrant)


def best(entrants: Iterable[Entrant]) -> Entrant | None:
    return min(filter(finished, entrants), key=_race_merit, default=None)


def _merit(entrant: Entrant, event: Event) -> tuple[int, ...] | None:
    """Give a sort key: most wins and byes, then fewest losses, or None with no result.

    A race sorts by most right answers, then by shortest time.
    """
    if event is Event.RACE:
        return _race_merit(entrant) if finished(entrant) else None
    return (-entrant.score, entrant.losses) if entrant.score or entrant.losses else None


def ranking(entrants: Sequence[Entrant], event: Event) -> list[Placed]:
    merits = {e.id: merit for e in entrants if (merit := _merit(e, event))}
    order = sorted(merits.values())
    placed = [
        Placed(order.index(merits[e.id]) + 1 if e.id in merits else None, e) for e in entrants
    ]
    return sorted(placed, key=lambda one: (one.place is None, one.place))


def _career(nights: list[Entrant], running_ids: set[int]) -> Career:
    running = sum(night.tourney_id in running_ids for night in nights)
    return Career(
        name=nights[-1].name,
        nights=len(nights) - running,
        nights_running=running,
        nights_won=sum(night.place == 1 for night in nights),
        wins=sum(night.wins for night in nights),
        losses=sum(night.losses for night in nights),
        byes=sum(night.byes for night in nights),
        best_race=best(nights),
    )


def careers(ctx: Context) -> list[tuple[int, Career]]:
    """Rank the server's players by nights won, bouts won, best race, then fewest losses.

    Each comes with a place, which equals share.
    """
    nights = defaultdict(list)
    for entrant in ctx.store[Entrants].in_server(ctx.guild_id):
        if entrant.user_id:
            nights[entrant.user_id].append(entrant)

    def rank(career: Career) -> tuple[int, ...]:
        best = _race_merit(career.best_race) if career.best_race else (1,)
        return -career.nights_won, -career.wins, *best, career.losses

    running_ids = {tourney.id for tourney in ctx.store[Tourneys].running_in_server(ctx.guild_id)}
    ranked = sorted((_career(theirs, running_ids) for theirs in nights.values()), key=rank)
    order = list(map(rank, ranked))
    return [(bisect_left(order, rank(career)) + 1, career) for career in ranked]

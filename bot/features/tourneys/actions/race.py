"""The drill race: the same calls for everyone, ranked by accuracy and then time."""

from collections.abc import Iterable
from random import Random

from bot.core.context import Context
from bot.features.practice.actions import drills
from bot.features.practice.actions.drills import Topic
from bot.features.practice.tables import Question
from bot.features.tourneys.tables import Answer, Entrant, Entrants, Tourney

# Every topic, easiest first.
TOPICS = (
    *(Topic.EQUAL, Topic.UNEQUAL, Topic.AUTOMATIC, Topic.TIE, Topic.THUMB),
    *(Topic.UNEQUAL, Topic.GROUPS, Topic.TIE, Topic.WOUNDS, Topic.GROUPS),
)
CALLS = len(TOPICS)
# Newcomers race too, so no call needs more of the chain than its first step.
MOST_ASSISTANTS = 2
# In milliseconds. Being called away from the phone costs no more than this.
SLOWEST_CALL = 60_000
# A Discord id begins with the time in milliseconds, above this many other bits.
_TIME_SHIFT = 22


def questions(rng: Random) -> list[Question]:
    return [drills.question_on(topic, rng, MOST_ASSISTANTS) for topic in TOPICS]


def finished(entrant: Entrant) -> bool:
    return len(entrant.answers) == CALLS


def tenths(entrant: Entrant) -> int:
    """Time the first answer to the last, to the tenth of a second that is shown.

    A call that an outage interrupted counts as the average of the others.
    """
    timed = [a.milliseconds for a in entrant.answers if a.milliseconds is not None]
    average = sum(timed) / len(timed) if timed else SLOWEST_CALL
    return round(average * (CALLS - 1) / 100)


def merit(entrant: Entrant) -> tuple[int, int]:
    """Give a key that sorts the best race first."""
    return -entrant.right, tenths(entrant)


def best(entrants: Iterable[Entrant]) -> Entrant | None:
    return min(filter(finished, entrants), key=merit, default=None)


def record(ctx: Context, tourney: Tourney, entrant: Entrant, choice: int) -> None:
    """Store an answer, timed by when Discord took each press and not by the host's clock."""
    press_id, since = ctx.actor.interaction_id, entrant.answered_at
    at = press_id >> _TIME_SHIFT if press_id else None
    taken = None if at is None or since is None else min(max(at - since, 0), SLOWEST_CALL)
    right = choice == drills.solution(tourney.questions[len(entrant.answers)])
    entrant.answers.append(Answer(choice, right, taken))
    entrant.answered_at = None if finished(entrant) else at
    ctx.store[Entrants].save(entrant)

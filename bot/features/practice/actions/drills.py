"""Drills: quiz questions that train a player to tell a contest's result at a glance."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

from bot.core.context import Context, Refusal
from bot.features.practice.tables import Drill, Drills, DrillState, DrillWeeks, Question
from bot.rules.chain import assisted
from bot.rules.contest import FINGERS, Mode, Role, Throws, mode, winner
from bot.rules.levels import Level, Levels
from bot.rules.wounds import WOUND_POINTS, Weapon, left_after_hit

_OWED_PER_MISS = 2


class Topic(StrEnum):
    AUTOMATIC = "automatic"
    EQUAL = "equal"
    UNEQUAL = "unequal"
    TIE = "tie"
    THUMB = "thumb"
    GROUPS = "groups"
    WOUNDS = "wounds"


# How many right answers bring a topic in. Equal levels are there from the start.
_UNLOCKS = {
    Topic.UNEQUAL: 2,
    Topic.AUTOMATIC: 4,
    Topic.TIE: 5,
    Topic.THUMB: 6,
    Topic.GROUPS: 10,
    Topic.WOUNDS: 15,
}


@dataclass(frozen=True)
class DrillView:
    state: DrillState
    # The question just answered, and whether the answer was right.
    marked: tuple[Question, bool] | None = None


def effective(question: Question) -> Levels:
    return assisted(question.levels, question.assistants)


def options(question: Question) -> list[int]:
    """List a question's answers: Wound Points left, or 0 (initiator wins) and 1 (defender wins)."""
    if question.weapon is None:
        return [0, 1]
    return sorted({question.points, *(left_after_hit(question.points, w) for w in Weapon)})


def solution(question: Question) -> int:
    hit = winner(effective(question), question.throws) is Role.INITIATOR
    if question.weapon is None:
        return 0 if hit else 1
    return left_after_hit(question.points, question.weapon) if hit else question.points


def _fits(topic: Topic, question: Question) -> bool:
    played, throws = mode(effective(question)), question.throws
    match topic:
        case Topic.AUTOMATIC:
            return played is Mode.AUTOMATIC
        case Topic.EQUAL:
            return played is Mode.EQUAL and 0 not in throws
        case Topic.UNEQUAL:
            return played is Mode.UNEQUAL and not throws.tied
        case Topic.TIE:
            return played is not Mode.AUTOMATIC and throws.tied
        case Topic.THUMB:
            return played is not Mode.AUTOMATIC and 0 in throws
        case _:
            return played is not Mode.AUTOMATIC


def question_on(topic: Topic, rng: Random, most_assistants: int = 7) -> Question:
    while True:
        wounds = topic is Topic.WOUNDS
        question = Question(
            topic=topic,
            levels=Levels(*rng.choices(list(Level), k=2)),
            throws=Throws(*rng.choices(FINGERS, k=2)),
            thumbs=(rng.random() < 0.5, rng.random() < 0.5),
            assistants=rng.randint(1, most_assistants) if topic is Topic.GROUPS else 0,
            weapon=rng.choice(list(Weapon)) if wounds else None,
            points=rng.choice([WOUND_POINTS, 7, 5, 4]) if wounds else WOUND_POINTS,
        )
        if _fits(topic, question):
            return question


def _next_topic(state: DrillState, rng: Random) -> Topic:
    topics = [topic for topic in Topic if state.right >= _UNLOCKS.get(topic, 0)]
    return rng.choices(topics, [1 + 4 * state.owed.get(topic, 0) for topic in topics])[0]


def begin(ctx: Context) -> DrillView:
    """Give the actor their current drill question, starting a drill if they have none."""
    drill = ctx.store[Drills].get(ctx.actor.user_id)
    if drill is None:
        state = DrillState(question_on(Topic.EQUAL, ctx.rng))
        drill = ctx.store[Drills].add(Drill(id=ctx.actor.user_id, state=state))
    return DrillView(drill.state)


def answer(ctx: Context, asked: int, choice: int) -> DrillView:
    """Mark the actor's `choice`, update their scores and set their next question.

    Refuse unless `asked`, the count of answers when the question was shown, is still current.
    """
    drill = ctx.store[Drills].get(ctx.actor.user_id)
    if drill is None or drill.state.asked != asked:
        raise Refusal("That question is already answered. /drill shows the current one.")
    state, question = drill.state, drill.state.question
    right = choice == solution(question)
    owed = state.owed.get(question.topic, 0)
    state.owed[question.topic] = max(owed - 1, 0) if right else min(owed + _OWED_PER_MISS, 4)
    state.asked, state.right = state.asked + 1, state.right + right
    state.streak = state.streak + 1 if right else 0
    state.question = question_on(_next_topic(state, ctx.rng), ctx.rng)
    ctx.store[Drills].save(drill)
    ctx.store[DrillWeeks].count(ctx.actor.user_id, ctx.now, right)
    return DrillView(state, (question, right))

"""What assistants do: up the chain to SUPERIOR, then the opposition down it."""

from fractions import Fraction
from typing import NamedTuple

from bot.rules.levels import Level, Levels


class Chain(NamedTuple):
    raised: int
    lowered: int


def _steps(assistants: int) -> int:
    """The first assistant makes a step, and so does every second one after."""
    return (assistants + 1) // 2


def chain(leader: Level, assistants: int) -> Chain:
    """How many levels the leader gains and the opposition loses."""
    room = Level.SUPERIOR - leader
    to_superior = max(2 * room - 1, 0)
    climbing = min(assistants, to_superior)
    return Chain(raised=_steps(climbing), lowered=_steps(assistants - climbing))


def assisted(levels: Levels, assistants: int) -> Levels:
    raised, lowered = chain(levels.initiator, assistants)
    return Levels(levels.initiator.shifted(raised), levels.defender.shifted(-lowered))


def next_step(leader: Level, assistants: int) -> int:
    """How many more assistants make the next step, whatever the opposition's level."""
    return 2 if chain(leader, assistants + 1) == chain(leader, assistants) else 1


def story_minutes(minutes: int, base: Level, effective: Level) -> Fraction:
    """House rule: a timed challenge shortens in proportion as it goes down the chain."""
    return Fraction(minutes * (effective + 1), base + 1)

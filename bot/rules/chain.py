"""Who leads a group, and its assistants' chain: up to SUPERIOR, then the opposition down."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.rules.levels import Level, Levels


class Member(NamedTuple):
    level: Level
    able: bool


class Lineup(NamedTuple):
    """Places in the list of members. Whoever is in neither does not count."""

    leader: int
    assistants: list[int]


class Chain(NamedTuple):
    raised: int
    lowered: int


def lineup(members: Sequence[Member]) -> Lineup:
    """Choose the leader: the best, or on a tie the earliest. The first member is the declarer.

    A declared action must resolve, so a fallen declarer can still lead, but cannot assist.
    """
    able = [place for place, member in enumerate(members) if member.able]
    leader = max([0, *able], key=lambda place: members[place].level)
    return Lineup(leader, [place for place in able if place != leader])


def _steps(assistants: int) -> int:
    """Count steps: the first assistant makes one, and so does every second one after."""
    return (assistants + 1) // 2


def chain(leader: Level, assistants: int) -> Chain:
    """Count how many levels the leader gains and the opposition loses."""
    room = Level.SUPERIOR - leader
    to_superior = max(2 * room - 1, 0)
    climbing = min(assistants, to_superior)
    return Chain(raised=_steps(climbing), lowered=_steps(assistants - climbing))


def assisted(levels: Levels, assistants: int) -> Levels:
    raised, lowered = chain(levels.initiator, assistants)
    return Levels(levels.initiator.shifted(raised), levels.defender.shifted(-lowered))


def story_minutes(minutes: int, base: Level, effective: Level) -> Fraction:
    """Shorten a timed challenge in proportion as it goes down the chain. A house rule."""
    return Fraction(minutes * (effective + 1), base + 1)

"""Who leads a group, and its assistants' chain: up to SUPERIOR, then the opposition down."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.rules.levels import Level, Levels


class Member(NamedTuple):
    level: Level
    able: bool


class Lineup(NamedTuple):
    """A group's leader and assistants, as indexes into its members. Other members do not count."""

    leader: int
    assistants: list[int]


class Chain(NamedTuple):
    """How many levels assistants add to their leader, and take from the opposition."""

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
    """Count the levels that assistants shift: one for the first, and one for every second after."""
    return (assistants + 1) // 2


def chain(leader: Level, assistants: int) -> Chain:
    """Count how many levels the leader gains and the opposition loses."""
    room = Level.SUPERIOR - leader
    to_superior = max(2 * room - 1, 0)
    climbing = min(assistants, to_superior)
    return Chain(raised=_steps(climbing), lowered=_steps(assistants - climbing))


def assisted(levels: Levels, assistants: int) -> Levels:
    """Give both sides' levels once the initiator's assistants are counted."""
    raised, lowered = chain(levels.initiator, assistants)
    return Levels(levels.initiator.shifted(raised), levels.defender.shifted(-lowered))


def story_minutes(minutes: int, base: Level, effective: Level) -> Fraction:
    """Shorten a timed challenge in proportion as its level is lowered. A house rule."""
    return Fraction(minutes * (effective + 1), base + 1)

"""Who leads a group, and how its assistants raise the leader's level or lower the opposition's."""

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
    """Choose as leader the able member of highest level, earliest on a tie. Other able ones assist.

    The first member is the declarer, who can lead even if not able, since the action must resolve.
    """
    able = [place for place, member in enumerate(members) if member.able]
    leader = max([0, *able], key=lambda place: members[place].level)
    return Lineup(leader, [place for place in able if place != leader])


def _steps(assistants: int) -> int:
    """Count the levels that assistants shift: one for 1 or 2 of them, two for 3 or 4, and so on."""
    return (assistants + 1) // 2


def chain(leader: Level, assistants: int) -> Chain:
    """Count how many levels the leader gains and the opposition loses.

    Assistants first raise the leader to SUPERIOR. Only those left over lower the opposition.
    """
    room = Level.SUPERIOR - leader
    to_superior = max(2 * room - 1, 0)
    climbing = min(assistants, to_superior)
    return Chain(raised=_steps(climbing), lowered=_steps(assistants - climbing))


def assisted(levels: Levels, assistants: int) -> Levels:
    """Give both sides' levels once the initiator's assistants are counted."""
    raised, lowered = chain(levels.initiator, assistants)
    return Levels(levels.initiator.shifted(raised), levels.defender.shifted(-lowered))


def story_minutes(minutes: int, base: Level, effective: Level) -> Fraction:
    """Scale a timed challenge's minutes by (effective + 1) / (base + 1). A house rule.

    `base` is the level that it was set at, and `effective` the level that it is played at.
    """
    return Fraction(minutes * (effective + 1), base + 1)

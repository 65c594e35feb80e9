"""Who wins, given two levels and two throws."""

from enum import StrEnum
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from bot.rules.levels import Levels

FINGERS = range(6)


class Role(StrEnum):
    INITIATOR = "initiator"
    DEFENDER = "defender"

    @property
    def other(self) -> "Role":
        return Role.DEFENDER if self is Role.INITIATOR else Role.INITIATOR


class Mode(StrEnum):
    """How a contest is decided: with no throw, by a throw between equals, or one level apart."""

    AUTOMATIC = "automatic"
    EQUAL = "equal"
    UNEQUAL = "unequal"


class Reason(StrEnum):
    """What decided a contest: a gap of two levels or more, or an odd, tied or even throw.

    A tie counts only at one level apart. Only EVEN goes against the favoured side.
    """

    GAP = "gap"
    ODD = "odd"
    TIE = "tie"
    EVEN = "even"


class Throws(NamedTuple):
    initiator: int
    defender: int

    @property
    def odd(self) -> bool:
        return (self.initiator + self.defender) % 2 == 1

    @property
    def tied(self) -> bool:
        return self.initiator == self.defender


def mode(levels: Levels) -> Mode:
    gap = abs(levels.initiator - levels.defender)
    if gap == 0:
        return Mode.EQUAL
    return Mode.UNEQUAL if gap == 1 else Mode.AUTOMATIC


def favoured(levels: Levels) -> Role:
    """Give the side that an odd total favours: the higher, or between equals the initiator."""
    return Role.INITIATOR if levels.initiator >= levels.defender else Role.DEFENDER


def reason(levels: Levels, throws: Throws) -> Reason:
    if mode(levels) is Mode.AUTOMATIC:
        return Reason.GAP
    if throws.odd:
        return Reason.ODD
    return Reason.TIE if throws.tied and mode(levels) is Mode.UNEQUAL else Reason.EVEN


def winner(levels: Levels, throws: Throws) -> Role:
    return favoured(levels).other if reason(levels, throws) is Reason.EVEN else favoured(levels)


def odds(levels: Levels) -> Fraction:
    """Give the initiator's exact chance of winning, if both sides throw 0 to 5 at random."""
    winners = [winner(levels, Throws(*pair)) for pair in product(FINGERS, FINGERS)]
    return Fraction(winners.count(Role.INITIATOR), len(winners))

"""Wound Points, unconsciousness and death."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

WOUND_POINTS = 10


class Weapon(StrEnum):
    DEADLY = "deadly"
    INCAPACITATING = "incapacitating"

    @property
    def damage(self) -> int:
        return 5 if self is Weapon.DEADLY else 3


class Effect(StrEnum):
    WOUND = "wound"
    HEAL = "heal"
    DEATH = "death"
    REVIVAL = "revival"


class Change(NamedTuple):
    effect: Effect
    points: int


@dataclass(frozen=True)
class Condition:
    points: int
    maximum: int
    dead: bool = False

    @classmethod
    def unhurt(cls, maximum: int) -> "Condition":
        return cls(maximum, maximum)

    @property
    def conscious(self) -> bool:
        return self.points > 0

    def with_maximum(self, maximum: int) -> "Condition":
        """Give this condition under a new maximum, with as many points lost. The dead stay at 0."""
        points = 0 if self.dead else max(self.points + maximum - self.maximum, 0)
        return Condition(points, maximum, self.dead)

    def after(self, change: Change) -> "Condition":
        dead = self.dead
        match change.effect:
            case Effect.WOUND:
                points = self.points - change.points
            case Effect.HEAL:
                points = self.points + change.points
            case Effect.DEATH:
                points, dead = self.points, True
            case Effect.REVIVAL:
                points, dead = max(self.points, change.points), False
        return Condition(0 if dead else min(max(points, 0), self.maximum), self.maximum, dead)


def left_after_hit(points: int, weapon: Weapon) -> int:
    return Condition(points, WOUND_POINTS).after(Change(Effect.WOUND, weapon.damage)).points

"""Wound Points, unconsciousness and death."""

from collections.abc import Iterable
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

    @property
    def conscious(self) -> bool:
        return self.points > 0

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


def replay(maximum: int, changes: Iterable[Change]) -> Condition:
    condition = Condition(maximum, maximum)
    for change in changes:
        condition = condition.after(change)
    return condition

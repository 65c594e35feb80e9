"""The five skill levels."""

from enum import IntEnum
from typing import NamedTuple


class Level(IntEnum):
    NONE = 0
    FAIR = 1
    GOOD = 2
    GREAT = 3
    SUPERIOR = 4

    @property
    def label(self) -> str:
        return "No Skill" if self is Level.NONE else self.name

    def shifted(self, steps: int) -> "Level":
        """Give the level that many steps up or down, stopping at either end of the scale."""
        return Level(min(max(self + steps, Level.NONE), Level.SUPERIOR))


class Levels(NamedTuple):
    initiator: Level
    defender: Level

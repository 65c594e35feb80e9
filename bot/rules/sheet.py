"""What a dossier says, and the level at which each of its skills plays."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.rules.levels import Level


class Trait(StrEnum):
    PRIMARY = "Primary"
    SECONDARY = "Secondary"
    TERTIARY = "Tertiary"


class Rank(StrEnum):
    """The word after a skill on a sheet: a level, or GLOBAL."""

    SUPERIOR = "SUPERIOR"
    GLOBAL = "GLOBAL"
    GREAT = "GREAT"
    GOOD = "GOOD"
    FAIR = "FAIR"


class Basis(StrEnum):
    """Why a skill has its level in a contest."""

    LISTED = "listed"
    UNLISTED = "unlisted"
    GLOBAL = "global"
    # A listed skill that is brought in place of the skill that a check or challenge names.
    SUBSTITUTE = "substitute"


@dataclass(frozen=True)
class Skill:
    name: str
    rank: Rank
    trait: Trait | None = None


@dataclass(frozen=True)
class Stance:
    """A skill with the level at which it is brought to one contest."""

    skill: str
    level: Level
    basis: Basis = Basis.LISTED

    @property
    def counts_as(self) -> Level:
        """The level that applies without a ruling: a substitute skill counts as FAIR at most."""
        return min(self.level, Level.FAIR) if self.basis is Basis.SUBSTITUTE else self.level


@dataclass(frozen=True)
class Sheet:
    name: str
    skills: tuple[Skill, ...] = ()
    vocation: str = ""
    labels: dict[Trait, str] = field(default_factory=dict)
    weakness: str = ""
    # Only an NPC has a level in skills that it does not list.
    everything_else: Level | None = None
    # Whatever else the sheet says, such as “Age”, in order. Only its player and Navigators see it.
    notes: dict[str, str] = field(default_factory=dict)

    def first(self, rank: Rank) -> Skill | None:
        return next((skill for skill in self.skills if skill.rank is rank), None)

    def stances(self, *, superior_approved: bool) -> list[Stance]:
        return [_stance(skill, superior_approved) for skill in self.skills]

    def unlisted(self, skill: str, *, claims_global: bool) -> Stance:
        floor = self.everything_else or Level.NONE
        if claims_global and self.first(Rank.GLOBAL) and floor < Level.FAIR:
            return Stance(skill, Level.FAIR, Basis.GLOBAL)
        return Stance(skill, floor, Basis.UNLISTED)


def _stance(skill: Skill, superior_approved: bool) -> Stance:
    if skill.rank is Rank.GLOBAL:
        return Stance(skill.name, Level.FAIR, Basis.GLOBAL)
    if skill.rank is Rank.SUPERIOR and not superior_approved:
        return Stance(skill.name, Level.GREAT)
    return Stance(skill.name, Level[skill.rank])

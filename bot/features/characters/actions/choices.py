"""A sheet in the making, and the moves from it that keep it on the way to a legal one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Self

from bot.features.characters.actions.templates import common_skills
from bot.names import skill_key
from bot.rules.creation import ALLOWANCE, TRAIT_MINIMUM
from bot.rules.sheet import Rank, Sheet, Skill, Trait

WEAKNESSES = (
    "Mathematical incompetence",
    "Social ineptitude",
    "Clumsiness",
    "Egotistical",
    "Shyness",
)
GLOBAL_SKILLS = ("Athletics", "Combat", "Craftsmanship", "Scholarship", "Society", "Thievery")
# As many as one menu holds.
SUGGESTED = 25


class Step(StrEnum):
    NAME = auto()
    WEAKNESS = auto()
    SKILLS = auto()
    TERTIARY = auto()
    SECONDARY = auto()
    READY = auto()


class Move(StrEnum):
    SKILLS = auto()
    TRADE = auto()
    REPLACE = auto()
    ADD_TRAITS = auto()
    SORT = auto()
    TERTIARY_GOOD = auto()
    TERTIARY = auto()
    SECONDARY = auto()
    SWAP_GREATS = auto()


@dataclass(frozen=True)
class Trade:
    """Two GREATs, or what replaces them. A SUPERIOR with no weakness waits for a typed one."""

    rank: Rank = Rank.GREAT
    weakness: str = ""


TRADES = (
    Trade(),
    Trade(Rank.GLOBAL),
    *(Trade(Rank.SUPERIOR, weakness) for weakness in (*WEAKNESSES, "")),
)


@dataclass(frozen=True)
class Offer:
    """What a move chooses among, and how many. A move with no options is a plain press."""

    options: Sequence[Skill | Trade] = ()
    least: int = 0
    most: int = 0


@dataclass(frozen=True)
class Choices:
    trade: Trade = TRADES[0]
    # Best first. The first always goes to Primary, which needs a GREAT or what replaces it.
    skills: tuple[Skill, ...] = ()
    wants_traits: bool = False

    @property
    def left(self) -> dict[Rank, int]:
        """Count the skills still to be placed at each rank that is not full, best first."""
        best = {self.trade.rank: ALLOWANCE.get(self.trade.rank, 1)}
        allowed = best | {rank: n for rank, n in ALLOWANCE.items() if rank is not Rank.GREAT}
        left = {rank: n - len(self.at(rank)) for rank, n in allowed.items()}
        return {rank: n for rank, n in left.items() if n}

    @property
    def placing(self) -> Rank | None:
        return next(iter(self.left), None)

    def at(self, rank: Rank) -> list[Skill]:
        return [skill for skill in self.skills if skill.rank is rank]

    def within(self, trait: Trait | None) -> list[Skill]:
        return [skill for skill in self.skills if skill.trait is trait]

    def holding(self, name: str) -> Skill | None:
        return next((s for s in self.skills if skill_key(s.name) == skill_key(name)), None)

    def step(self, *, require_traits: bool) -> Step:
        if self.trade == Trade(Rank.SUPERIOR):
            return Step.WEAKNESS
        if self.left:
            return Step.SKILLS
        needed = require_traits or self.trade.rank is Rank.GLOBAL
        begun = self.wants_traits or self.within(Trait.TERTIARY)
        if not ((needed or begun) and self.within(None)):
            return Step.READY
        filled = len(self.within(Trait.TERTIARY)) >= TRAIT_MINIMUM[Trait.TERTIARY]
        return Step.SECONDARY if filled else Step.TERTIARY

    def offers(self, step: Step) -> dict[Move, Offer]:
        match step:
            case Step.NAME:
                return {}
            case Step.WEAKNESS:
                return self._trades()
            case Step.SKILLS:
                return self._suggestions() | self._trades()
            case Step.TERTIARY:
                return self._tertiary()
            case Step.SECONDARY:
                return self._secondary()
            case Step.READY:
                traits = {Move.ADD_TRAITS: Offer()} if self.within(None) else {}
                return {Move.REPLACE: Offer(self.skills, 1, len(self.skills))} | traits

    def _trades(self) -> dict[Move, Offer]:
        others = [trade for trade in TRADES if trade != self.trade]
        return {} if self.at(self.trade.rank) else {Move.TRADE: Offer(others, 1, 1)}

    def _suggestions(self) -> dict[Move, Offer]:
        rank, left = next(iter(self.left.items()))
        names = GLOBAL_SKILLS if rank is Rank.GLOBAL else common_skills()
        free = [Skill(name, rank) for name in names if not self.holding(name)][:SUGGESTED]
        return {Move.SKILLS: Offer(free, 1, left)} if free else {}

    def _tertiary(self) -> dict[Move, Offer]:
        """Offer Tertiary's skills.

        A menu cannot limit some options, so the one GOOD has its own.
        """
        held, least = len(self.within(Trait.TERTIARY)), TRAIT_MINIMUM[Trait.TERTIARY]
        most = len(self.skills) - TRAIT_MINIMUM[Trait.PRIMARY] - TRAIT_MINIMUM[Trait.SECONDARY]
        fair = {Move.TERTIARY: Offer(self.at(Rank.FAIR), least - held, most - held)}
        if held:
            return fair
        return {Move.TERTIARY_GOOD: Offer(self.at(Rank.GOOD), 1, 1), **fair, Move.SORT: Offer()}

    def _secondary(self) -> dict[Move, Offer]:
        unplaced = self.within(None)
        most = len(unplaced) - TRAIT_MINIMUM[Trait.PRIMARY]
        swap = {Move.SWAP_GREATS: Offer()} if self.at(Rank.GREAT) else {}
        return {Move.SECONDARY: Offer(unplaced[1:], TRAIT_MINIMUM[Trait.SECONDARY], most)} | swap

    def after(self, move: Move, picked: Sequence[Skill | Trade]) -> Self:
        skills = [option for option in picked if isinstance(option, Skill)]
        match move:
            case Move.SKILLS:
                ranked = sorted([*self.skills, *skills], key=lambda s: list(Rank).index(s.rank))
                return replace(self, skills=tuple(ranked))
            case Move.TRADE:
                (trade,) = (option for option in picked if isinstance(option, Trade))
                return replace(self, trade=trade)
            case Move.REPLACE:
                kept = (replace(s, trait=None) for s in self.skills if s not in skills)
                return replace(self, skills=tuple(kept))
            case Move.ADD_TRAITS:
                return replace(self, wants_traits=True)
            case Move.SORT:
                # The last seven are one GOOD and the six FAIRs, whatever was traded.
                tertiary = self.after(Move.TERTIARY, self.skills[-3:])
                return tertiary.after(Move.SECONDARY, self.skills[-7:-3])
            case Move.TERTIARY_GOOD | Move.TERTIARY:
                return self._put(skills, Trait.TERTIARY)
            case Move.SECONDARY:
                placed = self._put(skills, Trait.SECONDARY)
                return placed._put(placed.within(None), Trait.PRIMARY)
            case Move.SWAP_GREATS:
                first, second, *rest = self.skills
                return replace(self, skills=(second, first, *rest))

    def _put(self, skills: Sequence[Skill], trait: Trait) -> Self:
        moved = (replace(s, trait=trait) if s in skills else s for s in self.skills)
        return replace(self, skills=tuple(moved))

    def sheet(self, name: str) -> Sheet:
        return Sheet(name, self.skills, weakness=self.trade.weakness)

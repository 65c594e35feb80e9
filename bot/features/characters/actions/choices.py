"""The builder's choices for an unfinished sheet, and the moves that lead to a legal sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache
from importlib.resources import files
from typing import Self

from bot import limits
from bot.core import lookup
from bot.core.context import Refusal
from bot.names import fold, name_problem, skill_key
from bot.rules.creation import ALLOWANCE, TRAIT_MINIMUM
from bot.rules.sheet import Rank, Sheet, Skill, Trait
from bot.sheets.lines import split_names
from bot.sheets.reader import read_sheets
from bot.sheets.writer import write_sheet

WEAKNESSES = (
    "Mathematical incompetence",
    "Social ineptitude",
    "Clumsiness",
    "Egotistical",
    "Shyness",
)
GLOBAL_SKILLS = ("Athletics", "Combat", "Craftsmanship", "Scholarship", "Society", "Thievery")
# As many skills as one menu holds.
SUGGESTED = 25
_SAMPLE = Sheet("Ada", (Skill("Saber", Rank.FAIR),))
_RANKS = "|".join(Rank)
# With only a space before it, a level needs its capitals: “Trade Fair” is a name.
_LEVEL = re.compile(rf"(?:\s*[-–—:=(]\s*((?i:{_RANKS}))|\s({_RANKS}))[).]*$")


class Step(StrEnum):
    """The question that the builder is asking."""

    NAME = auto()
    WEAKNESS = auto()
    SKILLS = auto()
    TERTIARY = auto()
    SECONDARY = auto()
    READY = auto()


class Move(StrEnum):
    """A choice that one of the builder's menus or buttons makes."""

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
    """A sheet's top skills: two GREATs, a GLOBAL, or a SUPERIOR with a weakness ("" if untyped)."""

    rank: Rank = Rank.GREAT
    weakness: str = ""


TRADES = (
    Trade(),
    Trade(Rank.GLOBAL),
    *(Trade(Rank.SUPERIOR, weakness) for weakness in (*WEAKNESSES, "")),
)


@dataclass(frozen=True)
class Offer:
    """The options of one move, and how many to pick. A move with no options is a button."""

    options: Sequence[Skill | Trade] = ()
    least: int = 0
    most: int = 0


@dataclass(frozen=True)
class Choices:
    """The trade, skills and traits chosen so far for an unfinished sheet."""

    trade: Trade = TRADES[0]
    # Best first. The first skill always goes to Primary, which needs a GREAT or better.
    skills: tuple[Skill, ...] = ()
    wants_traits: bool = False

    @property
    def left(self) -> dict[Rank, int]:
        """Count the skills still to be chosen at each rank that is not full, highest rank first."""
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
        """Offer FAIR skills for Tertiary and, while it is empty, one GOOD or an automatic sort."""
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


def _read_back(sheet: Sheet) -> Sheet | None:
    # Read as an NPC's sheet, since the creation rules would refuse an unfinished sheet.
    reading = read_sheets(write_sheet(sheet), npc=True)
    return reading.found[0].sheet if len(reading.found) == 1 and not reading.problems else None


def _settled(sheet: Sheet) -> Sheet | None:
    """Write a sheet and read it back, dropping bullets and the like.

    None if it cannot be read without problems, or a second round trip changes it again.
    """
    read = _read_back(sheet)
    return read if read and _read_back(read) == read else None


def name(text: str) -> str:
    """Give a typed character name as a sheet would hold it, or refuse one that no sheet can."""
    text = lookup.typed_text(text, "name", limits.NAME)
    if problem := name_problem(text):
        raise Refusal(problem)
    if read := _settled(replace(_SAMPLE, name=text)):
        return read.name
    raise Refusal("A sheet cannot hold that name. Choose another name.")


def weakness(text: str) -> str:
    """Give a typed weakness as a sheet would hold it, or refuse text that reads as no weakness."""
    text = lookup.typed_text(text, "weakness", limits.WEAKNESS)
    read = _settled(replace(_SAMPLE, weakness=text))
    if read and read.weakness:
        return read.weakness
    raise Refusal("SUPERIOR needs a real weakness. Type one, or pick one from the menu.")


def skills(text: str, rank: Rank, choices: Choices) -> list[Skill]:
    """Read typed text as new skills at `rank`.

    Refuse none, one already in `choices`, one marked with another rank, or more than there is room
    for.
    """
    parts = [part for line in text.splitlines() for part in split_names(line) if fold(part)]
    found = [skill for part in parts for skill in _skills(part, rank)]
    if not found:
        raise Refusal("That names no skill. Type one and try again.")
    if len(found) > (room := choices.left[rank]):
        raise Refusal(f"That is {len(found)} skills, and {rank} has room for {room}.")
    for skill in found:
        if held := choices.holding(skill.name):
            raise Refusal(f"{held.name} would be on the sheet twice. Type another skill.")
        choices = replace(choices, skills=(*choices.skills, skill))
    return found


def _skills(text: str, rank: Rank) -> tuple[Skill, ...]:
    if level := _LEVEL.search(text):
        if (said := (level[1] or level[2]).upper()) != rank:
            raise Refusal(f"This step takes {rank} skills, so leave out the one marked {said}.")
        text = text[: level.start()]
    text = lookup.typed_text(text, "skill", limits.SKILL)
    read = _settled(replace(_SAMPLE, skills=(Skill(text, rank),)))
    if read and read.skills and all(s.rank is rank and not s.trait for s in read.skills):
        return read.skills
    raise Refusal(f"“{text}” reads as a heading or a level. Reword that skill.")


@cache
def templates() -> dict[str, Sheet]:
    return {
        file.name.removesuffix(".txt"): read_sheets(file.read_text("utf-8")).found[0].sheet
        for file in sorted((files("data") / "dossiers").iterdir(), key=lambda file: file.name)
    }


@cache
def common_skills() -> list[str]:
    return (files("data") / "skills.txt").read_text("utf-8").splitlines()

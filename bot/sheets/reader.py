"""Turning text into sheets, or into every problem that it has."""

from dataclasses import dataclass, field

from charset_normalizer import from_bytes

from bot.rules.creation import breaches
from bot.rules.levels import Level
from bot.rules.sheet import Rank, Sheet, Skill, Trait
from bot.rules.wounds import WOUND_POINTS
from bot.sheets import limits
from bot.sheets.lines import (
    Field,
    Line,
    RankHeading,
    Skills,
    TraitHeading,
    Words,
    buried_level,
    misspelt_level,
    read_line,
    split_names,
)
from bot.sheets.names import fold, name_problem, readable, skill_key

EVERYTHING_ELSE = "Everything else"
TOO_LARGE = f"That file is larger than the limit of {limits.FILE_BYTES // 1024} KB."
_FIELD_LIMITS = {"name": limits.NAME, "vocation": limits.VOCATION, "weakness": limits.WEAKNESS}
_NO_WEAKNESS = {"none", "n/a", "na", "no", "-", "(none)"}


class Unreadable(Exception):
    """The upload is not a sheet at all."""


@dataclass(frozen=True, order=True)
class Problem:
    line: int
    message: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}"


@dataclass(frozen=True)
class Found:
    """A sheet, the line of its name, and what only an NPC's sheet may add."""

    sheet: Sheet
    line: int
    wound_points: int | None = None
    defence: str | None = None


@dataclass
class Reading:
    found: list[Found] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def decode(data: bytes) -> str:
    if len(data) > limits.FILE_BYTES:
        raise Unreadable(TOO_LARGE)
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None:
        raise Unreadable("That file is not plain text. Save the sheet as .txt, or paste it.")
    return str(best)


def read_sheets(text: str, *, npc: bool = False, present_name: str | None = None) -> Reading:
    """An edit may keep its `present_name`, even one that a new character could not take."""
    rows = text.splitlines()
    if problem := _oversize(rows):
        return Reading(problems=[problem])
    sections = _sections(rows)
    if not sections:
        return Reading(problems=[Problem(1, "Start the sheet with a line such as “Name: Ada”.")])
    if len(sections) > limits.SHEETS_PER_FILE:
        message = f"A file holds at most {limits.SHEETS_PER_FILE} sheets; this has {len(sections)}."
        return Reading(problems=[Problem(sections[limits.SHEETS_PER_FILE][0][0], message)])
    reading = Reading()
    for section in sections:
        found = _SheetReader(section, reading.problems, npc=npc).read(present_name)
        if any(fold(other.sheet.name) == fold(found.sheet.name) for other in reading.found):
            message = f"Two sheets are named {found.sheet.name}. Choose another name for one."
            reading.problems.append(Problem(found.line, message))
        reading.found.append(found)
    reading.problems.sort()
    return reading


def _oversize(rows: list[str]) -> Problem | None:
    if len(rows) > limits.LINES_PER_FILE:
        return Problem(len(rows), f"A file holds at most {limits.LINES_PER_FILE} lines.")
    for number, row in enumerate(rows, 1):
        if len(row.strip()) > limits.LINE:
            limit = f"A line holds at most {limits.LINE} characters"
            return Problem(number, f"{limit}, a name {limits.NAME}, a weakness {limits.WEAKNESS}.")
    return None


def _sections(rows: list[str]) -> list[list[tuple[int, Line]]]:
    """Each sheet's lines. A title or greeting above the first sheet belongs to none."""
    sections: list[list[tuple[int, Line]]] = []
    named = False
    for number, row in enumerate(rows, 1):
        line = read_line(row)
        is_name = isinstance(line, Field) and line.key == "name"
        if (is_name and named) or (not sections and _unmistakable(line)):
            sections.append([])
        named = named or is_name
        if sections and line:
            sections[-1].append((number, line))
    return sections


def _unmistakable(line: Line | None) -> bool:
    return not line.loose if isinstance(line, Skills) else not isinstance(line, Words | None)


class _SheetReader:
    def __init__(
        self, lines: list[tuple[int, Line]], problems: list[Problem], *, npc: bool
    ) -> None:
        self.lines, self.problems, self.npc = lines, problems, npc
        self.number = lines[0][0]
        self.fields: dict[str, tuple[int, str]] = {}
        self.labels: dict[Trait, str] = {}
        self.skills: list[tuple[int, Skill]] = []
        self.trait: Trait | None = None
        self.rank: Rank | None = None
        self.blank_field: str | None = None
        self.everything_else: Level | None = None

    def read(self, present_name: str | None) -> Found:
        for self.number, line in self.lines:  # noqa: B020
            self._take(line)
        self.number, name = self.fields.get("name", (self.lines[0][0], ""))
        name = readable(name)
        if present_name is not None and name == readable(present_name):
            name = present_name
        elif problem := name_problem(name):
            self._complain(problem)
        weakness = self._value("weakness")
        sheet = Sheet(
            name=name,
            skills=tuple(sorted((skill for _, skill in self.skills), key=_trait_order)),
            vocation=self._value("vocation"),
            labels=self.labels,
            weakness="" if fold(weakness) in _NO_WEAKNESS else weakness,
            everything_else=self.everything_else,
        )
        self._check(sheet)
        return Found(sheet, self.number, self._wound_points(), self._defence(sheet))

    def _complain(self, message: str, line: int | None = None) -> None:
        self.problems.append(Problem(line or self.number, message))

    def _within(self, what: str, text: str, limit: int) -> None:
        if len(text) > limit:
            self._complain(f"The {what} has {len(text):,} characters; the limit is {limit}.")

    def _value(self, key: str) -> str:
        return self.fields.get(key, (0, ""))[1]

    def _take(self, line: Line) -> None:
        blank_field, self.blank_field = self.blank_field, None
        match line:
            case Field(key, value):
                self._field(key, value)
            case Words(text) if blank_field and not misspelt_level(text):
                self._field(blank_field, text.rstrip(",; "))
            case Words(text):
                self._words(text)
            case TraitHeading(trait, label, skills):
                self.trait, self.rank = trait, None
                self._within("trait's label", label, limits.TRAIT_LABEL)
                if label:
                    self.labels[trait] = label
                if skills:
                    self._take(skills)
            case RankHeading(rank):
                self.rank = rank
            case Skills(entries):
                for name, rank in entries:
                    self._skill(name, rank)

    def _field(self, key: str, value: str) -> None:
        self.rank = None
        if self._value(key):
            self._complain(f"The sheet gives its {key} twice. Keep one line.")
        self._within(key, value, _FIELD_LIMITS.get(key, limits.SKILL))
        self.fields[key] = (self.number, value)
        self.blank_field = None if value else key

    def _words(self, text: str) -> None:
        if self.rank:
            for name in split_names(text):
                self._skill(name, self.rank)
        elif guess := misspelt_level(text):
            name, word, rank = guess
            self._complain(f"“{word}” is not a level. Did you mean {rank}?")
            self._skill(name, rank)
        elif buried := buried_level(text):
            self._complain(f"The level must end the line: move or remove what follows {buried[1]}.")
            self._skill(*buried)
        else:
            self._complain(
                f"“{text[: limits.SKILL]}” has no level. End the line with FAIR, GOOD or GREAT, "
                "or remove it."
            )

    def _skill(self, name: str, rank: Rank) -> None:
        if len(self.skills) > limits.NPC_SKILLS:
            return
        if self.npc and fold(name) == fold(EVERYTHING_ELSE) and rank is not Rank.GLOBAL:
            self.everything_else = Level[rank]
            return
        self._within("skill's name", name, limits.SKILL)
        key = skill_key(name)
        if key == skill_key(Level.NONE.label) or read_line(f"{name} - {rank}") != Skills(
            ((name, rank),)
        ):
            self._complain(f"“{name}” reads as a heading or a level. Reword that skill.")
        for number, other in self.skills:
            if skill_key(other.name) == key:
                self._complain(f"{name} is listed twice: the same skill is on line {number}.")
                break
        self.skills.append((self.number, Skill(name, rank, self.trait)))

    def _check(self, sheet: Sheet) -> None:
        if len(sheet.skills) > limits.NPC_SKILLS:
            limit = limits.NPC_SKILLS if self.npc else 12
            self._complain(f"The sheet has too many skills; the limit is {limit}.")
        elif not self.npc:
            line_of = {id(skill): number for number, skill in self.skills}
            for message, skill, _ in breaches(sheet):
                self._complain(message, line_of.get(id(skill)))

    def _wound_points(self) -> int | None:
        line, value = self.fields.get("wound points", (0, ""))
        allowed = range(1 if self.npc else WOUND_POINTS, WOUND_POINTS + 1)
        if value in map(str, allowed):
            return int(value)
        if value:
            rule = f"from 1 to {WOUND_POINTS}" if self.npc else f"{WOUND_POINTS} for every player"
            self._complain(f"Wound Points are {rule}.", line)
        return None

    def _defence(self, sheet: Sheet) -> str | None:
        line, value = self.fields.get("standing defence", (0, ""))
        if not value:
            return None
        if not self.npc:
            self._complain("Remove this line, and set a standing defence with /orders.", line)
            return None
        names = [Level.NONE.label, *(skill.name for skill in sheet.skills)]
        named = next((name for name in names if skill_key(name) == skill_key(value)), None)
        if named is None:
            self._complain(f"The standing defence, {value}, is not one of the skills.", line)
        return named


def _trait_order(skill: Skill) -> int:
    return [None, *Trait].index(skill.trait)

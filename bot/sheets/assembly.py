"""Building one sheet from its statements, and checking it against the limits and the rules."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.names import fold, name_problem, readable, skill_key
from bot.rules.creation import ALLOWANCE, breaches
from bot.rules.levels import Level
from bot.rules.sheet import Sheet, Skill, Trait
from bot.rules.wounds import WOUND_POINTS
from bot.sheets import vocabulary
from bot.sheets.columns import Use
from bot.sheets.lines import read_line
from bot.sheets.results import Found, Problem, Weight
from bot.sheets.statements import (
    Entry,
    Field,
    NewSheet,
    Note,
    NumberedStatement,
    Remark,
    Skills,
    Statement,
    TraitHeading,
    quoted,
)
from bot.sheets.states import UNCONSCIOUS, Stamp, State, Status
from bot.sheets.vocabulary import RANK, label_key
from bot.sheets.writer import EVERYTHING_ELSE, write_sheet

NO_CHARACTER = (
    "No character was found. Start the sheet with a line such as “Name: Ada”, "
    "or give a table a Name column and a row for each character."
)
# More skills than a sheet may have: they may belong to several, which a correction can then split.
_MOST_KEPT = 8 * limits.NPC_SKILLS
_FIELD_LIMITS = {"name": limits.NAME, "standing defence": limits.SKILL, "weakness": limits.WEAKNESS}
_LEVELS = {fold(level.label): level for level in Level} | {"none": Level.NONE}

_ODD_NAME = re.compile(r"[(\[!?=]| [-–—/] |(?: \S+){4}|\d$")
# Each of these may be meant as the vocation or the weakness.
_PLAIN_NOTES = vocabulary.NOTES - {"job", "concept", "flaws", "faults", "trouble"}


def assemble(said: Sequence[NumberedStatement], *, npc: bool, check: bool) -> Found:
    """Build one sheet from its statements, with the problems found on the way.

    `check` also checks its name and, unless it is an `npc`, the creation rules.
    """
    assembly = _Assembly(said, npc=npc, check=check)
    found = assembly.read()
    settled = Weight.DOUBT if npc or breaches(found.sheet) else Weight.GUESS
    problems = (
        replace(one, weight=settled) if one.weight is Weight.COUNT else one
        for one in assembly.problems
    )
    return replace(found, problems=tuple(sorted(set(problems))))


class _Assembly:
    def __init__(self, said: Sequence[NumberedStatement], *, npc: bool, check: bool) -> None:
        self.said, self.npc, self.check = said, npc, check
        self.problems: list[Problem] = []
        self.number = self.first = next((line for line, _ in said if line), 1)
        self.fields: dict[str, tuple[int, str]] = {}
        self.labels: dict[Trait, str] = {}
        self.notes: dict[str, list[str]] = {}
        self.entries: list[tuple[int, Entry]] = []
        self.skills: list[tuple[int, Skill]] = []
        self.trait: Trait | None = None
        self.hidden = self.from_table = False

    def read(self) -> Found:
        for self.number, statement in self.said:  # noqa: B020
            self._take(statement)
        for self.number, entry in self._separated():  # noqa: B020
            self._skill(entry)
        self.number, name = self.fields.get("name", (self.first, ""))
        if not (name or self.skills):
            # Nothing was read, so what the sheet lacks is not the cause.
            self._complain(NO_CHARACTER)
            self.check = False
        name, weakness, vocation = readable(name), self._value("weakness"), self._value("vocation")
        if ": " in name:
            self._guess(f"All of {quoted(name)} is read as the name.")
        if self.check and (problem := name_problem(name)):
            self._complain(problem)
        sheet = Sheet(
            name=name,
            skills=tuple(sorted((skill for _, skill in self.skills), key=_trait_order)),
            vocation="" if vocabulary.is_blank(vocation) else vocation,
            labels=self.labels,
            weakness="" if vocabulary.is_blank(weakness) else weakness,
            everything_else=self._everything_else(),
            notes={label: _one_line(parts) for label, parts in self.notes.items()},
        )
        lines = {skill.name: number for number, skill in self.skills}
        state = State() if self.npc else self._state()
        points, defence = self._wound_points(), self._defence(sheet)
        found = Found(sheet, self.number, points, defence, lines, self.hidden, state=state)
        self._check(found)
        return found

    def _complain(self, message: str, line: int | None = None) -> None:
        self.problems.append(Problem(line or self.number, message))

    def _guess(self, message: str, weight: Weight = Weight.GUESS, text: str = "") -> None:
        self.problems.append(Problem(self.number, message, weight, text))

    def _within(self, what: str, text: str, limit: int) -> None:
        if len(text) > limit:
            self._complain(f"The {what} has {len(text):,} characters; the limit is {limit}.")

    def _value(self, key: str) -> str:
        return self.fields.get(key, (0, ""))[1]

    def _take(self, statement: Statement) -> None:
        if self.npc and self._takes_for_npc(statement):
            return
        match statement:
            case NewSheet():
                self.from_table = True
            case Field(key, value, continues=True):
                self._field(key, _one_line([self.fields.pop(key)[1], value]))
            case Field(key, value):
                self._field(key, value)
            case Note():
                self._note(statement)
            case Remark(message, weight, text, trait):
                self.problems.append(
                    Problem(self.number, message, weight, text, trait or self.trait)
                )
            case TraitHeading(trait, label):
                self.trait = trait
                self._within("trait's label", label, limits.TRAIT_LABEL)
                self.labels |= {trait: label} if trait and label else {}
            case Skills():
                for entry in statement.under(self.trait).entries:
                    self._entry(entry)

    def _takes_for_npc(self, statement: Statement) -> bool:
        """Take “Hidden: yes” or “HP: 6” as an NPC's setting. False for any other statement."""
        match statement:
            case Note(label, text) if vocabulary.says_hidden(label, text):
                self.hidden = True
            case Note(label, text, False) if vocabulary.counts_wounds(label) and text[:1].isdigit():
                self._field("wound points", text)
                self._guess(f"{quoted(label)} is read as Wound Points.")
            case _:
                return False
        return True

    def _entry(self, entry: Entry) -> None:
        # A merged cell says the same in each column and row of its span.
        repeated = self.from_table and entry in (one for _, one in self.entries)
        if fold(entry.name) == fold(EVERYTHING_ELSE):
            self._field("everything else", entry.rank)
        elif len(self.entries) < _MOST_KEPT and not repeated:
            self.entries.append((self.number, entry))

    def _field(self, key: str, value: str) -> None:
        if self._value(key) in ("", value):
            self._within(key, value, _FIELD_LIMITS.get(key, limits.VOCATION))
            self.fields[key] = (self.number, value)
        elif value:
            message = f"The sheet gives its {key} twice, and {quoted(value)} is left out."
            self._guess(message, Weight.DOUBT, f"{key.capitalize()}: {value}")

    def _note(self, note: Note) -> None:
        private = vocabulary.is_unstored(note.label) or vocabulary.EMAIL.fullmatch(note.text)
        text = note.text if note.explicit else vocabulary.without_addresses(note.text)
        if private and not note.explicit:
            self._guess(f"{quoted(note.label)} is not stored.")
            return
        if not text:
            return
        key = label_key(note.label)
        plain = key in _PLAIN_NOTES or key.startswith("character")
        if not (note.explicit or plain or note.label in self.notes):
            self._guess(f"{quoted(note.label)} is kept as a private note.")
        self._within("note's label", note.label, limits.NOTE_LABEL)
        parts = self.notes.setdefault(note.label, [])
        if text not in parts[-1:]:
            parts.append(text)

    def _separated(self) -> list[tuple[int, Entry]]:
        """List the skills with their lines, splitting a list's closing “A and B” into two.

        A player's is left whole if that level already has all the skills that it may.
        """
        held = Counter(entry.rank for _, entry in self.entries)
        result = []
        for self.number, entry in self.entries:  # noqa: B020
            names = [entry.name]
            if entry.ends_list and self.npc:
                names = _halves(entry.name, "and")
            elif entry.ends_list and held[entry.rank] < ALLOWANCE.get(entry.rank, 1):
                # Only as a level's whole list is “A/B” two skills.
                alone = held[entry.rank] == 1 and "(" not in entry.name
                spaced = re.sub(r" ?/ ?", " / ", entry.name) if alone else entry.name
                names = _halves(spaced, "/" if " / " in spaced else "and|&")
            if len(names) > 1:
                self._guess(f"{quoted(entry.name)} is read as {len(names)} skills.")
            elif not entry.exact and _ODD_NAME.search(entry.name):
                self._guess(f"{quoted(entry.name)} is read as one skill.")
            held[entry.rank] += len(names) - 1
            result += [(self.number, replace(entry, name=name)) for name in names]
        return result

    def _skill(self, entry: Entry) -> None:
        name, key = entry.name, skill_key(entry.name)
        self._within("skill's name", name, limits.SKILL)
        again = [s.entries for s in read_line(f"{name} - {entry.rank}") if isinstance(s, Skills)]
        if (
            key == skill_key(Level.NONE.label)
            or "|" in name
            or again != [(Entry(name, entry.rank),)]
            or re.search(rf"[-–—:(] ?(?:{RANK})\b[)\s]*+[^\w\s]", name, re.IGNORECASE)
            or re.search(rf" [-–—] (?:{RANK})\b|: (?:{RANK}) .*:", name, re.IGNORECASE)
        ):
            self._complain(
                f"“{name[: limits.SKILL]}” reads as a heading or a level. Reword that skill, "
                "or give each skill a line of its own."
            )
        if hedge := re.search(r"\b(?:very|not|quite|pretty|really)$", name, re.IGNORECASE):
            self._complain(f"“{hedge[0]} {entry.rank}” is not a level. Write FAIR, GOOD or GREAT.")
        for number, other in self.skills:
            if skill_key(other.name) == key:
                where = f": the same skill is on line {number}" * (number != self.number)
                self._complain(f"{name} is listed twice{where}.")
                break
        self.skills.append((self.number, Skill(name, entry.rank, entry.trait)))

    def _check(self, found: Found) -> None:
        sheet, by_the_rules = found.sheet, self.check and not self.npc
        if len(sheet.skills) > limits.NPC_SKILLS:
            limit = sum(ALLOWANCE.values()) if by_the_rules else limits.NPC_SKILLS
            self._complain(f"The sheet has too many skills; the limit is {limit}.")
        elif by_the_rules:
            line_of = {id(skill): number for number, skill in self.skills}
            for message, skill, _ in breaches(sheet):
                self._complain(message, line_of.get(id(skill)))
        if len(sheet.notes) > limits.NOTES:
            self._complain(f"The sheet has {len(sheet.notes)} notes; the limit is {limits.NOTES}.")
        elif sheet.notes:
            written = write_sheet(sheet, found.wound_points, found.defence)
            self._within("sheet with its notes", written, limits.FORM)

    def _everything_else(self) -> Level | None:
        line, value = self.fields.get("everything else", (0, ""))
        level = _LEVELS.get(fold(vocabulary.rank_of(value) or value.strip("().")))
        if value and not self.npc and level is not Level.NONE:
            self._complain(f"Only an NPC has a level in “{EVERYTHING_ELSE}”. Remove it.", line)
        elif value and level is None:
            levels = "No Skill, FAIR, GOOD, GREAT or SUPERIOR"
            self._complain(f"“{value}” is not a level for “{EVERYTHING_ELSE}”: {levels}.", line)
        return level if self.npc else None

    def _state(self) -> State:
        """Read a character's remaining Wound Points, status, player and export stamp."""
        line, typed = self.fields.pop("wound points", (0, ""))
        left = re.fullmatch(rf"(10|\d)(?:[.,]0+| ?/ ?{WOUND_POINTS})?", typed)
        points, said = int(left[1]) if left else None, self._value(Use.STATUS)
        if typed and not left:
            message = f"Wound Points are 0 to {WOUND_POINTS}, so {quoted(typed)} is left out."
            self.problems.append(Problem(line, message, Weight.DOUBT, f"Wound Points: {typed}"))
        if (status := Status.read(said)) is None and said:
            message = f"{quoted(said)} is left out: a status is in play, dead or retired."
            self._guess(message, Weight.DOUBT, f"Status: {said}")
        if status and UNCONSCIOUS in said.lower() and points != 0:
            self._guess(f"{quoted(said)} is read as 0 Wound Points.")
            points = 0
        return State(points, status, self._value(Use.PLAYED_BY), Stamp.read(self._value(Use.STAMP)))

    def _wound_points(self) -> int | None:
        """Read an NPC's maximum Wound Points: 6 in “6” or “4/6”. None if absent or invalid."""
        line, value = self.fields.get("wound points", (0, ""))
        number = re.fullmatch(r"(?:\d{1,3} ?/ ?)?(\d{1,3})(?:[.,]0+)?(?: (.*))?", value)
        if number and 1 <= int(number[1]) <= limits.NPC_POINTS:
            if number[2]:
                message = f"{quoted(number[2])} is left out."
                self.problems.append(Problem(line, message, Weight.GUESS))
            return int(number[1])
        if value:
            message = f"Wound Points are from 1 to {limits.NPC_POINTS}."
            self.problems.append(Problem(line, message, text=f"Wound Points: {value}"))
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
        if named is None and (sheet.everything_else is not None or not sheet.skills):
            return value
        if named is None:
            self._complain(f"The standing defence, {value}, is not one of the skills.", line)
        return named


def _one_line(parts: Sequence[str]) -> str:
    """Join lines into one, with a semicolon after each that is short and ends in no punctuation."""
    ended = (p if p[-1:] in ".,;:!?" or len(p.split()) > 4 else f"{p};" for p in parts[:-1])
    return " ".join([*ended, parts[-1]])


def _halves(name: str, joiner: str) -> list[str]:
    """Split a skill's name at each `joiner`, except in brackets or a pair like “hit and run”."""
    names, start = [], 0
    for match in re.finditer(rf"(?i)(?<=\S) (?:{joiner}) (?=\S)(?![^(]{{0,60}}\))", name):
        before = name[: match.start()].rsplit(maxsplit=1)[-1]
        after = name[match.end() :].split(maxsplit=1)[0]
        if f"{before} and {after}".lower() not in vocabulary.PAIRS:
            names.append(name[start : match.start()])
            start = match.end()
        if len(names) > limits.NPC_SKILLS:
            break
    return [*names, name[start:]]


def _trait_order(skill: Skill) -> int:
    return [None, *Trait].index(skill.trait)

"""Turning the rows of a table with a header into statements, by the use of each column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from bot import limits
from bot.names import fold
from bot.rules.sheet import Trait
from bot.sheets import vocabulary
from bot.sheets.columns import Column, Use, columns_of, note_label, rival_name, skill_heading
from bot.sheets.free_rows import read_row
from bot.sheets.lines import (
    listed,
    misspelt,
    plain_value,
    read_line,
    split_if_mixed,
    unformatted,
    unread,
    with_player,
    wrong_level,
)
from bot.sheets.results import Row, Weight
from bot.sheets.statements import (
    Entry,
    Field,
    NewSheet,
    Note,
    NumberedStatement,
    RankHeading,
    Remark,
    Skills,
    SkillsHeading,
    Statement,
    TraitHeading,
    Words,
    is_field,
    left_out,
    numbered,
    quoted,
)
from bot.sheets.vocabulary import is_blank, label_key, rank_of

_SUBTOTAL = re.compile(rf"(?i)(?:sub ?)?total:? (?:{vocabulary.RANK})\b")
_TICK = re.compile(r"[x✓✔☑☒✅•*1]\ufe0f?|yes|true", re.IGNORECASE)
_UNTICKED = ("false", "no skill", "untrained")
_FIELDS = (
    Use.VOCATION,
    Use.WEAKNESS,
    Use.WOUND_POINTS,
    Use.DEFENCE,
    Use.EVERYTHING_ELSE,
    Use.STATUS,
    Use.PLAYED_BY,
    Use.STAMP,
)


class Cells:
    """The reader of one table: it decides each column's use, then turns cells into statements."""

    def __init__(
        self, header: Row, rows: Sequence[Row], chosen: Mapping[str, Use], *, npc: bool
    ) -> None:
        self.header, self.rows = header, rows
        width = max(len(row.cells) for row in (header, *rows))
        full = [row for row in rows if len(row.filled) > 1]
        filled = [[c for row in full if not is_blank(c := row.cell(at))] for at in range(width)]
        headers = list(map(header.cell, range(width)))
        self.columns = columns_of(headers, filled, chosen, npc=npc)
        self.rival = None if chosen else rival_name(self.columns)
        self.name = next(iter(self._where(Use.NAME)), None)
        skills = [
            at for at, one in enumerate(self.columns) if one.use.trait or one.use is Use.SKILLS
        ]
        self.level_at = _paired(skills, self._where(Use.LEVEL))
        ranked = [at for at, one in enumerate(self.columns) if one.use.rank]
        self.trait_at = _paired(skills or ranked, self._where(Use.TRAIT))
        ticks = [bool(_TICK.fullmatch(cell)) for at in ranked for cell in filled[at]]
        ticked = sum(ticks) * 2 > len(ticks)
        self.ticks = ranked if len(skills) == 1 and ticked and not self.level_at else []
        # A row is a skill, not a character.
        self.lists_skills = bool(self.ticks) or (
            bool(self.level_at) and (self.name is None or len(skills) == 1)
        )
        # A blank level or trait down the side means the same as the one above.
        self._above: dict[int, str] = {}
        # Right of the skills, blanks may be skills not taken, unless no level follows itself.
        self._only_changes = {
            at
            for at in self.level_at.values()
            if all(a != b for a, b in pairwise(filled[at])) and len(filled[at]) > 2
        }

    @property
    def lacks_names(self) -> bool:
        """Whether the table's rows are characters, yet no column holds their names."""
        about = (Use.VOCATION, Use.PLAYER, Use.ONE_SKILL)
        form = any(one.use in about or vocabulary.is_unstored(one.header) for one in self.columns)
        uses = {one.use for one in self.columns}
        has_skills = any(use.holds_skills or use in (Use.ONE_SKILL, Use.LINES) for use in uses)
        return self.name is None and not self.lists_skills and (form or not has_skills)

    def _where(self, use: Use) -> list[int]:
        return [at for at, one in enumerate(self.columns) if one.use is use]

    def read(self) -> list[NumberedStatement]:
        return self._within_sheet() if self.name is None else self._characters()

    def _within_sheet(self) -> list[NumberedStatement]:
        """Read a table with no column of names as part of one sheet. Some rows may be prose."""
        said: list[NumberedStatement] = []
        # Columns that are lists of their own are read downwards.
        down: defaultdict[int, list[NumberedStatement]] = defaultdict(list)
        for row in self.rows:
            if self._is_prose(row):
                said += (item for at in sorted(down) for item in down.pop(at))
                said += numbered(row.number, *read_row(row))
            elif vocabulary.is_totals(row.filled):
                said += numbered(row.number, left_out(", ".join(row.filled)))
            else:
                for at in range(len(self.columns)):
                    into = said if self.lists_skills else down[at]
                    into += numbered(row.number, *self._cell(row, at))
        return [*said, *(item for at in sorted(down) for item in down[at])]

    def _is_prose(self, row: Row) -> bool:
        first = next(iter(read_line(row.filled[0].splitlines()[0])), None)
        if len(row.cells) == 1 or isinstance(first, Field):
            return True
        if isinstance(first, Note):
            under = self.columns[row.cells.index(row.filled[0])].use
            is_skill = self.lists_skills and any(map(rank_of, row.cells))
            return not (is_skill or under in (Use.NOTE, Use.PLAYER))
        spans = len(row.filled) == 1 and len(set(row.cells)) == 1
        heads = len(row.filled) == 1 and (spans or isinstance(first, TraitHeading | RankHeading))
        return heads and (self.lists_skills or not isinstance(first, Words) or spans)

    def _characters(self) -> list[NumberedStatement]:
        """Read a table with a column of names into statements, each character's after a `NewSheet`.

        A row is a character or, if rows are single skills, is grouped with others of its name.
        """
        sheets: dict[str | int, list[NumberedStatement]] = {}
        current: list[NumberedStatement] | None = None
        skipped: list[NumberedStatement] = []
        for place, row in enumerate(self.rows):
            name = "" if is_blank(row.cell(self.name)) else row.cell(self.name)
            carries_on = self.name in row.merged_down or (self.lists_skills and not name)
            if not (carries_on or (self.lists_skills and sheets.get(fold(name)) is current)):
                self._above = {}
            said = [one for at in range(len(self.columns)) for one in self._cell(row, at)]
            if len(sheets) > limits.SHEETS_PER_FILE:
                break
            if self._is_filler(row, name, said):
                text = ", ".join(row.filled)
                if re.search(r"[^\W\d]", text) and text.lower() not in _UNTICKED:
                    skipped += numbered(row.number, left_out(text, why="no character"))
                continue
            if current and not (name or carries_on) and _only_a_few_skills(said):
                guess = "A row with no name is read as more of the character above."
                said.append(Remark(guess, Weight.COUNT))
            elif not (current and carries_on):
                key = fold(name) if self.lists_skills else place
                current = sheets.setdefault(key, self._start(row, name))
            if row.open_quote:
                said.append(Remark("A quotation mark opens and never closes.", Weight.DOUBT))
            current += numbered(row.number, *said)
        return [*skipped, *(item for sheet in sheets.values() for item in sheet)]

    def _is_filler(self, row: Row, name: str, said: Sequence[Statement]) -> bool:
        """Say whether a row is no character: totals, an example, a lone cell, or no name or skill.

        A name in backticks is always a character.
        """
        if name.startswith("`"):
            return False
        if vocabulary.EXAMPLE.search(name):
            return True
        # A skill whose level cannot be read is still its character's.
        names_skill = self.lists_skills and any(map(row.cell, self.level_at))
        has_skill = names_skill or any(isinstance(one, Skills) for one in said)
        if len(row.filled) == 1:
            return bool(name) or not has_skill
        # An NPC named Count or Max, with only Wound Points, looks like a row of totals.
        has_wounds = any(is_field(one, Use.WOUND_POINTS) for one in said)
        named = has_wounds and label_key(name) in ("count", "max", "min")
        return not (name or has_skill) or (vocabulary.is_totals(row.filled) and not named)

    def _start(self, row: Row, name: str) -> list[NumberedStatement]:
        named = Field("name", plain_value(name))
        said = [NewSheet(), *([named] if name.endswith("`") else with_player(named))]
        if vocabulary.CELL_ERROR.fullmatch(name):
            said.append(Remark(f"The name shows the spreadsheet error {name}.", Weight.FAULT))
        return numbered(row.number, *said)

    def _cell(self, row: Row, at: int) -> list[Statement]:
        cell, column = row.cell(at), self.columns[at]
        use = column.use
        if use in (Use.NAME, Use.TRAIT) or at in self.ticks or at in self.level_at.values():
            return []
        if use is Use.IGNORE:
            stray = not column.header and re.search(r"[^\W\d]", cell)
            weight = Weight.GUESS if self.lists_skills else Weight.COUNT
            return [left_out(cell, weight, f"column {at + 1} has no header")] if stray else []
        if vocabulary.CELL_ERROR.fullmatch(cell):
            message = f"{quoted(column.title)} shows the spreadsheet error {cell}. Type its value."
            private = use in (Use.NOTE, Use.PLAYER)
            return [Remark(message, Weight.GUESS if private else Weight.FAULT)]
        if at in self.level_at or (self.ticks and use is Use.SKILLS):
            return self._skill(row, at)
        # “No” answers a form's question, perhaps one about consent.
        declines = use in (Use.NOTE, Use.PLAYER) and cell.casefold().removesuffix(".") == "no"
        if not cell or (is_blank(cell) and use is not Use.WOUND_POINTS and not declines):
            return []
        if use.holds_skills or use is Use.LINES:
            return list(self._skills(row, at))
        return self._value(row, column, cell)

    def _value(self, row: Row, column: Column, cell: str) -> list[Statement]:
        use, value = column.use, plain_value(cell)
        if use in _FIELDS:
            return [] if is_blank(value) and value != "0" else [Field(use, value)]
        if use is Use.LABEL:
            return _label(column.trait, value)
        if use is Use.LEVEL:
            return [Field(Use.EVERYTHING_ELSE, value)] if rank_of(value) else [left_out(value)]
        if use is Use.ONE_SKILL:
            if value.lower() in _UNTICKED:
                return []
            line = f"{skill_heading(column)} - {rank_of(value) or value}"
            skills = [one for one in read_line(line) if isinstance(one, Skills)]
            said = skills or wrong_level(skill_heading(column), value)
            return [_in_trait(one, column.trait) for one in said]
        if self.lists_skills and self.name is None:
            value = f"{unformatted(row.cell(next(iter(self.level_at), None)))}: {value}".strip(": ")
        text = value if cell.startswith("`") else vocabulary.without_addresses(value)
        return [Note(note_label(column.header or column.title, use), text, explicit=True)]

    def _down_the_side(self, row: Row, at: int | None, *, carries: bool) -> str:
        if at is None:
            return ""
        if row.cell(at) or not (carries and self.lists_skills):
            self._above[at] = unformatted(row.cell(at))
        return self._above.get(at, "")

    def _trait(self, row: Row, at: int) -> tuple[Trait | None, list[Statement]]:
        """Give a cell's trait, and statements for the trait's label or for an unknown trait."""
        trait_at = self.trait_at.get(at)
        named = self._down_the_side(row, trait_at, carries=True)
        heading = next(iter(read_line(named)), None)
        if isinstance(heading, TraitHeading):
            return heading.trait, _label(heading.trait, heading.label)
        if trait_at is None or is_blank(named):
            return self.columns[at].trait, []
        weight = Weight.DOUBT if "trait" in self.columns[trait_at].header.lower() else Weight.GUESS
        return None, [left_out(named, weight, "it is not Primary, Secondary or Tertiary")]

    def _skill(self, row: Row, at: int) -> list[Statement]:
        """Read the skill in column `at`, whose level is in another column, as a word or a tick."""
        cell, level_at = row.cell(at), self.level_at.get(at)
        carries = level_at is not None and (level_at < at or level_at in self._only_changes)
        level = self._down_the_side(row, level_at, carries=carries)
        trait, said = self._trait(row, at)
        names = [name for line in cell.splitlines() if not is_blank(name := unformatted(line))]
        if not names:
            shared = list(self.level_at.values()).count(level_at or 0) > 1
            if shared or cell.startswith("~~") or not rank_of(row.cell(level_at)):
                return []
            return [Remark(f"The level {level} has no skill beside it.", Weight.COUNT)]
        ticked = [self.columns[n].use.rank for n in self.ticks if _TICK.fullmatch(row.cell(n))]
        if rank := ticked[0] if len(ticked) == 1 else rank_of(level):
            if self.columns[at].header.lower().endswith("skills"):
                return [*said, *(listed(name, rank, trait, inline=False) for name in names)]
            return [*said, Skills((Entry(" ".join(names), rank, trait),))]
        if self.ticks and not ticked:
            return []
        if level:
            return [*said, *(_in_trait(one, trait) for one in wrong_level(" ".join(names), level))]
        return [left_out(cell)] if _SUBTOTAL.match(cell) else list(self._skills(row, at))

    def _skills(self, row: Row, at: int) -> Iterator[Statement]:
        """Read a cell's lines as skills, each at its own level, a heading's or the column's."""
        column, (trait, labelled) = self.columns[at], self._trait(row, at)
        lines = [line for line in row.cell(at).splitlines() if not is_blank(line.strip())]
        rank, alone = column.use.rank, len(lines) == 1 and self.name is not None
        yield from labelled
        if not rank and column.use is not Use.LINES:
            lines = [part for line in lines for part in split_if_mixed(line)]
        for line, said in ((one, read) for one in lines for read in read_line(one)):
            text = said.text if isinstance(said, Words) else unformatted(line)
            if column.use is Use.LINES and isinstance(said, Note | Field):
                yield said
            elif isinstance(said, Skills) and not (rank and said.loose):
                yield _in_trait(said, trait)
                if column.use.rank and any(entry.rank is not rank for entry in said.entries):
                    yield Remark(f"{quoted(line)} is among the {rank} skills.", Weight.DOUBT)
            elif isinstance(said, RankHeading | TraitHeading) and not column.use.rank:
                rank = said.rank if isinstance(said, RankHeading) else None
                if isinstance(said, TraitHeading):
                    trait = said.trait
                    yield from _label(trait, said.label)
            elif rank:
                inline = alone and not column.header[-1:].isdigit()
                skills = replace(listed(text, rank, trait, inline=inline), is_list=False)
                yield skills if re.search(r"[^\W\d]", text) else left_out(text)
            elif not isinstance(said, SkillsHeading):
                for one in misspelt(text) or [unread(unformatted(line))]:
                    yield _in_trait(one, trait)


def _paired(skills: Sequence[int], others: Sequence[int]) -> dict[int, int]:
    """Map each column of skills to its column of levels or traits: in order, or all to one."""
    if len(others) == 1:
        return dict.fromkeys(skills, others[0])
    return dict(zip(skills, others, strict=False))


def _label(trait: Trait | None, label: str) -> list[Statement]:
    return [TraitHeading(trait, label), TraitHeading(None)] if trait and label else []


def _in_trait(said: Statement, trait: Trait | None) -> Statement:
    if isinstance(said, Remark):
        return replace(said, trait=trait)
    if not isinstance(said, Skills):
        return said
    return replace(said.under(trait), loose=False, is_list=False)


def _only_a_few_skills(said: Sequence[Statement]) -> bool:
    counts = [len(one.entries) if isinstance(one, Skills) else 99 for one in said]
    return sum(counts) < 8

"""Reading the cells of a table by the columns that they are in."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.rules.sheet import Rank, Trait
from bot.sheets import limits, vocabulary
from bot.sheets.columns import Column, Role, column, has_player, name_column, rival_name
from bot.sheets.lines import listed, plain_value, read_line, unformatted, with_player
from bot.sheets.names import fold, tidy
from bot.sheets.rows import Row
from bot.sheets.statements import (
    Entry,
    Fault,
    Field,
    NewSheet,
    Note,
    NumberedStatement,
    Skills,
    Statement,
    TraitHeading,
    Words,
)
from bot.sheets.totals import is_totals
from bot.sheets.vocabulary import NAME_KEYS, is_blank, label_key, rank_like, rank_of, trait_of

_TICK = re.compile(r"[x✓✔☑✅•*1]\ufe0f?|yes|true", re.IGNORECASE)
_UNTICKED = ("0", "false", "no skill", "untrained")
_TIMESTAMP = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T]\d\d?[:.]\d\d.{0,20}")


def in_trait(statement: Statement, trait: Trait | None) -> Statement:
    if not isinstance(statement, Skills):
        return statement
    entries = tuple(replace(entry, trait=entry.trait or trait) for entry in statement.entries)
    return replace(statement, entries=entries, loose=False)


def _columns(header: Sequence[str]) -> list[Column]:
    columns: list[Column] = []
    for cell in header:
        found = column(cell)
        # A merged header leaves blank cells after its first.
        spanned = columns and columns[-1].role in (Role.AT_RANK, Role.IN_TRAIT)
        if found.role is Role.LEVEL and columns and columns[-1].role is Role.IN_TRAIT:
            columns[-1] = replace(columns[-1], role=Role.SKILL)
        columns.append(columns[-1] if found.role is Role.BLANK and spanned else found)
    roles = {c.role for c in columns}
    no_skills = not roles & {Role.SKILL, Role.AT_RANK, Role.IN_TRAIT}
    if (
        Role.LEVEL in roles
        and no_skills
        and sum(c.role is Role.FIELD for c in columns) == 1
        and sum(c.role is Role.OTHER for c in columns) < 2
    ):
        # Under “Name, Level” the names are those of skills.
        columns = [Column(Role.SKILL, c.label) if c.key == "name" else c for c in columns]
    if has_player(columns) and any(c.key == "name" for c in columns):
        columns = [
            Column(Role.NOTE, c.label) if label_key(c.label) == "persona" else c for c in columns
        ]
    return columns


def _with_one_name(columns: Sequence[Column]) -> list[Column]:
    name = name_column(columns)
    # Beside “Character”, “Name” is the player's.
    return [
        Column(Role.NOTE, "Player" if c.key == "name" else c.label)
        if c.key in NAME_KEYS and at != name
        else c
        for at, c in enumerate(columns)
    ]


class Table:
    def __init__(self, header: Sequence[str]) -> None:
        headed = _columns(header)
        self.columns = _with_one_name(headed)
        self.name = name_column(self.columns)
        self.unclear_name: Fault | None = None
        if self.name is not None and (rival := rival_name(headed, self.name)):
            self.unclear_name = Fault(
                f"Either “{headed[self.name].label}” or “{rival.label}” could be the character's "
                "name. Head that column, and no other, “Character name”.",
                of_header=any(c.role in (Role.SKILL, Role.AT_RANK, Role.IN_TRAIT) for c in headed),
            )
        skills, levels, traits = map(self._where, (Role.SKILL, Role.LEVEL, Role.TRAIT))
        self.level_at = dict(zip(skills, levels, strict=False))
        self.trait_at = dict(zip(skills, traits * len(skills), strict=False))
        if len(traits) == len(skills):
            self.trait_at = dict(zip(skills, traits, strict=True))
        elif len(levels) == 1:
            self.level_at = dict.fromkeys(skills, levels[0])
        ticked = len(skills) == 1 and not levels and self.name is None
        self.ticks = self._where(Role.AT_RANK) if ticked else []
        # A row is a skill, not a character.
        self.lists_skills = bool(self.ticks) or (
            bool(levels and skills) and (self.name is None or len(skills) == 1)
        )
        self.lacks_names = (
            self.name is None
            and not self.lists_skills
            and any(
                c.key == "vocation"
                or vocabulary.is_unstored(c.label)
                or (c.role is Role.NOTE and "name" in c.label.lower())
                for c in self.columns
            )
        )
        # Where the skills have their own columns, “Fair” in another only answers a question.
        ranks = {c.rank for c in self.columns if c.rank}
        listed_apart = len(ranks) > 1 or bool(skills or self._where(Role.IN_TRAIT))
        self.questions = {
            at
            for at, cell in enumerate(header)
            if cell.endswith("?") or (listed_apart and not cell.endswith("]"))
        }
        self.characters: dict[str | int, list[NumberedStatement]] = {}
        self.current: list[NumberedStatement] | None = None
        # Columns that are lists of their own are read downwards.
        self.down: defaultdict[int, list[NumberedStatement]] = defaultdict(list)
        # A merged or blank cell means the same as the one above.
        self.above: dict[int, str] = {}
        self.repeats_levels = False
        # Headers that some row has shown to be skills.
        self.levelled: set[str] = set()

    def _where(self, role: Role) -> list[int]:
        return [at for at, c in enumerate(self.columns) if c.role is role]

    def expects_note_or_level(self, row: Row) -> bool:
        """Whether a row that starts like a note is one of the table's own."""
        at = next(at for at, cell in enumerate(row.cells) if cell)
        under_note = at < len(self.columns) and self.columns[at].role is Role.NOTE
        return under_note or (self.lists_skills and any(map(rank_of, row.cells)))

    def finish(self) -> list[NumberedStatement]:
        result = self.lists()
        for line, said in (item for sheet in self.characters.values() for item in sheet):
            if isinstance(said, Note) and said.label in self.levelled:
                result += (
                    NumberedStatement(line, wrong) for wrong in _wrong_level(said.label, said.text)
                )
            else:
                result.append(NumberedStatement(line, said))
        return result

    def lists(self) -> list[NumberedStatement]:
        """What the columns have listed since this was last asked."""
        return [said for at in sorted(self.down) for said in self.down.pop(at)]

    def read(self, row: Row, numbers: Sequence[int] | None = None) -> list[NumberedStatement]:
        """Rows that name their character are kept for `finish`, as they may be in any order."""
        cells = [*row.cells, *[""] * (len(self.columns) - len(row.cells))]
        if is_totals(cells, self.columns) or self._only_counts(cells):
            return []
        if self.name is not None:
            self._choose_character(row.number, cells[self.name])
        said: list[NumberedStatement] = []
        for at in range(len(cells)):
            into = said if self.current is not None or self.lists_skills else self.down[at]
            into += (
                NumberedStatement(numbers[at] if numbers else row.number, s)
                for s in self._cell(cells, at)
            )
        if row.open_quote:
            said.append(
                NumberedStatement(row.number, Fault("A quotation mark opens and never closes."))
            )
        if self.current is None:
            return said
        self.current += said
        return []

    def _only_counts(self, cells: Sequence[str]) -> bool:
        """Totals need no label under lists of skills, or where the name is left empty."""
        nameless = self.name is None or not cells[self.name]
        return nameless and not self.lists_skills and all(c.isdigit() for c in cells if c)

    def _choose_character(self, number: int, name: str) -> None:
        if self.lists_skills and not name and self.current is not None:
            return
        key = fold(name) if self.lists_skills else len(self.characters)
        named = Field("name", plain_value(name))
        said = [named] if name.endswith("`") else with_player(named)
        start = [NumberedStatement(number, statement) for statement in (NewSheet(), *said)]
        if self.characters.setdefault(key, start) is not self.current:
            self.above = {}
        self.current = self.characters[key]

    def _cell(self, cells: Sequence[str], at: int) -> list[Statement]:
        cell = cells[at]
        heading = self.columns[at] if at < len(self.columns) else Column(Role.BLANK, "")
        if heading.role is Role.UNSTORED:
            return []
        if vocabulary.CELL_ERROR.fullmatch(cell):
            return [Fault(f"Column {at + 1} shows the spreadsheet error {cell}. Type its value.")]
        if heading.role is Role.SKILL:
            return self._skill(cells, at)
        if not cell or at == self.name or at in self.ticks:
            return []
        if heading.role in (Role.AT_RANK, Role.IN_TRAIT):
            trait = heading.trait or next(filter(None, map(trait_of, cells)), None)
            return list(_grouped(cell, replace(heading, trait=trait), self.name is not None))
        if at in self.level_at.values() or at in self.trait_at.values():
            return []
        return self._other(cells, at, heading)

    def _other(self, cells: Sequence[str], at: int, heading: Column) -> list[Statement]:
        cell, value = cells[at], plain_value(cells[at])
        if heading.key:
            return [Field(heading.key, value)]
        if heading.role is Role.NOTES:
            return [statement for line in cell.splitlines() for statement in read_line(line)]
        if heading.role is Role.BLANK:
            if value.isdigit() or trait_of(value) or (self.lists_skills and not rank_of(value)):
                return []
            return [
                Fault(
                    f"“{value[: limits.SKILL]}” is in column {at + 1}, which has no header. "
                    "Give it one, or put quotation marks around a cell that has commas."
                )
            ]
        if self.lists_skills and self.name is None:
            skill = unformatted(cells[self._where(Role.SKILL)[0]])
            kept = heading.role is Role.NOTE
            return [Note(heading.label, f"{skill}: {value}", explicit=True)] if kept else []
        if heading.role is Role.LEVEL and rank_of(value):
            return [Field("everything else", value)]
        if trait_of(value) and heading.role is Role.TRAIT:
            return []
        if heading.role is Role.OTHER and rank_of(value) and at not in self.questions:
            self.levelled.add(heading.label)
        return extra_cell(heading, value, may_be_skill=at not in self.questions)

    def _carried(self, cells: Sequence[str], at: int | None, *, carry: bool) -> str:
        if at is None:
            return ""
        if cells[at] or not carry:
            self.above[at] = unformatted(cells[at])
        return self.above.get(at, "")

    def _skill(self, cells: Sequence[str], at: int) -> list[Statement]:
        level_at, trait_at = self.level_at.get(at), self.trait_at.get(at)
        level = "" if level_at is None else unformatted(cells[level_at])
        named = self._carried(cells, trait_at, carry=self.lists_skills)
        if cells[at].startswith("~~") and not unformatted(cells[at]):
            return []
        if is_blank(cells[at]):
            orphan = rank_of(level) and list(self.level_at.values()).count(level_at or 0) < 2
            return [Fault(f"The level {level} has no skill beside it.")] if orphan else []
        if level_at is not None and level_at < at and self.lists_skills:
            # Levels down the side may be merged cells, unless the table repeats them.
            self.repeats_levels |= bool(level) and level == self.above.get(level_at)
            level = self._carried(cells, level_at, carry=not self.repeats_levels)
        word, _, label = re.sub(r" ?[(:–-] ?| ", "\n", named, count=1).partition("\n")
        trait = trait_of(word) or self.columns[at].trait
        said: list[Statement] = []
        if trait and label_key(label) not in ("", "trait", "skill", "skills"):
            said += [TraitHeading(trait, label.strip("()–-: ")), TraitHeading(None)]
        elif (
            not (trait or trait_at is None or is_blank(named))
            and "trait" in self.columns[trait_at].label.lower()
        ):
            said.append(Fault(f"“{named}” is not Primary, Secondary or Tertiary."))
        ticked = [self.columns[t].rank for t in self.ticks if _TICK.fullmatch(cells[t])]
        rank = ticked[0] if len(ticked) == 1 else rank_of(level)
        if rank:
            names = [unformatted(line) for line in cells[at].splitlines() if line.strip()]
            several = level_at is not None and "skills" in self.columns[at].label.lower()
            if several:
                return [*said, *(listed(name, rank, trait, inline=False) for name in names)]
            return [*said, Skills((Entry(" ".join(names), rank, trait),))]
        if level:
            return [*said, *_wrong_level(unformatted(cells[at]), level, trait)]
        return [*said, *_grouped(cells[at], Column(Role.SKILL, "", trait=trait), named=False)]


def _wrong_level(name: str, level: str, trait: Trait | None = None) -> list[Statement]:
    if vocabulary.field_key(name) == "everything else":
        return [Field("everything else", level)]
    said = f"“{level[: limits.SKILL]}” is not a level."
    if rank := rank_like(level):
        return [Fault(f"{said} Did you mean {rank}?"), Skills((Entry(name, rank, trait),))]
    return [Fault(f"{said} Give {name[: limits.SKILL]} FAIR, GOOD or GREAT.")]


def extra_cell(heading: Column, value: str, *, may_be_skill: bool = True) -> list[Statement]:
    label = heading.label
    known = label_key(label) in vocabulary.NOTES
    if not known and (is_blank(value) or value.lower() in _UNTICKED or _TIMESTAMP.fullmatch(value)):
        return []
    if may_be_skill and not known:
        if rank := rank_of(value):
            skills = read_line(f"{label} - {rank}")
            return [in_trait(statement, None) for statement in skills]
        if (" " not in value and rank_like(value)) or value.lower() in vocabulary.OTHER_LEVELS:
            return _wrong_level(label, value)
        words = re.findall(r"\w+", value)
        if len(words) == 2 and rank_of(words[0]) and trait_of(words[1]):
            return read_line(f"{label} - {value}")
    if vocabulary.EMAIL.fullmatch(value):
        return []
    # A form's question can be longer than a label.
    short = label if len(label) <= limits.NOTE_LABEL else f"{label[: limits.NOTE_LABEL - 1]}…"
    return [Note(short, vocabulary.without_addresses(value), explicit=True)]


def _grouped(cell: str, heading: Column, named: bool) -> Iterator[Statement]:
    """A cell of skills. Under a trait, beside a character's name, it may be the trait's label."""
    lines = [line for line in map(tidy, cell.splitlines()) if line]
    may_label = named and heading.trait and not re.search("skill", heading.label, re.IGNORECASE)
    if may_label and "label" in heading.label.lower():
        yield from (TraitHeading(heading.trait, plain_value(cell)), TraitHeading(None))
        return
    rank: Rank | None = heading.rank
    for line in lines:
        if is_blank(line):
            continue
        for statement in read_line(line):
            if isinstance(statement, Skills) and not (rank and statement.loose):
                yield in_trait(statement, heading.trait)
                if rank and any(entry.rank is not rank for entry in statement.entries):
                    yield Fault(f"“{line[: limits.SKILL]}” is in the column for {rank} skills.")
            elif rank:
                text = statement.text if isinstance(statement, Words) else unformatted(line)
                single = len(lines) > 1 or not named or re.search(r"\d$", heading.label)
                yield listed(text, rank, heading.trait, inline=not single)
            elif may_label and len(lines) == 1 and isinstance(statement, Words):
                yield from (TraitHeading(heading.trait, statement.text), TraitHeading(None))
            elif isinstance(statement, Words):
                word = statement.text.rpartition(" ")[2]
                guess = f" Did you mean {rank_like(word)}?" if rank_like(word) else ""
                yield Fault(f"“{line[: limits.SKILL]}” has no level.{guess}")
            else:
                yield statement

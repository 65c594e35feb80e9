"""The rows that every kind of file is brought to, and what reading them gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from itertools import filterfalse, groupby

from bot.names import fold
from bot.rules.sheet import Sheet
from bot.sheets.columns import Column
from bot.sheets.states import State


@dataclass(frozen=True)
class Row:
    number: int
    cells: Sequence[str]
    # The line as typed, if its separators may be no more than punctuation.
    text: str | None = None
    open_quote: bool = False
    # The columns in which a merged cell reaches down from the row above.
    merged_down: Sequence[int] = ()

    @property
    def filled(self) -> list[str]:
        """The cells that hold something, a merged one only once."""
        return [cell for cell, _ in groupby(self.cells) if cell]

    def cell(self, at: int | None) -> str:
        return self.cells[at] if at is not None and at < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """The rows under one header. With no header, they are prose."""

    header: Row | None
    rows: list[Row]


@dataclass(frozen=True)
class Tab:
    title: str
    tables: list[Table]

    def without(self, unwanted: Callable[[Row], bool]) -> "Tab":
        kept = (Table(it.header, list(filterfalse(unwanted, it.rows))) for it in self.tables)
        return Tab(self.title, list(kept))


class Unreadable(Exception):
    """The upload is not a sheet at all."""


class Weight(IntEnum):
    """How much a problem matters."""

    # The reader chose the likeliest meaning, or left out what is plainly no part of a sheet.
    GUESS = auto()
    # A skill more or less hangs on it: a guess if a player's sheet comes out legal, else a doubt.
    COUNT = auto()
    # A sensible reader could arrive at another dossier.
    DOUBT = auto()
    # The sheet cannot be saved.
    FAULT = auto()


@dataclass(frozen=True, order=True)
class Problem:
    # 0 for the whole file.
    line: int
    message: str
    weight: Weight = Weight.FAULT
    # What was left out because of it.
    text: str = ""

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message


@dataclass(frozen=True)
class Found:
    """A sheet as it was read, with the line of its name and what only an NPC's sheet may add."""

    sheet: Sheet
    line: int
    wound_points: int | None = None
    defence: str | None = None
    skill_lines: dict[str, int] = field(default_factory=dict)
    hidden: bool = False
    problems: tuple[Problem, ...] = ()
    state: State = field(default_factory=State)
    # Empty unless the file has several.
    tab: str = ""
    # Characters that are a table's columns share a line, and are counted from 0.
    nth: int = 0

    @property
    def origin(self) -> tuple[str, int, int]:
        return self.tab, self.line, self.nth

    @property
    def place(self) -> str:
        return f"line {self.line}" + (f" of the tab “{self.tab}”" if self.tab else "")


@dataclass
class Reading:
    found: list[Found] = field(default_factory=list)
    # About the file as a whole.
    general: list[Problem] = field(default_factory=list)
    # What was left out or guessed in opening it.
    unopened: list[Problem] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    # What can be read again with other uses for those columns.
    tabs: list[Tab] = field(default_factory=list)
    # None for a workbook or a document.
    text: str | None = None
    # It is plain text with just the lines that the bot would write, so it needs no preview.
    canonical: bool = False

    def _all(self) -> list[Problem]:
        each = (problem for found in self.found for problem in found.problems)
        columns = (
            Problem(0, f"The column “{one.title}” is read as: {one.use}.", Weight.GUESS)
            for one in self.columns
            if one.guessed
        )
        repeated = repeated_names(self.found).values()
        return sorted({*self.unopened, *self.general, *columns, *each, *repeated})

    @property
    def problems(self) -> list[Problem]:
        """What stops a reader who cannot ask."""
        return [problem for problem in self._all() if problem.weight > Weight.GUESS]

    @property
    def guesses(self) -> list[Problem]:
        return [problem for problem in self._all() if problem.weight is Weight.GUESS]


def repeated_names(sheets: Sequence[Found]) -> dict[int, Problem]:
    """Fault each sheet, by its place in the list, whose name a later one has too."""
    last = {fold(found.sheet.name): found for found in sheets}
    return {
        at: Problem(
            found.line,
            f"Two sheets are named {found.sheet.name}, on {found.place} and {last[key].place}. "
            "If one was sent twice, delete the older row or sheet; otherwise rename one.",
        )
        for at, found in enumerate(sheets)
        if (key := fold(found.sheet.name)) and last[key] is not found
    }

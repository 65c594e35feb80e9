"""The rows and tables that every upload is opened as, and the results of reading them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from itertools import filterfalse, groupby

from bot.names import fold
from bot.rules.sheet import Sheet, Trait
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
        """The row's non-empty cells. Equal neighbours, as of a merged cell, count once."""
        return [cell for cell, _ in groupby(self.cells) if cell]

    def cell(self, at: int | None) -> str:
        return self.cells[at] if at is not None and at < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """The rows under one header or, if the header is None, a stretch of prose."""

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
    """The upload cannot be opened. The message tells the uploader why."""


class Weight(IntEnum):
    """How much a problem matters, from a mere guess to a fault that stops a save."""

    # The reader chose the likeliest meaning, or left out what is plainly no part of a sheet.
    GUESS = auto()
    # It may add or lose a skill: a guess if a player's sheet comes out legal, else a doubt.
    COUNT = auto()
    # A sensible reader could arrive at another dossier.
    DOUBT = auto()
    # The sheet cannot be saved.
    FAULT = auto()


@dataclass(frozen=True, order=True)
class Problem:
    """Something wrong, doubtful or guessed on one line of an upload."""

    # 0 for the whole file.
    line: int
    message: str
    weight: Weight = Weight.FAULT
    # The text that the problem caused to be left out, and the trait under which it stood.
    text: str = ""
    trait: Trait | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message


@dataclass(frozen=True)
class Found:
    """A sheet as it was read, with its place in the file and its problems.

    An NPC's also has maximum Wound Points, a defence and `hidden`; a character's has a `state`.
    """

    sheet: Sheet
    line: int
    wound_points: int | None = None
    defence: str | None = None
    skill_lines: dict[str, int] = field(default_factory=dict)
    hidden: bool = False
    problems: tuple[Problem, ...] = ()
    state: State = field(default_factory=State)
    # The tab's title, if the file has several tabs.
    tab: str = ""
    # Characters that are a table's columns share a line, and are counted from 0.
    nth: int = 0

    @property
    def origin(self) -> tuple[str, int, int]:
        """The sheet's position in its file, which identifies it when the file is read again."""
        return self.tab, self.line, self.nth

    @property
    def place(self) -> str:
        return f"line {self.line}" + (f" of the tab “{self.tab}”" if self.tab else "")

    def warned(self, *warnings: str) -> "Found":
        """Give a copy with those warnings about the whole sheet among its problems."""
        guesses = (Problem(self.line, warning, Weight.GUESS) for warning in warnings)
        return replace(self, problems=(*self.problems, *guesses))


@dataclass
class Reading:
    """The sheets found in one upload, with its problems and columns."""

    found: list[Found] = field(default_factory=list)
    # About the file as a whole.
    general: list[Problem] = field(default_factory=list)
    # What was left out or guessed in opening the file.
    unopened: list[Problem] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    # Kept so that the file can be read again with other uses for its columns.
    tabs: list[Tab] = field(default_factory=list)
    # None for a workbook or a document.
    text: str | None = None
    # The upload is text with just the lines that the bot would write, so it needs no preview.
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
        """The faults and doubts in order of line, without the guesses. Any fails `aester check`."""
        return [problem for problem in self._all() if problem.weight > Weight.GUESS]

    @property
    def guesses(self) -> list[Problem]:
        return [problem for problem in self._all() if problem.weight is Weight.GUESS]


def repeated_names(sheets: Sequence[Found]) -> dict[int, Problem]:
    """Give a fault for each sheet whose name a later sheet repeats, by its index in the list."""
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

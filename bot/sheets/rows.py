"""The shape that every kind of file is brought to: tabs of tables of rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import filterfalse, groupby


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

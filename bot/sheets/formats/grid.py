"""Gathering a workbook's or a document's cells as a person sees them, within the limits."""

from collections.abc import Iterable

from bot import limits
from bot.sheets.files import Opened
from bot.sheets.results import Problem, Row, Unreadable, Weight
from bot.sheets.statements import quoted

TOO_MANY_CELLS = (
    f"A file holds at most {limits.TABS} tabs, {limits.LINES_PER_FILE:,} rows, "
    f"{limits.COLUMNS} columns and {limits.CELLS:,} cells, merged ones included."
)


class Grid:
    """Collects a file's visible cells, one tab after another. Rows and columns count from 1."""

    def __init__(self) -> None:
        self._tabs: dict[str, dict[int, dict[int, str]]] = {}
        self._merged_down: dict[tuple[str, int], list[int]] = {}
        self._left_out: list[Problem] = []
        self._title, self._cells = "", 0

    def start_tab(self, title: str, *, counts: bool = True) -> None:
        """Begin a tab, or raise `Unreadable` past the limit on tabs, unless `counts` is False."""
        if counts and len(self._tabs) == limits.TABS:
            raise Unreadable(TOO_MANY_CELLS)
        self._title, self._tabs[title] = title, {}

    def leave_out(self, row: int, what: str) -> None:
        self._left_out.append(Problem(row, f"{what} is left out.", Weight.GUESS))

    def unstruck(self, row: int, runs: Iterable[tuple[str, bool]]) -> str:
        """Join the runs of text that are not struck through, and report any struck text."""
        kept, struck = "", ""
        for text, is_struck in runs:
            kept, struck = (kept, struck + text) if is_struck else (kept + text, struck)
        if struck.strip():
            self.leave_out(row, f"The struck text {quoted(' '.join(struck.split()))}")
        return kept.strip()

    def put(self, row: int, column: int, text: str, across: int = 1, down: int = 1) -> None:
        """Put text in a cell of the current tab, and in every cell of its span `across` and `down`.

        Empty text is ignored. Raises `Unreadable` past the limits on rows, columns or cells.
        """
        if not text:
            return
        across = min(across, max(limits.COLUMNS - column + 1, 1))
        self._cells += across * down
        if (
            self._cells > limits.CELLS
            or column > limits.COLUMNS
            or row + down > limits.LINES_PER_FILE + 1
        ):
            raise Unreadable(TOO_MANY_CELLS)
        columns = range(column, column + across)
        for number in range(row, row + down):
            self._tabs[self._title].setdefault(number, {}).update(dict.fromkeys(columns, text))
            if number > row:
                self._merged_down.setdefault((self._title, number), []).extend(columns)

    def hide(self, rows: Iterable[int]) -> None:
        for number in rows:
            if cells := self._tabs[self._title].pop(number, None):
                self.leave_out(number, f"The hidden row with {quoted(cells[min(cells)])}")

    def rows(self, title: str) -> list[Row]:
        return [
            Row(
                number,
                # A row of only one cell would be taken for a line of text.
                [cells.get(column, "") for column in range(1, max(*cells, 2) + 1)],
                merged_down=[column - 1 for column in self._merged_down.get((title, number), ())],
            )
            for number, cells in sorted(self._tabs[title].items())
        ]

    def opened(self) -> Opened:
        tabs = {title: self.rows(title) for title, cells in self._tabs.items() if cells}
        return Opened(tabs, self._left_out)

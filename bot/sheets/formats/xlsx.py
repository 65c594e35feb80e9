"""Reading an Excel workbook as rows."""

import re
from contextlib import closing
from datetime import datetime, time
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import EmptyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.worksheet.cell_range import CellRange

from bot import limits
from bot.sheets.files import Opened
from bot.sheets.formats.grid import TOO_MANY_CELLS, Grid
from bot.sheets.results import Unreadable
from bot.sheets.statements import quoted

# How Excel saves a carriage return.
RETURN = re.compile(r"_x000D_$", re.MULTILINE)
_RANGE = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\s[^>]*?ref=["']([^"']+)""")


def read(data: bytes) -> Opened:
    _examine(data)
    grid = Grid()
    # Only `whole` has the formatting. Only `shown` has formulas' results, and it skips blanks.
    whole = load_workbook(BytesIO(data), rich_text=True)
    shown = load_workbook(BytesIO(data), read_only=True, data_only=True)
    with closing(shown):
        for values, tab in zip(shown.worksheets, whole.worksheets, strict=True):
            if tab.sheet_state == "visible":
                _read_tab(grid, values, tab)
            else:
                grid.leave_out(0, f"The hidden tab {quoted(tab.title)}")
    return grid.opened()


def _examine(data: bytes) -> None:
    with ZipFile(BytesIO(data)) as archive:
        if b"purl.oclc.org/ooxml" in archive.read("xl/workbook.xml"):
            raise Unreadable("That is a Strict Open XML file. Save it as an Excel Workbook.")
        parts = map(archive.read, archive.namelist())
        sizes = [CellRange(ref.decode()).size for part in parts for ref in _RANGE.findall(part)]
    # openpyxl makes an object for every cell of such a range.
    if sum(size["rows"] * size["columns"] for size in sizes) > limits.CELLS:
        raise Unreadable(TOO_MANY_CELLS)


def _read_tab(grid: Grid, values: Any, tab: Any) -> None:
    grid.start_tab(tab.title)
    spans = {(one.min_row, one.min_col): one.size for one in tab.merged_cells.ranges}
    covered = {cell for one in tab.merged_cells.ranges for cell in one.cells} - set(spans)
    # The size that a file states may be wrong.
    values.reset_dimensions()
    for cell in (cell for row in values.iter_rows() for cell in row):
        if isinstance(cell, EmptyCell) or (place := (cell.row, cell.column)) in covered:
            continue
        typed = tab.cell(*place)
        if cell.value is None and cell.data_type == "n" and typed.data_type == "f":
            raise Unreadable(
                f"Cell {cell.coordinate} has a formula with no saved result. "
                "Open the workbook and save it again, or type the value."
            )
        span = spans.get(place, {"columns": 1, "rows": 1})
        text = grid.unstruck(cell.row, _runs(typed, cell.value))
        grid.put(*place, text, span["columns"], span["rows"])
    grid.hide(number for number, row in tab.row_dimensions.items() if row.hidden)


def _runs(cell: Any, value: object) -> list[tuple[str, bool]]:
    """Split a cell into runs of text, each with whether it is struck through."""
    parts = cell.value if isinstance(cell.value, CellRichText) else [value]
    return [
        (part.text, bool(part.font.strike))
        if isinstance(part, TextBlock)
        else (_text(part), bool(cell.font.strike))
        for part in parts
    ]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return "" if value is None else RETURN.sub("", str(value))

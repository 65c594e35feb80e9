"""OpenDocument spreadsheets."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from odfdo import Document

from bot.sheets.files import Opened
from bot.sheets.formats.grid import Grid
from bot.sheets.results import Unreadable
from bot.sheets.statements import quoted


def read(data: bytes) -> Opened:
    document, grid = Document(BytesIO(data)), Grid()
    if document.get_type() != "spreadsheet":
        raise Unreadable("That is an OpenDocument text. Save it as .docx or .txt, or paste it.")
    struck = {
        style.get_attribute_string("style:name")
        for style in document.get_styles()
        if style.get_elements("style:text-properties[@style:text-line-through-style != 'none']")
    }
    for tab in document.body.tables:
        if document.get_table_displayed(tab):
            _read_tab(grid, tab, struck)
        else:
            grid.leave_out(0, f"The hidden tab {quoted(str(tab.name))}")
    return grid.opened()


def _count(element: Any, what: str) -> int:
    return max(element.get_attribute_integer(f"table:number-{what}") or 1, 1)


def _read_tab(grid: Grid, tab: Any, struck: set[str | None]) -> None:
    grid.start_tab(tab.name or "")
    number, hidden = 1, list[int]()
    # The library's own lists would spell out the million blank rows that end a tab.
    for row in tab.get_elements("descendant::table:table-row"):
        column, repeats, filled = 1, _count(row, "rows-repeated"), False
        for cell in row.children:
            is_struck = cell.get_attribute_string("table:style-name") in struck
            runs = (
                run
                for one in cell.get_elements("text:p")
                for run in _paragraph(one, struck, is_struck)
            )
            shown = cell.tag == "table:table-cell"
            text = grid.unstruck(number, runs) if shown else ""
            across, filled = _count(cell, "columns-repeated"), filled or bool(text)
            grid.put(
                number,
                column,
                text,
                max(across, _count(cell, "columns-spanned")),
                max(repeats, _count(cell, "rows-spanned")),
            )
            column += across
        if filled and row.get_attribute_string("table:visibility") in ("collapse", "filter"):
            hidden += range(number, number + repeats)
        number += repeats
    grid.hide(hidden)


def _paragraph(one: Any, struck: set[str | None], is_struck: bool) -> Iterator[tuple[str, bool]]:
    """Split a paragraph into runs of text, each with whether it is struck through."""
    yield one.text or "", is_struck
    for child in one.children:
        own = is_struck or child.get_attribute_string("text:style-name") in struck
        yield {"text:s": " ", "text:line-break": "\n"}.get(child.tag) or child.inner_text, own
        yield child.tail or "", is_struck
    yield "\n", False

"""Reading an OpenDocument spreadsheet as rows."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from lxml.etree import XMLParser, fromstring
from odfdo import Element

from bot.sheets.files import Opened
from bot.sheets.formats.grid import Grid
from bot.sheets.results import Unreadable
from bot.sheets.statements import quoted

_XML = XMLParser(resolve_entities=False)
_SPACES = {"text:s": " ", "text:tab": " ", "text:line-break": "\n"}


def read(data: bytes) -> Opened:
    # Only the XML parts are opened, since `Document` needs the optional “mimetype”.
    with ZipFile(BytesIO(data)) as archive:
        names = (name for name in ("content.xml", "styles.xml") if name in archive.namelist())
        parts: list[Any] = [Element.from_tag(fromstring(archive.read(one), _XML)) for one in names]
    if not (body := parts[0].get_elements("office:body/office:spreadsheet")):
        raise Unreadable("That is an OpenDocument text. Save it as .docx or .txt, or paste it.")

    def styles(having: str) -> set[str | None]:
        found = (it for part in parts for it in part.get_elements(f"//style:style[{having}]"))
        return {style.get_attribute_string("style:name") for style in found}

    struck = styles("style:text-properties[@style:text-line-through-style != 'none']")
    hidden, grid = styles("style:table-properties[@table:display = 'false']"), Grid()
    for tab in body[0].get_elements("table:table"):
        if tab.get_attribute_string("table:style-name") in hidden:
            grid.leave_out(0, f"The hidden tab {quoted(str(tab.name))}")
        else:
            _read_tab(grid, tab, struck)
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
                for run in (*_runs(one, struck, is_struck), ("\n", False))
            )
            shown = cell.tag == "table:table-cell"
            text = grid.unstruck(number, runs) if shown else ""
            across, filled = _count(cell, "columns-repeated"), filled or bool(text)
            wide, tall = _count(cell, "columns-spanned"), _count(cell, "rows-spanned")
            grid.put(number, column, text, max(across, wide), max(repeats, tall))
            column += across
        if filled and row.get_attribute_string("table:visibility") in ("collapse", "filter"):
            hidden += range(number, number + repeats)
        number += repeats
    grid.hide(hidden)


def _runs(one: Any, struck: set[str | None], is_struck: bool) -> Iterator[tuple[str, bool]]:
    """Split a paragraph or a span into runs of text, each with whether it is struck through."""
    yield _SPACES.get(one.tag) or one.text or "", is_struck
    for child in one.children:
        own = is_struck or child.get_attribute_string("text:style-name") in struck
        yield from _runs(child, struck, own)
        yield child.tail or "", is_struck

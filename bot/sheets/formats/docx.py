"""Reading a Word document as rows, with all tracked changes accepted."""

from collections.abc import Iterator
from io import BytesIO

import mammoth
from bs4 import BeautifulSoup, Tag

from bot import limits
from bot.sheets.files import Opened
from bot.sheets.formats.grid import TOO_MANY_CELLS, Grid
from bot.sheets.results import Row, Unreadable
from bot.sheets.separators import typed_row

_STYLES = "p.Title => h1.title:fresh\np[style-name^='List'] => ul > li:fresh"
_LINES = ("p", "li", *(f"h{level}" for level in range(1, 7)))


def read(data: bytes) -> Opened:
    html = mammoth.convert_to_html(
        BytesIO(data),
        style_map=_STYLES,
        include_embedded_style_map=False,
        ignore_empty_paragraphs=False,
        convert_image=lambda _: [],
    )
    grid, rows = Grid(), list[Row]()
    for block in BeautifulSoup(html.value, "html.parser").find_all([*_LINES, "table"]):
        if block.find_parent("table"):
            continue
        if block.name == "table":
            rows += _table(grid, block, len(rows))
        else:
            text = grid.unstruck(len(rows) + 1, _runs(block))
            for line in (_mark(block) + text if text else "").split("\n"):
                rows.append(typed_row(len(rows) + 1, line))
        if len(rows) > limits.LINES_PER_FILE:
            raise Unreadable(TOO_MANY_CELLS)
    return Opened({"": rows}, grid.opened().left_out)


def _table(grid: Grid, table: Tag, above: int) -> list[Row]:
    grid.start_tab(title := str(above), counts=False)
    # By column, the last row that a merged cell fills.
    filled_to: dict[int, int] = {}
    own = (row for row in table.find_all("tr") if row.find_parent("table") is table)
    for number, row in enumerate(own, above + 1):
        column = 1
        for cell in row.find_all(["td", "th"], recursive=False):
            while filled_to.get(column, 0) >= number:
                column += 1
            across, down = (int(str(cell.get(span, "1"))) for span in ("colspan", "rowspan"))
            lines = (grid.unstruck(number, _runs(one)) for one in cell.find_all(_LINES))
            grid.put(number, column, "\n".join(lines).strip(), across, down)
            across = min(across, limits.COLUMNS)
            filled_to |= dict.fromkeys(range(column, column + across), number + down - 1)
            column += across
    return grid.rows(title)


def _runs(element: Tag, *, struck: bool = False) -> Iterator[tuple[str, bool]]:
    """Split a paragraph into runs of text, each with whether it is struck through."""
    for child in element.children:
        if not isinstance(child, Tag):
            yield child.text, struck
        elif child.name == "br":
            yield "\n", struck
        elif child.name == "input":
            yield "☒" if child.has_attr("checked") else "☐", struck
        elif child.name not in ("ul", "ol", "sup"):
            yield from _runs(child, struck=struck or child.name == "s")


def _mark(block: Tag) -> str:
    """Give the Markdown prefix for a paragraph's style, such as “## ” or “- ”."""
    if block.name.startswith("h"):
        return "#" * (1 if block.has_attr("class") else int(block.name[1]) + 1) + " "
    return "- " if block.name == "li" else ""

"""Word documents."""

from collections.abc import Iterator
from io import BytesIO

from docx import Document
from docx.table import Table
from docx.text.hyperlink import Hyperlink
from docx.text.paragraph import Paragraph

from bot.sheets import limits
from bot.sheets.files import Opened
from bot.sheets.formats.grid import TOO_MANY_CELLS, Grid
from bot.sheets.results import Unreadable
from bot.sheets.rows import Row
from bot.sheets.separators import typed_row


def read(data: bytes) -> Opened:
    grid, rows = Grid(), list[Row]()
    for block in Document(BytesIO(data)).iter_inner_content():
        if isinstance(block, Table):
            for row in block.rows:
                number = len(rows) + 1
                texts = (
                    "\n".join(grid.unstruck(number, _runs(one)) for one in cell.paragraphs)
                    for cell in row.cells
                )
                rows.append(Row(number, [*(text.strip() for text in texts), ""]))
        else:
            text = grid.unstruck(len(rows) + 1, _runs(block))
            for line in (_mark(block) + text if text else "").split("\n"):
                rows.append(typed_row(len(rows) + 1, line))
        if len(rows) > limits.LINES_PER_FILE:
            raise Unreadable(TOO_MANY_CELLS)
    return Opened({"": rows}, grid.opened().left_out)


def _runs(paragraph: Paragraph) -> Iterator[tuple[str, bool]]:
    """Split a paragraph into runs of text, each with whether it is struck through."""
    for part in paragraph.iter_inner_content():
        for run in part.runs if isinstance(part, Hyperlink) else [part]:
            yield run.text, bool(run.font.strike or run.font.double_strike)


def _mark(paragraph: Paragraph) -> str:
    """Write a paragraph's style as Markdown would."""
    style = (paragraph.style and paragraph.style.name) or ""
    if style == "Title" or style.startswith("Heading "):
        return "#" * (int(style[-1]) + 1 if style[-1].isdigit() else 1) + " "
    return "- " if style.startswith("List") else ""

"""Excel workbooks: their cells as rows, and sheets as one row a character."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import datetime, time
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from bot.rules.sheet import Trait
from bot.sheets import limits
from bot.sheets.cells import extra_cell
from bot.sheets.columns import MORE_NOTES, Role, column, is_header, may_name
from bot.sheets.lines import plain_value, read_line, with_player
from bot.sheets.results import Found, Unreadable
from bot.sheets.rows import Row
from bot.sheets.statements import Field, Note
from bot.sheets.totals import is_total_label
from bot.sheets.writer import EVERYTHING_ELSE, verbatim, write_note

_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_WIDEST = 45
# How Excel saves a carriage return.
_RETURN = re.compile(r"_x000D_$", re.MULTILINE)


def read_tabs(data: bytes) -> dict[str, Iterable[Row]]:
    """The rows of each visible tab, by its title."""
    try:
        _examine(data)
        with warnings.catch_warnings(action="ignore"):
            return _tabs(data)
    except Unreadable:
        raise
    except Exception as error:
        # A damaged archive fails in the library with errors of almost any type.
        raise Unreadable("That workbook is damaged. Open it and save it again as .xlsx.") from error


def _examine(data: bytes) -> None:
    with ZipFile(BytesIO(data)) as archive:
        names, size = archive.namelist(), sum(part.file_size for part in archive.infolist())
    if "word/document.xml" in names:
        raise Unreadable("That is a Word document. Copy its text and paste it, or save it as .txt.")
    if "xl/workbook.xml" not in names:
        raise Unreadable(
            "That is an archive, or an OpenDocument, Pages or Numbers file. "
            "Save a spreadsheet as .xlsx or .csv, and a document as .txt."
        )
    if size > limits.UNPACKED_BYTES:
        raise Unreadable(
            f"That workbook unpacks to more than the limit of {limits.UNPACKED_BYTES // 1024**2} "
            "MB. Save the characters' tab alone, or as .csv."
        )


def _tabs(data: bytes) -> dict[str, Iterable[Row]]:
    tabs: dict[str, list[Row]] = {}
    cells = count = 0
    with (
        closing(load_workbook(BytesIO(data), read_only=True, data_only=True)) as values,
        closing(load_workbook(BytesIO(data), read_only=True)) as formulas,
    ):
        if len(values.worksheets) > limits.TABS:
            raise Unreadable(f"A workbook holds at most {limits.TABS} tabs.")
        for tab, typed in zip(values.worksheets, formulas.worksheets, strict=True):
            for row in _rows(tab, typed) if tab.sheet_state == "visible" else ():
                cells, count = cells + len(row.cells), count + 1
                if cells > limits.CELLS or count > limits.LINES_PER_FILE:
                    raise Unreadable(
                        f"A workbook holds at most {limits.LINES_PER_FILE:,} rows "
                        f"and {limits.CELLS:,} cells."
                    )
                tabs.setdefault(tab.title, []).append(row)
    return {title: _with_whole_headers(rows) for title, rows in tabs.items()}


def _with_whole_headers(rows: Sequence[Row]) -> Iterator[Row]:
    """A file leaves out the blank cells of a merged header at the end of its row."""
    width = min(max(len(row.cells) for row in rows), limits.COLUMNS)
    for row in rows:
        missing = width - len(row.cells)
        spans = missing > 0 and column(row.cells[-1]).role in (Role.AT_RANK, Role.IN_TRAIT)
        yield (
            Row(row.number, [*row.cells, *[""] * missing])
            if spans and is_header(row.cells)
            else row
        )


def _rows(tab: Any, typed: Any) -> Iterator[Row]:
    # The size that a file states may be wrong.
    tab.reset_dimensions()
    typed.reset_dimensions()
    both = zip(tab.iter_rows(), typed.iter_rows(), strict=True)
    for number, (values, formulas) in enumerate(both, 1):
        if number > limits.LINES_PER_FILE:
            raise Unreadable(f"A workbook holds at most {limits.LINES_PER_FILE:,} rows.")
        if len(values) > limits.COLUMNS * 5:
            raise Unreadable(f"A table holds at most {limits.COLUMNS} columns.")
        for value, formula in zip(values, formulas, strict=True):
            if formula.data_type == "f" and value.value is None and value.data_type == "n":
                raise Unreadable(
                    f"Cell {formula.coordinate} has a formula with no saved result. "
                    "Open the workbook and save it again, or type the value."
                )
        cells = [_text(cell.value) for cell in values]
        if any(cells):
            while len(cells) > 2 and not cells[-1]:
                cells.pop()
            yield Row(number, [*cells, ""][: max(len(cells), 2)])


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return "" if value is None else _RETURN.sub("", str(value)).strip()


def write_workbook(sheets: Sequence[Found]) -> bytes:
    labels = _note_columns(sheets)
    rows = [_row(found, labels) for found in sheets]
    headers = [h for h in rows[0] if any(row[h] for row in rows)] if rows else ["Name"]
    if not any(header.lower().endswith("skills") for header in headers):
        headers.insert(1, "Skills")
    table = [headers, *([row[header] for header in headers] for row in rows)]
    book = Workbook()
    tab = book.worksheets[0]
    tab.title, tab.freeze_panes = "Characters", "B2"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(table, 1):
        for at, text in enumerate(row, 1):
            cell = tab.cell(number, at, _RETURN.sub(r"\g<0> ", text) or None)
            cell.alignment, cell.number_format = wrapped, "@" if len(text) < 256 else "General"
    for at, top in enumerate(tab[1]):
        top.font, top.fill = Font(bold=True), PatternFill("solid", fgColor="DDDDDD")
        widest = max(len(line) for row in table for line in row[at].split("\n"))
        tab.column_dimensions[get_column_letter(at + 1)].width = min(widest + 3, _WIDEST)
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def _note_columns(sheets: Sequence[Found]) -> list[str]:
    """The commonest labels that can only be a note's, in the order that they first come."""
    count = Counter(label for found in sheets for label in found.sheet.notes)
    common = {label for label, _ in count.most_common(limits.NOTES)}
    return [
        label
        for label in count
        if label in common
        and label[:1].isalpha()
        and column(label).role in (Role.NOTE, Role.OTHER)
        and column(label).label == label
        and not may_name(label)
    ]


def _row(found: Found, labels: Sequence[str]) -> dict[str, str]:
    sheet = found.sheet
    row = {
        "Name": _name(sheet.name),
        "Vocation": _value(sheet.vocation),
    }
    for trait in (None, *Trait):
        if trait:
            row[f"{trait} label"] = _value(sheet.labels.get(trait, ""))
        lines = [f"{s.name} - {s.rank}" for s in sheet.skills if s.trait is trait]
        row[f"{trait} skills" if trait else "Skills"] = "\n".join(
            f"• {line}" if line.startswith(_FORMULA) else line for line in lines
        )
    row[EVERYTHING_ELSE] = "" if sheet.everything_else is None else sheet.everything_else.label
    row["Weakness"] = _value(sheet.weakness)
    row["Wound Points"] = "" if found.wound_points is None else str(found.wound_points)
    row["Standing defence"] = "" if found.defence is None else _value(found.defence)
    row |= dict.fromkeys(labels, "")
    # Notes keep their order, so once one misses its column the rest follow it into the last.
    left, more = list(labels), list[str]()
    for label, text in sheet.notes.items():
        if (
            not more
            and label in left
            and extra_cell(column(label), text) == [Note(label, text, True)]
        ):
            row[label], left = _value(text), left[left.index(label) + 1 :]
        else:
            more.append(write_note(label, text))
    return row | {MORE_NOTES: "\n".join(more)}


def _name(name: str) -> str:
    """Backticks keep a character's row from reading as a header, a field or the totals."""
    plain = (
        column(name).role is Role.OTHER
        and not is_total_label(name)
        and not any(isinstance(statement, Field) for statement in read_line(name))
        and len(with_player(Field("name", name))) == 1
    )
    return _value(name) if plain else verbatim(name)


def _value(text: str) -> str:
    """Backticks stop a formula, in a CSV file too, and reading takes them off again."""
    risky = text.startswith((*_FORMULA, "#", "|")) or is_total_label(text)
    return verbatim(text) if risky or plain_value(text) != text else text

"""Writing sheets as a workbook, one row a character."""

from collections import Counter
from collections.abc import Sequence
from io import BytesIO

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from bot import limits
from bot.rules.sheet import Trait
from bot.sheets import vocabulary
from bot.sheets.columns import (
    MORE_NOTES,
    NOT_FOR_PLAYERS,
    STAMP,
    as_header,
    may_name,
    note_label,
    plain_use,
    private_use,
)
from bot.sheets.formats.xlsx import RETURN
from bot.sheets.lines import plain_value, read_line, with_player
from bot.sheets.results import Found
from bot.sheets.statements import Field
from bot.sheets.writer import EVERYTHING_ELSE, verbatim, write_note

_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_WIDEST = 45
_PLAYER = "Discord player"


def write_workbook(sheets: Sequence[Found]) -> bytes:
    labels = _note_columns(sheets)
    rows = [_row(found, labels) for found in sheets]
    headers = ["Name"]
    if rows:
        headers = [h for h in rows[0] if any(r[h] or (h == _PLAYER and r[STAMP]) for r in rows)]
    if not any(header.lower().endswith("skills") for header in headers):
        headers.insert(1, "Skills")
    table = [headers, *([row[header] for header in headers] for row in rows)]
    book = Workbook()
    tab = book.worksheets[0]
    tab.title, tab.freeze_panes = "Characters", "B2"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(table, 1):
        for at, text in enumerate(row, 1):
            cell = tab.cell(number, at, RETURN.sub(r"\g<0> ", text) or None)
            cell.alignment, cell.number_format = wrapped, "@" if len(text) < 256 else "General"
    for at, top in enumerate(tab[1]):
        top.font, top.fill = Font(bold=True), PatternFill("solid", fgColor="DDDDDD")
        widest = max(len(line) for row in table for line in row[at].split("\n"))
        tab.column_dimensions[get_column_letter(at + 1)].width = min(widest + 3, _WIDEST)
        tab.column_dimensions[get_column_letter(at + 1)].hidden = top.value == STAMP
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def _note_columns(sheets: Sequence[Found]) -> list[str]:
    """List the notes' labels that get a column: the commonest that would read back as notes."""
    count = Counter(label for found in sheets for label in found.sheet.notes)
    common = {label for label, _ in count.most_common(limits.NOTES)}
    return [
        label
        for label in count
        if label in common
        and label[:1].isalpha()
        and as_header(label) == label
        and note_label(_header(label), private_use(label, exported=True)) == label
        and not (may_name(_header(label)) or vocabulary.is_unstored(_header(label)))
        and not NOT_FOR_PLAYERS.search(label)
    ]


def _header(label: str) -> str:
    """Head a note's column so that an import can tell it from one that the club has added."""
    return f"Note ({label})"


def _row(found: Found, labels: Sequence[str]) -> dict[str, str]:
    sheet = found.sheet
    row = {
        "Name": _name(sheet.name) if sheet.skills else verbatim(sheet.name),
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
    state = found.state
    points = found.wound_points if state.points is None else state.points
    row["Wound Points"] = "" if points is None else str(points)
    row["Status"], row[_PLAYER] = str(state.status or ""), _value(state.player)
    row["Standing defence"] = "" if found.defence is None else _value(found.defence)
    row |= {_header(label): _answer(sheet.notes.get(label, "")) for label in labels}
    more = [write_note(label, text) for label, text in sheet.notes.items() if label not in labels]
    return row | {MORE_NOTES: "\n".join(more), STAMP: str(state.stamp or "")}


def _name(name: str) -> str:
    """Write a name for a cell, in backticks if it would be misread, as a header or totals might."""
    plain = (
        plain_use(name) is None
        and not vocabulary.is_total_label(name)
        and not vocabulary.EXAMPLE.search(name)
        and not any(isinstance(statement, Field) for statement in read_line(name))
        and len(with_player(Field("name", name))) == 1
    )
    return _value(name) if plain else verbatim(name)


def _answer(note: str) -> str:
    """Write a note's cell. There “no” is read back as an answer, and not as a blank."""
    return note if note.casefold() == "no" else _value(note)


def _value(text: str) -> str:
    """Write a cell, in backticks if it would run as a formula or be read back changed."""
    risky = text.startswith((*_FORMULA, "#", "|")) or vocabulary.is_total_label(text)
    changes = vocabulary.is_blank(text) or vocabulary.without_addresses(plain_value(text)) != text
    return verbatim(text) if text and (risky or changes) else text

"""Turning text or a file into sheets, or into every problem that it has."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.sheets import limits
from bot.sheets.assembly import Assembly
from bot.sheets.lines import misspelt_level
from bot.sheets.names import fold
from bot.sheets.results import Found, Problem, Reading, Unreadable
from bot.sheets.rows import Row, rows_of
from bot.sheets.sections import sections
from bot.sheets.statements import Fault, Field, NumberedStatement, RankHeading, Skills, Words
from bot.sheets.tables import read_rows
from bot.sheets.wrapping import unwrapped

__all__ = [
    "NOT_UNICODE",
    "TOO_LARGE",
    "Found",
    "Problem",
    "Reading",
    "Unreadable",
    "read_file",
    "read_sheets",
]

TOO_LARGE = f"That file is larger than the limit of {limits.FILE_BYTES // 1024**2} MB."
NOT_UNICODE = (
    "That file was not saved as Unicode, so it was read as Western European text. If a letter "
    "looks wrong, save it again as UTF-8 (in Excel, “CSV UTF-8” or .xlsx) and import that."
)
_COPY = "Open it, copy the text and paste it, or save it as plain text (.txt)."
_OTHER_FORMATS = {
    rb"\s*%PDF-": "That is a PDF. Open it, copy the text, and paste it or save it as .txt.",
    rb"\{\\rtf": f"That is a rich text (RTF) document. {_COPY}",
    rb"\xd0\xcf\x11\xe0": "That is an old or password-protected Word or Excel file. "
    "Save it as .txt or .xlsx, with no password.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF": "That is a picture. Type or paste the sheet as text.",
    rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml)": f"That is a web page or XML. {_COPY}",
}


def read_file(data: bytes, *, npc: bool = False, check: bool = True) -> Reading:
    # The bot reads files in a child process, and so never loads these large libraries itself.
    from bs4.dammit import UnicodeDammit  # noqa: PLC0415

    from bot.sheets.workbook import read_tabs  # noqa: PLC0415

    if len(data) > limits.FILE_BYTES:
        raise Unreadable(TOO_LARGE)
    if data.startswith(b"PK\x03\x04"):
        return _read(read_tabs(data), npc=npc, check=check)
    for signature, refusal in _OTHER_FORMATS.items():
        if re.match(signature, data):
            raise Unreadable(refusal)
    if not data:
        raise Unreadable("That file is empty.")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup
    if text is None or len(re.findall(r"[\x00-\x08]", text[:10_000])) > 2:
        raise Unreadable(
            "That file is not plain text. Save it as UTF-8 text or .xlsx, or paste it."
        )
    reading = read_sheets(text, npc=npc, check=check)
    return replace(reading, not_unicode=not str(decoded.original_encoding).startswith("utf"))


def read_sheets(text: str, *, npc: bool = False, check: bool = True) -> Reading:
    """Without `check`, the creation rules and the rules for names are left to the caller."""
    # Discord's “ansi” code blocks colour their text with terminal codes.
    lines = re.sub(r"^\ufeff|\x1b\[[\d;]*m", "", text).splitlines()
    if len(lines) > limits.LINES_PER_FILE:
        message = f"A file holds at most {limits.LINES_PER_FILE:,} lines."
        return Reading(problems=[Problem(len(lines), message)], text=text)
    return replace(_read({"": rows_of(lines)}, npc=npc, check=check), text=text)


def _read(tabs: dict[str, Iterable[Row]], *, npc: bool, check: bool) -> Reading:
    sheets: list[tuple[str, list[NumberedStatement]]] = []
    for title, unread in tabs.items():
        rows = list(unread)
        if problem := _oversize(rows):
            return Reading(problems=[problem])
        found = sections(read_rows(rows), title)
        typed = {row.number: row.text.strip() for row in rows if row.text and len(row.cells) == 1}
        sheets += (
            (title, unwrapped(said, typed, lambda tried: not npc and _is_legal(tried)))
            for said in found
            if len(tabs) == 1 or _is_sheet(said)
        )
    if not sheets:
        message = (
            "No character was found. Start the sheet with a line such as “Name: Ada”, "
            "or give a table a Name column and a row for each character."
        )
        return Reading(problems=[Problem(1, message)])
    if len(sheets) > limits.SHEETS_PER_FILE:
        message = f"A file holds at most {limits.SHEETS_PER_FILE} sheets; this has {len(sheets)}."
        return Reading(problems=[Problem(sheets[limits.SHEETS_PER_FILE][1][0].line, message)])
    reading = Reading()
    places: dict[str, str] = {}
    for title, said in sheets:
        assembly = Assembly(said, npc=npc, check=check)
        one = assembly.read()
        place = f"line {one.line}" + (f" of the tab “{title}”" if len(tabs) > 1 else "")
        if (key := fold(one.sheet.name)) and key in places:
            message = (
                f"Two sheets are named {one.sheet.name}, on {places[key]} and {place}. If one was "
                "sent twice, delete the older row or sheet; otherwise rename one."
            )
            assembly.problems.append(Problem(one.line, message))
        places.setdefault(key, place)
        # With nothing read, callers would add that it lacks a name and skills.
        if assembly.fields or assembly.skills or not assembly.problems:
            reading.found.append(one)
        where = f" (On the tab “{title}”.)" if len(tabs) > 1 else ""
        reading.problems += (Problem(p.line, p.message + where) for p in assembly.problems)
    reading.problems = sorted(set(reading.problems))
    return reading


def _is_legal(said: Sequence[NumberedStatement]) -> bool:
    assembly = Assembly(said, npc=False, check=True)
    assembly.read()
    return not assembly.problems


def _is_sheet(said: Sequence[NumberedStatement]) -> bool:
    """A workbook's other tabs may hold instructions or lists to choose from."""
    statements = [item.statement for item in said]
    if any(isinstance(s, Fault) and s.of_header for s in statements):
        return True
    if any(isinstance(s, Words) and misspelt_level(s.text, separated=True) for s in statements):
        return True
    return any(
        isinstance(s, Skills | RankHeading | Fault) or (isinstance(s, Field) and s.key != "name")
        for s in statements
    ) and any(isinstance(s, Skills) or (isinstance(s, Field) and s.value) for s in statements)


def _oversize(rows: Sequence[Row]) -> Problem | None:
    cells = 0
    for row in rows:
        cells += len(row.cells)
        if any(len(cell) > limits.LINE for cell in row.cells):
            limit = f"A line or cell holds at most {limits.LINE:,} characters"
            return Problem(
                row.number, f"{limit}, a name {limits.NAME}, a weakness {limits.WEAKNESS}."
            )
        if any(row.cells[limits.COLUMNS :]) and (row.text is None or len(row.text) > limits.LINE):
            return Problem(row.number, f"A table holds at most {limits.COLUMNS} columns.")
        if cells > limits.CELLS:
            return Problem(row.number, f"A file holds at most {limits.CELLS:,} cells.")
    return None

"""Reading text or a file into sheets, with whatever had to be guessed or left out."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot import limits
from bot.sheets.assembly import NO_CHARACTER, assemble
from bot.sheets.cells import Cells
from bot.sheets.columns import Use, is_export
from bot.sheets.files import Opened, open_file, open_text, unescaped
from bot.sheets.free_rows import read_rows
from bot.sheets.headings import named, names_character
from bot.sheets.layout import tables_of, under_first_wide_row, without_unstored
from bot.sheets.prose import Section, sections
from bot.sheets.results import Found, Problem, Reading, Row, Tab, Weight
from bot.sheets.statements import Field, NumberedStatement, Remark, is_field, numbered, quoted
from bot.sheets.writer import write_found

_DASH, _ESCAPE = re.compile("[‐‑‒–—―−]"), re.compile(r"\\[^\w\s]|\\_|&#?\w+;")


def read_file(data: bytes, *, npc: bool = False, check: bool = True) -> Reading:
    """Read an uploaded file into sheets. Raises `Unreadable` if it cannot be opened."""
    return _read(open_file(data), npc=npc, check=check)


def read_sheets(text: str, *, npc: bool = False, check: bool = True) -> Reading:
    """Read typed text into sheets, with their problems.

    Without `check`, the rules for creation and names are skipped. An `npc` skips the first anyway.
    """
    return _read(open_text(text), npc=npc, check=check)


def _read(opened: Opened, *, npc: bool, check: bool) -> Reading:
    if problem := next(filter(None, map(_oversize, opened.tabs.values())), None):
        return Reading(general=[problem], text=opened.text)
    tabs = [Tab(title, tables_of(rows)) for title, rows in opened.tabs.items()]
    reading = read_tabs(tabs, {}, npc=npc, check=check)
    if opened.text is not None and _is_canonical(opened.text, reading.found):
        found = [
            replace(one, problems=tuple(it for it in one.problems if it.weight is Weight.FAULT))
            for one in reading.found
        ]
        reading = replace(reading, found=found, canonical=not opened.left_out)
        return replace(reading, unopened=opened.left_out, text=opened.text)
    if opened.text and _ESCAPE.search(opened.text):
        tabs = [Tab("", tables_of(unescaped(opened).tabs[""]))]
        reading = read_tabs(tabs, {}, npc=npc, check=check)
    if not (reading.columns or any(found.sheet.skills for found in reading.found)):
        widened = [Tab(tab.title, under_first_wide_row(tab.tables)) for tab in tabs]
        reading = read_tabs(widened, {}, npc=npc, check=check) if widened != tabs else reading
    return replace(reading, unopened=opened.left_out, text=opened.text)


def _is_canonical(text: str, sheets: Sequence[Found]) -> bool:
    """Say whether the text has just the lines that the bot would write for the sheets.

    Their order, case, spacing and kind of dash do not matter.
    """

    def lines(whole: str) -> list[str]:
        plain = _DASH.sub("-", whole.removeprefix("\ufeff")).casefold()
        return sorted(filter(None, (" ".join(line.split()) for line in plain.splitlines())))

    return bool(sheets) and lines(text) == lines("".join(map(write_found, sheets)))


def read_tabs(
    tabs: Sequence[Tab], chosen: Mapping[str, Use], *, npc: bool, check: bool = False
) -> Reading:
    """Read opened tabs into sheets. `chosen` has the uses that the uploader picked, by column.

    If any tab has a character, tabs without one are left out. Too many sheets give only a fault.
    """
    tabs = [Tab(tab.title, list(map(without_unstored, tab.tables))) for tab in tabs]
    several = len(tabs) > 1
    readings = {tab.title: _read_tab(tab, chosen, npc, check, several=several) for tab in tabs}
    wanted = [title for title, one in readings.items() if _has_character(one)] or list(readings)
    reading = Reading()
    for title, one in readings.items():
        if title in wanted:
            reading.found += one.found
            reading.general += one.general
            known = {column.title for column in reading.columns}
            reading.columns += (column for column in one.columns if column.title not in known)
        else:
            message = f"The tab {quoted(title)} is left out: it has no character."
            reading.general.append(Problem(0, message, Weight.GUESS))
    reading.tabs = tabs if reading.columns else []
    if len(reading.found) > limits.SHEETS_PER_FILE:
        message = f"A file holds at most {limits.SHEETS_PER_FILE} sheets."
        return Reading(general=[Problem(reading.found[limits.SHEETS_PER_FILE].line, message)])
    if not (reading.found or reading.problems):
        reading.general.append(Problem(0, NO_CHARACTER))
    return reading


def _has_character(reading: Reading) -> bool:
    """Say whether a tab has a named sheet with a level, or a faulty table with levels' columns."""
    sheets = [found.sheet for found in reading.found]
    faulty = any(one.weight is Weight.FAULT for one in reading.general)
    nameless = faulty and any(column.use.rank for column in reading.columns)
    return nameless or any(s.name and (s.skills or s.everything_else is not None) for s in sheets)


def _read_tab(
    tab: Tab, chosen: Mapping[str, Use], npc: bool, check: bool, *, several: bool
) -> Reading:
    reading, said = Reading(), list[NumberedStatement]()
    for table in tab.tables:
        if table.header is None:
            said += read_rows(table.rows)
            continue
        cells = Cells(table.header, table.rows, chosen, npc=npc)
        reading.columns += (column for column in cells.columns if column.header or column.sample)
        if cells.rival and cells.name is not None:
            first = cells.columns[cells.name]
            either = f"Either {quoted(first.header)} or {quoted(cells.rival.header)}"
            message = f"{either} could be the character's name. Head only one “Character name”."
            reading.general.append(Problem(table.header.number, message, Weight.DOUBT))
        if cells.lacks_names and not any(isinstance(one, Field) for _, one in said):
            message = "The table has no column of names. Head one “Character name”."
            reading.general.append(Problem(table.header.number, message))
        else:
            said += cells.read()
    rows = (row for table in tab.tables for row in table.rows if len(row.cells) == 1)
    found = sections(said, {row.number: row.cells[0].strip() for row in rows}, npc=npc)
    has_sheet = any(one.begun for one in found) or bool(reading.general)
    where = f" (On the tab {quoted(tab.title)}.)" if several else ""
    names_players = any(column.use is Use.PLAYED_BY for column in reading.columns)
    stamped = any(column.use is Use.STAMP and column.sample for column in reading.columns)
    lost_stamps = not stamped and is_export([column.header for column in reading.columns])
    for section in found:
        statements = _with_name(section, tab.title, alone=sum(bool(one.held) for one in found) < 2)
        if section.begun or (statements and not has_sheet):
            one = assemble(statements, npc=npc, check=check)
            problems = tuple(replace(p, message=p.message + where) for p in one.problems)
            nth = sum(other.line == one.line for other in reading.found)
            title = tab.title if several else ""
            state = replace(one.state, lost_stamp=lost_stamps, has_player_cell=names_players)
            reading.found.append(replace(one, problems=problems, tab=title, nth=nth, state=state))
        else:
            reading.general += _above_the_sheets(section, where)
    return reading


def _with_name(section: Section, title: str, *, alone: bool) -> list[NumberedStatement]:
    said = named(section.said, section.above, alone=alone) if section.begun else _unnamed(section)
    has_name = any(is_field(one, "name") for _, one in said)
    if has_name or not (alone and section.held and names_character(title)):
        return said
    guess = Remark(f"The tab's title, {quoted(title)}, is read as the name.")
    return numbered(said[0].line, Field("name", title), guess) + said


def _unnamed(section: Section) -> list[NumberedStatement]:
    """Give the statements of a section with no name or skill, its unread lines added as remarks."""
    return named(section.said, []) + [
        NumberedStatement(line, Remark(f"{quoted(words.text)} is left out.", text=words.text))
        for line, words in section.above
    ]


def _above_the_sheets(section: Section, where: str) -> list[Problem]:
    texts = [
        (line, one.message if isinstance(one, Remark) else "The line is left out.")
        for line, one in _unnamed(section)
    ]
    return [Problem(line, text + where, Weight.GUESS) for line, text in texts]


def _oversize(rows: Sequence[Row]) -> Problem | None:
    cells = 0
    for row in rows:
        cells += len(row.cells)
        if any(len(cell) > limits.LINE for cell in row.cells):
            limit = f"A line or cell holds at most {limits.LINE:,} characters"
            others = f"a name {limits.NAME}, a weakness {limits.WEAKNESS}"
            return Problem(row.number, f"{limit}, {others}.")
        if any(row.cells[limits.COLUMNS :]) and (row.text is None or len(row.text) > limits.LINE):
            return Problem(row.number, f"A table holds at most {limits.COLUMNS} columns.")
        if cells > limits.CELLS:
            return Problem(row.number, f"A file holds at most {limits.CELLS:,} cells.")
        if row.number > limits.LINES_PER_FILE:
            return Problem(row.number, f"A file holds at most {limits.LINES_PER_FILE:,} lines.")
    return None

"""What rows say: under a header by their columns, and otherwise by their cells or as prose."""

import re
from collections.abc import Sequence

from bot.sheets.cells import Table, in_trait
from bot.sheets.columns import Role, column, heads_characters, is_header, name_column
from bot.sheets.lines import SEPARATOR, listed, read_line, unformatted
from bot.sheets.names import tidy
from bot.sheets.rows import Row
from bot.sheets.statements import Fault, Field, Note, NumberedStatement, Skills, Statement, Words
from bot.sheets.totals import is_totals
from bot.sheets.vocabulary import (
    NAME_KEYS,
    NOTES,
    NUMBER,
    field_key,
    is_blank,
    is_note,
    label_key,
    rank_of,
    trait_of,
)

_DECORATION = re.compile(r"[\s:=+|_-]*|```\w*")
_COUNTER = re.compile(rf"(?:skill ?)?#?\d{{1,3}}[.):]?|{NUMBER}|[-*+•·\uf0b7]", re.IGNORECASE)


def read_rows(all_rows: Sequence[Row]) -> list[NumberedStatement]:
    rows = [row for row in all_rows if not all(map(_DECORATION.fullmatch, row.cells))]
    said: list[NumberedStatement] = []
    table: Table | None = None
    index = 0
    while index < len(rows):
        row, index = rows[index], index + 1
        below = rows[index].cells if index < len(rows) else []
        by_character = table is not None and table.name is not None
        if not by_character and (across := _characters_across(rows, index - 1, said)):
            return [*said, *across]
        cells, merged = row.cells, None if by_character else _two_row_header(row.cells, below)
        if merged:
            cells, index = merged, index + 1
        levels = sum(rank_of(cell) is not None for cell in below)
        if is_header(cells, levels_below=levels) and (not by_character or _restarts(cells, table)):
            said += table.finish() if table else []
            table = Table(cells)
            if table.unclear_name:
                return [NumberedStatement(row.number, table.unclear_name)]
            if table.lacks_names and not any(isinstance(s, Field) for _, s in said[-30:]):
                message = "The table has no column of names. Head one “Character name”."
                return [NumberedStatement(row.number, Fault(message))]
        elif table and _belongs(row, table):
            said += table.read(row)
        elif not ((table or len(row.cells) > 1) and is_totals(row.cells)):
            statements = _headerless(row)
            said += table.lists() if table else []
            if table and any(isinstance(s, Field) and s.key in NAME_KEYS for s in statements):
                said += table.finish()
                table = None
            said += (NumberedStatement(row.number, statement) for statement in statements)
    return [*said, *(table.finish() if table else [])]


def _restarts(cells: Sequence[str], table: Table | None) -> bool:
    """Among characters, a row is a header only if it could not be one of them."""
    columns = [column(cell) for cell in cells]
    at = name_column(columns)
    if at is None or table is None or any(cell.startswith("`") for cell in cells):
        return False
    return at == table.name or all(c.role is not Role.OTHER for c in columns)


def _is_label(cell: str) -> bool:
    return bool(field_key(cell)) or label_key(cell) in NOTES


def _belongs(row: Row, table: Table) -> bool:
    filled = [cell for cell in row.cells if cell]
    first = read_line(filled[0].splitlines()[0])
    if table.name is not None:
        return not (len(filled) == 1 and first and isinstance(first[0], Field) and first[0].value)
    if len(row.cells) == 1:
        return False
    if first and isinstance(first[0], Field | Note):
        return not isinstance(first[0], Field) and table.expects_note_or_level(row)
    # A heading across the table.
    return len(filled) > 1 or not table.lists_skills or any(isinstance(s, Words) for s in first)


def _two_row_header(upper: Sequence[str], lower: Sequence[str]) -> list[str] | None:
    """Levels or traits that each span several columns of the header below."""
    groups = (Role.AT_RANK, Role.IN_TRAIT)
    if len(upper) < 3 or sum(column(cell).role in groups for cell in upper) < 2:
        return None
    name = name_column([column(cell) for cell in upper])
    under_name = lower[name] if name is not None and name < len(lower) else ""
    if under_name.startswith("`") or column(under_name).role is Role.OTHER:
        return None
    roles = [column(cell).role for cell in lower if cell]
    if Role.OTHER in roles[1:] or sum(r in (Role.SKILL, Role.AT_RANK) for r in roles) < 2:
        return None
    merged, group = [], ""
    for above, cell in zip([*upper, *[""] * len(lower)], lower, strict=False):
        group = (above if column(above).role in groups else "") if above else group
        spanned = column(cell).role in (Role.SKILL, Role.AT_RANK)
        merged.append(f"{group} {cell} 1" if group and spanned else cell or above)
    return merged


def _characters_across(
    rows: Sequence[Row], start: int, before: Sequence[NumberedStatement]
) -> list[NumberedStatement]:
    """A table with its labels down the side and a column for each character."""
    cells = rows[start].cells
    below = rows[start + 1 : start + 30]
    if heads_characters(cells):
        if any(isinstance(s, Field) for _, s in before[-30:]) or not _mostly_levels(below):
            return []
    elif not _labels_down_the_side(cells, below):
        return []
    body = [rows[start], *(row for row in rows[start + 1 :] if not is_totals(row.cells))]
    corner = "Character name" if heads_characters(cells) else cells[0]
    table = Table([corner, *(row.cells[0] for row in body[1:])])
    for at in range(1, len(cells)):
        if cells[at]:
            values = [row.cells[at] if at < len(row.cells) else "" for row in body]
            table.read(Row(body[0].number, values), [row.number for row in body])
    return table.finish()


def _labels_down_the_side(cells: Sequence[str], below: Sequence[Row]) -> bool:
    if field_key(cells[0]) not in NAME_KEYS or sum(map(bool, cells)) < 3:
        return False
    if any(column(cell).role not in (Role.OTHER, Role.BLANK) for cell in cells[1:]):
        return False
    side = [column(row.cells[0]) for row in below if len(row.cells) > 2]
    return any(c.role in (Role.FIELD, Role.AT_RANK, Role.SKILL, Role.IN_TRAIT) for c in side)


def _mostly_levels(rows: Sequence[Row]) -> bool:
    filled = [cell for row in rows for cell in row.cells[1:] if not is_blank(cell)]
    return sum(rank_of(cell) is not None for cell in filled) * 3 > len(filled) * 2


def _headerless(row: Row) -> list[Statement]:
    cells = [cell for cell in row.cells if cell]
    if row.text is not None and len(cells) == 1:
        text = row.text.strip()
        may_be_cells = re.search(r"[,;]", text) and not text.startswith("Note (")
        if may_be_cells and (typed := _skill_row(re.split(r" ?[,;] ?", text))):
            return typed
        return read_line(text)
    if len(cells) == 1:
        return [statement for line in cells[0].splitlines() for statement in read_line(line)]
    if row.text is not None and re.search(r":[*_ ]*[^*_ ]", cells[0]) and "\t" not in row.text:
        return _skill_row(cells) or read_line(row.text)
    if pairs := _labelled_cells(cells):
        named = field_key(cells[0]) in NAME_KEYS and len(pairs) == 1 and len(cells) > 2
        if named and (row.text is None or ", " not in row.text):
            message = (
                "Several cells follow the name's label. Keep one, or give each character a row."
            )
            return [*pairs, Fault(message)]
        return pairs
    each = [read_line(cell) for cell in cells]
    if all(s and isinstance(s[0], Skills | Field | Note) for s in each):
        return [statement for statements in each for statement in statements]
    return _skill_row(cells) or read_line(_joined(row, cells))


def _joined(row: Row, cells: Sequence[str]) -> str:
    if row.text is not None and "\t" not in row.text and (len(cells) > 2 or ", " in row.text):
        return row.text
    text = ""
    for cell in cells[1:] if _COUNTER.fullmatch(cells[0]) else cells:
        text = f"{text} {cell}" if not text or text[-1] in SEPARATOR else f"{text}: {cell}"
    return tidy(text)


def _labelled_cells(cells: Sequence[str]) -> list[Statement]:
    """“Name, Ada, Player, Sam”: each label with the cells that follow it."""
    if not _is_label(cells[0]):
        return []
    pairs: list[list[str]] = []
    for cell in cells:
        if not pairs or (len(pairs[-1]) > 1 and (field_key(cell) or is_note(cell))):
            pairs.append([cell.rstrip(": ")])
        else:
            pairs[-1].append(tidy(cell))
    return [s for label, *values in pairs for s in read_line(f"{label}: {', '.join(values)}")]


def _skill_row(cells: Sequence[str]) -> list[Statement]:
    """Skills, levels and a trait in cells of their own, in any order."""
    cells = [cell for cell in cells if cell and not _COUNTER.fullmatch(cell)]
    ranks = [rank for cell in cells if (rank := rank_of(cell))]
    traits = [trait for cell in cells if (trait := trait_of(cell))]
    rest = [cell for cell in cells if not trait_of(cell)]
    names = [cell for cell in rest if not rank_of(cell)]
    if not (ranks and names) or len(traits) > 1 or field_key(names[0].partition(":")[0]):
        return []
    if label_key(names[0].partition(":")[0]) in NOTES:
        return []
    trait = traits[0] if traits else None
    if len(ranks) == 1 and rank_of(rest[0]):
        lines = [unformatted(line) for name in names for line in name.splitlines()]
        return [listed(line, ranks[0], trait, inline=len(lines) == 1) for line in lines]
    if len(names) != len(ranks) or names not in (rest[::2], rest[1::2]):
        return []
    entries = zip(map(unformatted, names), ranks, strict=True)
    read = [s for name, rank in entries for s in read_line(f"{name} - {rank}")]
    return [in_trait(s, trait) for s in read]

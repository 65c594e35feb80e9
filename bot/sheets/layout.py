"""Finding the tables among a tab's rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from bot import limits
from bot.sheets import vocabulary
from bot.sheets.columns import Use, as_header, plain_use
from bot.sheets.results import Row, Table
from bot.sheets.vocabulary import field_key, rank_of, trait_of

_DECORATION = re.compile(r"[\s:=+|_-]*|```\w*")
_LABEL_AND_VALUE = re.compile(r"[^:]{1,30}:[*_ ]*[^*_ ]")
_LOOK_AHEAD = 30


def tables_of(all_rows: Sequence[Row]) -> list[Table]:
    """Split rows into tables, each under its header, and stretches of prose, which have none.

    Dividers are dropped, and a table with a column for each character is transposed.
    """
    rows = [row for row in all_rows if not all(map(_DECORATION.fullmatch, row.cells))]
    tables, at = [Table(None, [])], 0
    while at < len(rows):
        row, below, header = rows[at], rows[at + 1 : at + _LOOK_AHEAD], tables[-1].header
        if header is None and _heads_characters(row, below, tables[-1].rows):
            return [*tables, _turned(rows[at:])]
        if below and not _of_characters(header) and (stacked := _stacked(row, below[0])):
            tables.append(Table(stacked, []))
            at += 1
        elif _restarts(row, header) if header else _heads(row, below):
            tables.append(Table(row, []))
        elif header and _ends_table(row, rows[at - 1], header):
            tables.append(Table(None, [row]))
        else:
            tables[-1].rows.append(row)
        at += 1
    return tables


def _heads(row: Row, below: Sequence[Row]) -> bool:
    """Say whether a row is a header, going by its cells and a wide row among the next three."""
    wide = next((one for one in below[:3] if len(one.filled) > 1), None)
    is_sentence = row.text is not None and ", " in row.text and wide is None
    return not is_sentence and is_header(row, wide)


def under_first_wide_row(tables: list[Table]) -> list[Table]:
    """Make the first row of three or more cells a header, as a last resort where none was found.

    The tables are unchanged unless the row after it has at least two cells.
    """
    rows = tables[0].rows
    at = next((at for at, row in enumerate(rows[:-1]) if len(row.filled) > 2), None)
    if at is None or len(tables) > 1 or len(rows[at + 1].filled) < 2:
        return tables
    return [Table(None, rows[:at]), Table(rows[at], rows[at + 1 :])]


def without_unstored(table: Table) -> Table:
    """Empty the columns of e-mail addresses, timestamps and form ids, and drop rows left blank."""
    header = table.header.cells if table.header else ()
    unstored = {
        at
        for at, cell in enumerate(header)
        if vocabulary.is_unstored(as_header(cell))
        or all(vocabulary.TIMESTAMP.fullmatch(r.cell(at)) for r in table.rows)
    }

    def emptied(row: Row) -> Row:
        cells = ["" if at in unstored else cell for at, cell in enumerate(row.cells)]
        return replace(row, cells=cells, text=None)

    rows = (emptied(row) if unstored and len(row.filled) > 1 else row for row in table.rows)
    return Table(table.header, [row for row in rows if row.filled])


def _of_characters(header: Row | None) -> bool:
    return header is not None and Use.NAME in map(plain_use, header.cells)


def _groups(use: Use | None) -> bool:
    return bool(use and (use.rank or use.trait))


def _are_pairs(cells: Sequence[str]) -> bool:
    """Say whether the cells are labels with their values, as in “Name, Ada, Player, Sam”."""
    labels = all(use and not use.holds_skills for use in map(plain_use, cells[::2]))
    return len(cells) % 2 == 0 and labels and not any(map(plain_use, cells[1::2]))


def is_header(row: Row, below: Row | None) -> bool:
    cells = row.filled[: limits.COLUMNS]
    if len(cells) < 2 or _LABEL_AND_VALUE.match(cells[0]) or _are_pairs(cells):
        return False
    uses, under = list(map(plain_use, cells)), below.filled if below else []
    levels = [rank_of(cell) is not None for cell in (below.cells if below else ()) if cell]
    heads_values = len(cells) > 2 and len(under) > 1 and not any(levels) and not plain_use(under[0])
    wide = heads_values and len(cells) > 3 and len(under) > 2
    words = not any(rank_of(cell) or cell.isdigit() for cell in cells)
    if words and len(cells) > 2 and (wide or any(map(all, pairwise(levels)))):
        return True
    if Use.NAME in uses:
        if any(use and (use.holds_skills or use is Use.LEVEL) for use in uses):
            return True
        beside = uses[uses.index(Use.NAME) + 1 :][:1]
        return None not in beside or heads_values
    if Use.SKILLS in uses and (Use.LEVEL in uses or None not in uses):
        # “Skill 1, Great” is a row.
        return Use.LEVEL in uses or sum(bool(use and use.rank) for use in uses) != 1
    side_by_side = any(a and b and a.rank and b.rank for a, b in pairwise(uses))
    return sum(map(_groups, uses)) > 1 and (None not in uses or (side_by_side and len(under) > 2))


def _restarts(row: Row, header: Row) -> bool:
    """Say whether a row within a table is the header of a new table."""
    uses = list(map(plain_use, row.filled))
    if any(cell.startswith("`") for cell in row.cells) or not is_header(row, None):
        return False
    if _of_characters(header):
        return Use.NAME in uses and any(use and use.holds_skills for use in uses)
    return None not in uses or Use.NAME in uses


def _ends_table(row: Row, above: Row, header: Row) -> bool:
    """Say whether a row ends a table, as a field such as “Name: Bea” does.

    In a table of one character's skills, so does any other labelled row after a blank one.
    """
    label, colon, value = row.filled[0].partition(":")
    if _of_characters(header):
        return len(row.filled) == 1 and label[:1] != "`" and bool(field_key(label) and value)
    if field_key(label) in vocabulary.NAME_KEYS:
        return bool(colon or row.filled[1:])
    after_gap = row.number > above.number + 1
    return bool(value) and after_gap and not (any(map(rank_of, row.cells)) or trait_of(label))


def _stacked(upper: Row, lower: Row) -> Row | None:
    """Merge a two-row header whose upper row spans columns with levels or traits, or give None."""
    above = list(map(plain_use, upper.cells))
    if len(upper.filled) < 2 or not (Use.NAME in above or sum(map(_groups, above)) > 1):
        return None
    pairs = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
    new = [(top, cell) for top, cell in pairs if cell not in ("", top)]
    uses = [plain_use(cell) for _, cell in new]
    if any(plain_use(top) is Use.NAME for top, _ in new) or len(new) < 2:
        return None
    if Use.NAME not in uses and not all(
        (use and (use.holds_skills or use is Use.LEVEL)) or cell.isdigit()
        for (_, cell), use in zip(new, uses, strict=True)
    ):
        return None
    if Use.NAME in uses and (Use.NAME in above or any(map(rank_of, lower.filled[:1]))):
        return None
    cells, group = [], ""
    for top, cell in pairs:
        group = (top if _groups(plain_use(top)) else "") if top else group
        use = plain_use(cell)
        spanned = group and cell not in ("", group) and (use is None or use.holds_skills)
        cells.append(f"{cell} ({group})" if spanned else cell or top)
    return Row(upper.number, cells)


def _heads_characters(row: Row, below: Sequence[Row], before: Sequence[Row]) -> bool:
    """Say whether the row names several characters, each with a column of their own."""
    side = _side(below) if below else 0
    names = [cell for cell in row.cells[side + 1 :] if cell]
    if len(set(names)) < 2 or any(map(plain_use, names)) or any(row.cells[:side]):
        return False
    corner = plain_use(row.cell(side))
    if corner is Use.SKILLS:
        named = any(field_key(one.filled[0].partition(":")[0]) for one in before[-_LOOK_AHEAD:])
        return not named and _mostly_levels(below)
    labels = [use for one in below if len(one.cells) > 2 and (use := plain_use(one.cell(side)))]
    if corner is Use.NAME:
        return any(use.holds_skills or use is Use.VOCATION for use in labels)
    return bool(labels) and Use.NAME not in labels and not row.cell(side) and row.text is None


def _side(rows: Sequence[Row]) -> int:
    """Find the leftmost column in which any of the rows has a filled cell."""
    return min(row.cells.index(row.filled[0]) for row in rows)


def _mostly_levels(rows: Sequence[Row]) -> bool:
    filled = [cell for row in rows for cell in row.cells[1:] if not vocabulary.is_blank(cell)]
    return sum(rank_of(cell) is not None for cell in filled) * 3 > len(filled) * 2


def _turned(rows: Sequence[Row]) -> Table:
    """Transpose a table that has a column for each character, so that each has a row."""
    first = _side(rows[:_LOOK_AHEAD])
    side, *others = zip_longest(*(row.cells[first:] for row in rows), fillvalue="")
    header = Row(rows[0].number, ["Character name", *side[1:]])
    return Table(header, [Row(header.number, cells) for cells in others if cells[0]])

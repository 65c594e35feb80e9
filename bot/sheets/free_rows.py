"""Turning rows that have no header into statements, cell by cell or as lines of prose."""

import re
from collections.abc import Iterator, Sequence

from bot.names import tidy
from bot.sheets import vocabulary
from bot.sheets.lines import SEPARATOR, listed, read_line, split_names, unformatted
from bot.sheets.results import Row, Weight
from bot.sheets.statements import (
    Field,
    Note,
    NumberedStatement,
    Remark,
    Skills,
    Statement,
    Words,
    left_out,
    numbered,
)
from bot.sheets.vocabulary import NUMBER, RANK, field_key, label_key, rank_of, trait_of

_COUNTER = re.compile(rf"(?:skill ?)?#?\d{{1,3}}[.):]?|{NUMBER}|[-*+•·\uf0b7]", re.IGNORECASE)


def read_rows(rows: Sequence[Row]) -> Iterator[NumberedStatement]:
    at = 0
    while at < len(rows):
        row, at = rows[at], at + 1
        first = row.number
        while at < len(rows) and (whole := _rejoined(row, rows[at])):
            row, at = whole, at + 1
        if row.number != first:
            yield from numbered(first, Remark(f"Lines {first} to {row.number} are read as one."))
        yield from numbered(first, *read_row(row))


def _rejoined(row: Row, below: Row) -> Row | None:
    """Join a row to the row below if a list of skills wraps between them, or else give None."""
    text, more = (row.text or "").strip(), (below.text or "").strip().lstrip("> ")
    if "," not in text or below.number != row.number + 1 or len(row.cells) > 1 or len(text) > 900:
        return None
    ends = text[-1] in ".!?" or re.match(r"[-*•] ", more)
    if ends or not (more and re.search(RANK, text, re.IGNORECASE)):
        return None
    is_words = isinstance(next(iter(read_line(text)), None), Words)
    if not is_words or any(isinstance(one, Field) for one in read_line(more)):
        return None
    lists = any(isinstance(one, Skills) for one in read_line(next(iter(split_names(text)), "")))
    whole = f"{text} {more}"
    return Row(below.number, [whole], whole) if lists else None


def read_row(row: Row) -> list[Statement]:
    cells = row.filled
    if (len(cells) > 1 and vocabulary.is_totals(cells)) or all(
        map(vocabulary.CELL_ERROR.fullmatch, cells)
    ):
        return [left_out(", ".join(cells))]
    if row.text is not None and len(cells) == 1:
        text = row.text.strip()
        may_be_cells = re.search(r"[,;]", text) and not re.search(rf"^Note \(| - (?:{RANK})$", text)
        if may_be_cells and (typed := _skill_row(re.split(r" ?[,;] ?", text))):
            return typed
        return read_line(text)
    if len(cells) == 1:
        return [statement for line in cells[0].splitlines() for statement in read_line(line)]
    if row.text is not None and re.search(r":[*_ ]*[^*_ ]", cells[0]) and "\t" not in row.text:
        return _skill_row(cells) or read_line(row.text)
    if pairs := _labelled_cells(cells):
        named = field_key(cells[0]) in vocabulary.NAME_KEYS and len(pairs) == 1 and len(cells) > 2
        if named and (row.text is None or ", " not in row.text):
            message = (
                "Several cells follow the name's label. Keep one, or give each character a row."
            )
            return [*pairs, Remark(message, Weight.DOUBT)]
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
    """Read a row such as “Name, Ada, Player, Sam” as labels, each with the cells after it."""
    if not (field_key(cells[0]) or label_key(cells[0]) in vocabulary.NOTES):
        return []
    pairs: list[list[str]] = []
    for cell in cells:
        if not pairs or (len(pairs[-1]) > 1 and (field_key(cell) or vocabulary.is_note(cell))):
            pairs.append([cell.rstrip(": ")])
        else:
            pairs[-1].append(tidy(cell))
    return [s for label, *values in pairs for s in read_line(f"{label}: {', '.join(values)}")]


def _skill_row(cells: Sequence[str]) -> list[Statement]:
    """Read a row whose skills, levels and trait each have a cell. Empty if it is no such row.

    It is one level and then its skills, or skills and levels in turn. The trait may be anywhere.
    """
    cells = [cell for cell in cells if cell and not _COUNTER.fullmatch(cell)]
    ranks = [rank for cell in cells if (rank := rank_of(cell))]
    traits = [trait for cell in cells if (trait := trait_of(cell))]
    rest = [cell for cell in cells if not trait_of(cell)]
    names = [cell for cell in rest if not rank_of(cell)]
    if not (ranks and names) or len(traits) > 1 or field_key(names[0].partition(":")[0]):
        return []
    if label_key(names[0].partition(":")[0]) in vocabulary.NOTES:
        return []
    trait = traits[0] if traits else None
    if len(ranks) == 1 and rank_of(rest[0]):
        lines = [unformatted(line) for name in names for line in name.splitlines()]
        return [listed(line, ranks[0], trait, inline=len(lines) == 1) for line in lines]
    if len(names) != len(ranks) or names not in (rest[::2], rest[1::2]):
        return []
    entries = zip(map(unformatted, names), ranks, strict=True)
    read = [s for name, rank in entries for s in read_line(f"{name} - {rank}")]
    return [one.under(trait) if isinstance(one, Skills) else one for one in read]

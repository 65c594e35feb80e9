"""Telling a spreadsheet's row of totals from a character or a skill."""

import re
from collections.abc import Sequence

from bot.sheets.columns import Column, Role
from bot.sheets.vocabulary import CELL_ERROR, is_blank

_COUNTED = r"(?:characters?|players?|npcs?|skills?|rows?|entries|points|age)"
_NUMBER = rf"[-+(]?\d[\d.,]*+ ?%?(?: {_COUNTED})?\)?"
_FIGURE = re.compile(rf"{_NUMBER}|[\W_]+|{CELL_ERROR.pattern}", re.IGNORECASE)
_LABEL = re.compile(
    r"[*_]*(?:(?P<name>count|max|min|mean)|(?:grand |sub-? ?)?totals?|sums?|averages?|avg\.?"
    rf"|median|maximum|minimum|tally|headcount|(?:number|no\.?)(?= of))"
    rf"(?P<more>(?: (?:count|number))?(?: of)?(?: {_COUNTED})?(?: ?[:=])?[*_]*(?: ?{_NUMBER})?)",
    re.IGNORECASE,
)


def is_total_label(cell: str) -> bool:
    return bool(_LABEL.fullmatch(cell))


def is_totals(cells: Sequence[str], columns: Sequence[Column] = ()) -> bool:
    """Whether a row has a label such as “Total:” or “Average”, and otherwise only figures."""
    labels = [label for cell in cells if (label := _LABEL.fullmatch(cell))]
    others = [at for at, cell in enumerate(cells) if not (is_blank(cell) or is_total_label(cell))]
    if not labels or not all(_FIGURE.fullmatch(cells[at]) for at in others):
        return False
    if any(not label["name"] or re.search(r"[:=a-z]", label["more"]) for label in labels):
        return True
    # An NPC called Count or Max may have no more than an age and Wound Points.
    return any(at >= len(columns) or not _takes_a_number(columns[at]) for at in others)


def _takes_a_number(column: Column) -> bool:
    return column.role in (Role.NOTE, Role.UNSTORED) or column.key == "wound points"

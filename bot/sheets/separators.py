"""Splitting lines of text into cells, at tabs, commas, semicolons or bars."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from bot import limits
from bot.sheets.columns import Use, plain_use
from bot.sheets.layout import is_header
from bot.sheets.results import Row
from bot.sheets.vocabulary import RANK, field_key, is_note

_ROWS_TRIED = 60
# Where columns of skills are lined up with spaces. After a box, a level is one of a choice.
_LEVEL_IN_COLUMN = re.compile(rf"(?i)(?<![])☐☒☑] )\b(?:{RANK})\b[)\]]?(?= {{2}}|\s*$)")


def rows_of(lines: Sequence[str]) -> Iterator[Row]:
    separator = max(("", "\t", ",", ";"), key=lambda tried: _labels_found(lines, tried))
    separator = separator or _even_separator(lines)
    if not separator:
        yield from (typed_row(number, line) for number, line in enumerate(lines, 1))
        return
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    while (start := reader.line_num) < len(lines):
        try:
            cells = next(reader)
        except csv.Error:
            for number in range(start, reader.line_num):
                line = lines[number]
                cells = [cell.strip() for cell in line.split(separator)]
                cells = [re.sub(r'^"([^"]*)"$', r"\1", cell) for cell in cells]
                yield Row(number + 1, cells, line, open_quote=line.count('"') % 2 == 1)
            continue
        line = lines[start]
        quoted = re.search(rf'(?:^|{separator}) ?"', line)
        if quoted or (len(cells) > 1 and not line.lstrip().startswith("|")):
            yield Row(start + 1, [cell.strip() for cell in cells], None if quoted else line)
        else:
            yield typed_row(start + 1, line)


def _labels_found(lines: Sequence[str], separator: str) -> int:
    """Score a separator by the most known labels that it uncovers in a header or a name's row."""
    most = 0
    for line in islice(filter(str.strip, lines), _ROWS_TRIED if separator else 0):
        cells = [cell.strip('" ') for cell in line.split(separator, limits.COLUMNS)]
        if len(cells) < 2 or line.lstrip().startswith("|") or _has_value(line, separator):
            continue
        uses = list(map(plain_use, cells))
        heads_characters = uses[0] is Use.SKILLS and len(cells) > 2 and not any(uses[1:])
        if Use.NAME in uses or heads_characters or is_header(Row(0, cells), None):
            most = max(most, sum(map(bool, uses)))
    return most


def _even_separator(lines: Sequence[str]) -> str:
    """Find the separator that gives the first rows as many cells each, three or more. Else “”."""
    start = [f"{line[: limits.LINE]}\n" for line in lines[:_ROWS_TRIED]]
    for separator in "\t;,":
        rows = [row for row in islice(csv.reader(start, delimiter=separator), 4) if row]
        even = len(rows) > 1 and len(set(map(len, rows))) == 1 and len(rows[0]) > 2
        if even and not _has_value(lines[0], separator):
            return separator
    return ""


def _has_value(line: str, separator: str) -> bool:
    """Say whether the line is a label with its value, like “Name: Ada” or “Saber - GREAT”."""
    first = line.partition(separator)[0]
    if separator != "\t" and re.search(rf" - (?:{RANK})$", line):
        return True
    return bool(re.search(r': *[^\s"]', first)) or (separator != "\t" and first.endswith(": "))


def typed_row(number: int, line: str) -> Row:
    """Split one line into cells, in a file that has no common separator."""
    text = line.strip()
    if text.count("|") > 1 and (line.startswith("|") or text[0] == text[-1] == "|"):
        cells = re.split(r"(?<!\\)\|", text[1:].removesuffix("|"))
        return Row(
            number, [re.sub(r"<br ?/?>", "\n", c).replace("\\|", "|").strip() for c in cells]
        )
    if re.fullmatch(r'"(?:[^"]|"")*+"(?:[,;\t].*)?', text):
        separator = next((s for s in "\t;" if f'"{s}' in text), ",")
        cells = next(csv.reader([text[: limits.LINE + 3]], delimiter=separator))
        return Row(number, [cell.strip() for cell in cells])
    if len(_LEVEL_IN_COLUMN.findall(line)) > 1:
        return Row(number, re.split(r" {2,}", text), line)
    separator = "\t" if "\t" in line else "|"
    label = line.partition(":")[0]
    labelled = re.match(r"[^|:]+: \S", line) and (field_key(label) or is_note(label))
    if separator == "|" and (labelled or line.startswith("Note (")):
        return Row(number, [text], line)
    return Row(number, [cell.strip() for cell in line.split(separator)], line)

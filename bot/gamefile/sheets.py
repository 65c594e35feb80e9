"""Finding a person's sheet under their heading, in a code block or among other lines."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from markdown_it.common.utils import unescapeAll

from bot import limits
from bot.gamefile import inline, marks
from bot.gamefile.outline import Form, Heading, Line
from bot.names import name_problem
from bot.rules.sheet import Sheet
from bot.sheets.lines import last_word, read_line
from bot.sheets.reader import read_sheets
from bot.sheets.results import Found, Problem, Weight
from bot.sheets.statements import Field, Note, Skills, SkillsHeading, TraitHeading, Words, is_field
from bot.sheets.vocabulary import LIKE_LEVELS, RANK, counts_wounds, label_key, rank_like, trait_of
from bot.sheets.writer import verbatim

_SHEET_HEADINGS = ("sheet", "character sheet", "dossier", "skills", "stats", "stat block")
_TWO_SHEETS = "Each sheet needs a heading of its own."
_CANONICAL = " Write a sheet's lines as in “Saber - GREAT” and “Wound Points: 6”."
# A longer name, or one with these marks, is a sentence that happens to hold a level.
_SKILL_NAME = re.compile(r"(?:[^\s.!?\"“”]++ ?){1,5}")
# As in “Brawling good”, which is a skill only beside another line of a sheet.
_TERSE = re.compile(rf"\W*\w+(?: (?!is |was )\w+)? (?:{RANK})", re.IGNORECASE)
_TABLE_HEAD = re.compile(r"(?:(?:skill|level)s?\W*){2}", re.IGNORECASE)
_PROSE = re.compile(rf"^(?:{RANK}) at |, (?:{RANK})\W*$|[.!?] \w+ \w", re.IGNORECASE)


def take_sheet(
    heading: Heading, problems: list[Problem], *, npc: bool
) -> tuple[Found | None, Heading]:
    """Give the sheet under a heading, or None, and the heading without the sheet's lines.

    Every mistake or guess is added to `problems`. Line numbers are those of the whole file.
    """
    own = [one for one in heading.below if _holds_sheet(one)]
    lines = [*heading.lines, *(line for one in own for line in _under(one))]
    blocks = [list(one) for block, one in groupby(lines, lambda it: it.block) if block]
    blocks = [one for one in blocks if any(_is_sheet_line(_code(line)) for line in one)]
    problems += (Problem(extra[0].block, _TWO_SHEETS) for extra in blocks[1:])
    texts = {line: _code(line) for line in blocks[0]} if blocks else dict(_loose(lines))
    rest = replace(
        heading,
        lines=[line for line in heading.lines if line not in texts],
        below=[one for below in heading.below if (one := _without(below, texts))],
    )
    return _read(heading, texts, problems, npc=npc), rest


def _holds_sheet(heading: Heading) -> bool:
    key = label_key(heading.title)
    return key in _SHEET_HEADINGS or bool(key and trait_of(key.split()[0]))


def _under(heading: Heading) -> list[Line]:
    return [heading.line, *heading.lines, *(line for one in heading.below for line in _under(one))]


def _without(heading: Heading, taken: dict[Line, str]) -> Heading | None:
    """Drop a sheet's lines from a subheading. None if the subheading held nothing else."""
    if not _holds_sheet(heading):
        return heading
    lines = [line for line in heading.lines if line not in taken]
    below = [one for part in heading.below if (one := _without(part, taken))]
    has_text = any(line.raw.strip() and not inline.is_rule(line.raw) for line in lines)
    return replace(heading, lines=lines, below=below) if below or has_text else None


def _code(line: Line) -> str:
    return unescapeAll(line.raw)


def _text(line: Line) -> str:
    return re.sub(r" ?::+ ?| --+ ", ": ", inline.plain(line.raw)).strip("| ")


@lru_cache(maxsize=1024)
def _is_sheet_line(text: str) -> bool:
    """Say whether the text is only skills with levels, a field, or a heading like “Primary”."""
    said = read_line(text) if len(text) <= limits.LINE else []
    for one in said:
        match one:
            case Skills():
                plainly = not one.loose or one.entries[1:] or re.search(rf"\b(?:{RANK})\b", text)
                named = all(_SKILL_NAME.fullmatch(entry.name) for entry in one.entries)
                if not (plainly and named) or _PROSE.search(text.lstrip("-*• ")):
                    return False
            case Note() if counts_wounds(one.label) and one.text.isdecimal():
                pass
            case Field():
                if ":" not in text and "|" not in text and one.key != "everything else":
                    return False
            case _ if not isinstance(one, TraitHeading | SkillsHeading):
                return False
    return bool(said)


def _loose(lines: list[Line]) -> Iterator[tuple[Line, str]]:
    """Pick a sheet's lines out of prose, each with its plain text, where there is no code block.

    Stop at the first label such as “Notes”, if any skill comes before it.
    """
    lines = [line for line in lines if line.form is Form.TEXT and line.raw.strip()]
    texts = list(map(_text, lines))
    fit = list(map(_is_sheet_line, texts))
    terse = [bool(_TERSE.fullmatch(text)) for text in texts]
    label = next((at for at, line in enumerate(lines) if marks.is_private(line)), len(lines))
    end = label if _has_skill(texts[:label]) else len(lines)
    for at, (line, text) in enumerate(zip(lines[:end], texts, strict=False)):
        between = 0 < at < end - 1 and fit[at - 1] and fit[at + 1]
        beside = slice(max(at - 1, 0), at + 2)
        in_list = terse[at] and (any(fit[beside]) or sum(terse[beside]) > 1)
        if fit[at] or in_list or _has_wrong_level(text, between=between):
            yield line, text
        elif _TABLE_HEAD.fullmatch(text):
            yield line, ""


def _has_skill(texts: list[str]) -> bool:
    return any(
        isinstance(one, Skills) or is_field(one, "everything else")
        for text in texts
        if _is_sheet_line(text)
        for one in read_line(text)
    )


def _has_wrong_level(text: str, *, between: bool) -> bool:
    """Say whether a line looks like a skill with a misspelt level, such as “Dodge - GODD”.

    If it lies `between` two lines of a sheet, any last word counts as a wrong level.
    """
    match read_line(text[: limits.LINE]):
        case [Words(words)] if found := last_word(words, separated=True):
            name, word = found
            like = rank_like(word) and word.casefold() not in LIKE_LEVELS
            is_line = _SKILL_NAME.fullmatch(name) and "," not in words and not words.endswith(".")
            return bool(is_line and (like or between) and not _PROSE.search(words))
    return False


def _read(
    heading: Heading, texts: dict[Line, str], problems: list[Problem], *, npc: bool
) -> Found | None:
    if not any(text.strip() for text in texts.values()):
        return None
    said = (one for text in texts.values() for one in read_line(text[: limits.LINE]))
    is_named = any(isinstance(one, Field) and "name" in one.key for one in said)
    lines = [(heading.line.number, "" if is_named else f"Name: {verbatim(heading.title)}")]
    lines += ((line.number, text) for line, text in texts.items())

    def in_file(number: int) -> int:
        return lines[min(max(number, 1), len(lines)) - 1][0]

    reading = read_sheets("\n".join(text for _, text in lines), npc=npc, check=False)
    for one in (*reading.problems, *reading.guesses):
        advice = "" if one.weight is Weight.FAULT else _CANONICAL
        problems.append(Problem(in_file(one.line), one.message + advice))
    problems += (Problem(in_file(extra.line), _TWO_SHEETS) for extra in reading.found[1:])
    found = next(iter(reading.found), Found(Sheet(heading.title), 1))
    is_block = any(line.block for line in texts)
    has_level = found.sheet.skills or found.sheet.everything_else is not None
    if not (is_block or has_level or reading.problems):
        return None
    if problem := name_problem(found.sheet.name):
        problems.append(Problem(in_file(found.line), problem))
    skill_lines = {name: in_file(number) for name, number in found.skill_lines.items()}
    return replace(found, line=in_file(found.line), skill_lines=skill_lines)

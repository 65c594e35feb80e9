"""Lists of skills that run on over several lines, as an e-mail wraps them."""

import re
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from itertools import groupby

from bot.sheets import limits
from bot.sheets.lines import bare, misspelt_level, read_line, split_names
from bot.sheets.statements import Fault, NumberedStatement, RankHeading, Skills, Statement, Words
from bot.sheets.vocabulary import GREETING, SIGN_OFF, SKILL_FAMILIES, is_note, label_key, rank_of

# A line that would have held its next word within this many characters was ended by hand.
_NARROWEST = 40
# Under “FAIR:” people start new lines without a comma, so only a full line is suspect.
_NARROWEST_UNDER_HEADING = 60
_UNFINISHED = re.compile(r"(?:,| (?:and|&|of|the)|\w:|\([^()]{0,60})$")


class _Break(Enum):
    """How sure it is that a line goes on in the next."""

    CERTAIN = auto()
    # The creation rules may confirm it.
    LIKELY = auto()
    UNCLEAR = auto()


def unwrapped(
    said: Sequence[NumberedStatement],
    typed: Mapping[int, str],
    is_legal: Callable[[Sequence[NumberedStatement]], bool],
) -> list[NumberedStatement]:
    """“Card” and “Games” may be one skill or two, so only a legal sheet settles which."""
    joined, doubts = _joined(said, typed, doubtful=True)
    if not doubts:
        return joined
    apart, _ = _joined(said, typed, doubtful=False)
    if is_legal(apart):
        return apart
    if all(kind is _Break.LIKELY for kind, _ in doubts) and is_legal(joined):
        return joined
    return [*joined, *(fault for _, fault in doubts)]


def _joined(
    said: Sequence[NumberedStatement], typed: Mapping[int, str], *, doubtful: bool
) -> tuple[list[NumberedStatement], list[tuple[_Break, NumberedStatement]]]:
    lines: list[tuple[int, list[Statement]]] = []
    doubts: list[tuple[_Break, NumberedStatement]] = []
    # The last of `lines` as typed, and the number of the last line that went into it.
    above, last = "", 0
    headed = False
    for line, group in groupby(said, key=lambda item: item.line):
        statements, below = [item.statement for item in group], typed.get(line, "")
        whole, kind = f"{above} {below}", None
        if "," in above and below and line == last + 1 and len(whole) <= limits.LINE:
            # The line's length, had the next word stayed on it.
            width = len(typed[last]) + 1 + len(below.split()[0])
            width = width if width > len(below) else 0
            first = lines[-1][1]
            kind = _level_last(first, above, below, width) or _level_first(
                first, above, statements, width, headed=headed
            )
        if kind is _Break.CERTAIN or (kind and doubtful):
            if kind is not _Break.CERTAIN:
                doubts.append((kind, NumberedStatement(last, _fault(above, below))))
            lines[-1], above = (lines[-1][0], read_line(whole) or lines[-1][1]), whole
        else:
            lines.append((line, statements))
            above = below
        last = line
        if not isinstance(statements[-1], Words):
            headed = isinstance(statements[-1], RankHeading)
    return [NumberedStatement(line, s) for line, statements in lines for s in statements], doubts


def _level_last(first: Sequence[Statement], above: str, below: str, width: int) -> _Break | None:
    """“Saber (Great), Card” above “Games (Fair)”."""
    if not isinstance(first[0], Words):
        return None
    parts, whole = split_names(above), split_names(f"{above} {below}")
    if not (1 < len(parts) <= len(whole) and _is_skill(parts[0])) or _is_skill(parts[-1]):
        return None
    if not _is_skill(whole[len(parts) - 1]) or misspelt_level(parts[-1], separated=True):
        return None
    if _UNFINISHED.search(above) or rank_of(bare(below.partition(",")[0]).strip("()[].")):
        return _Break.CERTAIN
    return _Break.LIKELY if width > _NARROWEST else _Break.UNCLEAR


def _is_skill(text: str) -> bool:
    return any(isinstance(s, Skills) and not s.loose for s in read_line(text))


def _level_first(
    first: Sequence[Statement], above: str, second: Sequence[Statement], width: int, *, headed: bool
) -> _Break | None:
    """“Fair: Dice, Card” above “Games, Latin”, or the same under a heading."""
    if not (text := _more_names(second)):
        return None
    unfinished = _UNFINISHED.search(above)
    match first:
        case [Words(names)] if headed and ":" not in names.partition(",")[0]:
            if unfinished:
                return None if above.endswith(",") else _Break.CERTAIN
            if width <= _NARROWEST_UNDER_HEADING:
                return None
        case [*_, Skills((*_, entry), text=names)] if names:
            if entry.rank in re.findall(r"\w+", names.upper()):
                return None
            if unfinished:
                return _Break.CERTAIN
            if width <= _NARROWEST:
                return _Break.UNCLEAR if "," in text else None
        case _:
            return None
    # One more word could as well be a signature, a heading or a skill too many.
    return _Break.LIKELY if "," in text else _Break.UNCLEAR


def _more_names(statements: Sequence[Statement]) -> str | None:
    """A line's text, if it could be the rest of a list."""
    match statements:
        case [Words(text, "", bulleted=False)]:
            label, colon, _ = text.partition(",")[0].partition(":")
            labelled = colon and label_key(label) not in SKILL_FAMILIES
            to_the_reader = GREETING.match(text) or SIGN_OFF.match(text) or text[-1] in "!?"
            if not (labelled or to_the_reader or misspelt_level(text, separated=True)):
                return None if is_note(text) and label_key(text) not in SKILL_FAMILIES else text
    return None


def _fault(above: str, below: str) -> Fault:
    end = above.rpartition(",")[2].strip()[-limits.SKILL :]
    start = below.partition(",")[0][: limits.SKILL]
    return Fault(
        f"The list seems to be wrapped between “{end}” and “{start}”. If that is one skill, join "
        "the two lines; if it is two, end this line with a comma."
    )

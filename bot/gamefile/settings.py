"""The settings under a heading, such as “Level: GOOD”. They change play, so none is guessed at."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from difflib import get_close_matches
from string import digits
from typing import Any, TypeVar

from bot import limits
from bot.gamefile import game, inline, marks
from bot.gamefile.outline import Form, Heading, Line
from bot.names import fold
from bot.names import words as name_words
from bot.rules.levels import Level
from bot.sheets.results import Problem
from bot.sheets.statements import quoted

T = TypeVar("T")
# From a setting's line to its value. It raises ValueError with what it expected.
Parse = Callable[[Line], T]

_LABEL = re.compile(r"([^\W\d_][\w ]{0,24}?) ?[:：]")
# Ignoring one of these would reveal too much, so they count even among the Navigator's notes.
_RESTRICTING = ("To", "Secret", "Hidden")
_MEANT_AS = {
    "Secret": ("hidden", "private", "blind"),
    "Hidden": ("secret",),
    "To": (
        *("too", "for", "only", "only for", "only to", "to only", "private to", "give to"),
        *("given to", "send to", "whisper", "whisper to", "recipient", "recipients", "audience"),
    ),
}
_SPELLINGS = {"npcs": "npc"}


def value(line: Line) -> str:
    """Give the words after a line's label."""
    return "".join(re.split("[:：]+", inline.plain(line.raw), maxsplit=1)[1:]).strip()


def _loosely(typed: str) -> str:
    """Fold a typed value for comparison, ignoring stray emphasis and a full stop."""
    return fold(typed.strip("*_.| "))


def one_of(options: Mapping[str, T]) -> Parse[T]:
    by_key = {fold(label): option for label, option in options.items()}

    def parse(line: Line) -> T:
        if (key := _loosely(value(line))) not in by_key:
            raise ValueError(_either(options))
        return by_key[key]

    return parse


def _either(labels: Iterable[str]) -> str:
    *first, last = list(labels)[:12] or ["nobody, since the file has none"]
    return f"{', '.join(first)} or {last}" if first else last


def names(known: Iterable[str], *, others: bool = False, whole: bool = False) -> Parse[list[str]]:
    """Make a parser of one or more known names. With `others`, an unknown name is kept as typed.

    Unless `whole` is set, some of a name's words will do, if only one name has them.
    Without `others`, “Thug” names Thug 1 and Thug 2.
    """
    by_key = {fold(name): name for name in known}

    def find(typed: str) -> list[str]:
        if name := by_key.get(fold(typed)) or by_key.get(_loosely(typed)):
            return [name]
        wanted = set() if whole else name_words(typed)
        fitting = [name for name in by_key.values() if wanted and wanted <= name_words(name)]
        band = [name for name in fitting if fold(name.rstrip(digits)) == _loosely(typed)]
        return fitting if len(fitting) == 1 else [] if others else band

    def parse(line: Line) -> list[str]:
        typed = value(line)
        for parts in ([typed], re.split(r"[,;] (?:and )?| (?:and|&) ", typed)):
            found = list(map(find, parts))
            if all(found):
                return [name for some in found for name in some]
        if others and all(0 < len(_loosely(one)) <= 64 for one in parts):
            return [it[0] if it else one.strip("*_ ") for it, one in zip(found, parts, strict=True)]
        raise ValueError(_either(by_key.values()))

    return parse


def number(most: int, least: int = 0) -> Parse[int]:
    def parse(line: Line) -> int:
        typed = _loosely(value(line))
        if not (re.fullmatch(r"[0-9]{1,19}", typed) and least <= int(typed) <= most):
            raise ValueError(f"a whole number from {least} to {most:,}")
        return int(typed)

    return parse


def words(limit: int) -> Parse[str]:
    def parse(line: Line) -> str:
        typed = re.sub(r"^\*+ ", "", value(line))
        if not 0 < len(typed) <= limit:
            raise ValueError(f"from 1 to {limit} characters long")
        return typed

    return parse


def time(line: Line) -> int:
    try:
        return int(datetime.strptime(value(line), "%Y-%m-%d %H:%M:%S %z").timestamp())
    except ValueError:
        raise ValueError("a time such as 2026-03-14 19:30:00 +0000") from None


def _in_band(line: Line) -> bool:
    if not fits(YES_OR_NO, line):
        raise ValueError("yes or no. Each of a band has its own heading, as in “Thug 1”")
    return YES_OR_NO(line)


YES_OR_NO = one_of({"yes": True, "no": False, "true": True, "false": False})
LEVEL = one_of({level.label: level for level in Level} | {"none": Level.NONE})
PACE = one_of(
    {"live": "live", "play-by-post": "play-by-post", "play by post": "play-by-post", "none": "none"}
)
# The settings that each kind of heading may have, by label.
OF_ANYONE: dict[str, Parse[Any]] = {
    "Wounds": number(limits.NPC_POINTS),
    "Dead": YES_OR_NO,
    "Part": words(limits.NAME),
    "NPC": YES_OR_NO,
}
OF_NPC = {"Band": _in_band, **dict.fromkeys(("Manual", "Hidden", "Was hidden"), YES_OR_NO)}
OF_PLAY: dict[str, Parse[Any]] = {
    **dict.fromkeys(("Active", "Retired", "Approved"), YES_OR_NO),
    "Player": number(2**63 - 1, 1),
    "Returned because": words(game.REASON),
    "Superior": one_of({one: one for one in ("approved", "pending", "relegated")}),
}
OF_CHARACTER = {**OF_PLAY, "Beyond the rules": YES_OR_NO}
OF_THING: dict[game.ThingKind, dict[str, Parse[Any]]] = {
    game.ThingKind.CHECK: {"Level": LEVEL, "Skill": words(limits.SKILL)},
    game.ThingKind.CHALLENGE: {
        "Level": LEVEL,
        "Skill": words(limits.SKILL),
        "Minutes": number(game.MOST_MINUTES, 1),
        "One try": YES_OR_NO,
    },
}
LABELS = {
    label.casefold()
    for some in (OF_ANYONE, OF_NPC, OF_CHARACTER, *OF_THING.values())
    for label in (*some, "Portrait", "Pace", "NPCs", "Reveals", "Turns", "Used", "To")
}


def label_of(line: Line) -> str:
    """Give the label that the line starts with, in lower case. Empty where it has none."""
    found = _LABEL.match(line.bare)
    return " ".join(found[1].casefold().split()) if found else ""


def fits(parse: Parse[object], line: Line) -> bool:
    try:
        parse(line)
    except ValueError:
        return False
    return True


class Settings:
    """Finds and parses the `known` settings under a heading, adding mistakes to `problems`.

    `rest` is the heading without the settings' lines.
    """

    def __init__(
        self, heading: Heading, known: Mapping[str, Parse[Any]], problems: list[Problem]
    ) -> None:
        self._heading, self._known, self._problems = heading, known, problems
        self._labels = {label.casefold(): label for label in known}
        self._given: dict[str, list[Line]] = {label: [] for label in known}
        self.rest = self._without_settings(heading, private=False)

    def _without_settings(self, heading: Heading, *, private: bool) -> Heading:
        lines = list(self._take(heading.lines, private=private))
        below = [
            self._without_settings(one, private=private or not marks.is_mark(one.line))
            for one in heading.below
        ]
        return replace(heading, lines=lines, below=below)

    def _take(self, lines: Sequence[Line], *, private: bool) -> Iterator[Line]:
        """Record the lines that are settings, and yield the other lines."""
        for line in lines:
            private |= line.form is Form.TEXT and marks.is_private(line)
            typed = label_of(line)
            label = self._labels.get(_SPELLINGS.get(typed, typed))
            aside = private or line.form is Form.ASIDE
            if line.form in (Form.QUOTE, Form.CODE) or not typed:
                self._require_value(line)
                yield line
            elif label and self._counts(label, line, aside=aside):
                self._given[label].append(line)
            else:
                if not (label or aside):
                    self._require_no_slip(typed, line)
                yield line

    def _counts(self, label: str, line: Line, *, aside: bool) -> bool:
        """Say whether a line with a setting's label is that setting, and not prose or a skill.

        With `aside` (in a comment or private notes), only To, Secret, Hidden and Superior can be.
        """
        may_be_prose = (label == "Secret" and " " in value(line)) or (aside and label == "Hidden")
        if label == "Superior" or may_be_prose:
            return fits(self._known[label], line)
        return not aside or label in _RESTRICTING

    def _require_value(self, line: Line) -> None:
        label = self._labels.get(line.bare.casefold().rstrip("."))
        if label in ("Secret", "Hidden") and line.form is Form.TEXT and "**" not in line.raw:
            self._problems.append(Problem(line.number, f"Write “{label}: yes”."))

    def _require_no_slip(self, typed: str, line: Line) -> None:
        near = get_close_matches(typed, self._labels, cutoff=0.8)
        meant = [label for label in self._known if typed in _MEANT_AS.get(label, ())]
        for label in (*map(self._labels.__getitem__, near), *meant):
            if fits(self._known[label], line):
                advice = f"For a setting, write “{label}:”. For text, put > in front."
                self._problems.append(Problem(line.number, f"{quoted(line.bare)}: {advice}"))
                return

    def lines(self, label: str) -> list[Line]:
        return self._given.get(label, [])

    def every(self, label: str) -> list[Any]:
        """List the parsed values of the lines with this label. A wrong one is a problem instead."""
        values = []
        for line in self.lines(label):
            try:
                values.append(self._known[label](line))
            except ValueError as expected:
                message = f"{label} cannot be {quoted(value(line))}. It must be {expected}."
                self._problems.append(Problem(line.number, message))
        return values

    def listed(self, label: str) -> tuple[str, ...]:
        """Give all the names in a setting, which may take several lines."""
        return tuple(dict.fromkeys(name for some in self.every(label) for name in some))

    def one(self, label: str, *, required: bool = False) -> Any:
        """Give the setting's first valid value, or None.

        Record a problem if it is wrong, given twice, or `required` and missing.
        """
        given, heading = self.lines(label), self._heading
        if given[1:]:
            self._problems.append(Problem(given[1].number, f"{label} is given twice. Keep one."))
        if required and not given:
            message = f"{quoted(heading.title)} needs a line “{label}: …” below it."
            self._problems.append(Problem(heading.line.number, message))
        return next(iter(self.every(label)), None)

    def flag(self, label: str) -> bool:
        return bool(self.one(label))

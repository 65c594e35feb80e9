"""What one line of a sheet says, in any of the spellings that people use."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from bot.rules.sheet import Rank, Trait
from bot.sheets.names import tidy


@dataclass(frozen=True)
class Field:
    key: str
    value: str


@dataclass(frozen=True)
class Skills:
    entries: tuple[tuple[str, Rank], ...]
    # With only a space before the level, it could as well be a sentence that ends in “good”.
    loose: bool = False


@dataclass(frozen=True)
class TraitHeading:
    trait: Trait
    label: str = ""
    skills: Skills | None = None


@dataclass(frozen=True)
class RankHeading:
    rank: Rank


@dataclass(frozen=True)
class Words:
    """Text with no level: a title, or skills under a heading such as “GOOD:”."""

    text: str


Line = Field | Skills | TraitHeading | RankHeading | Words

_FIELD_KEYS = {
    "name": "name",
    "character name": "name",
    "vocation": "vocation",
    "profession": "vocation",
    "occupation": "vocation",
    "weakness": "weakness",
    "weaknesses": "weakness",
    "wound points": "wound points",
    "standing defence": "standing defence",
    "standing defense": "standing defence",
}
MOST_LISTED = 30
_SEPARATOR = "-‐‑‒–—―−:：=,;|"
_RANK = "|".join(Rank)
_BULLET = re.compile(r"^(?:[-*+–—>]+ |[•·◦▪●‣\uf0b7] ?|#+ ?|\d+[.)](?!\d) ?|\[[ x]\] )+")
_FIELD = re.compile(
    rf"(?P<open>[*_]*)(?P<key>{'|'.join(_FIELD_KEYS)})(?P<close>[*_]*)"
    rf"(?: ?[{_SEPARATOR}]|$)(?P<value>.*)",
    re.IGNORECASE,
)
_TRAIT = re.compile(
    rf"(?P<trait>{'|'.join(Trait)})(?: trait| skills?)?(?: ?[{_SEPARATOR}(](?P<rest>.*))?",
    re.IGNORECASE,
)
_LABEL_THEN_TRAIT = re.compile(
    rf"(?P<rest>.+?) ?[{_SEPARATOR}(] ?(?P<trait>{'|'.join(Trait)})\)?:?", re.IGNORECASE
)
_RANK_FIRST = re.compile(
    rf"[(\[]?(?P<rank>{_RANK})(?: skills?)?(?: \(\d+\))?(?: ?[{_SEPARATOR})\]](?P<rest>.*))?",
    re.IGNORECASE,
)
_GAP = rf"[{_SEPARATOR}(\[. ]"
# A gap is tried only from its start, or a long run of dashes would take quadratic time.
_LAST_WORD = re.compile(rf"(?P<name>.*?)(?<!{_GAP})(?P<gap>{_GAP}++)(?P<word>\w++)[)\]]?[.!]?")
_DECORATION = re.compile(
    rf"(?:skills?(?: ?[{_SEPARATOR}] ?(?:level|rank))?:?|[\W_]*|```\w*)", re.IGNORECASE
)


def read_line(raw: str) -> Line | None:
    """None for a line that only decorates: blank, a rule, a code fence or “Skills:”."""
    text = _undecorated(raw)
    if field := _FIELD.fullmatch(text):
        return _field(field)
    plain = tidy(re.sub(r"[*`]|(?<![^\W_])_+|_+(?![^\W_])", "", text))
    if _DECORATION.fullmatch(text) or _DECORATION.fullmatch(plain):
        return None
    if heading := _TRAIT.fullmatch(plain) or _LABEL_THEN_TRAIT.fullmatch(plain):
        return _trait(heading)
    return _skills(plain, separated=True) or _rank_first(plain) or _loose(plain)


def split_names(text: str) -> list[str]:
    """A list of skills, where a comma inside brackets is part of a name."""
    parts = (_bare(part) for part in re.split(r"[,;](?![^()]{0,60}\))", text, maxsplit=MOST_LISTED))
    return [part for part in parts if part]


def _undecorated(raw: str) -> str:
    """Spreadsheet and table cells joined by a colon, without quotes or bullets."""
    raw = raw.strip()
    if raw.startswith('"'):
        raw = re.sub(r'"((?:[^"]|"")*)"', lambda cell: cell[1].replace('""', '"'), raw)
    table_row = raw.startswith("|") and raw.endswith("|")
    first, *cells = (tidy(cell) for cell in raw.split("|" if table_row else "\t"))
    text = first
    for cell in filter(None, cells):
        joined = not text or text[-1] in _SEPARATOR or not _BULLET.sub("", f"{text} ")
        text = f"{text} {cell}".strip() if joined else f"{text}: {cell}"
    return _BULLET.sub("", text).rstrip(",; ")


def _bare(text: str) -> str:
    return text.strip(f"{_SEPARATOR} ")


def _field(match: re.Match[str]) -> Field:
    value, closing = match["value"], match["open"][::-1]
    if closing and not match["close"]:
        # Emphasis that opened before the key closes after the colon or at the end of the line.
        value = value[len(closing) :] if value.startswith(closing) else value.removesuffix(closing)
    return Field(_FIELD_KEYS[match["key"].lower()], value.rstrip(",; ").strip())


def _trait(match: re.Match[str]) -> TraitHeading:
    trait, rest = Trait(match["trait"].title()), _bare(match.groupdict("")["rest"])
    if skills := _skills(rest, separated=True):
        return TraitHeading(trait, skills=skills)
    return TraitHeading(trait, rest if "(" in rest else _bare(rest.replace(")", "")))


def _skill(text: str, *, separated: bool) -> tuple[str, str] | None:
    """A name and the word after it; `separated` asks for more than a space between them."""
    match = _LAST_WORD.fullmatch(text)
    if not match or (separated and not match["gap"].strip()) or not _bare(match["name"]):
        return None
    return _bare(match["name"]), match["word"]


def _skills(text: str, *, separated: bool) -> Skills | None:
    for parts in (split_names(text), [text]):
        found = [_skill(part, separated=separated and len(parts) == 1) for part in parts]
        entries = [(f[0], Rank(f[1].upper())) for f in found if f and f[1].upper() in list(Rank)]
        if entries and len(entries) == len(parts):
            return Skills(tuple(entries), loose=not separated)
    return None


def _rank_first(text: str) -> Skills | RankHeading | None:
    # Without a separator only capitals tell “GREAT Sword” from a skill called “Great Sword”.
    match = _RANK_FIRST.fullmatch(text) or re.fullmatch(rf"(?P<rank>{_RANK}) (?P<rest>.+)", text)
    if not match:
        return None
    rank, names = Rank(match["rank"].upper()), split_names(match.groupdict("")["rest"])
    return Skills(tuple((name, rank) for name in names)) if names else RankHeading(rank)


def _loose(text: str) -> Skills | Words:
    return _skills(text, separated=False) or Words(text)


def misspelt_level(text: str) -> tuple[str, str, Rank] | None:
    """A skill's name, the word after it, and the level that the word resembles."""
    found = _skill(text, separated=False)
    guesses = get_close_matches(found[1].upper(), list(Rank), n=1, cutoff=0.7) if found else []
    return (*found, Rank(guesses[0])) if found and guesses else None


def buried_level(text: str) -> tuple[str, Rank] | None:
    """A skill's name and level, where more text follows them."""
    match = re.search(rf"[{_SEPARATOR}( ]({_RANK})\b", text, re.IGNORECASE)
    name = _bare(text[: match.start()]) if match else ""
    return (name, Rank(match[1].upper())) if match and name else None

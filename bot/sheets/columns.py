"""What a table's header says of each column."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from bot.rules.sheet import Rank, Trait
from bot.sheets import limits
from bot.sheets.lines import unformatted
from bot.sheets.vocabulary import (
    NAME_KEYS,
    PLAYERS_NAME,
    field_key,
    is_note,
    is_unstored,
    label_key,
    trait_of,
)

MORE_NOTES = "More notes"
_FILLER = {"skill", "skills", "level", "rank", "at", "trait", "first", "second", "x", "name"}

# Beside one of these, “Name” may well be the player's.
_MAY_NAME = re.compile(
    r"name ?\d+|role|part|hero|alter ego|playing(?: as)?|plays|ic"
    r"|who\b.*\b(?:play|playing|portray|portraying|be|character)\b.*"
    r"|(?=.*\b(?:name|named|called)\b).*\b(?:characters?|game|ic|larp|role|persona|hero)\b.*"
)


class Role(Enum):
    FIELD = auto()
    SKILL = auto()
    LEVEL = auto()
    TRAIT = auto()
    # Cells hold the skills of the level, or of the trait, that the header names.
    AT_RANK = auto()
    IN_TRAIT = auto()
    NOTE = auto()
    NOTES = auto()
    UNSTORED = auto()
    # A skill if its cells are levels, and otherwise a note.
    OTHER = auto()
    BLANK = auto()


@dataclass(frozen=True)
class Column:
    role: Role
    label: str
    key: str | None = None
    rank: Rank | None = None
    trait: Trait | None = None


_PLAIN = {
    Role.UNSTORED: r"no|nr|num|number|row|index|total|score|#|",
    Role.LEVEL: r"(?:skills? )?(?:level|rank|rating|lvl|grade|proficiency|value)s?(?: of skill)?",
    Role.SKILL: r"(?:skill|ability|abilitie)s?(?: names?| list| and levels)?|name of skill",
    Role.TRAIT: r"(?:skill )?(?:traits?|category|group|tier)",
    Role.NOTES: MORE_NOTES.lower(),
}


@lru_cache(maxsize=1024)
def column(header: str) -> Column:
    label = unformatted(header[:300]).strip(": ")
    if not label:
        return Column(Role.BLANK, "")
    if grid := re.fullmatch(r".*(?:skill|level|rate).*\[(.+)\]", label, re.IGNORECASE):
        inner = column(grid[1])
        return inner if inner.role is not Role.NOTE else Column(Role.OTHER, grid[1])
    short = re.sub(r" ?[(\[].*", "", label)
    if label_key(label) in PLAYERS_NAME:
        return Column(Role.NOTE, label)
    if label_key(label) == "persona":
        return Column(Role.FIELD, label, "character")
    if key := field_key(label) or (field_key(short) if "player" not in label.lower() else None):
        return Column(Role.FIELD, label, key)
    if is_unstored(label):
        return Column(Role.UNSTORED, label)
    return _of_skills(label, short) or Column(
        Role.NOTE if is_note(short) else Role.OTHER, label.replace(": ", " - ").replace(":", " ")
    )


def _of_skills(label: str, short: str) -> Column | None:
    if re.search(r"\bweakness\b", short, re.IGNORECASE):
        return Column(Role.FIELD, label, "weakness")
    words = re.findall(r"[^\W\d_]+", label.lower())
    ranks = {Rank(word.upper()) for word in words if word.upper() in Rank.__members__}
    traits = {trait for trait in map(trait_of, words) if trait}
    rest = [w for w in words if w.upper() not in Rank.__members__ and not trait_of(w)]
    about_skills = bool({"skill", "skills"} & set(rest))
    trait = traits.pop() if len(traits) == 1 else None
    if len(ranks) == 1 and (about_skills or _FILLER.issuperset(rest)):
        return Column(Role.AT_RANK, label, rank=ranks.pop(), trait=trait)
    if trait and rest and rest[-1] in ("level", "rank"):
        return Column(Role.LEVEL, label)
    if trait and (about_skills or (_FILLER | {"label"}).issuperset(rest)):
        numbered = re.search(r"\d", short)
        return Column(Role.SKILL if numbered else Role.IN_TRAIT, label, trait=trait)
    key = " ".join(re.findall(r"[^\W\d_]+", label_key(short)))
    role = next((role for role, names in _PLAIN.items() if re.fullmatch(names, key)), None)
    return Column(role, label) if role else None


def name_column(columns: Sequence[Column]) -> int | None:
    keys = [c.key for c in columns]
    return next((keys.index(key) for key in NAME_KEYS if key in keys), None)


def may_name(label: str) -> bool:
    return bool(_MAY_NAME.fullmatch(label_key(label)))


def has_player(columns: Sequence[Column]) -> bool:
    return any(label_key(c.label) in PLAYERS_NAME for c in columns)


def rival_name(columns: Sequence[Column], name: int) -> Column | None:
    """Another column that could as well hold the characters' names."""
    key = columns[name].key
    unsure = key == "name" and not has_player(columns)
    others = (c for at, c in enumerate(columns) if at != name)
    return next((c for c in others if c.key == key or (unsure and may_name(c.label))), None)


def heads_characters(cells: Sequence[str]) -> bool:
    """Whether it could be “Skill, Ada, Bea”, with each one's levels below."""
    if len(cells) < 3 or column(cells[0]).role is not Role.SKILL:
        return False
    names = [cell for cell in cells[1:] if cell]
    return len(names) > 1 and all(column(name).role is Role.OTHER for name in names)


def is_header(cells: Sequence[str], *, levels_below: int = 0) -> bool:
    """`levels_below` counts the levels in the next row, which tell skills from other words."""
    filled = [cell for cell in cells[: limits.COLUMNS] if cell]
    if len(filled) < 2 or re.search(r":[*_ ]*[^*_ ]", filled[0]):
        return False
    columns = [column(cell) for cell in filled]
    count = Counter(c.role for c in columns)
    if (named := name_column(columns)) is not None:
        of_skills = any(count[r] for r in (Role.SKILL, Role.LEVEL, Role.AT_RANK, Role.IN_TRAIT))
        beside = columns[named + 1 : named + 2]
        # In “Name, Ada, Player, Sam” the cell after the label is its value.
        return (
            of_skills
            or all(c.role is not Role.OTHER for c in beside)
            or (levels_below > 1 and len(filled) > 2 and levels_below >= count[Role.OTHER] / 2)
        )
    if count[Role.SKILL] and (count[Role.LEVEL] or not count[Role.OTHER]):
        # “Skill 1, Great” is a row.
        return bool(count[Role.LEVEL] or count[Role.AT_RANK] != 1) and len(set(filled)) > 1
    groups = max(count[Role.AT_RANK], count[Role.IN_TRAIT])
    return groups > 1 and not count[Role.OTHER]

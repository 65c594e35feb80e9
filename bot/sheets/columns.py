"""How each column of a table is used: as its header says, as its cells show, or as was chosen."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from bot import limits
from bot.names import tidy
from bot.rules.sheet import Rank, Trait
from bot.sheets import vocabulary
from bot.sheets.states import Status
from bot.sheets.vocabulary import RANK, field_key, label_key, rank_of, trait_of


class Use(StrEnum):
    """What a column holds. The uploader sees the value, and a remembered choice stores the name."""

    NAME = "name"
    VOCATION = "vocation"
    GREAT = "GREAT skills"
    GOOD = "GOOD skills"
    FAIR = "FAIR skills"
    SUPERIOR = "SUPERIOR skill"
    GLOBAL = "GLOBAL skill"
    SKILLS = "skills with their levels"
    WEAKNESS = "weakness"
    NOTE = "note"
    PLAYER = "about the player, who reads it"
    IGNORE = "ignore"
    LEVEL = "level of the skill beside it"
    TRAIT = "trait of the skill beside it"
    ONE_SKILL = "level in the skill that heads it"
    PRIMARY = "Primary skills with their levels"
    SECONDARY = "Secondary skills with their levels"
    TERTIARY = "Tertiary skills with their levels"
    LABEL = "label of a trait"
    LINES = "lines of a sheet"
    WOUND_POINTS = "wound points"
    DEFENCE = "standing defence"
    EVERYTHING_ELSE = "everything else"
    STATUS = "status"
    PLAYED_BY = "Discord player"
    STAMP = "as exported"

    @property
    def rank(self) -> Rank | None:
        return Rank.__members__.get(self.name)

    @property
    def trait(self) -> Trait | None:
        return Trait.__members__.get(self.name)

    @property
    def holds_skills(self) -> bool:
        return bool(self.rank or self.trait) or self is Use.SKILLS


@dataclass(frozen=True)
class Column:
    """A table's column, with the use decided for it and a sample cell."""

    # The header, made unique within the table.
    title: str
    header: str
    use: Use
    sample: str = ""
    # The use is a guess, so the uploader is told of it.
    guessed: bool = False

    @property
    def trait(self) -> Trait | None:
        return self.use.trait or _trait_in(self.header)


MORE_NOTES, STAMP = "More notes", "As exported (leave as it is)"
_NOTE = re.compile(r"Note \((.+)\)")
_PRIVATE = (Use.NOTE, Use.PLAYER)
# A column that the club keeps from its players. A sheet's notes are all read by its player.
NOT_FOR_PLAYERS = re.compile(
    r"\b(?:GMs?|gms?)\b|(?i:"
    r"\b(?:game ?master|nav(?:igator)?|ref(?:eree)?|organi[sz]er|staff|st|dm|storyteller|plot team"
    r"|admin|committee|crew|internal)s?\W+"
    r"(?:s )?(?:notes?|only|eyes|secrets?|comments?)"
    r"|\((?:navigator|organi[sz]er|staff)s?\)|\bdo not (?:show|share)\b"
    r"|^(?:(?:sl|story ?lead|plot) (?:notes?|only)|plot hooks?|safeguarding(?: notes?)?)$"
    r"|players? (?:\w+ )?(?:not|\w+n['’]t) \w+"
    r"|\b(?:(?:secret|hid(?:e|den)|ke(?:ep|pt)|withheld) from|not for"
    r"|(?:not|never|\w+n['’]t) (?:shown?|tell|shared?|visible)(?: to| with)?) (?:the )?players?\b)"
)
_GRID = re.compile(r".+\[(.+)\]")
_FILLER = {"skill", "skills", "level", "rank", "at", "trait", "first", "second", "x", "name"}
# Words after “Weakness” that show a header to be about the sheet, and not about the player.
_OF_THE_SHEET = re.compile(
    r"(?i)superior|optional|required|if any|character|e\.g|example|job|trade"
)
# Headers that may hold the character's name, so that “Name” may well be the player's.
_MAY_NAME = re.compile(
    r"name ?\d+|role|part|hero|alter ego|playing(?: as)?|plays|ic|who\b.*|.*\b(?:name|called)\b.*"
)
_PLAIN = {
    Use.IGNORE: r"no|nr|num|number|row|index|score",
    Use.LEVEL: r"(?:skills? )?(?:level|rank|rating|lvl|grade|proficiency|value)s?(?: of skill)?",
    Use.SKILLS: r"(?:characters? |list of )?(?:skill|ability|abilitie)s?"
    r"(?: names?| list|(?: and| with)? levels)?|name of skill",
    Use.TRAIT: r"(?:skill )?(?:traits?|category|group|tier)",
    Use.LINES: MORE_NOTES.lower(),
    Use.PLAYED_BY: Use.PLAYED_BY.lower(),
    Use.STAMP: Use.STAMP,
}


def _first_clause(header: str) -> str:
    return re.split(r" ?[(\[\n]|[?:.,] | [-–—] ", header, maxsplit=1)[0]


def _trait_in(header: str) -> Trait | None:
    traits = set(filter(None, map(trait_of, re.findall(r"[^\W\d_]+", header))))
    return traits.pop() if len(traits) == 1 else None


def _rank_in(text: str) -> Rank | None:
    found = re.search(rf"\b({RANK})s?(?![^\W\d_])", text, re.IGNORECASE | re.ASCII)
    return Rank(found[1].upper()) if found else None


def _field(header: str) -> str | None:
    short = _first_clause(header)
    if key := field_key(header):
        return key
    key, rest = field_key(short), header[len(short) :]
    if key in ("vocation", "weakness", "name") and re.search(r"\w", rest):
        return key if _OF_THE_SHEET.search(rest) and "player" not in rest.lower() else None
    return "character" if label_key(header) == "persona" else key


@lru_cache(maxsize=1024)
def plain_use(cell: str) -> Use | None:
    """Give the use that a header's words state, or None if they state none."""
    header = as_header(cell)
    short = _first_clause(header)
    if not header:
        return None
    if note := _NOTE.fullmatch(header):
        return private_use(note[1], exported=True)
    if _names_player(header):
        return Use.PLAYER
    if key := _field(header):
        return Use.NAME if key in vocabulary.NAME_KEYS else Use(key)
    if vocabulary.is_unstored(header) or vocabulary.is_total_label(header) or header == "#":
        return Use.IGNORE
    if use := _of_skills(header):
        return use
    key = " ".join(re.findall(r"[^\W\d_]+", label_key(short)))
    plain = next((use for use, names in _PLAIN.items() if key and re.fullmatch(names, key)), None)
    if _GRID.fullmatch(header):
        return None
    return plain or (private_use(header) if vocabulary.is_note(short) else None)


def _names_player(header: str) -> bool:
    asks = re.fullmatch(r"(?i)(?:what\S*(?: is)? )?your (?:full )?name\W*", header)
    return bool(asks) or label_key(header) in vocabulary.PLAYERS_NAME


def _of_skills(header: str) -> Use | None:
    """Give the use of a header such as “Great 2”, “Pick four GOOD skills” or “Primary skills”."""
    short, grid = _first_clause(header), _GRID.fullmatch(header)
    if grid and not (rank_of(grid[1]) or trait_of(grid[1])):
        return None
    bracketed = re.search(r"[(\[](\w+)[)\]]$", header)
    if bracketed and (rank_of(bracketed[1]) or trait_of(bracketed[1])):
        short += f" {bracketed[1]}"
    words = re.findall(r"[^\W\d_]+", short.lower())
    rest = {word for word in words if not (_rank_in(word) or trait_of(word))}
    if not (rest & {"skill", "skills"} or rest <= _FILLER | {"label"}):
        return None
    if rank := _rank_in(short):
        # “Two Great skills or one Superior?” only asks.
        return Use[rank.name] if len(set(filter(None, map(_rank_in, words)))) == 1 else None
    if trait := _trait_in(short):
        if words[-1] in ("level", "rank"):
            return Use.LEVEL
        return Use.LABEL if "label" in rest else Use[trait.name]
    return None


def private_use(header: str, *, exported: bool = False) -> Use:
    """Give NOTE if a column's header is about the character, and otherwise PLAYER.

    A header that could be either, such as “Age”, is the character's only if the bot `exported` it.
    """
    may_ask = vocabulary.may_ask_player(header) and not exported
    return Use.NOTE if vocabulary.is_about_character(header) and not may_ask else Use.PLAYER


def as_header(cell: str) -> str:
    """Strip a header cell of emphasis, invisible characters, spare spaces and colons."""
    return tidy(re.sub(r"[*`]|(?<![^\W_])_+|_+(?![^\W_])", "", cell[:300])).strip(": ")


def skill_heading(column: Column) -> str:
    """Give the skill that a column's header names. A form's grid puts the skill in brackets."""
    grid = _GRID.fullmatch(column.header)
    return grid[1] if grid else column.header


def note_label(header: str, use: Use) -> str:
    """Make a header into a note's label, cut to the limit.

    It starts “Character - ” or “Player - ” where the header alone would suggest the other `use`.
    """
    header = note[1] if (note := _NOTE.fullmatch(header)) else header
    label = "Player" if field_key(header) == "name" else re.sub(r" ?: ?", " - ", header)
    if use is not private_use(label, exported=True):
        label = f"{'Character' if use is Use.NOTE else 'Player'} - {label}"
    # A form's question can be longer than a label.
    return label if len(label) <= limits.NOTE_LABEL else f"{label[: limits.NOTE_LABEL - 1]}…"


def may_name(header: str) -> bool:
    """Say whether a header such as “Role” might stand over the characters' names."""
    is_free = plain_use(header) in (None, *_PRIVATE)
    return is_free and bool(_MAY_NAME.fullmatch(label_key(header)))


def rival_name(columns: Sequence[Column]) -> Column | None:
    """Find a second column that could as well hold the characters' names, or give None."""
    name = next((one for one in columns if one.use is Use.NAME and not one.guessed), None)
    if name is None:
        return None
    key = _field(name.header)
    unsure = key == "name" and not any(_names_player(one.header) for one in columns)
    others = (one for one in columns if one is not name and one.header != "")
    rivals = (c for c in others if _field(c.header) == key or (unsure and may_name(c.header)))
    return next(rivals, None)


def columns_of(
    headers: Sequence[str], cells: Sequence[Sequence[str]], chosen: Mapping[str, Use], *, npc: bool
) -> list[Column]:
    """Decide each column's use: as the uploader has `chosen`, or else by its header and cells.

    `cells` has the filled cells of each column, and `chosen` is keyed by a column's title.
    """
    headers = list(map(as_header, headers))
    plain = _with_one_name(headers, list(map(plain_use, headers)))
    uses, titles = list(plain), _titles(headers)
    for at, header in enumerate(headers):
        if npc and vocabulary.counts_wounds(header) and all(map(str.isdigit, cells[at])):
            uses[at] = Use.WOUND_POINTS
        elif not npc and label_key(header) == Use.STATUS and _are_states(cells[at], plain):
            uses[at] = plain[at] = Use.STATUS
        elif uses[at] in (None, Use.NOTE, Use.PLAYER):
            uses[at] = _shown_by_cells(header, cells[at], plain) or uses[at]
        if uses[at] is None and not header:
            # A merged header that was saved as text leaves blanks after its first cell.
            before = uses[at - 1] if at else None
            uses[at] = before if before and (before.rank or before.trait) else Use.IGNORE
    exported = Use.STAMP in plain
    uses = [
        Use.NOTE if exported and vocabulary.may_ask_player(h) else u
        for u, h in zip(uses, headers, strict=True)
    ]
    for at in () if npc else _kept_from_players(headers):
        if uses[at] in (None, *_PRIVATE):
            uses[at] = Use.IGNORE
    settled = [use or private_use(header) for use, header in zip(uses, headers, strict=True)]
    if Use.NAME in (chosen.get(title) for title in titles):
        settled = [Use.PLAYER if use is Use.NAME else use for use in settled]
    columns = [
        Column(title, header, chosen.get(title, use), tidy(next(iter(own), "")))
        for title, header, use, own in zip(titles, headers, settled, cells, strict=True)
    ]

    def is_guess(column: Column, stated: Use | None) -> bool:
        unsure = column.use is not stated or vocabulary.may_ask_player(column.header)
        known = column.title in chosen or (exported and column.use in _PRIVATE)
        return unsure and bool(column.sample) and not known

    return [replace(it, guessed=is_guess(it, use)) for it, use in zip(columns, plain, strict=True)]


def is_export(headers: Sequence[str]) -> bool:
    """Say whether these are an export's headers, even if its hidden column was lost in copying."""
    return STAMP in headers or (Use.PLAYED_BY in headers and any(map(_NOTE.fullmatch, headers)))


def _kept_from_players(headers: Sequence[str]) -> list[int]:
    """List the places of the columns that may be the club's own, and so give no notes by default.

    Their headers say so or, in an export, are not of the form that it gives to notes.
    """
    # Left of this header, which earlier exports have, even “GM notes” are a sheet's own notes.
    start = headers.index("As exported") if "As exported" in headers else 0
    exported = is_export(headers)
    return [
        at
        for at, header in enumerate(headers[start:], start)
        if NOT_FOR_PLAYERS.search(header) or (exported and not _NOTE.fullmatch(header))
    ]


def _are_states(cells: Sequence[str], plain: Sequence[Use | None]) -> bool:
    """Say whether a Status column is of play: it is in an export, or a cell is dead or retired."""
    exported = Use.STAMP in plain or Use.PLAYED_BY in plain
    return exported or any(Status.read(cell) not in (None, Status()) for cell in cells)


def _titles(headers: Sequence[str]) -> list[str]:
    count = Counter(headers)
    return [
        header if header and count[header] == 1 else f"{header} (column {number})".strip()
        for number, header in enumerate(headers, 1)
    ]


def _with_one_name(headers: Sequence[str], uses: list[Use | None]) -> list[Use | None]:
    """Give the columns' uses with at most one as NAME. Other columns of names become notes.

    Beside “Character”, “Name” is the player's. In a small table of “Name, Level”, it is skills.
    """
    keys = [_field(h) if use is Use.NAME else None for h, use in zip(headers, uses, strict=True)]
    if "name" in keys and any(map(_names_player, headers)):
        keys = [
            None if label_key(h) == "persona" else k for h, k in zip(headers, keys, strict=True)
        ]
    few = len(list(filter(None, headers))) < 4 and not any(u and u.holds_skills for u in uses)
    if "name" in keys and Use.LEVEL in uses and few:
        # Under “Name, Level” the names are those of skills.
        at = keys.index("name")
        uses[at], keys[at] = Use.SKILLS, None
    name = next((keys.index(key) for key in vocabulary.NAME_KEYS if key in keys), None)
    return [
        private_use(header) if use is Use.NAME and at != name else use
        for at, (header, use) in enumerate(zip(headers, uses, strict=True))
    ]


def _shown_by_cells(header: str, cells: Sequence[str], plain: Sequence[Use | None]) -> Use | None:
    """Guess from a column's cells that it holds skills, one skill's levels or traits, or give None.

    `plain` has the uses that all the table's headers state.
    """
    if not header:
        return Use.TRAIT if cells and all(map(_trait_in, cells)) else None
    # Where the skills have columns of their own, “Fair” in another only answers a question.
    apart = sum(1 if use.rank else 2 for use in set(plain) if use and use.holds_skills) > 1
    levels = sum(
        len(cell) < 20 and bool(_rank_in(cell) or vocabulary.rank_like(cell)) for cell in cells
    )
    if levels and levels * 2 >= len(cells):
        asks = header.endswith("?") or label_key(header) in vocabulary.NOTES
        return Use.ONE_SKILL if _GRID.fullmatch(header) or not (apart or asks) else None
    if apart or not cells:
        return None
    if all(len(re.findall(rf"(?i)\b(?:{RANK})\b", cell)) > 2 for cell in cells):
        return Use.SKILLS
    rank = _rank_in(header)
    return Use[rank.name] if rank and Use[rank.name] not in plain else None

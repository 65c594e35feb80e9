"""What a game file holds, and how much."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.rules.levels import Level
from bot.rules.sheet import Sheet
from bot.rules.wounds import WOUND_POINTS
from bot.sheets.results import Problem
from bot.sheets.vocabulary import is_about_character

FILE_BYTES, UNPACKED_BYTES = 8 * 2**20, 16 * 2**20
TOO_LARGE = f"That file is larger than the limit of {FILE_BYTES // 2**20} MB."
MARKDOWN_BYTES, MARKDOWN_LINES = 4 * 2**20, 100_000
MOST_PEOPLE, MOST_CAST, MOST_SCENES, MOST_THINGS, MOST_RECAPS = 1000, 12, 25, 10, 1000
# In characters. Each fits the message that shows it.
TITLE, INTRODUCTION, STORY, REASON = 64, 240, 1200, 300
MOST_MINUTES = 100_000
# With one text, and then of the whole game once shrunk, so that its save can be uploaded.
MOST_PICTURES, PICTURE_BYTES = 4, 5 * 2**20
UNTITLED = "A game of Rise of Æster"
# The heading under which a save has the characters and NPCs, apart from the script.
AS_THEY_STAND = "As they stand"

_PICTURE = re.compile(r"^!\[\]\(pictures/([0-9a-f]{16})\.jpg\)$\n?", re.MULTILINE)


def picture_path(digest: str) -> str:
    return f"pictures/{digest}.jpg"


def picture_line(digest: str) -> str:
    """Write the line that stands for a picture in one of a game's texts."""
    return f"![]({picture_path(digest)})"


def split_pictures(text: str) -> tuple[str, list[str]]:
    """Give a text's words, and the digests of its pictures."""
    words = re.sub(r"\n{3,}", "\n\n", _PICTURE.sub("", text)).strip()
    return words, list(dict.fromkeys(_PICTURE.findall(text)))


class Group(StrEnum):
    """The headings under which people stand."""

    CAST = "Cast"
    # Anyone may take one of the cast, whereas a claim to one of these needs confirming.
    CHARACTERS = "Characters"
    NPCS = "NPCs"


@dataclass(frozen=True)
class Person:
    """A character or an NPC, either as the script has it or as it stands after play."""

    group: Group
    sheet: Sheet
    # A JPEG, in Base64.
    portrait: str = ""
    wounds: int = 0
    dead: bool = False
    maximum: int = WOUND_POINTS
    defence: str | None = None
    hidden: bool = False
    in_band: bool = False
    manual: bool = False

    # In the script: for everyone, for its player, and for the Navigator.
    introduction: str = ""
    brief: str = ""
    notes: str = ""

    # After play. `part` is its name in the script, if it came from there.
    part: str | None = None
    retired: bool = False
    player_id: int | None = None
    active: bool = False
    approved: bool = True
    # A later sheet that is not approved.
    edit: Sheet | None = None
    returned_because: str = ""
    superior: str = "approved"

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def npc(self) -> bool:
        return self.group is Group.NPCS


def about_character(sheet: Sheet) -> dict[str, str]:
    """Pick the sheet's notes that cannot be about its player."""
    return {label: text for label, text in sheet.notes.items() if is_about_character(label)}


class ThingKind(StrEnum):
    CHECK = "Check"
    CHALLENGE = "Challenge"
    CLUE = "Clue"
    HANDOUT = "Handout"


@dataclass(frozen=True)
class Thing:
    """Something that one press posts. The text of a check or a challenge is its clue."""

    kind: ThingKind
    title: str
    text: str = ""
    level: Level | None = None
    skill: str | None = None
    secret: bool = False
    minutes: int | None = None
    one_try: bool = False
    # Whom it is whispered to, if not everyone.
    to: tuple[str, ...] = ()
    reveals: tuple[str, ...] = ()

    @property
    def heading(self) -> str:
        return f"{self.kind}: {self.title}"

    @property
    def earned(self) -> bool:
        """Whether its text is only for those who succeed at it."""
        return self.kind in (ThingKind.CHECK, ThingKind.CHALLENGE)


@dataclass(frozen=True)
class PreparedScene:
    title: str
    opening: str = ""
    notes: str = ""
    npcs: tuple[str, ...] = ()
    reveals: tuple[str, ...] = ()
    turns: bool = False
    things: tuple[Thing, ...] = ()

    @property
    def names(self) -> set[str]:
        """The NPCs who are in it, or whom something in it reveals."""
        return {*self.npcs, *self.reveals, *(name for it in self.things for name in it.reveals)}


class Used(NamedTuple):
    """A scene that has been played or, with a thing's `heading`, what has been posted of it."""

    scene: str
    thing: str = ""


@dataclass(frozen=True)
class PastScene:
    title: str
    began: int
    recap: str


@dataclass(frozen=True)
class Game:
    # The script.
    title: str
    briefing: str = ""
    pace: str | None = None
    parts: tuple[Person, ...] = ()
    scenes: tuple[PreparedScene, ...] = ()
    # What play has made, in a save.
    characters: tuple[Person, ...] = ()
    used: tuple[Used, ...] = ()
    past: tuple[PastScene, ...] = ()

    @property
    def has_script(self) -> bool:
        return bool(self.briefing or self.parts or self.scenes)

    @property
    def pictures(self) -> set[str]:
        """The digests of the pictures in its texts."""
        texts = [self.briefing, *(text for it in self.parts for text in (it.brief, it.notes))]
        for scene in self.scenes:
            texts += (scene.opening, scene.notes, *(thing.text for thing in scene.things))
        return {digest for text in texts for digest in _PICTURE.findall(text)}


class Withheld(NamedTuple):
    """Text that stands where players' text may, but is kept from them."""

    # The title of the scene, thing or person.
    where: str
    text: str
    # It only lacks a mark, so the Navigator may choose to show it.
    unmarked: bool


@dataclass(frozen=True)
class GameFile:
    """A file as it was read."""

    game: Game
    # JPEGs in Base64, by their digests.
    pictures: dict[str, str] = field(default_factory=dict)
    withheld: tuple[Withheld, ...] = ()
    # The game with its unmarked text shown to players. None without any, or if that is too long.
    unmarked_shown: Game | None = None
    # Headings that the reader does not know, and so has made notes of.
    unknown: tuple[str, ...] = ()
    # Names after “To:” that must be a character's on the server, each with what to say if not.
    outsiders: tuple[tuple[str, Problem], ...] = ()

"""The contents of a game file (people, scenes and things), and their limits."""

import re
from dataclasses import dataclass, field, replace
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
# Pictures in one text; and bytes of all pictures once shrunk, so that a save can be uploaded.
MOST_PICTURES, PICTURE_BYTES = 4, 5 * 2**20
UNTITLED = "A game of Rise of Æster"
# The heading under which a save has the characters and NPCs, apart from the script.
AS_THEY_STAND = "As they stand"

_PICTURE = re.compile(r"^!\[\]\(pictures/([0-9a-f]{16})\.jpg\)$\n?", re.MULTILINE)


def picture_path(digest: str) -> str:
    return f"pictures/{digest}.jpg"


def picture_line(digest: str) -> str:
    """Write the Markdown line that refers to a picture in one of a game's texts."""
    return f"![]({picture_path(digest)})"


def split_pictures(text: str) -> tuple[str, list[str]]:
    """Give a text without its picture lines, and the digests of those pictures."""
    words = re.sub(r"\n{3,}", "\n\n", _PICTURE.sub("", text)).strip()
    return words, list(dict.fromkeys(_PICTURE.findall(text)))


class Group(StrEnum):
    """The sections of a game file that list people."""

    CAST = "Cast"
    # Anyone may take one of the cast, whereas a claim to one of these needs confirming.
    CHARACTERS = "Characters"
    NPCS = "NPCs"


@dataclass(frozen=True)
class Person:
    """A character or NPC in a game file: its sheet, portrait, wounds, texts and player.

    It is either a part as the script has it, or a character as play has left it.
    """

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

    def as_written(self, *, hidden: bool) -> "Person":
        """Copy a played person as a part for a script: unhurt, alive and with no player.

        If it had a player, its portrait and any notes about that player go. `hidden` hides it.
        """
        sheet = self.sheet
        return Person(
            self.group,
            replace(sheet, notes=about_character(sheet)) if self.player_id else sheet,
            portrait="" if self.player_id else self.portrait,
            maximum=self.maximum,
            defence=self.defence,
            hidden=self.hidden or hidden,
            in_band=self.in_band,
            manual=self.manual,
            introduction=self.introduction,
            brief=self.brief,
            notes=self.notes,
        )


def about_character(sheet: Sheet) -> dict[str, str]:
    """Pick the sheet's notes whose labels are about the character, such as “Background”."""
    return {label: text for label, text in sheet.notes.items() if is_about_character(label)}


class ThingKind(StrEnum):
    CHECK = "Check"
    CHALLENGE = "Challenge"
    CLUE = "Clue"
    HANDOUT = "Handout"


@dataclass(frozen=True)
class Thing:
    """A scene's check, challenge, clue or handout, with its text and settings.

    The text of a check or a challenge is the clue that success earns.
    """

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
        """Whether the thing is a check or challenge, whose text is only for whoever succeeds."""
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
        """The names of the NPCs who are in the scene, or whom the scene or its things reveal."""
        return {*self.npcs, *self.reveals, *(name for it in self.things for name in it.reveals)}


class Used(NamedTuple):
    """A record that a scene was played or, with a thing's `heading`, that the thing was posted."""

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
        """The digests of the pictures in the game's texts."""
        texts = [self.briefing, *(text for it in self.parts for text in (it.brief, it.notes))]
        for scene in self.scenes:
            texts += (scene.opening, scene.notes, *(thing.text for thing in scene.things))
        return {digest for text in texts for digest in _PICTURE.findall(text)}


class Withheld(NamedTuple):
    """Text under a scene, a thing or one of the cast that was not made public, for a warning."""

    # The title of the scene, thing or person.
    where: str
    text: str
    # It only lacks a mark, and is no comment or note.
    unmarked: bool
    # It is unmarked and players have nothing else there, so the Navigator may choose to show it.
    showable: bool


@dataclass(frozen=True)
class GameFile:
    """A game as read from a file, with its pictures and what its uploader should be warned of."""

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

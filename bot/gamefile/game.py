"""What a game file holds, and how much."""

from dataclasses import dataclass
from enum import StrEnum

from bot.rules.levels import Level
from bot.rules.sheet import Sheet
from bot.rules.wounds import WOUND_POINTS

FILE_BYTES, UNPACKED_BYTES = 8 * 2**20, 16 * 2**20
TOO_LARGE = f"That file is larger than the limit of {FILE_BYTES // 2**20} MB."
MARKDOWN_BYTES, MARKDOWN_LINES = 4 * 2**20, 100_000
MOST_PEOPLE, MOST_CAST, MOST_SCENES, MOST_THINGS, MOST_RECAPS = 1000, 12, 25, 10, 1000
# In characters. Each fits the message that shows it.
TITLE, INTRODUCTION, STORY, NOTES, BRIEFING, REASON = 64, 240, 1200, 2000, 3000, 300
MOST_MINUTES = 100_000
UNTITLED = "A game of Rise of Æster"


class Group(StrEnum):
    """The headings under which people stand."""

    CAST = "Cast"
    # Anyone may take one of the cast, whereas a claim to one of these needs confirming.
    CHARACTERS = "Characters"
    NPCS = "NPCs"


@dataclass(frozen=True)
class Person:
    """A character or an NPC."""

    group: Group
    sheet: Sheet
    introduction: str = ""
    # For its player or, of an NPC, for the Navigator.
    brief: str = ""
    # A JPEG, in Base64.
    portrait: str = ""
    wounds: int = 0
    dead: bool = False
    retired: bool = False
    player_id: int | None = None
    active: bool = False
    approved: bool = True
    # A later sheet that is not approved.
    edit: Sheet | None = None
    returned_because: str = ""
    superior: str = "approved"
    maximum: int = WOUND_POINTS
    defence: str | None = None
    hidden: bool = False
    # A reset hides it again.
    was_hidden: bool = False
    in_band: bool = False
    manual: bool = False

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def npc(self) -> bool:
        return self.group is Group.NPCS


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
    used: bool = False


@dataclass(frozen=True)
class PreparedScene:
    title: str
    opening: str = ""
    notes: str = ""
    npcs: tuple[str, ...] = ()
    reveals: tuple[str, ...] = ()
    turns: bool = False
    things: tuple[Thing, ...] = ()
    used: bool = False

    @property
    def names(self) -> set[str]:
        """Everyone whom it refers to."""
        of_things = (name for thing in self.things for name in (*thing.to, *thing.reveals))
        return {*self.npcs, *self.reveals, *of_things}


@dataclass(frozen=True)
class PastScene:
    title: str
    began: int
    recap: str


@dataclass(frozen=True)
class Game:
    title: str
    briefing: str = ""
    people: tuple[Person, ...] = ()
    scenes: tuple[PreparedScene, ...] = ()
    past: tuple[PastScene, ...] = ()

    @property
    def parts(self) -> list[Person]:
        """Those who belong to what is prepared, and so are reset and cleared with it."""
        named = {name for scene in self.scenes for name in scene.names}
        return [
            one
            for one in self.people
            if one.group is Group.CAST or (one.npc and (one.brief or one.name in named))
        ]

"""A character's wounds, status and player, as the cells of a club's spreadsheet give them."""

import re
from dataclasses import dataclass
from zlib import crc32

from bot.names import words
from bot.rules.sheet import Sheet
from bot.sheets.vocabulary import names_player

IN_PLAY, DEAD, RETIRED, UNCONSCIOUS = "in play", "dead", "retired", "unconscious"
_WELL = (IN_PLAY, "alive", "active", UNCONSCIOUS)
_STAMP = re.compile(
    r"aester (\d{1,19})/(\d{1,18})/(\d{1,18})/(\d{1,3})/([01])([01])/(\d{1,19})/(\d{1,12})"
    r"(?:/([1-9]\d{0,9}))?"
)


@dataclass(frozen=True)
class Status:
    dead: bool = False
    retired: bool = False

    def __str__(self) -> str:
        return ", ".join([DEAD] * self.dead + [RETIRED] * self.retired) or IN_PLAY

    @classmethod
    def read(cls, cell: str) -> "Status | None":
        words = set(re.split(r" ?[,/&] ?| and ", cell.lower().replace("deceased", DEAD)))
        return cls(DEAD in words, RETIRED in words) if words <= {DEAD, RETIRED, *_WELL} else None


@dataclass(frozen=True)
class Stamp:
    """An export's hidden cell: a character's ids, Wound Points, status and player, and the time.

    An import compares the row with it to tell which cells were changed.
    """

    guild_id: int
    character_id: int
    sheet_id: int
    points: int
    status: Status
    player_id: int | None
    at: int
    # For an unclaimed character, the `signer_checksum` of its sheet.
    signer: int = 0

    def __str__(self) -> str:
        status = f"{self.status.dead:d}{self.status.retired:d}"
        parts = self.guild_id, self.character_id, self.sheet_id, self.points, status
        signer = f"/{self.signer}" if self.signer else ""
        return f"aester {'/'.join(map(str, parts))}/{self.player_id or 0}/{self.at}{signer}"

    @classmethod
    def read(cls, cell: str) -> "Stamp | None":
        if not (found := _STAMP.fullmatch(cell)):
            return None
        guild, character, sheet, points, dead, retired, player, at, signer = map(
            int, found.groups("0")
        )
        status = Status(bool(dead), bool(retired))
        return cls(guild, character, sheet, points, status, player or None, at, signer)


def signer_checksum(sheet: Sheet) -> int:
    """Make a checksum of the player's name in a sheet's notes, which is 0 if there is none."""
    name = " ".join(text for label, text in sheet.notes.items() if names_player(label))
    return crc32(" ".join(sorted(words(name))).encode())


@dataclass(frozen=True)
class State:
    """A character's Wound Points, status, player and stamp in one row. Any may be blank."""

    points: int | None = None
    status: Status | None = None
    # As in “ada (1234)”, or only a name.
    player: str = ""
    stamp: Stamp | None = None
    # The row is in an export that has lost its hidden column.
    lost_stamp: bool = False
    # Only in a column of players does a blank mean unclaimed.
    has_player_cell: bool = False

    @property
    def player_id(self) -> int | None:
        found = re.search(r"(?:^|[(@])(\d{15,19})[)>]?$", self.player)
        return int(found[1]) if found and int(found[1]) < 2**63 else None

"""Characters, every version of their sheets, and people's drafts of unfinished input."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import NamedTuple

from pydantic_core import to_json

from bot.names import fold
from bot.rules.sheet import Basis, Sheet
from bot.rules.wounds import WOUND_POINTS, Condition, Weapon
from bot.store.base import AS_JSON, Row, Table
from bot.store.policy import ERASED_CHARACTER, THEIRS, Policy, Section, name_of

KEPT_DRAFTS = 20
_IN_PLAY = "WHERE guild_id = ? AND name_key IS NOT NULL AND NOT retired"


class Superior(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    RELEGATED = "relegated"


@dataclass(kw_only=True)
class Character(Row):
    guild_id: int
    owner_id: int | None = None
    # Its player's display name on this server, when they last acted.
    player_name: str | None = None
    npc: bool = False
    name: str
    # None frees the name of a removed NPC or an erased character.
    name_key: str | None
    # Shared by NPCs that were added together.
    band: str | None = None
    sheet_id: int | None = None
    proposed_sheet_id: int | None = None
    returned_because: str | None = None
    # The reason for the last return, kept for the review of the resubmitted sheet.
    was_returned_because: str | None = None
    superior: Superior | None = None
    max_points: int = WOUND_POINTS
    # With `dead`, always equal to the ledger's replay.
    points: int = WOUND_POINTS
    dead: bool = False
    retired: bool = False
    active: bool = False
    manual: bool = False
    # Its player has left the server.
    absent: bool = False
    # An NPC that no player may learn of.
    hidden: bool = False
    standing_defence: str | None = None
    auto_throw: bool = False
    # The contests that its orders have answered since its player last moved.
    orders_answered: list[int] = field(default_factory=list, metadata=AS_JSON)
    last_skill: str | None = None
    last_basis: Basis = Basis.LISTED
    last_weapon: Weapon | None = None

    @property
    def condition(self) -> Condition:
        return Condition(self.points, self.max_points, self.dead)

    @property
    def player_id(self) -> int | None:
        """The player to ping for the character. None where the Navigators are pinged instead."""
        return None if self.absent else self.owner_id

    @property
    def treatable(self) -> bool:
        return self.points < self.max_points and not (self.gone or self.retired)

    @property
    def claimable(self) -> bool:
        return not (self.npc or self.retired or self.player_id)

    @property
    def awaits_review(self) -> bool:
        pending = self.proposed_sheet_id or self.superior is Superior.PENDING
        return bool(pending) and self.returned_because is None and not self.retired

    @property
    def gone(self) -> bool:
        """Whether it is dead, removed or erased. A retired character can finish its contests."""
        return self.dead or self.name_key is None

    @property
    def in_band(self) -> str | None:
        """The key of the NPC's band, or None unless its name is still the band's and a number."""
        stem, _, number = self.name.rpartition(" ")
        return self.band if number.isdecimal() and fold(stem) == self.band else None

    @property
    def standing(self) -> bool:
        return self.points > 0 and not self.retired and self.sheet_id is not None


class Listing(NamedTuple):
    """A character's name, owner, kind and health: all that autocomplete needs on each keystroke."""

    name: str
    owner_id: int | None
    npc: bool
    by_navigators: bool
    points: int
    treatable: bool


class Candidate(NamedTuple):
    """A standing character, as a round's menus show it. It loads far faster than a whole row."""

    id: int
    name: str
    npc: bool
    points: int
    max_points: int
    hidden: bool


class Source(StrEnum):
    """The kind of club's file that wrote a sheet: the bot's own export, or any other."""

    EXPORT = "export"
    FORM = "form"


@dataclass(kw_only=True)
class SheetVersion(Row):
    character_id: int
    # In a version that is out of use, a note with no text is one that has been wiped.
    body: Sheet = field(metadata=AS_JSON)
    # None if a person wrote or corrected it.
    source: Source | None = None


@dataclass(kw_only=True)
class Draft(Row):
    guild_id: int
    user_id: int
    body: str
    # Its writer can come back to this draft without a button, and newer drafts never displace it.
    held: bool = False
    # Its writer was a Navigator, so it may hold secrets and other people's sheets.
    as_navigator: bool = False


class Among(Enum):
    """Which of the characters in play a list holds, as a condition on their rows."""

    STANDING = "points > 0 AND sheet_id NOT NULL"
    STANDING_NPCS = f"npc AND {STANDING}"
    STANDING_PLAYERS = f"NOT npc AND {STANDING}"
    LIVING = "NOT dead AND sheet_id NOT NULL"
    WOUNDED = "points < max_points AND NOT dead"
    UNCONSCIOUS = "points = 0 AND NOT dead"
    PLAYED = "owner_id NOT NULL AND NOT absent"
    NPCS = "npc"


class Characters(Table[Character]):
    name, row_type = "characters", Character

    def named(self, guild_id: int, name_key: str) -> Character | None:
        return self._first("WHERE guild_id = ? AND name_key = ?", guild_id, name_key)

    def active(self, guild_id: int, owner_id: int) -> Character | None:
        return self._first("WHERE guild_id = ? AND owner_id = ? AND active", guild_id, owner_id)

    def in_play(self, guild_id: int) -> list[Character]:
        return self._kept(f"{_IN_PLAY} ORDER BY id", guild_id)

    def all_named(self, guild_id: int, key: str) -> list[Character]:
        """List the characters in play whose name folds to the key, whatever their stored key."""
        if (asked := ("names", guild_id)) not in self._answers:
            self._answers[asked] = ids = defaultdict(list)
            sql = f"SELECT id, name FROM characters {_IN_PLAY}"
            for row_id, name in self._execute(sql, (guild_id,)):
                ids[fold(name)].append(row_id)
        return [self[row_id] for row_id in sorted(self._answers[asked].get(key, ()))]

    def mentioned(self, guild_id: int, text: str) -> list[Character]:
        """List the characters in play whose name or band is somewhere in the text."""
        sql, folded = f"SELECT id, name, band FROM characters {_IN_PLAY} ORDER BY id", fold(text)
        return [
            self[row_id]
            for row_id, name, band in self._execute(sql, (guild_id,)).fetchall()
            if fold(name).strip(",") in folded or (band and band.strip(",") in folded)
        ]

    def called(self, guild_id: int, keys: Container[str]) -> list[Character]:
        """List the characters, retired players' too, whose folded name is one of the keys."""
        sql = """SELECT id, name FROM characters WHERE guild_id = ? AND name_key IS NOT NULL
                 ORDER BY NOT npc, retired, id"""
        rows = self._execute(sql, (guild_id,)).fetchall()
        return [self[row_id] for row_id, name in rows if fold(name) in keys]

    def candidates(self, guild_id: int) -> list[Candidate]:
        sql = f"""SELECT {", ".join(Candidate._fields)} FROM characters
                  {_IN_PLAY} AND {Among.STANDING.value} ORDER BY id"""
        return list(map(Candidate._make, self._execute(sql, (guild_id,)).fetchall()))

    def count_unclaimed(self, guild_id: int) -> int:
        sql = f"SELECT count(*) FROM characters {_IN_PLAY} AND NOT (npc OR {Among.PLAYED.value})"
        return int(self._column(sql, guild_id)[0])

    def npcs(self, guild_id: int) -> list[Character]:
        return self._kept(f"{_IN_PLAY} AND npc ORDER BY id", guild_id)

    def count_npcs(self, guild_id: int) -> int:
        return int(self._column(f"SELECT count(*) FROM characters {_IN_PLAY} AND npc", guild_id)[0])

    def reviewable(self, guild_id: int) -> list[Character]:
        """List the players' characters in play that have a proposed sheet or a SUPERIOR skill."""
        either = "coalesce(proposed_sheet_id, superior) NOT NULL"
        return self._all(f"{_IN_PLAY} AND NOT npc AND {either} ORDER BY id", guild_id)

    def some(self, guild_id: int, among: Among, *, hidden_too: bool, limit: int) -> list[Character]:
        """List any `limit` of the characters. It stops looking once it has them."""
        clause = f"{_IN_PLAY} AND {among.value} AND (? OR NOT hidden) LIMIT ?"
        return self._kept(clause, guild_id, hidden_too, limit)

    def nearest(
        self,
        guild_id: int,
        among: Among,
        first: Sequence[int],
        then: Sequence[int],
        *,
        hidden_too: bool,
        limit: int,
    ) -> list[Character]:
        """List up to `limit` characters, choosing the ids in `first` and `then` before others.

        NPCs and players' characters alternate, so that a crowd of either leaves room for the other.
        """
        rank = """(id IN (SELECT value FROM json_each(?3))) * 2
                  + (id IN (SELECT value FROM json_each(?4)))"""
        clause = f"""WHERE id IN (
            SELECT id FROM (SELECT id, npc, {rank} AS rank FROM characters
                            WHERE guild_id = ?1 AND name_key NOT NULL AND NOT retired
                                AND {among.value} AND (?2 OR NOT hidden))
            ORDER BY rank DESC, row_number() OVER (PARTITION BY rank, npc ORDER BY id) LIMIT ?5)"""
        return self._kept(clause, guild_id, hidden_too, str([*first]), str([*then]), limit)

    def names_in_play(self, guild_id: int, *, hidden_too: bool = True) -> list[Listing]:
        sql = f"""SELECT name, owner_id, npc, absent OR owner_id IS NULL, points,
                     points < max_points AND NOT dead FROM characters
                 {_IN_PLAY} AND (? OR NOT hidden) ORDER BY id"""
        return list(map(Listing._make, self._execute(sql, (guild_id, hidden_too)).fetchall()))

    def owned(self, guild_id: int | None, owner_id: int) -> list[Character]:
        """List a person's characters, retired or not, on one server or, with None, on all."""
        clause = "WHERE owner_id = ? AND (? IS NULL OR guild_id = ?) ORDER BY id"
        return self._all(clause, owner_id, guild_id, guild_id)

    def handed_on_by(self, user_id: int) -> list[Character]:
        """List the characters, on every server, that a transfer has taken from a person."""
        clause = """WHERE id IN (SELECT character_id FROM ledger INDEXED BY handed_on
                                 WHERE kind = 'transferred' AND from_user_id = ?)"""
        return self._all(clause, user_id)

    def players(self, guild_id: int) -> list[Character]:
        """List the server's characters that are neither NPCs nor erased, with the retired last."""
        clause = "WHERE guild_id = ? AND name_key IS NOT NULL AND NOT npc ORDER BY retired, id"
        return self._kept(clause, guild_id)

    def removed(self, guild_id: int) -> list[Character]:
        """List the removed NPCs, the latest to go first."""
        clause = """WHERE guild_id = ? AND name_key IS NULL AND npc ORDER BY (
                        SELECT max(id) FROM ledger
                        WHERE character_id = characters.id AND kind = 'removed') DESC, id DESC"""
        return self._all(clause, guild_id)

    def out_of_date(self, guild_id: int, owner_id: int, player_name: str) -> list[Character]:
        """List a player's characters that do not show the player as present, under that name.

        Each is marked absent, has answered by standing orders, or has another `player_name`.
        """
        clause = """WHERE owner_id = ? AND guild_id = ?
                    AND (absent OR orders_answered != '[]' OR player_name IS NOT ?)"""
        return self._kept(clause, owner_id, guild_id, player_name)

    def player_names(self, guild_id: int) -> dict[int, str]:
        sql = """SELECT owner_id, player_name FROM characters
                 WHERE guild_id = ? AND player_name IS NOT NULL ORDER BY id"""
        return dict(self._execute(sql, (guild_id,)).fetchall())

    def last_defence(self, character_id: int, against: str) -> str | None:
        sql = "SELECT skill FROM last_defences WHERE character_id = ? AND against = ?"
        return next(iter(self._column(sql, character_id, against)), None)

    def remember_defence(self, character_id: int, against: str, skill: str) -> None:
        sql = """INSERT INTO last_defences VALUES (?, ?, ?)
                 ON CONFLICT DO UPDATE SET skill = excluded.skill WHERE skill != excluded.skill"""
        self._execute(sql, (character_id, against, skill))


class Sheets(Table[SheetVersion]):
    name, row_type = "sheets", SheetVersion

    def of(self, character_id: int) -> list[SheetVersion]:
        return self._all("WHERE character_id = ? ORDER BY id", character_id)

    def with_note(self, guild_id: int, texts: Sequence[str]) -> list[SheetVersion]:
        """List the sheets of players' characters in play that have one of the texts as a note."""
        clause = f"""WHERE id IN (SELECT sheet_id FROM characters {_IN_PLAY} AND NOT npc)
            AND EXISTS (SELECT 1 FROM json_each(body, '$.notes')
                        WHERE value IN (SELECT value FROM json_each(?)))"""
        return self._all(clause, guild_id, to_json(texts).decode())

    def under_former_names(self, guild_id: int) -> list[SheetVersion]:
        """List the versions of players' sheets that bear another name than the character now."""
        clause = """WHERE id IN (
            SELECT sheets.id FROM characters JOIN sheets ON character_id = characters.id
            WHERE guild_id = ? AND name_key IS NOT NULL AND NOT npc
                AND json_extract(body, '$.name') != name)
            ORDER BY character_id, id"""
        return self._all(clause, guild_id)


class Drafts(Table[Draft]):
    name, row_type = "drafts", Draft

    def drop_oldest(self, guild_id: int, user_id: int) -> None:
        """Delete a person's drafts, except the latest `KEPT_DRAFTS` and the held draft."""
        sql = """DELETE FROM drafts WHERE id IN (
                     SELECT id FROM drafts WHERE guild_id = ? AND user_id = ? AND NOT held
                     ORDER BY id DESC LIMIT -1 OFFSET ?)"""
        self._execute(sql, (guild_id, user_id, KEPT_DRAFTS))

    def with_field(self, guild_id: int, name: str) -> list[Draft]:
        """List everyone's drafts on the server whose JSON has a field of that name."""
        clause = "WHERE guild_id = ? AND json_type(body, '$.' || ?) NOT NULL"
        return self._all(clause, guild_id, name)

    def held(self, guild_id: int, user_id: int) -> Draft | None:
        return self._first("WHERE guild_id = ? AND user_id = ? AND held", guild_id, user_id)


# Earlier versions can hold what a Navigator took out. A spreadsheet hands over before it saves.
_FIRST_HANDED_OVER = """(
    SELECT given.sheet_id + (cause.kind IS 'imported')
    FROM ledger AS given LEFT JOIN ledger AS cause ON cause.id = given.cause_id
    WHERE given.character_id = characters.id AND given.kind = 'transferred'
        AND given.to_user_id = :user AND given.sheet_id NOT NULL
    ORDER BY given.id DESC LIMIT 1)"""

# A character that other people's records point at stays, with nothing that names its player.
POLICIES = (
    Policy(
        "characters",
        export={
            "characters": Section(
                f"""SELECT row_number() OVER (ORDER BY id) AS number, guild_id, name, player_name,
                       returned_because, was_returned_because,
                       superior, max_points, points, dead, retired, active,
                       absent, standing_defence, auto_throw, last_skill, last_basis, last_weapon
                   FROM characters WHERE id IN {THEIRS} ORDER BY id"""
            )
        },
        erase_at_once=[
            f"""UPDATE characters SET owner_id = NULL, name = '{ERASED_CHARACTER}', name_key = NULL,
                    retired = TRUE, active = FALSE, absent = FALSE, player_name = NULL,
                    proposed_sheet_id = NULL, returned_because = NULL, superior = NULL,
                    was_returned_because = NULL,
                    standing_defence = NULL, auto_throw = FALSE, orders_answered = '[]',
                    last_skill = NULL
                WHERE id IN {THEIRS}"""
        ],
        purge_in_steps=True,
    ),
    Policy(
        "sheets",
        export={
            "sheets": Section(
                f"""SELECT guild_id, name AS character, sheets.id IS sheet_id AS in_play,
                       sheets.id IS proposed_sheet_id AS proposed, body
                   FROM sheets JOIN characters ON characters.id = character_id
                   WHERE character_id IN {THEIRS} AND (sheets.id IN (sheet_id, proposed_sheet_id)
                       OR sheets.id >= coalesce({_FIRST_HANDED_OVER}, 0))
                   ORDER BY sheets.id""",
                json_columns=["body"],
            )
        },
        erase_at_once=[
            f"""UPDATE sheets SET body = json_object('name', '{ERASED_CHARACTER}')
                WHERE character_id IN {THEIRS}"""
        ],
    ),
    Policy(
        "last_defences",
        export={
            "last_defences": Section(
                f"""SELECT {name_of("character_id")} AS character, against, skill FROM last_defences
                    WHERE character_id IN {THEIRS} ORDER BY character_id, against"""
            )
        },
        erase_at_once=[f"DELETE FROM last_defences WHERE character_id IN {THEIRS}"],
    ),
    Policy(
        "drafts",
        export={
            # Only its words, since its numbers are row ids.
            "drafts": Section(
                """SELECT iif(as_navigator, guild_id, NULL) AS _navigators_of, guild_id, (
                       SELECT json_group_array(atom) FROM json_tree(body) WHERE type = 'text'
                   ) AS words FROM drafts WHERE user_id = :user ORDER BY id""",
                json_columns=["words"],
            )
        },
        erase_at_once=[
            # A Navigator's preview of a file may hand them a character, or say that they had one.
            """DELETE FROM drafts WHERE user_id = :user
                   OR json_type(body, '$.players."' || :user || '"') NOT NULL
                   OR instr(body, '"player_id":' || :user || ',')"""
        ],
    ),
)

"""The words of the story, whom they have reached, and what a recap asks of a scene."""

import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.wounds import Condition
from bot.store.base import AS_JSON, Row, Table
from bot.store.policy import THEIRS, WINDOW, Policy, Section, name_of
from bot.store.posts import PostKind, redrawing, redrawing_contests

# A ruling, an undo or an ending can come from any channel, and anyone can be named as a target,
# so none of those shows that a person was there.
_PLAYED = """SELECT 1 FROM ledger WHERE scene_id = :scene AND (
    actor_id = :user AND cause_id IS NULL
        AND kind IN ('declared', 'round', 'challenge', 'intent', 'note', 'wound', 'revival',
                     'speech', 'whisper')
    OR EXISTS (
        SELECT 1 FROM sides JOIN characters ON characters.id = sides.character_id
        WHERE sides.contest_id = ledger.contest_id AND (
            thrown_by = :user AND NOT npc
            OR role IS NULL AND owner_id = :user AND NOT EXISTS (
                SELECT 1 FROM ledger AS later WHERE later.character_id = characters.id
                    AND later.id > ledger.id AND later.to_user_id = :user)))) LIMIT 1"""


@dataclass(kw_only=True)
class Passage(Row):
    guild_id: int
    text: str
    # None for a clue or a prepared text, which is its server's.
    writer_id: int | None
    # Who speaks, or whose side of the contest it describes.
    character_id: int | None = None
    # The entry whose message carries it, or points to it.
    entry_id: int | None = None
    contest_id: int | None = None
    # Whose clue it is, or is a shared copy of.
    challenge_id: int | None = None
    # A description that comes with the outcome. With no entry either, it is on the card.
    with_outcome: bool = False
    # The yield that it was written for, without which it is not shown.
    yield_id: int | None = None
    # The digests of a prepared text's pictures.
    pictures: tuple[str, ...] = field(default=(), metadata=AS_JSON)

    @property
    def on_card(self) -> bool:
        return not (self.entry_id or self.with_outcome)


class Passages(Table[Passage]):
    name, row_type = "passages", Passage

    def of_entry(self, entry_id: int) -> Passage | None:
        return self._first("WHERE entry_id = ?", entry_id)

    def of_contest(self, contest_id: int) -> dict[int | None, Passage]:
        """Give each character's description."""
        return {one.character_id: one for one in self._kept("WHERE contest_id = ?", contest_id)}

    def clue(self, challenge_id: int | None) -> Passage | None:
        clause = "WHERE challenge_id = ? AND +entry_id IS NULL"
        return self._first(clause, challenge_id) if challenge_id else None

    def shared(self, challenge_id: int | None) -> Passage | None:
        """Find the public copy of a challenge's clue."""
        return self._first("WHERE challenge_id = ? AND +entry_id NOT NULL", challenge_id)


class Pictures:
    """The pictures in a server's prepared texts, by their digests."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def add(self, guild_id: int, digest: str, jpeg: bytes) -> None:
        sql = "INSERT OR IGNORE INTO pictures (guild_id, digest, jpeg) VALUES (?, ?, ?)"
        self._execute(sql, (guild_id, digest, jpeg))

    def jpegs(self, guild_id: int, digests: Iterable[str]) -> dict[str, bytes]:
        sql = "SELECT digest, jpeg FROM pictures WHERE guild_id = ? AND digest = ?"
        return dict(row for digest in digests for row in self._execute(sql, (guild_id, digest)))

    def drop_unused(self, guild_id: int, in_script: Collection[str]) -> None:
        """Delete those that neither the script nor any passage shows."""
        sql = """SELECT digest FROM pictures WHERE guild_id = ?1 EXCEPT
                 SELECT value FROM passages, json_each(passages.pictures)
                 WHERE guild_id = ?1 AND passages.pictures != '[]'"""
        for (digest,) in self._execute(sql, (guild_id,)).fetchall():
            if digest not in in_script:
                self._execute(
                    "DELETE FROM pictures WHERE guild_id = ? AND digest = ?", (guild_id, digest)
                )


@dataclass(kw_only=True)
class Reader(Row):
    """Someone whom a whisper or a clue has reached. It stays theirs, whoever plays on."""

    guild_id: int
    passage_id: int
    # None for the Navigators.
    user_id: int | None
    character_id: int | None = None
    # The success that earned a clue, which holds for as long as that stands.
    contest_id: int | None = None
    at: int
    read: bool = False


class Readers(Table[Reader]):
    name, row_type = "readers", Reader

    def of(self, passage_id: int) -> list[Reader]:
        return self._all("WHERE passage_id = ? ORDER BY id", passage_id)

    def lately(self, guild_id: int | None, user_id: int | None, since: int) -> list[Reader]:
        """List what has reached the person, on that server or on any."""
        if guild_id is None:
            return self._all("WHERE user_id = ? AND at >= ? ORDER BY id", user_id, since)
        clause = "WHERE guild_id = ? AND user_id IS ? AND at >= ? ORDER BY id"
        return self._all(clause, guild_id, user_id, since)


class Final(NamedTuple):
    """A character as its scene ended."""

    condition: Condition
    hidden: bool


class Recaps:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def keep_finals(self, scene_id: int) -> None:
        sql = """UPDATE scene_cast SET final_points = points, final_maximum = max_points,
                     final_dead = dead, final_hidden = characters.hidden
                 FROM characters WHERE scene_id = ? AND characters.id = character_id"""
        self._execute(sql, (scene_id,))

    def finals(self, scene_id: int) -> dict[int, Final]:
        sql = """SELECT character_id, final_points, final_maximum, final_dead, final_hidden
                 FROM scene_cast WHERE scene_id = ? AND final_points IS NOT NULL"""
        return {
            character_id: Final(Condition(points, maximum, bool(dead)), bool(hidden))
            for character_id, points, maximum, dead, hidden in self._execute(sql, (scene_id,))
        }

    def falls(self, scene_id: int) -> list[int]:
        """List the entries that announced a knockout or a death."""
        sql = """SELECT id FROM ledger WHERE scene_id = ? AND (kind = 'death'
                     OR kind IN ('outcome', 'wound') AND amount AND NOT healing
                         AND points = 0 AND points_before IS NOT 0)"""
        return [entry_id for (entry_id,) in self._execute(sql, (scene_id,))]

    def revised(self, scene_id: int, before: int | None) -> set[int]:
        """List the cast for whom something from before that entry was corrected or undone."""
        sql = """SELECT character_id FROM scene_cast WHERE scene_id = :scene AND EXISTS (
                     SELECT 1 FROM ledger WHERE character_id = scene_cast.character_id
                         AND id >= (SELECT min(id) FROM ledger WHERE scene_id = :scene)
                         AND refers_to < coalesce(:before, id))"""
        rows = self._execute(sql, {"scene": scene_id, "before": before})
        return {character_id for (character_id,) in rows}

    def played_in(self, scene_id: int, user_id: int) -> bool:
        return bool(self._execute(_PLAYED, {"scene": scene_id, "user": user_id}).fetchall())


_WRITTEN = f"FROM passages WHERE {WINDOW} AND writer_id = :user"
POLICIES = (
    Policy("pictures", nothing_personal="They are from a game's file.", purge_in_steps=True),
    Policy(
        "readers",
        export={
            # A clue that they have yet to open may rest on a result that no longer stands.
            "words_received": Section(
                f"""SELECT readers.guild_id, at, {name_of("readers.character_id")} AS character,
                        text FROM readers JOIN passages ON passages.id = passage_id
                    WHERE user_id = :user AND (read OR readers.contest_id IS NULL OR 'initiator' = (
                        SELECT winner FROM contests WHERE id = readers.contest_id))
                    ORDER BY readers.id"""
            )
        },
        erase_at_once=["DELETE FROM readers WHERE user_id = :user"],
        purge_in_steps=True,
    ),
    Policy(
        "passages",
        export={
            "words_written": Section(
                f"""SELECT (SELECT contest_id FROM characters
                            WHERE id = character_id AND npc) AS _contest,
                        TRUE AS _own_part, guild_id, {name_of("character_id")} AS character, text
                    FROM passages WHERE writer_id = :user ORDER BY id"""
            )
        },
        erase_in_steps=[
            # A Navigator may have spoken for their character, beside its portrait.
            redrawing(
                PostKind.WORDS,
                f"""SELECT entry_id FROM passages
                    WHERE {WINDOW} AND (writer_id = :user OR character_id IN {THEIRS})""",
            ),
            redrawing(PostKind.DM_WORDS, f"SELECT id {_WRITTEN}"),
            *redrawing_contests(f"SELECT contest_id {_WRITTEN}"),
            f"DELETE {_WRITTEN}",
        ],
        purge_in_steps=True,
    ),
)

"""Characters' edges, who has read an unposted outcome, and the throws that people have shown."""

from dataclasses import dataclass

from bot.store.base import Queries, Row, Table
from bot.store.policy import THEIRS, WINDOW, Policy, Section, name_of


@dataclass(kw_only=True)
class HeldEdge(Row):
    """A level bonus or penalty that a Navigator has given a character."""

    guild_id: int
    # None for an edge that holds on the whole server.
    scene_id: int | None
    character_id: int
    levels: int
    reason: str | None
    once: bool
    # The contest that has used up a `once` edge.
    used_by: int | None = None


class Edges(Table[HeldEdge]):
    name, row_type = "edges", HeldEdge

    def current(self, guild_id: int, scene_id: int | None, character_id: int) -> HeldEdge | None:
        """Find the character's latest edge for the scene or server. None if 0 or used up."""
        clause = """WHERE guild_id = ? AND character_id = ?
                    AND (scene_id IS NULL OR scene_id = ?) ORDER BY id DESC"""
        latest = self._first(clause, guild_id, character_id, scene_id)
        return latest if latest and latest.levels and not latest.used_by else None


class OutcomesRead(Queries):
    """Who has seen, in private, each outcome that has no public message."""

    def add(self, guild_id: int, entry_id: int, user_id: int) -> None:
        sql = "INSERT OR IGNORE INTO outcomes_read (guild_id, entry_id, user_id) VALUES (?, ?, ?)"
        self._execute(sql, (guild_id, entry_id, user_id))

    def has(self, entry_id: int, user_id: int) -> bool:
        sql = "SELECT 1 FROM outcomes_read WHERE entry_id = ? AND user_id = ?"
        return bool(self._execute(sql, (entry_id, user_id)).fetchall())


@dataclass(kw_only=True)
class RevealedThrow(Row):
    guild_id: int | None
    user_id: int
    fingers: int
    won_practice: bool | None = None


class RevealedThrows(Table[RevealedThrow]):
    """The throws that people have shown.

    A query with a `guild_id` counts that server's throws and those in DMs. None counts them all.
    """

    name, row_type = "revealed_throws", RevealedThrow
    _MINE = "FROM revealed_throws WHERE user_id = ? AND coalesce(+guild_id = ?, TRUE)"

    def latest(self, guild_id: int | None, user_id: int, limit: int) -> list[int]:
        sql = f"SELECT fingers {self._MINE} ORDER BY id DESC LIMIT ?"
        return self._column(sql, user_id, guild_id, limit)[::-1]

    def spread(self, guild_id: int | None, user_id: int) -> dict[int, int]:
        """Count how often the person has thrown each number of fingers."""
        sql = f"SELECT fingers, count(*) {self._MINE} GROUP BY fingers"
        return dict(self._execute(sql, (user_id, guild_id)).fetchall())

    def practice_record(self, guild_id: int | None, user_id: int) -> tuple[int, int]:
        """Count the person's practice wins and losses."""
        sql = f"SELECT count(won_practice), coalesce(sum(won_practice), 0) {self._MINE}"
        played, won = self._execute(sql, (user_id, guild_id)).fetchone()
        return won, played - won


POLICIES = (
    Policy(
        "revealed_throws",
        export={
            "revealed_throws": Section(
                """SELECT guild_id, user_id, fingers, won_practice FROM revealed_throws
                   WHERE user_id = :user ORDER BY id"""
            )
        },
        erase_in_steps=[f"DELETE FROM revealed_throws WHERE {WINDOW} AND user_id = :user"],
        purge_in_steps=True,
    ),
    Policy(
        "outcomes_read",
        export={
            "outcomes_read": Section(
                """SELECT entry_id AS _entry, TRUE AS _own_part, ledger.guild_id, channel_id, at
                   FROM outcomes_read JOIN ledger ON ledger.id = entry_id
                   WHERE user_id = :user ORDER BY entry_id"""
            )
        },
        erase_at_once=["DELETE FROM outcomes_read WHERE user_id = :user"],
        purge_in_steps=True,
    ),
    Policy(
        "edges",
        export={
            "edges": Section(
                f"""SELECT id AS _entry, guild_id, {name_of("character_id")} AS character, levels,
                        reason, once, used_by NOT NULL AS used
                    FROM edges WHERE character_id IN {THEIRS} ORDER BY id"""
            )
        },
        nothing_personal="An edge is a Navigator's ruling on a character, and its server's.",
        purge_in_steps=True,
    ),
)

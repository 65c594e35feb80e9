"""Deleting from the tables that grow with play, in steps that each hold the writer briefly.

What is left to do is stored, so a deletion carries on after a restart.
"""

import sqlite3

from bot.store import remnants
from bot.store.guilds import Meta

# An erasure looks through each table this many rows at a time, so play needs no index for it.
WINDOW = 200
# A step ends after this many windows, or once it has changed this many rows.
WINDOWS, ROWS = 20, 100

_WITHIN = "id BETWEEN :first AND :last"
_THEIRS = "(SELECT value FROM json_each(:characters))"
_ERASE = {
    "ledger": (
        # Their words for a character that they have handed on since.
        f"""UPDATE contests SET action = '' WHERE id IN (
                SELECT contest_id FROM ledger
                WHERE {_WITHIN} AND actor_id = :user AND kind = 'declared')
            AND NOT (SELECT npc FROM characters WHERE id = declarer_id)""",
        f"""UPDATE ledger SET to_user_id = NULL, note = 'Deleted user'
            WHERE {_WITHIN} AND to_user_id = :user""",
        f"UPDATE ledger SET from_user_id = NULL WHERE {_WITHIN} AND from_user_id = :user",
        f"""UPDATE ledger SET actor_id = NULL, actor_name = 'Deleted user'
            WHERE {_WITHIN} AND actor_id = :user""",
    ),
    "contests": (f"UPDATE contests SET action = '' WHERE {_WITHIN} AND declarer_id IN {_THEIRS}",),
    "sides": (
        f"""UPDATE sides SET skill = NULL, level = 0
            WHERE {_WITHIN} AND character_id IN {_THEIRS} AND NOT committed""",
        f"UPDATE sides SET thrown_by = 0 WHERE {_WITHIN} AND thrown_by = :user",
    ),
    "treatments": (
        f"UPDATE treatments SET stance = NULL WHERE {_WITHIN} AND healer_id IN {_THEIRS}",
    ),
    "scenes": (f"UPDATE scenes SET started_by = NULL WHERE {_WITHIN} AND started_by = :user",),
    "tourneys": (f"UPDATE tourneys SET starter_id = NULL WHERE {_WITHIN} AND starter_id = :user",),
    "entrants": (
        f"""UPDATE entrants SET user_id = NULL, name = 'Deleted user'
            WHERE {_WITHIN} AND user_id = :user""",
    ),
    "posts": (f"DELETE FROM posts WHERE {_WITHIN} AND destination = :user",),
    "revealed_throws": (f"DELETE FROM revealed_throws WHERE {_WITHIN} AND user_id = :user",),
    "bouts": (f"DELETE FROM bouts WHERE {_WITHIN} AND :user IN (host_id, friend_id)",),
}
# Whatever the clock or a person's other actions could still reach goes at once.
_IN_PLAY = (
    "DELETE FROM deadlines WHERE guild_id = ?",
    "DELETE FROM intents WHERE guild_id = ? AND state = 'open'",
    """DELETE FROM contests INDEXED BY unsettled_contests
       WHERE guild_id = ? AND state IN ('gathering', 'open', 'overdue')""",
    """DELETE FROM posts INDEXED BY owed_posts
       WHERE guild_id = ? AND state IN ('reserved', 'due')""",
)
_PURGED_IN_STEPS = (
    *("posts", "treatments", "intents", "scenes", "challenges", "ledger", "contests", "rounds"),
    *("revealed_throws", "bouts", "tourneys", "edges", "characters"),
)


class Erasures:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._execute = connection, connection.execute

    def begin(self, user_id: int) -> None:
        """Rows that are added later belong to a person who has come back, and stay."""
        Meta(self._connection).set("erasures", self.begun() + 1)
        for table in _ERASE:
            sql = f"""INSERT INTO erasures (user_id, characters, table_name, last_id) VALUES (
                          ?1, (SELECT json_group_array(id) FROM characters WHERE owner_id = ?1),
                          ?2, (SELECT coalesce(max(id), 0) FROM {table}))"""
            self._execute(sql, (user_id, table))

    def begun(self) -> int:
        count = Meta(self._connection).get("erasures")
        return 0 if count is None else int(count)

    def unfinished(self) -> int | None:
        row = self._execute("SELECT user_id FROM erasures LIMIT 1").fetchone()
        return row[0] if row else None

    def step(self, user_id: int) -> bool:
        """From the newest rows back. True if more is left."""
        sql = """SELECT id, characters, table_name, last_id FROM erasures
                 WHERE user_id = ? ORDER BY id LIMIT 1"""
        changed = windows = 0
        while left := self._execute(sql, (user_id,)).fetchone():
            if windows == WINDOWS or changed >= ROWS:
                return True
            row_id, characters, table, last = left
            first = self._window_start(table, last)
            terms = {"user": user_id, "characters": characters, "first": first, "last": last}
            changed += sum(self._execute(erase, terms).rowcount for erase in _ERASE[table])
            windows += 1
            remnants.expect(self._connection)
            if first > 1:
                self._execute("UPDATE erasures SET last_id = ? WHERE id = ?", (first - 1, row_id))
            else:
                self._execute("DELETE FROM erasures WHERE id = ?", (row_id,))
        return False

    def _window_start(self, table: str, last: int) -> int:
        sql = f"SELECT id FROM {table} WHERE id <= ? ORDER BY id DESC LIMIT 1 OFFSET ?"
        row = self._execute(sql, (last, WINDOW - 1)).fetchone()
        return row[0] if row else 1


class Purges:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._execute = connection, connection.execute

    def begin(self, guild_id: int) -> None:
        self._execute("UPDATE guilds SET purging = TRUE WHERE id = ?", (guild_id,))
        for sql in _IN_PLAY:
            self._execute(sql, (guild_id,))

    def unfinished(self) -> int | None:
        row = self._execute("SELECT id FROM guilds WHERE purging LIMIT 1").fetchone()
        return row[0] if row else None

    def step(self, guild_id: int) -> None:
        remnants.expect(self._connection)
        room = ROWS
        for table in _PURGED_IN_STEPS:
            sql = f"""DELETE FROM {table}
                      WHERE id IN (SELECT id FROM {table} WHERE guild_id = ? LIMIT ?)"""
            room -= self._execute(sql, (guild_id, room)).rowcount
            if not room:
                return
        self._execute("DELETE FROM guilds WHERE id = ?", (guild_id,))

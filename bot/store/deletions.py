"""Deleting from the tables that grow with play, in steps that each hold the writer briefly.

What is left to do is stored, so a deletion carries on after a restart.
"""

import sqlite3
from collections.abc import Sequence

from bot.store import remnants
from bot.store.catching_up import digest
from bot.store.guilds import Meta
from bot.store.policy import Policy, terms_for

# An erasure looks through each table this many rows at a time, so play needs no index for it.
WINDOW = 200
# A step ends after this many windows, or once it has changed this many rows.
WINDOWS, ROWS = 20, 100


class Erasures:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._execute = connection, connection.execute

    def begin(self, user_id: int, policies: Sequence[Policy], now: int) -> None:
        """Erase what can go at once, and note which rows the steps have to look through.

        Rows that are added later belong to a person who has come back, and stay.
        """
        Meta(self._connection).set("erasures", self.begun() + 1)
        # A second hash would erase them from a later backup too, in which they have come back.
        if user_id not in self.restored():
            row = self.begun(), digest(user_id), now
            self._execute("INSERT INTO erased (id, digest, at) VALUES (?, ?, ?)", row)
        terms = terms_for(self._connection, user_id)
        for policy in policies:
            if policy.erase_in_steps:
                sql = f"""INSERT INTO erasures (user_id, characters, table_name, last_id)
                          SELECT :user, :characters, :table, coalesce(max(id), 0)
                          FROM {policy.table}"""
                self._execute(sql, terms | {"table": policy.table})
            for erase in policy.erase_at_once:
                self._execute(erase, terms)

    def begun(self) -> int:
        count = Meta(self._connection).get("erasures")
        return 0 if count is None else int(count)

    def restored(self) -> set[int]:
        """Give those whom a restore has brought back."""
        rows = self._execute("SELECT user_id FROM erased WHERE user_id NOT NULL")
        return {user_id for (user_id,) in rows}

    def forget(self, until: int) -> int | None:
        """Drop the hashes of erasures up to then, and give the time of the oldest that is left."""
        self._execute("DELETE FROM erased WHERE at <= ? AND user_id IS NULL", (until,))
        rows = self._execute("SELECT at FROM erased WHERE user_id IS NULL")
        return min((at for (at,) in rows), default=None)

    def unfinished(self) -> int | None:
        row = self._execute("SELECT user_id FROM erasures LIMIT 1").fetchone()
        return row[0] if row else None

    def step(self, user_id: int, policies: Sequence[Policy]) -> bool:
        """Erase some more, from the newest rows back. True if more is left."""
        statements = {policy.table: policy.erase_in_steps for policy in policies}
        sql = """SELECT id, characters, table_name, last_id FROM erasures
                 WHERE user_id = ? ORDER BY id LIMIT 1"""
        changed = windows = 0
        while left := self._execute(sql, (user_id,)).fetchone():
            if windows == WINDOWS or changed >= ROWS:
                return True
            row_id, characters, table, last = left
            first = self._window_start(table, last)
            terms = {"user": user_id, "characters": characters, "first": first, "last": last}
            changed += sum(self._execute(erase, terms).rowcount for erase in statements[table])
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

    def begin(self, guild_id: int, policies: Sequence[Policy]) -> None:
        """Close the server to play, and delete what is still in play there."""
        self._execute("UPDATE guilds SET purging = TRUE WHERE id = ?", (guild_id,))
        for sql in (sql for policy in policies for sql in policy.purge_at_once):
            self._execute(sql, {"guild": guild_id})

    def unfinished(self) -> int | None:
        row = self._execute("SELECT id FROM guilds WHERE purging LIMIT 1").fetchone()
        return row[0] if row else None

    def step(self, guild_id: int, policies: Sequence[Policy]) -> None:
        """Delete some more rows and, once few are left, the server itself."""
        remnants.expect(self._connection)
        room = ROWS
        for table in (policy.table for policy in policies if policy.purge_in_steps):
            sql = f"""DELETE FROM {table}
                      WHERE id IN (SELECT id FROM {table} WHERE guild_id = ? LIMIT ?)"""
            room -= self._execute(sql, (guild_id, room)).rowcount
            if not room:
                return
        self._execute("DELETE FROM guilds WHERE id = ?", (guild_id,))


POLICIES = (
    Policy("erasures", nothing_personal="An erasure's last step deletes its rows."),
    # The hash stays until the backups have expired.
    Policy("erased", erase_at_once=["UPDATE erased SET user_id = NULL WHERE user_id = :user"]),
)

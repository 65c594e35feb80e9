"""Deleting from the tables that grow with play, in steps that each hold the writer briefly.

What is left to do is stored, so a deletion carries on after a restart.
"""

from collections.abc import Sequence

from bot.store import remnants
from bot.store.base import Queries
from bot.store.catching_up import digest
from bot.store.guilds import Meta
from bot.store.policy import Policy, terms_for

# An erasure looks through each table this many rows at a time, so play needs no index for it.
WINDOW = 200
# A step ends after this many windows, or once it has changed this many rows.
WINDOWS, ROWS = 20, 100


class Erasures(Queries):
    """The stored progress of erasing people's data, and the hashes of who was erased."""

    def begin(self, user_id: int, policies: Sequence[Policy], now: int) -> None:
        """Record an erasure and its hash, erase what can go at once, and note the rest for `step`.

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
        return int(Meta(self._connection).get("erasures") or 0)

    def remembers(self, user_id: int) -> bool:
        """Say whether the hash of an erasure by this person is still kept."""
        return bool(self._column("SELECT 1 FROM erased WHERE digest = ?", digest(user_id)))

    def restored(self) -> set[int]:
        """Give the ids of erased people whose data a restore has brought back."""
        return set(self._column("SELECT user_id FROM erased WHERE user_id NOT NULL"))

    def forget(self, until: int) -> int | None:
        """Drop the hashes of erasures made up to `until`, and give the time of the oldest left."""
        self._execute("DELETE FROM erased WHERE at <= ? AND user_id IS NULL", (until,))
        return min(self._column("SELECT at FROM erased WHERE user_id IS NULL"), default=None)

    def unfinished(self) -> int | None:
        return next(iter(self._column("SELECT user_id FROM erasures LIMIT 1")), None)

    def step(self, user_id: int, policies: Sequence[Policy]) -> bool:
        """Erase more of a person's data, from the newest rows back. True if more is left."""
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
        return next(iter(self._column(sql, last, WINDOW - 1)), 1)


class Purges(Queries):
    """Deletes the data of servers that the bot has left, a step at a time."""

    def begin(self, guild_id: int, policies: Sequence[Policy]) -> None:
        """Mark the server as being purged, and delete its deadlines and other live rows at once."""
        self._execute("UPDATE guilds SET purging = TRUE WHERE id = ?", (guild_id,))
        for sql in (sql for policy in policies for sql in policy.purge_at_once):
            self._execute(sql, {"guild": guild_id})

    def unfinished(self) -> int | None:
        return next(iter(self._column("SELECT id FROM guilds WHERE purging LIMIT 1")), None)

    def step(self, guild_id: int, policies: Sequence[Policy]) -> None:
        """Delete more of the server's rows and, once few are left, the server itself."""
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

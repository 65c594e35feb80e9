"""Updating a restored backup with the ids, numbers and erasures known to later copies."""

import sqlite3
from dataclasses import dataclass, field
from hashlib import sha256

# How far apart the ids of public rows are, in a table that also holds secrets.
ID_SPACING = 2**16
# So that no number or button posted since the backup reaches a new row.
SKIPPED_NUMBERS, SKIPPED_IDS = 100_000, 1_000_000 * ID_SPACING


def digest(user_id: int) -> bytes:
    return sha256(str(user_id).encode()).digest()


def doubt_owed_posts(backup: sqlite3.Connection) -> None:
    """Mark each owed post as tried, since the post may have been sent after the backup."""
    backup.execute(
        """UPDATE posts SET tried_at = coalesce(tried_at, created_at)
           WHERE state IN ('due', 'reserved')"""
    )


@dataclass
class Since:
    """What has happened since a backup: the highest ids and numbers given out, and the erasures."""

    ids: list[tuple[int, str]] = field(default_factory=list)
    numbers: list[tuple[int, int]] = field(default_factory=list)
    erased: set[tuple[int, bytes, int]] = field(default_factory=set)
    # Each copy that cannot be read may hide the skip of an earlier restore.
    unreadable: int = 0

    def learn_from(self, copy: sqlite3.Connection) -> None:
        (version,) = copy.execute("PRAGMA user_version").fetchone()
        if version >= 1:
            self.ids += copy.execute("SELECT seq, name FROM sqlite_sequence")
        if version >= 3:
            self.numbers += copy.execute("SELECT last_number, id FROM guilds")
        if version >= 5:
            self.erased.update(copy.execute("SELECT id, digest, at FROM erased"))

    def apply_to(self, backup: sqlite3.Connection) -> None:
        """Raise a migrated backup's ids and numbers well past any given out since it was made.

        Also record the erasures that it missed, and mark its owed posts as tried.
        """
        execute, skips = backup.execute, 1 + self.unreadable
        execute("BEGIN")
        execute(
            """INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_schema
               WHERE sql LIKE '%AUTOINCREMENT%'
               AND name NOT IN (SELECT name FROM sqlite_sequence)"""
        )
        backup.executemany("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", self.ids)
        execute("UPDATE sqlite_sequence SET seq = seq + ?", (skips * SKIPPED_IDS,))
        raising = "UPDATE guilds SET last_number = max(last_number, ?) WHERE id = ?"
        backup.executemany(raising, self.numbers)
        execute("UPDATE guilds SET last_number = last_number + ?", (skips * SKIPPED_NUMBERS,))
        doubt_owed_posts(backup)
        self._mark_erased(backup)
        execute("COMMIT")

    def _mark_erased(self, backup: sqlite3.Connection) -> None:
        counted = "SELECT coalesce(max(value), 0) FROM meta WHERE key = 'erasures'"
        (begun,) = backup.execute(counted).fetchone()
        if not (missed := sorted(row for row in self.erased if row[0] > begun)):
            return
        people = _with_digests(backup, {hashed for _, hashed, _ in missed})
        for count, hashed, at in missed:
            begun = max(count, begun + 1)
            row = begun, hashed, at, people.get(hashed)
            backup.execute("INSERT INTO erased VALUES (?, ?, ?, ?)", row)
        backup.execute("INSERT OR REPLACE INTO meta VALUES ('erasures', ?)", (begun,))


def _with_digests(backup: sqlite3.Connection, wanted: set[bytes]) -> dict[bytes, int]:
    """Find the user ids behind the hashes, by hashing every number in every integer column."""
    columns = backup.execute(
        """SELECT tables.name, columns.name
           FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
           WHERE tables.type = 'table' AND columns.type = 'INTEGER'"""
    ).fetchall()
    return {
        hashed: number
        for table, column in columns
        for (number,) in backup.execute(f'SELECT DISTINCT "{column}" FROM "{table}"')
        if number and (hashed := digest(number)) in wanted
    }

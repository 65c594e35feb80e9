"""Clearing away what deleted rows leave behind in the file.

`secure_delete` blanks a row where it is. A copy that SQLite left in a page's unused space when it
moved the row stays there until the whole file is rebuilt.
"""

import sqlite3

# A rebuild holds the writer for about 10 ms a megabyte, so a larger file waits for a quiet moment.
MOST_BYTES_IN_PLAY = 16 * 2**20
EXPECTED = "SELECT 1 FROM meta WHERE key = 'remnants'"
# VACUUM's copy is as large as the file, so it is not kept in memory.
REBUILD = "PRAGMA temp_store = FILE; VACUUM; DELETE FROM meta WHERE key = 'remnants'"


def expect(connection: sqlite3.Connection) -> None:
    """Record that a deletion may have left remnants, so that the file gets rebuilt."""
    connection.execute("INSERT OR IGNORE INTO meta VALUES ('remnants', 1)")


def clear(connection: sqlite3.Connection) -> None:
    """Rebuild the file if any remnants are expected. The connection must be in no transaction."""
    if connection.execute(EXPECTED).fetchall():
        connection.executescript(REBUILD)

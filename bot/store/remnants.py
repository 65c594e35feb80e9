"""Clearing away what deleted rows leave behind in the file.

`secure_delete` blanks a row where it is. A copy that SQLite left in a page's unused space when it
moved the row stays there until the whole file is rebuilt.
"""

import logging
import sqlite3

log = logging.getLogger(__name__)

# A rebuild holds the writer for about 10 ms a megabyte, so a larger file waits for the next start.
MOST_BYTES_IN_PLAY = 16 * 2**20


def expect(connection: sqlite3.Connection) -> None:
    """Count a deletion, in its own transaction, so that one after a rebuild shows."""
    connection.execute(
        "INSERT INTO meta VALUES ('remnants', 1) ON CONFLICT DO UPDATE SET value = value + 1"
    )


def clear(connection: sqlite3.Connection) -> None:
    """Rebuild the file if any remnants are expected. Call it outside a transaction."""
    for count in connection.execute("SELECT value FROM meta WHERE key = 'remnants'").fetchall():
        log.info("Rebuilding the database, to clear away what a deletion left")
        connection.execute("VACUUM")
        connection.execute("DELETE FROM meta WHERE key = 'remnants' AND value = ?", count)

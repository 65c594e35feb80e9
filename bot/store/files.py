"""The database as a file: opening, migrating, checking, backing up and restoring."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"AEST")
BUSY_SECONDS = 5
OWNER_ONLY = 0o600


class DatabaseProblem(Exception):
    """Something for the host to put right, in a sentence."""


def migrations() -> list[str]:
    scripts = sorted((files("data") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts]


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, cached_statements=512)
    connection.executescript(
        """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
           PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"""
    )
    # A checkpoint holds up the commit that it falls on; at the default, more than 1 in 100.
    connection.execute("PRAGMA wal_autocheckpoint = 16000")
    return connection


def prepare(path: Path, scripts: Sequence[str]) -> None:
    """Create the database or bring it up to date, backing it up before any migration."""
    version = format_version(path, len(scripts)) if path.exists() else 0
    with _explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(OWNER_ONLY)
        path.chmod(OWNER_ONLY)
        if 0 < version < len(scripts):
            back_up(path, _beside(path, f"before-format-{len(scripts)}"))
        with closing(connect(path)) as connection:
            # Otherwise rebuilding a table would delete every row that refers to it.
            connection.execute("PRAGMA foreign_keys = OFF")
            for number, script in enumerate(scripts[version:], version + 1):
                connection.executescript(
                    f"""BEGIN; {script}; PRAGMA application_id = {APPLICATION_ID};
                        PRAGMA user_version = {number}; COMMIT;"""
                )


def format_version(path: Path, newest: int) -> int:
    with _reading(path) as connection:
        application, version, tables = connection.execute(
            """SELECT *, (SELECT count(*) FROM sqlite_schema)
               FROM pragma_application_id, pragma_user_version"""
        ).fetchone()
    if version > newest:
        raise DatabaseProblem(
            f"{path} was written by a newer aester (format {version}; this one reads up to "
            f"{newest}) and is untouched: upgrade aester."
        )
    if tables and application != APPLICATION_ID:
        raise DatabaseProblem(f"{path} is not an aester database and is untouched.")
    return int(version)


def check(path: Path) -> int:
    """The format version of a whole, usable database."""
    version = format_version(path, len(migrations()))
    if not version:
        raise DatabaseProblem(f"{path} is empty.")
    with _reading(path) as connection:
        whole = connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        if not whole or connection.execute("PRAGMA foreign_key_check").fetchone():
            raise DatabaseProblem(f"{path} is damaged: use an earlier backup.")
    return version


def back_up(path: Path, target: Path) -> None:
    """A consistent copy, even while the bot writes."""
    if target.exists():
        raise DatabaseProblem(f"{target} already exists: choose another name.")
    # A copy that stops half-way must not be mistaken for a backup.
    partial = target.with_name(f"{target.name}.partial")
    with _reading(path) as source, _explained(target):
        partial.unlink(missing_ok=True)
        partial.touch(OWNER_ONLY)
        with closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.rename(target)


def restore(backup: Path, path: Path) -> Path | None:
    """Put a checked backup in place, and return where the replaced database is kept."""
    check(backup)
    with _explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        incoming = _beside(path, "incoming")
        back_up(backup, incoming)
        _skip_used_ids(incoming)
        kept = _beside(path, "replaced") if path.exists() else None
        for suffix in ("", "-wal", "-shm"):
            part = Path(f"{path}{suffix}")
            if kept and part.exists():
                part.rename(f"{kept}{suffix}")
            part.unlink(missing_ok=True)
        incoming.rename(path)
    return kept


def _skip_used_ids(path: Path) -> None:
    """Buttons posted since the backup must not reach new rows that would reuse their ids."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            """INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_schema
               WHERE sql LIKE '%AUTOINCREMENT%'
               AND name NOT IN (SELECT name FROM sqlite_sequence)"""
        )
        connection.execute("UPDATE sqlite_sequence SET seq = seq + 1000000")


def _beside(path: Path, label: str) -> Path:
    return path.with_name(f"{path.name}.{label}-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}")


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise DatabaseProblem(f"There is no database at {path}.")
    uri = f"{path.resolve().as_uri()}?mode=ro"
    with _explained(path), closing(sqlite3.connect(uri, uri=True)) as connection:
        yield connection


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise DatabaseProblem(f"Cannot use {path}: {error}.") from error

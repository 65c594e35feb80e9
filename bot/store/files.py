"""The database as a file: opening, migrating, checking, backing up and restoring."""

import logging
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from bot.store import remnants
from bot.store.catching_up import Since

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"AEST")
BUSY_SECONDS = 5
OWNER_ONLY = 0o600
STAMP = "%Y%m%dT%H%M%S.%f"


class DatabaseProblem(Exception):
    """A fault with the database's file, in a sentence that tells the host what to put right."""


class Damaged(DatabaseProblem):
    """The error for a database file that is corrupt, empty or not aester's, and needs a restore."""


def migrations() -> list[str]:
    scripts = sorted((files("data") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts]


def connect(path: Path) -> sqlite3.Connection:
    connection = _open(path)
    connection.executescript(
        """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
           PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"""
    )
    # A checkpoint holds up the commit that it falls on; at the default, more than 1 in 100.
    connection.execute("PRAGMA wal_autocheckpoint = 16000")
    return connection


def _open(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=BUSY_SECONDS, isolation_level=None, cached_statements=512
    )
    # On macOS a plain fsync leaves the data in the drive's cache.
    connection.execute("PRAGMA fullfsync = ON")
    return connection


def prepare(path: Path, scripts: Sequence[str]) -> None:
    """Create the database or bring it up to date, backing it up before any migration.

    Nobody is playing yet, so a large file is also rebuilt now if a deletion left remnants.
    """
    version = format_version(path, len(scripts)) if path.exists() else 0
    with _explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(OWNER_ONLY)
        path.chmod(OWNER_ONLY)
        if 0 < version < len(scripts):
            back_up(path, dated(path, f"before-format-{len(scripts)}", datetime.now(UTC)))
        with closing(connect(path)) as connection:
            _migrate(connection, scripts)
    try:
        _clear_remnants(path)
    except DatabaseProblem as problem:
        log.warning("The database could not be rebuilt, so it is tried again later: %s", problem)


def _migrate(connection: sqlite3.Connection, scripts: Sequence[str]) -> None:
    """Run the migrations that are missing, all or none."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if missing := scripts[version:]:
        # Otherwise rebuilding a table would delete every row that refers to it.
        connection.execute("PRAGMA foreign_keys = OFF")
        connection.executescript(
            f"""BEGIN; {";".join(missing)}; PRAGMA application_id = {APPLICATION_ID};
                PRAGMA user_version = {len(scripts)}; COMMIT;"""
        )


def format_version(path: Path, newest: int) -> int:
    if path.with_name(f"{path.name}-journal").exists():
        # A kill during the switch to WAL leaves a journal, which only a writer can roll back.
        with _explained(path), closing(_open(path)) as connection:
            connection.execute("PRAGMA schema_version")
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
        raise Damaged(f"{path} is not an aester database and is untouched.")
    return int(version)


def is_blank(path: Path) -> bool:
    """Say whether the database file is missing, or has no schema yet."""
    return not (path.exists() and format_version(path, len(migrations())))


def check(path: Path) -> int:
    """Give the file's format version, or raise if it is empty, damaged, foreign or too new."""
    version = format_version(path, len(migrations()))
    if not version:
        raise Damaged(f"{path} is empty.")
    if not _is_whole(path):
        raise Damaged(f"{path} is damaged.")
    return version


def _is_whole(path: Path) -> bool:
    with suppress(Damaged), _reading(path) as connection:
        whole = connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return whole and not connection.execute("PRAGMA foreign_key_check").fetchall()
    return False


def back_up(path: Path, target: Path, *, checked: bool = False) -> None:
    """Copy the database to a new file `target`, consistently even while the bot writes.

    If `checked`, refuse an empty or damaged database, and clear deleted data from the copy.
    """
    if target.exists():
        raise DatabaseProblem(f"{target} already exists: choose another name.")
    if not target.parent.is_dir():
        raise DatabaseProblem(f"There is no folder {target.parent}: make it, or choose another.")
    if checked and not format_version(path, len(migrations())):
        raise Damaged(f"{path} is empty.")
    with _reading(path) as source, _explained(target), _creating(target) as partial:
        with closing(_open(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        if checked and not _is_whole(partial):
            raise Damaged(f"{path} is damaged.")
        if checked:
            _clear_remnants(partial)


def _clear_remnants(path: Path) -> None:
    with _explained(path), closing(_open(path)) as connection:
        remnants.clear(connection)


def restore(backup: Path, path: Path, copies: Iterable[Path] = ()) -> Path | None:
    """Check a backup, put it in place, and give the path of the kept old database, if any.

    It first gains the ids, numbers and erasures known to `copies` and the old database. One rename
    does it, so a restore that is killed leaves the old database or the new.
    """
    check(backup)
    now = datetime.now(UTC)
    incoming = dated(path, "incoming", now)
    kept = dated(path, "replaced", now) if path.exists() else None
    with _explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            back_up(backup, incoming)
            _catch_up(incoming, [*copies, path] if kept else copies)
            match_owner(incoming, path)
            if kept:
                # First, so that what is kept is one file unless it is damaged.
                _checkpoint(path)
                _keep(path, kept)
            # SQLite would apply what is left of these to the new database.
            for suffix in ("-wal", "-shm", "-journal"):
                Path(f"{path}{suffix}").unlink(missing_ok=True)
            incoming.replace(path)
        finally:
            incoming.unlink(missing_ok=True)
    return kept


def _catch_up(backup: Path, copies: Iterable[Path]) -> None:
    """Migrate the backup, and add the ids, numbers and erasures that the other copies know."""
    since = Since()
    for copy in copies:
        try:
            with _reading(copy) as connection:
                since.learn_from(connection)
        except DatabaseProblem:
            since.unreadable += 1
    with closing(_open(backup)) as connection:
        _migrate(connection, migrations())
        since.apply_to(connection)


def _keep(path: Path, kept: Path) -> None:
    """Copy the database and its log byte for byte, since SQLite may be unable to read them."""
    for suffix in ("-wal", ""):
        part = Path(f"{path}{suffix}")
        if part.exists():
            with _creating(kept, suffix) as partial, partial.open("wb") as copy:
                with part.open("rb") as original:
                    shutil.copyfileobj(original, copy)
                copy.flush()
                os.fsync(copy.fileno())
                match_owner(partial, path)


def _checkpoint(path: Path) -> None:
    """Move into the database the commits that a crash has left only in the write-ahead log."""
    try:
        with closing(_open(path)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    except sqlite3.DatabaseError as error:
        if _is_damage(error):
            return
        raise
    # The last connection to close removes the log.
    if Path(f"{path}-wal").exists():
        raise DatabaseProblem(f"Another program has {path} open: close it first.")


def _is_damage(error: sqlite3.Error) -> bool:
    # Errors that Python raises itself have no name.
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def match_owner(file: Path, database: Path) -> None:
    """When running as root, give a new file to the user who owns the database."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = (database if database.exists() else database.parent).stat()
        os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)


def dated(path: Path, label: str, now: datetime) -> Path:
    return path.with_name(f"{path.name}.{label}-{now:{STAMP}}")


@contextmanager
def _creating(target: Path, suffix: str = "") -> Iterator[Path]:
    """Give a temporary path, renamed on success, so that half a copy never passes for a whole."""
    partial = Path(f"{target}.partial{suffix}")
    partial.unlink(missing_ok=True)
    partial.touch(OWNER_ONLY, exist_ok=False)
    try:
        yield partial
        partial.rename(f"{target}{suffix}")
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise DatabaseProblem(f"There is no database at {path}.")
    # Not as_uri(), whose form for a Windows network folder SQLite refuses.
    uri = f"file:{quote(bytes(path.resolve()), safe='')}?mode=ro"
    with _explained(path), closing(sqlite3.connect(uri, uri=True)) as connection:
        yield connection


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        problem = Damaged if _is_damage(error) else DatabaseProblem
        raise problem(f"Cannot use {path}: {error}.") from error
    except OSError as error:
        raise DatabaseProblem(f"Cannot use {path}: {error.strerror}.") from error

import sqlite3
import stat
from contextlib import closing

import pytest

from bot.store import files
from bot.store.catching_up import ID_SPACING
from bot.store.files import DatabaseProblem, migrations, prepare
from tests.support import by_order
from tests.support.game import NAVIGATOR, Bare


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "odd ?name#" / "aester.sqlite3"
    prepare(path, migrations())
    run(path, "INSERT INTO meta VALUES ('mark', 1)")
    return path


def run(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_connections_are_durable_and_files_private(database):
    with closing(files.connect(database)) as connection:
        names = ("journal_mode", "synchronous", "foreign_keys", "fullfsync")
        assert [connection.execute(f"PRAGMA {name}").fetchone()[0] for name in names] == [
            "wal",
            2,
            1,
            1,
        ]
        connection.execute("DELETE FROM meta")
        assert [mode(file) for file in database.parent.iterdir()] == [0o600] * 3


def test_a_newer_database_is_refused_untouched(database):
    run(database, "PRAGMA user_version = 999")
    before = database.read_bytes()
    with pytest.raises(DatabaseProblem, match="newer aester"):
        prepare(database, migrations())
    assert database.read_bytes() == before


def test_another_programs_file_is_refused_untouched(tmp_path):
    other, text = tmp_path / "other.db", tmp_path / "notes.txt"
    run(other, "CREATE TABLE theirs (x)")
    text.write_text("not a database at all" * 20)
    for path in (other, text):
        before = path.read_bytes()
        with pytest.raises(DatabaseProblem, match=r"not an? (aester )?database"):
            prepare(path, migrations())
        assert path.read_bytes() == before


def test_a_migration_backs_up_first_and_a_failed_one_changes_nothing(database):
    current = len(migrations())
    with pytest.raises(DatabaseProblem):
        prepare(database, [*migrations(), "DELETE FROM meta; SELECT * FROM missing"])
    assert run(database, "SELECT key FROM meta") == [("mark",)]
    prepare(database, [*migrations(), "DELETE FROM meta"])
    assert run(database, "PRAGMA user_version") == [(current + 1,)]
    backup = max(database.parent.glob("*before-format*"))
    assert (files.check(backup), mode(backup)) == (current, 0o600)
    assert run(backup, "SELECT key FROM meta") == [("mark",)]


def test_a_backup_holds_what_is_committed_while_a_writer_is_busy(database, tmp_path):
    backup = tmp_path / "backup"
    with closing(files.connect(database)) as writer:
        writer.executescript("UPDATE meta SET value = 2; BEGIN; UPDATE meta SET value = 3")
        files.back_up(database, backup)
    assert run(backup, "SELECT value FROM meta") == [(2,)]
    with pytest.raises(DatabaseProblem, match="already exists"):
        files.back_up(database, backup)


def test_restore_keeps_what_it_replaces_and_reuses_no_id(database, tmp_path):
    backup = tmp_path / "backup"
    files.back_up(database, backup)
    run(database, "UPDATE meta SET value = 2")
    kept = files.restore(backup, database)
    assert [run(path, "SELECT value FROM meta") for path in (database, kept)] == [[(1,)], [(2,)]]
    assert mode(database) == 0o600
    ((last,),) = run(database, "SELECT seq FROM sqlite_sequence WHERE name = 'contests'")
    assert last >= 1_000_000 * ID_SPACING


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:9000],
        lambda data: data[:8192] + b"\xff" * 4096 + data[12288:],
    ],
)
def test_restore_refuses_a_damaged_file(database, tmp_path, damage):
    backup = tmp_path / "backup"
    files.back_up(database, backup)
    backup.write_bytes(damage(backup.read_bytes()))
    with pytest.raises(DatabaseProblem):
        files.restore(backup, database)
    assert run(database, "SELECT value FROM meta") == [(1,)]


@pytest.mark.parametrize("sql", ["UPDATE ledger SET amount = 0", "DELETE FROM ledger"])
def test_the_ledger_is_append_only(sql):
    game = Bare()
    game.play(NAVIGATOR, by_order.wound, "Ada", 3)
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        game.query(sql)

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from queue import Queue

import pytest

from bot.cli import main
from bot.host import backups
from bot.store import files
from bot.store.copies import GONE_WITHIN_DAYS, Copies
from tests.host.conftest import mark_of, marked, query

NOW, DAY = datetime.now(UTC), timedelta(days=1)


@pytest.fixture
def copies(tmp_path):
    Path(".env").write_text("AESTER_DATABASE=game/a.db\nAESTER_BACKUPS=safe")
    return Copies(marked(tmp_path / "game/a.db", "first"), tmp_path / "safe")


def test_one_private_backup_a_day_and_the_last_seven_kept(copies):
    start = NOW.replace(hour=0)
    for hours in range(0, 240, 8):
        query(copies.database, f"UPDATE meta SET value = {hours}")
        backups.tend(copies, start + timedelta(hours=hours))
    kept = sorted(copies.folder.iterdir())
    assert [mark_of(path) for path in kept] == list(range(72, 240, 24))
    assert {path.stat().st_mode & 0o777 for path in kept} == {0o600}


@pytest.mark.parametrize("days", [GONE_WITHIN_DAYS - 1, 90, -400])
def test_every_copy_of_its_own_expires_and_no_other_file(copies, tmp_path, days):
    database = copies.database
    backups.tend(copies, NOW)
    backups.tend(Copies(database, None), NOW)
    files.restore(copies.newest().path, database)
    with pytest.raises(files.DatabaseProblem):
        files.prepare(database, [*files.migrations(), "SELECT * FROM missing"])
    by_hand = copies.folder / "a.db.mine"
    files.back_up(database, by_hand)
    query(database, "UPDATE meta SET value = 'erased'")

    def holding():
        return [p for p in tmp_path.rglob("a.db*") if b"markfirst" in p.read_bytes()]

    backups.tend(copies, NOW + DAY)
    assert len(holding()) == 5
    backups.tend(copies, NOW + days * DAY)
    assert holding() == [by_hand]


def test_a_damaged_database_never_displaces_the_last_good_backup(copies, monkeypatch):
    errors = []
    monkeypatch.setattr(backups.log, "error", lambda text, cause: errors.append(text % cause))
    for day in range(2):
        backups.tend(copies, NOW + day * DAY)
    good = copies.newest().path
    query(copies.database, "CREATE TABLE orphans (post REFERENCES posts (id))")
    query(copies.database, "INSERT INTO orphans VALUES (9)")
    backups.tend(copies, NOW + 30 * DAY)
    assert list(copies.folder.iterdir()) == [good]
    assert "is damaged" in errors[0]


def test_the_thread_keeps_looking_and_needs_no_write_lock(copies, monkeypatch):
    made = Queue()
    monkeypatch.setattr(backups, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(backups.log, "info", lambda _, path: made.put(path))
    with closing(sqlite3.connect(copies.database)) as writer:
        writer.execute("UPDATE meta SET value = 'uncommitted'")
        with backups.daily(copies):
            made.get(timeout=30).unlink()
            assert mark_of(made.get(timeout=30)) == "first"


def test_doctor_reports_the_newest_and_a_gap(copies, capsys):
    for days, says in ((3, "Backups: none for 3 days"), (0, "Backups: the newest")):
        backups.tend(copies, NOW - days * DAY)
        main(["doctor"])
        said = capsys.readouterr().out
        assert says in said
        assert f"is whole: {copies.newest().path}" in said


def test_a_missing_database_is_not_replaced_by_an_empty_one(copies, capsys, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "a")
    monkeypatch.delattr("bot.host.connection.run")
    backups.tend(copies, NOW - 30 * DAY)
    copies.database.unlink()
    assert main(["run"]) == 1
    advice = f'aester restore "{copies.newest().path}"'
    assert advice in capsys.readouterr().err
    assert advice in Path("game/a.db.log").read_text()
    assert not copies.database.exists()


def test_failing_counts_from_the_first_failure_since_the_last_backup(copies, monkeypatch):
    monkeypatch.setattr(backups.log, "error", lambda *_: None)
    copies.folder.touch()
    assert [backups.tend(copies, NOW + n * DAY) for n in (0, 1.9, 2.1)] == [True, True, False]
    copies.folder.unlink()
    assert backups.tend(copies, NOW + 3 * DAY)
    query(copies.database, "CREATE TABLE orphans (post REFERENCES posts (id))")
    query(copies.database, "INSERT INTO orphans VALUES (9)")
    assert [backups.tend(copies, NOW + n * DAY) for n in (9, 12)] == [True, False]

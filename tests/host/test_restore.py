import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import pytest

from bot.cli import main
from bot.store import files
from bot.store.copies import Copies
from tests.host.conftest import mark_of, marked, query

ROOT = Path(__file__).parents[2]
KILLED_AT_A_LINE = """
import os, signal, sys
from pathlib import Path
from bot.store import files

seen = set()
def trace(frame, event, _):
    if frame.f_code.co_filename != files.__file__:
        return None
    # Each line counts again whenever the folder has changed.
    seen.add((frame.f_lineno, len(os.listdir("game")), os.stat("game/a.db").st_ino))
    if len(seen) == int(sys.argv[1]):
        os.kill(os.getpid(), signal.SIGKILL)
    return trace

files.check = lambda _: None
sys.settrace(trace)
files.restore(Path("backup"), Path("game/a.db"))
"""


def test_a_restore_killed_at_any_line_leaves_the_old_database_or_the_new(tmp_path):
    marked(tmp_path / "backup", "new")
    with closing(files.connect(marked(tmp_path / "live/a.db", "stale"))) as crashed:
        crashed.execute("UPDATE meta SET value = 'old'")
        shutil.copytree("live", "crashed")
    database, found = tmp_path / "game/a.db", []
    for line in count(1):
        shutil.rmtree("game", ignore_errors=True)
        shutil.copytree("crashed", "game")
        command = [sys.executable, "-S", "-c", KILLED_AT_A_LINE, str(line)]
        status = subprocess.run(command, env={"PYTHONPATH": str(ROOT)}, check=False).returncode
        files.check(database)
        found.append(mark_of(database))
        if found[-1] == "new":
            (kept,) = database.parent.glob("*replaced*[0-9]")
            assert mark_of(shutil.copy(kept, "alone")) == "old"
        Copies(database, None).expire(datetime.now(UTC) + timedelta(days=7))
        assert list(database.parent.iterdir()) == [database]
        if status >= 0:
            break
    assert (status, set(found), found[-1]) == (0, {"old", "new"}, "new")
    assert len(found) > 50


@pytest.mark.parametrize("damage", [lambda _: b"rubbish" * 999, lambda data: data[:9000]])
def test_a_damaged_database_is_replaced_and_kept(tmp_path, damage):
    database = marked(tmp_path / "a.db", "old")
    damaged = damage(database.read_bytes())
    database.write_bytes(damaged)
    kept = files.restore(marked(tmp_path / "backup", "new"), database)
    assert (mark_of(database), kept.read_bytes()) == ("new", damaged)


def test_a_database_that_another_program_has_open_stays(tmp_path):
    database = marked(tmp_path / "a.db", "old")
    with closing(sqlite3.connect(database)) as other:
        other.execute("SELECT * FROM meta").fetchall()
        with pytest.raises(files.DatabaseProblem, match="Another program"):
            files.restore(marked(tmp_path / "backup", "new"), database)
    assert mark_of(database) == "old"


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_restore_by_root_leaves_every_file_to_the_service(tmp_path, monkeypatch):
    database = marked(tmp_path / "game/a.db", "old")
    os.chown(database, 1234, 1234)
    monkeypatch.setenv("AESTER_DATABASE", str(database))
    assert main(["restore", str(marked(tmp_path / "backup", "new"))]) == 0
    assert main(["backup", "copy"]) == 0
    assert {path.stat().st_uid for path in database.parent.iterdir()} == {1234}


@pytest.mark.parametrize("version", [1, 2])
def test_what_was_owed_counts_as_possibly_sent(tmp_path, version):
    backup = Path(shutil.copy(ROOT / f"tests/fixtures/format-{version}.db", "backup"))
    first = [row[0] for row in query(backup, "SELECT id FROM posts ORDER BY id LIMIT 4")]
    before = [("due", "NULL"), ("reserved", "NULL"), ("due", 7), ("shown", "NULL")]
    for post, (state, tried) in zip(first, before, strict=True):
        change = f"state = '{state}', tried_at = {tried}, created_at = 5"
        query(backup, f"UPDATE posts SET {change} WHERE id = {post}")
    files.restore(backup, tmp_path / "a.db")
    tried = query("a.db", "SELECT tried_at FROM posts ORDER BY id LIMIT 4")
    assert tried == [(5,), (5,), (7,), (None,)]

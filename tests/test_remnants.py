"""Rows that SQLite moved before they were deleted, of which it keeps copies in unused space."""

import sqlite3
from contextlib import closing
from random import Random
from unittest.mock import Mock

import pytest

from bot.store import files, remnants
from bot.store.characters import Character
from bot.store.database import Database
from bot.store.store import CORE_POLICIES, Store

NAME = b"vanishing"


def erase_a_crowd(path):
    """Names in no order keep the pages of their index splitting."""
    rng = Random(3)
    with closing(files.connect(path)) as connection:
        connection.execute("BEGIN")
        store = Store(connection)
        store.guilds.ensure(1)
        for _ in range(1000):
            owner = rng.choice((7, 8))
            name = f"{rng.random()}{NAME.decode() if owner == 7 else 'staying'}"
            store.characters.add(Character(guild_id=1, owner_id=owner, name=name, name_key=name))
        store.erasures.begin(7, CORE_POLICIES, 0)
        while store.erasures.step(7, CORE_POLICIES):
            pass
        connection.execute("COMMIT")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    if NAME not in path.read_bytes():
        pytest.skip("this SQLite leaves no remnants")


@pytest.fixture
async def database(tmp_path):
    opened = Database(tmp_path / "game.sqlite3")
    await opened.open()
    try:
        erase_a_crowd(tmp_path / "game.sqlite3")
        yield opened
    finally:
        await opened.close()


async def test_a_small_file_is_rebuilt_at_once(database, tmp_path):
    await database.scrub()
    assert NAME not in (tmp_path / "game.sqlite3").read_bytes()
    assert await database.read(lambda store: store.meta.get("remnants")) is None


async def test_a_large_one_waits_but_its_backups_do_not(database, tmp_path, monkeypatch):
    path, backup = tmp_path / "game.sqlite3", tmp_path / "backup"
    monkeypatch.setattr(remnants, "MOST_BYTES_IN_PLAY", 0)
    assert not await database.scrub()
    assert NAME in path.read_bytes()
    files.back_up(path, backup, checked=True)
    assert NAME not in backup.read_bytes()
    files.prepare(path, files.migrations())
    await database.scrub()
    assert NAME not in path.read_bytes()


def test_a_rebuild_that_fails_does_not_stop_the_start(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(remnants, "clear", Mock(side_effect=sqlite3.OperationalError("full")))
    files.prepare(tmp_path / "game.sqlite3", files.migrations())
    assert "tried again later" in caplog.text

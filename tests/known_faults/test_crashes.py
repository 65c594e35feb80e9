"""Faults that end in an exception or a hang."""

import asyncio

import pytest

from bot.store.database import Database

pytestmark = pytest.mark.xfail(strict=True, reason="a known fault")


async def test_stop_iteration_fails_only_its_own_action(tmp_path):
    database = Database(tmp_path / "game.sqlite3")
    await database.open()
    writes = [
        database.write(lambda store: store.meta.set("a", 1)),
        database.write(lambda store: next(iter([]))),
        database.write(lambda store: store.meta.set("b", 2)),
    ]
    _, waiting = await asyncio.wait(writes, timeout=3)
    await database.close()
    assert not waiting

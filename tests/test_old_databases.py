"""A database of every released format opens whole, and play goes on in it."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.core import delivery
from bot.core.conditions import replay
from bot.core.context import Actor
from bot.core.engine import Game
from bot.features.contests.actions import responding
from bot.features.story.actions.transcript import transcript as scene_entries
from bot.features.story.screens.recap import transcript
from bot.rules.contest import Role
from bot.rules.wounds import Condition
from bot.store import files
from bot.store.base import Table
from bot.store.database import Database
from bot.ui.delivery import posts
from tests.tools.fixture import FIXTURES

DODGE = 6


def counts(path):
    with closing(sqlite3.connect(path)) as connection:
        names = connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        return {n: connection.execute(f"SELECT count(*) FROM {n}").fetchone()[0] for (n,) in names}


def read_everything(ctx):
    parts = (getattr(ctx.store, name) for name in dir(ctx.store))
    tables = [table for table in parts if isinstance(table, Table)]
    rows = {table.name: table._all("") for table in tables}
    for post in rows["posts"]:
        posts.draw(delivery.outgoing(ctx, post))
    for character in rows["characters"]:
        start = Condition.unhurt(character.max_points)
        assert character.condition == replay(ctx.store.ledger.of_character(character.id), start)
    return rows


@pytest.mark.parametrize("version", range(1, len(files.migrations()) + 1))
async def test_it_opens_whole(version, tmp_path):
    path = shutil.copy(FIXTURES / f"format-{version}.db", tmp_path / "old.sqlite3")
    before = counts(path)
    assert [table for table, rows in before.items() if not rows] in ([], ["erasures"])
    game = Game(Database(path), lambda: 1_800_000_000)
    await game.database.open()
    try:
        assert before.items() <= counts(path).items()
        rows, _ = await game.write(Actor(0), read_everything)
        (contest,) = (contest for contest in rows["contests"] if contest.unsettled)
        ada = next(character for character in rows["characters"] if character.name == "Ada Voss")
        actor = Actor(ada.owner_id, "ada", ada.guild_id, contest.channel_id, manages_server=True)
        await game.write(
            actor, lambda ctx: responding.throw(ctx, contest.id, Role.DEFENDER, 1, DODGE)
        )
        written = await game.read_long(actor, lambda ctx: transcript(scene_entries(ctx)))
    finally:
        await game.database.close()
    (told,) = (data.decode() for data in written.files.values())
    assert "Time taken: **20 minutes**" in told
    assert "4 + 1 is odd" in told.splitlines()[-3]
    assert told.endswith(" 5/10\n")
    assert files.check(path) == len(files.migrations())


def test_a_journal_that_a_kill_left_is_rolled_back(tmp_path):
    live, killed = shutil.copy(FIXTURES / "format-1.db", tmp_path / "live.db"), tmp_path / "left.db"
    with closing(sqlite3.connect(live, isolation_level=None)) as connection:
        connection.executescript(
            """PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1;
               BEGIN; CREATE TABLE unfinished AS SELECT zeroblob(2000000)"""
        )
        for suffix in ("", "-journal"):
            shutil.copy(f"{live}{suffix}", f"{killed}{suffix}")
    assert not files.is_blank(killed)
    assert counts(killed) == counts(live)

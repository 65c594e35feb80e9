"""A mistake in one deadline, message or statement stops nothing else."""

import asyncio
import logging
import sqlite3

import pytest

from bot.features.contests import feature
from bot.features.contests.actions.referee import Referee
from bot.features.contests.screens import cards
from bot.store.catching_up import ID_SPACING
from bot.store.database import Database, Unavailable
from tests.support.table import DAY, HOUR


def errors(caplog):
    """Each error logged so far, which then no longer fails the test."""
    logged = {r.getMessage() for r in caplog.records if r.levelno >= logging.ERROR}
    caplog.clear()
    return logged


async def test_a_deadline_that_raises_is_set_aside_whole(table, monkeypatch, caplog):
    def expire(referee, real=Referee.expire):
        real(referee)
        assert referee.contest.number != 1

    monkeypatch.setattr(Referee, "expire", expire)
    await table.ada.attack("Bob")
    await table.cy.attack("Bob")
    await table.wait(2 * DAY + 1)
    assert table.query("SELECT state FROM contests") == [("open",), ("overdue",)]
    assert table.query("SELECT subject_id FROM posts WHERE kind = 'overdue'") == [(2 * ID_SPACING,)]
    assert errors(caplog) == {f"Set aside the contest deadline of {ID_SPACING}"}
    monkeypatch.undo()
    await table.wait(HOUR)
    assert "Deadline of contest 1" in table.last


@pytest.mark.parametrize(("module", "name"), [(feature, "card_view"), (cards, "_single_card")])
async def test_a_message_that_raises_holds_up_no_other(table, monkeypatch, caplog, module, name):
    monkeypatch.setattr(module, name, None)
    prompt = await table.ada.attack("Bob")
    assert "Throw 0 to 5" in prompt
    await table.nav.rule_by_command("initiator_up")
    assert "a level up for Ada" in table.last
    assert errors(caplog) == {f"Set aside card {ID_SPACING}"}
    monkeypatch.undo()
    await table.wait(60)
    assert "Ada attacks Bob" in table.last


async def test_a_mistake_in_sql_fails_its_own_action_alone(tmp_path):
    database = Database(tmp_path / "aester.sqlite3")
    await database.open()
    try:
        before, mistake, after = await asyncio.gather(
            database.write(lambda store: store.meta.set("a", 1)),
            database.write(lambda store: store.connection.execute("SELECT missing FROM meta")),
            database.write(lambda store: store.meta.set("b", 2)),
            return_exceptions=True,
        )
        assert (before, type(mistake), after) == (None, sqlite3.OperationalError, None)
        assert await database.read(lambda store: [store.meta.get(key) for key in "ab"]) == [1, 2]
    finally:
        await database.close()


async def test_stop_iteration_fails_only_its_own_action(tmp_path):
    database = Database(tmp_path / "game.sqlite3")
    await database.open()
    before, stopped, after = await asyncio.gather(
        database.write(lambda store: store.meta.set("a", 1)),
        database.write(lambda store: next(iter([]))),
        database.write(lambda store: store.meta.set("b", 2)),
        return_exceptions=True,
    )
    await database.close()
    assert (before, type(stopped), after) == (None, RuntimeError, None)


async def test_a_shutdown_that_is_cancelled_is_finished_by_the_next(table):
    runtime, work = table.env.bot.runtime, asyncio.Event()
    runtime.spawn(work.wait())
    first = asyncio.create_task(runtime.close())
    await asyncio.sleep(0)
    first.cancel()
    work.set()
    await runtime.close()
    with pytest.raises(Unavailable):
        await runtime.game.database.read(lambda store: None)

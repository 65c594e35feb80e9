"""Revising what happened long ago, which a later full heal may have made irrelevant."""

import pytest

from bot.store.ledger import Ledger


@pytest.fixture
async def wound(table):
    """Record 1 leaves Bob at 6, record 2 heals him in full, and record 3 leaves him at 9."""
    await table.nav.run("navigator wound", character="Bob", points=4)
    await table.nav.run("navigator heal", character="Bob")
    await table.nav.run("navigator wound", character="Bob", points=1)


async def test_nothing_is_replayed_past_a_full_heal(table, wound, monkeypatch):
    monkeypatch.delattr(Ledger, "of_character")
    await table.nav.undo(record=1)
    assert table.query("SELECT points FROM ledger WHERE kind = 'undo'") == [(9,)]


async def test_a_heal_that_is_undone_hides_no_wound(table, wound):
    await table.nav.undo(record=2)
    assert table.points("Bob") == 5
    await table.nav.undo(record=1)
    assert table.points("Bob") == 9


async def test_a_later_heal_does_not_keep_alive_one_whose_revival_is_undone(table):
    await table.nav.slay("Bob")
    await table.nav.run("navigator revive", character="Bob", points=1)
    await table.nav.run("navigator heal", character="Bob")
    await table.nav.undo(record=2)
    assert table.query("SELECT points, dead FROM characters WHERE name = 'Bob'") == [(0, 1)]

"""Whom a turn awaits, how they hear of it, and taking them out of it."""

import pytest

from tests.support.table import HOUR


@pytest.fixture
async def turn(table):
    await table.cy.run("preferences", dms=True)
    await table.nav.run("scene start", name="Deck", turns=True, characters="everyone")
    return table.last


async def test_its_message_says_who_is_awaited_and_for_what(table, turn):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    await table.wait(11)
    assert (f"<@{table.ada.id}>" in turn.raw, f"<@{table.bob.id}>" in turn.raw) == (False, True)
    await table.nav.pick(await table.nav.run("scene status"), "Bob", "Cy", menu="Pass for")
    await table.wait(11)
    assert "Waiting on Bob to defend" in turn
    assert not any("Waiting on" in post for post in table.posts() if "Deck" in post)


async def test_it_comes_by_dm_until_the_player_acts(table, turn):
    (call,) = table.cy.dms()
    assert "Turn 1" in call
    await table.cy.press(turn, "Pass")
    assert (table.cy.dms(), table.bob.dms()) == ([], [])


async def test_it_reminds_those_who_have_yet_to_act(table, turn):
    await table.ada.press(turn, "Pass")
    await table.wait(25 * HOUR)
    assert (table.last.pinged, turn.deleted) == ({table.bob.id, table.cy.id}, True)


async def test_taking_a_player_out_voids_what_waits_for_them_once_that_is_named(table, turn):
    await table.nav.run("npc attack", weapon="deadly", npcs="Guard", level="good", target="Cy")
    asked = await table.nav.pick(await table.nav.run("scene status"), "Cy", menu="Take out")
    assert ("Guard" in asked, table.query("SELECT state FROM contests")) == (True, [("open",)])
    await table.nav.press(asked, "Take out")
    assert table.query("SELECT state FROM contests") == [("settled",)]
    assert "Cy" not in await table.nav.run("scene status")
    await table.nav.undo()
    assert "Cy · 10/10" in await table.nav.run("scene status")
    assert table.query("SELECT state FROM contests") == [("open",)]


async def test_it_mentions_a_characters_new_player(table, turn):
    await table.nav.run("dossier transfer", character="Cy", to=table.bob.member)
    await table.wait(11)
    assert f"<@{table.cy.id}>" not in turn.raw

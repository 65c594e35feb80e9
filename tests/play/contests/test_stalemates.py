"""A stalemate lasts."""

import pytest

from tests.support.table import DAY


@pytest.fixture
async def deadlocked(table):
    await table.ada.attack("Bob")
    await table.nav.rule_by_command("stalemate")
    return table


async def lasts(table, attacker=None, target="Bob", **options):
    await (attacker or table.ada).attack(target, **options)
    return "The stalemate of" in table.last


async def test_between_those_two_either_way_and_for_attacks_alone(deadlocked):
    assert await lasts(deadlocked)
    assert await lasts(deadlocked, deadlocked.bob, "Ada")
    assert not await lasts(deadlocked, deadlocked.cy)
    assert "0" in (await deadlocked.ada.run("contest", target="Bob", skill="Dodge")).labels


async def test_until_one_gets_an_edge(deadlocked):
    await deadlocked.nav.run("navigator edge", character="Bob", levels=1)
    assert not await lasts(deadlocked)


async def test_until_one_is_assisted(deadlocked):
    card = await deadlocked.ada.attack("Bob", group=True)
    await deadlocked.cy.press(card, "Join")
    await deadlocked.ada.press(card, "Lock in")
    await deadlocked.bob.defend(card, "Dodge", 1)
    assert deadlocked.points("Bob") == 5
    assert not await lasts(deadlocked)


async def test_until_it_is_undone(deadlocked):
    await deadlocked.nav.undo()
    await deadlocked.nav.rule_by_command("void")
    assert not await lasts(deadlocked)


async def test_for_a_day_outside_a_scene(deadlocked):
    await deadlocked.wait(DAY - 60)
    assert await lasts(deadlocked)
    await deadlocked.wait(120)
    assert not await lasts(deadlocked)


async def test_for_the_whole_of_its_scene(table):
    await table.nav.run("scene start", name="Deck")
    await table.ada.attack("Bob")
    await table.nav.rule_by_command("stalemate")
    await table.wait(3 * DAY)
    assert await lasts(table)
    await table.nav.press(await table.nav.run("scene end"), "End the scene")
    assert not await lasts(table)

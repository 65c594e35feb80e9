"""Whoever a card lists as helping is who counts."""

import pytest

from tests.support.sheets import sheet

BOXER = (
    sheet("Boxer").replace("Saber", "X").replace("Brawling", "Saber").replace("X -", "Brawling -")
)


@pytest.fixture
async def door(table):
    return await table.nav.run("challenge", name="Door", level="superior", one_try=True)


async def test_a_fallen_declarer_is_no_assistant(table):
    await table.cy.register(BOXER)
    card = await table.ada.attack("Bob", "Brawling", group=True, action="Zigzags")
    await table.cy.press(card, "Join")
    await table.nav.run("navigator wound", character="Ada", points=10)
    assert (
        "Boxer leads with Brawling.\nNobody assists yet. Press Join to help.\nCannot help now: Ada"
        in card
    )
    await table.cy.press(card, "Lock in")
    await table.bob.defend(card, "Dodge", 1)
    assert "Brawling GREAT against Dodge GOOD" in card
    await table.ada.press(await table.ada.run("privacy delete"), "Delete my data")
    assert table.query("SELECT action FROM contests") == [("",)]


async def test_nobody_joins_an_attack_on_their_own_character(table):
    card = await table.ada.attack("Bob", group=True)
    await table.bob.register(sheet("Bob's twin"))
    assert "who is yours" in await table.bob.press(card, "Join")


async def test_a_navigator_brings_an_npc_to_any_card(table, door):
    nav = table.nav
    await nav.run("npc add", name="Mate", level="fair", count=30)
    card = await table.ada.attack("Bob", group=True)
    await nav.pick(await nav.press(await nav.press(card, "Join"), "Next"), "Mate 30")
    assert "Assisting: Mate 30" in card
    await nav.pick(await nav.press(door, "Assist"), "Mate 2")
    await nav.pick(await nav.pick(await nav.press(door, "Attempt"), "Mate 3"), "Fighting")
    assert "Mate 3 fails at Door" in table.last
    assert "Assisting: Mate 2" in table.last

    await nav.run("navigator wound", character="Cy", points=10)
    intent = await table.bob.run("finish", target="Cy")
    await nav.pick(await nav.pick(await nav.press(intent, "Intervene"), "Mate 4"), "Fighting")
    assert "Mate 4 intervenes against Bob" in table.last


async def test_someone_in_a_group_cannot_assist_a_challenge(table, door):
    await table.cy.press(door, "Assist")
    card = await table.ada.attack("Bob", group=True)
    assert "in another group" in await table.ada.press(door, "Assist")
    await table.cy.press(card, "Join")
    assert "Cannot help now: Cy" in door
    await table.cy.press(card, "Leave")
    assert "Assisting: Cy" in door


async def test_the_one_try_is_not_spent_on_help_that_has_gone(table, door):
    await table.cy.press(door, "Assist")
    menu = await table.ada.press(door, "Attempt")
    assert "Assisting: Cy" in menu
    await table.nav.run("navigator wound", character="Cy", points=10)
    assert "Cannot help now: Cy" in door
    assert "nothing is attempted yet.\nNobody assists" in await table.ada.pick(menu, "Mechanical")
    assert table.query("SELECT * FROM contests") == []


async def test_a_helper_leaves_after_switching_character(table, door):
    await table.cy.press(door, "Assist")
    await table.cy.register(sheet("Dee"))
    assert "Cy has left" in await table.cy.press(door, "Leave")


async def test_an_attempter_who_does_not_lead_is_told_who_does(table, door):
    await table.cy.register(BOXER)
    await table.cy.press(door, "Assist")
    answer = await table.ada.pick(await table.ada.press(door, "Attempt"), "Brawling")
    assert "Boxer is the best at this skill" in answer
    assert answer.labels == []
    assert table.last.pinged == {table.cy.id}
    assert "Making an attempt: Ada" in door


async def test_joining_an_intervention_is_free_in_turns(table):
    dee = await table.player("Dee")
    await table.nav.run("scene start", name="Deck", turns=True, characters="everyone")
    await table.nav.run("navigator wound", character="Cy", points=10)
    await table.bob.run("finish", target="Cy")
    card = await table.ada.declare("Bob", group=True)
    await dee.press(card, "Join")
    assert "Assisting: Dee" in card
    assert "has acted" not in await dee.attack("Ada")

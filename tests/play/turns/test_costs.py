"""An action is charged once, in the turn in which its player pressed."""

import pytest

from tests.support.sheets import sheet
from tests.support.table import HOUR


@pytest.fixture
async def opening(table):
    await table.nav.run("scene start", name="Deck", turns=True, characters="Ada, Bob")
    return table.last


def turn(table):
    return table.query("SELECT turn FROM scenes ORDER BY id")[0][0]


async def attempt(table, door):
    table.chance.next_throws = [1]
    await table.ada.press(await table.ada.pick(await table.ada.press(door, "Attempt"), "Dodge"), 0)
    return next(post for post in reversed(table.posts()) if "at Door" in post)


async def test_a_treatment_tested_in_a_later_turn_costs_nothing_more(table, opening):
    await table.nav.run("navigator wound", character="Bob", points=3)
    card = await table.ada.run("treat", target="Bob", skill="Saber")
    await table.bob.press(opening, "Pass")
    assert turn(table) == 2
    await table.nav.pick(await table.nav.pick(card, "GOOD"), "2 Wound")
    await table.ada.press(await table.ada.press(table.last, "Respond"), 1)
    assert "Throw 0 to 5" in await table.ada.attack("Bob")


async def test_an_assist_serves_one_attempt(table, opening):
    door = await table.nav.run("challenge", name="Door", level="great")
    await table.nav.run("navigator edge", character="Ada", levels=-1)
    await table.bob.press(door, "Assist")
    assert "Assisting: Bob" in await attempt(table, door)
    assert turn(table) == 2
    await table.nav.run("navigator edge", character="Ada", levels=0)
    assert "Assisting" not in await attempt(table, door)
    assert "Throw 0 to 5" in await table.bob.attack("Ada")


async def test_an_assist_from_an_earlier_turn_costs_nothing_more(table, opening):
    door = await table.nav.run("challenge", name="Door", level="superior")
    await table.bob.press(door, "Assist")
    await table.ada.press(opening, "Pass")
    assert "Assisting: Bob" in await attempt(table, door)
    assert turn(table) == 2
    assert "Throw 0 to 5" in await table.bob.attack("Ada")


async def test_a_character_made_elsewhere_does_not_take_the_seat(table, opening, hold):
    await table.ada.submit(await table.ada.run("dossier new", where=hold), sheet("Zara"))
    assert "Ada attacks Bob" in await table.ada.declare("Bob")
    assert "has acted" in await table.ada.attack("Bob", character="Zara")


async def test_a_challenge_from_before_the_scene_keeps_its_turns(table):
    door = await table.nav.run("challenge", name="Door", level="superior")
    await table.nav.run("scene start", name="Deck", turns=True, characters="Ada, Bob")
    await table.ada.press(table.last, "Pass")
    assert "has acted" in await table.ada.press(door, "Attempt")
    await table.nav.run("navigator edge", character="Bob", levels=-1, reason="rust")
    await table.bob.pick(await table.bob.press(door, "Attempt"), "Saber")
    transcript = await (await table.nav.run("scene transcript")).file()
    assert "**Bob** fails at **Door**" in transcript
    assert "Bob has an edge of -1 (rust)" in transcript.replace("\\", "")


async def test_a_turns_call_notices_who_has_left(table, opening):
    table.leave(table.bob)
    await table.wait(2 * HOUR)
    await table.nav.run("scene next")
    assert table.query("SELECT name FROM characters WHERE absent") == [("Bob",)]


async def test_again_on_a_group_spends_nobody_elses_action(table, opening):
    card = await table.ada.attack("Cy", group=True)
    await table.bob.press(card, "Join")
    await table.ada.press(await table.ada.press(card, "Lock in"), 1)
    await table.cy.defend(card, "Saber", 2)
    outcome = table.last
    await table.cy.press(opening, "Pass")
    assert turn(table) == 2
    assert "Nobody assists" in await table.ada.press(outcome, "Again")
    assert "you have yet to act" in await table.bob.run("pending")


async def test_handing_on_a_character_that_has_acted_gives_no_second_action(table, opening, hold):
    await table.ada.submit(await table.ada.run("dossier new", where=hold), sheet("Zara"))
    await table.ada.press(opening, "Pass")
    await table.ada.run("dossier transfer", character="Ada", to=table.cy.member)
    assert "has acted" in await table.ada.attack("Bob", character="Zara")
    assert "has acted" in await table.cy.attack("Bob", character="Ada")


async def test_a_newcomer_who_acts_first_uses_up_its_players_turn(table, opening, hold):
    await table.ada.submit(await table.ada.run("dossier new", where=hold), sheet("Zara"))
    await table.ada.attack("Bob", character="Zara")
    assert "has acted" in await table.ada.attack("Bob", character="Ada")


async def test_an_action_given_back_in_the_npcs_half_is_in_pending(table, opening):
    await table.nav.run("npc add", name="Guard", level="good")
    await table.nav.run("navigator wound", character="Bob", points=3)
    request = await table.ada.run("treat", target="Bob")
    await table.bob.press(opening, "Pass")
    await table.nav.press(request, "Refuse or withdraw")
    assert "you may still act" in await table.ada.run("pending")
    assert "Waiting on Guard\n" in await table.ada.run("scene status")


async def test_undoing_a_treatment_gives_its_action_back(table, opening):
    await table.nav.run("navigator wound", character="Bob", points=3)
    await table.nav.pick(await table.ada.run("treat", target="Bob"), "2 Wound")
    assert "has acted" in await table.ada.attack("Bob")
    await table.nav.undo()
    assert "Throw 0 to 5" in await table.ada.attack("Bob")


async def test_a_voided_secret_gives_its_action_back_unseen(table, opening):
    await table.ada.run("contest", target="Cy", skill="Saber", secret=True)
    await table.nav.rule_by_command("void")
    assert "Waiting on Bob\n" in await table.bob.run("scene status")
    assert "you may still act" in await table.ada.run("pending")
    assert "Throw 0 to 5" in await table.ada.attack("Bob")


async def test_a_turn_that_a_secret_completes_is_not_the_answer_to_its_command(table, opening):
    await table.nav.run("npc add", name="Rat", level="none")
    await table.bob.press(opening, "Pass")
    await table.ada.run("contest", target="Rat", skill="Saber", secret=True)
    assert "the NPCs move" in table.last
    assert table.last._message.interaction_metadata is None

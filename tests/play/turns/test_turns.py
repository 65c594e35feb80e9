"""Turns: one action each, a call for the NPCs, and a clock for sleepers."""

import pytest

from tests.support.sheets import sheet
from tests.support.table import MINUTE

TURN = 10 * MINUTE


@pytest.fixture
async def scene(table):
    await table.nav.run("scene start", name="Deck", pace="live", turns=True, characters="Ada, Bob")
    return table


def number(table):
    return table.query("SELECT turn FROM scenes")[0][0]


async def test_with_no_npc_the_next_turn_follows_the_last_contest(scene):
    opening = scene.last
    prompt = await scene.ada.attack("Bob")
    card = scene.last
    await scene.bob.press(opening, "Pass")
    assert number(scene) == 1
    await scene.ada.press(prompt, 1)
    await scene.bob.defend(card, "Dodge", 2)
    assert "Turn 2" in scene.last
    assert scene.last.pinged == {scene.ada.id, scene.bob.id}
    assert opening.deleted


async def test_a_second_action_is_refused_until_the_first_is_undone(scene):
    await scene.exchange()
    assert "which waits for Bob" in await scene.ada.attack("Bob")
    await scene.nav.undo()
    assert "Throw 0 to 5" in await scene.ada.attack("Bob")


async def test_a_stale_pass_does_not_spend_the_next_turn(scene):
    old = scene.last.frozen()
    await scene.nav.run("scene next")
    assert "Turn 1 is over" in await scene.ada.press(old, "Pass")
    assert "Only a Navigator" in await scene.ada.press(scene.posts()[-1], "Next turn")


async def test_an_empty_table_stops_being_pinged(scene):
    await scene.wait(20 * TURN)
    assert number(scene) == 3
    await scene.ada.press(scene.last, "Pass")
    await scene.wait(TURN)
    assert number(scene) == 4


async def test_the_fallen_are_not_waited_for(scene):
    await scene.ada.press(scene.last, "Pass")
    await scene.nav.run("navigator wound", character="Bob", points=10)
    assert number(scene) == 2
    assert scene.last.pinged == {scene.ada.id}


async def test_switching_off_frees_everyone(scene):
    await scene.ada.press(scene.last, "Pass")
    assert "Pass" in (await scene.bob.run("pending")).labels[0]
    await scene.nav.run("scene turns", on=False)
    assert "Throw 0 to 5" in await scene.ada.attack("Bob")


async def test_a_character_stays_its_players_within_the_scene(table):
    await table.nav.run("scene start", name="Deck")
    await table.exchange()
    hold = table.guild.create_text_channel("hold")
    table.ada.channel = hold
    await table.ada.register(sheet("Zed"))
    assert "Zed attacks" in await table.ada.declare("Cy")
    assert "Ada attacks" in await table.ada.declare("Cy", where=table.channel)


async def test_a_second_character_brings_no_second_action(scene):
    opening = scene.last
    await scene.ada.press(opening, "Pass")
    assert "Ada has acted or passed in turn 1" in await scene.ada.press(opening, "Pass")
    await scene.ada.register(sheet("Zed"))
    assert "Another character of yours has acted" in await scene.ada.attack("Bob", character="Zed")
    await scene.ada.run("dossier use", character="Zed")
    assert "Another character of yours has acted" in await scene.ada.attack("Bob")
    assert "when the next turn begins" in await scene.ada.press(opening, "Join")
    await scene.bob.press(opening, "Pass")
    assert "Waiting on Bob, Zed" in await scene.cy.run("scene status")


def global_calls(table, since):
    made = table.env.http_requests[since:]
    return [request.method for request in made if request.path.startswith("/channels")]


async def test_a_private_board_and_the_turns_message_name_the_same_people(scene):
    board, opening = scene.posts()
    prompt = await scene.ada.attack("Bob")
    card = scene.last
    await scene.ada.press(prompt, 2)
    await scene.wait(MINUTE)
    assert "Waiting on Bob\n" in await scene.cy.press(board, "Who is awaited?")
    assert (str(scene.ada.id) in opening, str(scene.bob.id) in opening) == (False, True)
    before = len(scene.env.http_requests)
    await scene.bob.defend(card, "Dodge", 4)
    await scene.wait(MINUTE)
    assert global_calls(scene, before) == ["POST"]


async def test_a_secret_contest_looks_like_a_pass_on_the_board(scene):
    board = scene.posts()[0]
    await scene.ada.run("contest", target="Bob", skill="Dodge", secret=True)
    await scene.wait(MINUTE)
    assert "Waiting on Bob\n" in await scene.cy.press(board, "Who is awaited?")
    assert str(scene.ada.id) not in scene.last


async def test_when_the_last_player_falls_the_npcs_are_called_until_the_table_is_idle(scene):
    await scene.nav.run("npc add", name="Guard", level="fair")
    await scene.nav.run("navigator wound", character="Ada, Bob", points=10)
    assert "Turn 1: the NPCs move" in scene.last
    assert scene.nav.id in scene.last.pinged
    await scene.wait(20 * TURN)
    assert number(scene) == 2


async def test_the_board_lists_only_those_whom_the_turn_waits_for(scene):
    board = scene.posts()[0]
    await scene.nav.run("npc add", name="Guard", level="fair")
    await scene.ada.press(scene.last, "Pass")
    await scene.nav.run("navigator wound", character="Bob", points=10)
    await scene.nav.undo()
    await scene.wait(MINUTE)
    assert "Turn 1, the NPCs\n⏳ Waiting on Guard\n" in await scene.cy.press(
        board, "Who is awaited?"
    )


async def test_a_turn_says_that_an_earlier_turns_contest_holds_it_up(scene):
    await scene.ada.attack("Bob")
    await scene.nav.run("scene next")
    opening = scene.last
    for person in (scene.ada, scene.bob):
        await person.press(opening, "Pass")
    await scene.wait(MINUTE)
    assert "Waiting on Ada to throw.\n⏳ Waiting on Bob to defend." in opening
    assert "everyone has acted" in opening


async def test_an_idle_tables_clock_stops_where_a_player_can_act(scene):
    await scene.nav.run("npc add", name="Guard", level="fair")
    await scene.wait(20 * TURN)
    assert ("Turn 3" in scene.last, "Pass" in scene.last.labels) == (True, True)
    assert "Paused" in scene.last


async def test_a_turns_dm_passes(table):
    await table.ada.run("preferences", dms=True)
    await table.nav.run("scene start", name="Deck", turns=True, characters="Ada")
    told = await table.ada.press(table.ada.dms()[0], "Pass")
    assert table.query("SELECT turn FROM scenes") == [(2,)]
    assert ("Passed" in told, told.deleted) == (True, False)


async def test_a_turns_dm_follows_a_change_of_pace(table):
    await table.ada.run("preferences", dms=True)
    await table.nav.run("scene start", name="Deck", turns=True, characters="Ada")
    assert "<t:" in table.ada.dms()[0].raw
    await table.nav.run("scene pace", pace="none")
    assert "<t:" not in table.ada.dms()[0].raw

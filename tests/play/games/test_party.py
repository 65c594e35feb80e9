"""Who is seated in a run's scenes."""

import pytest

from tests.support.games import finish, load, shipped
from tests.support.sheets import sheet
from tests.support.table import Person

CASTLESS = "# G\n\n## Scenes\n\n### One\n\n> Fog.\n\n### Two\n\n> Rain.\n"
THREE = ["Jory Fenn", "Philippa Quoin", "Tamsin Rudd"]
NEXT = "Open: The Keeper's Room"


def seats(table):
    """Give the players' characters in each running scene."""
    sql = """SELECT characters.name FROM scene_cast JOIN characters ON id = character_id
             WHERE scene_id = ? AND seated AND NOT npc ORDER BY 1"""
    scenes = table.query("SELECT name, id FROM scenes WHERE ended_at IS NULL")
    return {title: [name for (name,) in table.query(sql, key)] for title, key in scenes}


def paces(table):
    return [pace for (pace,) in table.query("SELECT pace FROM scenes ORDER BY id")]


@pytest.fixture
async def marsh(empty):
    channel = empty.guild.create_text_channel("marsh")
    await empty.env.settle()
    return channel


async def test_whoever_was_taken_out_stays_out_and_a_latecomer_stays_in(empty):
    panel, dee = await shipped(empty), await empty.player("Dee")
    await empty.player("Bystander")
    await dee.run("say", text="Sorry I'm late.")
    await empty.nav.pick(await empty.nav.run("scene status"), "Philippa", menu="Take out")
    await empty.nav.press(panel, NEXT)
    assert seats(empty) == {"The Keeper's Room": ["Dee", "Jory Fenn", "Tamsin Rudd"]}
    await empty.cy.run("say", text="I'm back.")
    await empty.nav.press(panel, "Open: Three Stories")
    assert seats(empty) == {"Three Stories": ["Dee", *THREE]}


async def test_the_script_sets_the_first_pace_and_each_scene_keeps_the_last(empty):
    panel = await shipped(empty)
    await empty.nav.press(panel, NEXT)
    await empty.nav.run("scene pace", pace="none")
    await empty.nav.press(panel, "Open: Three Stories")
    assert paces(empty) == ["live", "none", "none"]


async def test_a_game_with_no_cast_asks_who_plays_once(table):
    asked = await table.nav.press(await load(table.nav, CASTLESS), "Open: One")
    assert seats(table) == {}
    panel = await table.nav.pick(asked, "Ada", "Bob")
    await table.nav.press(panel, "Open: Two")
    assert seats(table) == {"Two": ["Ada", "Bob"]}


async def test_some_other_contest_in_the_channel_seats_nobody(table):
    await table.ada.attack("Bob")
    panel = await shipped(table)
    await table.nav.press(panel, NEXT)
    assert seats(table) == {"The Keeper's Room": THREE}
    assert table.query("SELECT state, scene_id FROM contests") == [("open", None)]


async def test_a_latecomer_who_speaks_is_offered_the_free_parts(empty):
    await shipped(empty)
    dee = Person(empty, "dee")
    card = await dee.press(await dee.run("say", text="Sorry I'm late"), "Take a character")
    assert "Known only to you" in await dee.press(card, "Take Dr Imre Sallow")
    assert seats(empty) == {"Thirteen O'Clock": ["Dr Imre Sallow", *THREE]}


async def test_a_part_takes_the_seat_of_its_players_own_character(empty):
    await shipped(empty)
    card, dee = empty.posts()[0], await empty.player("Dee")
    await dee.run("say", text="Hello.")
    await dee.press(card, "Take Dr Imre Sallow")
    assert seats(empty) == {"Thirteen O'Clock": ["Dr Imre Sallow", *THREE]}


async def test_a_part_is_seated_for_as_long_as_it_has_a_player(empty):
    await shipped(empty)
    await empty.nav.run("dossier transfer", character="Jory Fenn")
    assert seats(empty) == {"Thirteen O'Clock": THREE[1:]}
    await empty.nav.run("dossier transfer", character="Jory Fenn", to=empty.bob.member)
    assert seats(empty) == {"Thirteen O'Clock": THREE}


@pytest.mark.parametrize(("turns", "checked"), [(False, True), (True, False)])
async def test_a_newcomer_who_speaks_outside_turns_is_in_the_next_check(table, turns, checked):
    await table.nav.run("scene start", name="Hold", characters="Ada", turns=turns)
    await table.bob.run("say", text="A stranger steps from behind the crates.")
    await table.nav.run("check", skill="Dodge", level="good")
    assert ("Bob" in table.last) == checked


async def elsewhere(table, channel, scene):
    panel = await table.nav.press(await table.nav.run("game run", where=channel), "Briefing")
    panel = await table.nav.pick(panel, scene)
    return await table.nav.press(panel, next(it for it in panel.labels if it.startswith("Open")))


async def test_some_go_off_to_another_channel_and_come_back(empty, marsh):
    nav, panel = empty.nav, await shipped(empty)
    asked = await elsewhere(empty, marsh, "2. ")
    assert (seats(empty), empty.posts(marsh)) == ({"Thirteen O'Clock": THREE}, [])
    side = await nav.pick(asked, "Jory", "Tamsin")
    await nav.press(side, "📜 The empty cradle")
    await empty.bob.run("say", text="Back soon!")
    asked = await nav.press(await nav.run("game run"), "Open: Three Stories")
    assert "The Keeper's Room goes on" in asked
    await nav.press(asked, "Open it all the same")
    assert seats(empty) == {"Three Stories": THREE[1:2], "The Keeper's Room": THREE[::2]}
    assert ["wardrobe" in empty.posts(where)[-1] for where in (marsh, None)] == [True, False]
    await nav.press(await nav.press(side, "End the scene"), "End the scene")
    assert (seats(empty), paces(empty)) == ({"Three Stories": THREE}, ["live"] * 3)
    await empty.deny(marsh, empty.cy, view_channel=True)
    assert "Three Stories" in await empty.cy.press(await empty.cy.run("scene recap"), "Later")
    assert "ends Three" in await nav.press(panel, NEXT)


async def test_the_rest_can_follow_a_scout(empty, marsh):
    await shipped(empty)
    await empty.nav.pick(await elsewhere(empty, marsh, "2. "), "Jory")
    asked = await empty.nav.press(await empty.nav.run("game run"), "End the scene")
    await empty.nav.press(asked, "End the scene")
    assert seats(empty) == {"The Keeper's Room": THREE}


async def test_from_another_channel_the_next_scene_can_still_open_at_the_table(empty, marsh):
    await shipped(empty)
    asked = await elsewhere(empty, marsh, "2. ")
    await empty.nav.press(asked, "End Thirteen O'Clock, and open it there")
    assert (seats(empty), empty.posts(marsh)) == ({"The Keeper's Room": THREE}, [])


@pytest.mark.parametrize("named", [True, False])
async def test_a_side_scene_made_by_hand_leaves_nobody_in_both(empty, marsh, named):
    panel, who = await shipped(empty), {"characters": "Jory Fenn"} if named else {}
    await empty.nav.run("scene start", name="Marsh", where=marsh, **who)
    await empty.bob.run("say", text="This way.", where=marsh)
    await empty.nav.press(panel, NEXT)
    assert seats(empty) == {"The Keeper's Room": THREE[1:], "Marsh": THREE[:1]}
    assert paces(empty)[1] == ("live" if named else None)
    await empty.nav.press(await empty.nav.run("scene end", where=marsh), "End the scene")
    assert seats(empty) == {"The Keeper's Room": THREE}


async def test_a_handout_can_go_to_one_of_the_servers_own(table):
    text = CASTLESS + "\n#### Handout: A wink\n\nTo: ada\n\nMeet me.\n"
    refused = await table.nav.run("game load", file=("g.md", text.replace("ada", "Eda").encode()))
    assert ("Line 15" in refused, refused.labels) == (True, [])
    panel = await table.nav.pick(
        await table.nav.press(await load(table.nav, text), "Open: One"), "Ada"
    )
    await table.nav.press(await table.nav.press(panel, "Open: Two"), "📜 A wink")
    assert ["Meet me" in await one.press(table.last, "Read") for one in (table.ada, table.bob)] == [
        1,
        0,
    ]


async def test_a_part_with_a_sign_ups_notes_needs_a_navigator(empty):
    await empty.nav.press(await empty.nav.run("game load"), "Load")
    file = "club.txt", (sheet("Jory Fenn") + "Player: Jane Doe\nAllergies: peanuts\n").encode()
    shown = await empty.nav.run("dossier import", file=file, club=True)
    await empty.nav.press(shown, next(one for one in shown.labels if one.startswith("Save")))
    await empty.nav.press(await empty.nav.run("game run"), "Post the cast card")
    answer = await empty.bob.press(empty.last, "Take Jory Fenn")
    assert ("up to a Navigator" in answer, "peanuts" in answer) == (True, False)


async def test_after_going_back_the_next_scene_is_the_one_that_was_opened_too_soon(empty):
    panel = await empty.nav.press(await shipped(empty), NEXT)
    await empty.nav.pick(await empty.nav.press(panel, "Briefing"), "1. ")
    await empty.nav.press(panel, next(label for label in panel.labels if label.startswith("Open")))
    await empty.nav.press(panel, "Open it all the same")
    assert list(seats(empty)) == ["Thirteen O'Clock"]
    assert NEXT in panel.labels


async def test_undo_after_a_reset_brings_back_none_of_the_last_runs_npcs(empty):
    await shipped(empty)
    await finish(empty.nav)
    assert "removes" not in await empty.nav.run("navigator undo")


async def test_an_improvised_scene_in_the_games_channel_keeps_its_pace(empty):
    await shipped(empty)
    await empty.nav.press(await empty.nav.run("scene end"), "End the scene")
    await empty.nav.run("scene start", name="Aside")
    assert paces(empty) == ["live", "live"]


async def test_a_second_part_takes_the_place_of_the_first_until_its_player_switches(empty):
    panel = await shipped(empty)
    await empty.bob.press(empty.posts()[0], "Take Captain Obadiah Wick")
    await empty.nav.press(empty.last, "Confirm")
    assert "Wick" in await empty.bob.open_act()
    assert "You play Captain" in await empty.bob.press(empty.posts()[0], "My part")
    panel = await empty.nav.press(panel, NEXT)
    assert seats(empty) == {"The Keeper's Room": ["Captain Obadiah Wick", *THREE[1:]]}
    await empty.bob.run("dossier use", character="Jory")
    await empty.nav.press(panel, "Open: Three Stories")
    assert seats(empty) == {"Three Stories": THREE}


async def test_a_player_whom_the_game_began_without_is_offered_a_part(empty):
    dee = await empty.player("Dee")
    await shipped(empty)
    assert "Take a character" not in (await empty.ada.open_act()).labels
    await dee.press(
        await dee.press(await dee.open_act(), "Take a character"), "Take Captain Obadiah Wick"
    )
    assert seats(empty) == {"Thirteen O'Clock": ["Captain Obadiah Wick", *THREE]}


async def test_a_latecomer_with_a_ready_made_character_is_seated(empty):
    await shipped(empty)
    late = Person(empty, "dee")
    await late.pick(await late.open_act(), "Duellist")
    assert len(seats(empty)["Thirteen O'Clock"]) == 4


async def test_a_player_is_offered_nobody_offstage_as_a_target(empty):
    await shipped(empty)
    offered = (await empty.ada.act("Attack")).options("Target")
    assert {"Ambrose Fell", "Jory Fenn"} <= set(offered)
    assert not {"Keeper Tolliver", "Captain Obadiah Wick"} & set(offered)


async def test_a_player_whose_character_is_dead_is_offered_a_part_once(empty):
    dee = await empty.player("Dee")
    await empty.nav.slay("Dee")
    await shipped(empty)
    assert (await dee.open_act()).labels.count("Take a character") == 1

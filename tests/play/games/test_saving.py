"""A season travels to another server."""

from base64 import b64encode
from random import Random

import pytest

from bot.features.games.screens import files
from bot.gamefile.archive import pack_game
from bot.ui.portraits import shrink
from tests.gamefile.random_games import random_game
from tests.play.privacy.test_leftovers import erase
from tests.support.games import load, preview, save, seated
from tests.support.pictures import face
from tests.support.sheets import SUPERIOR, sheet

STATE = """SELECT name, owner_id, points, max_points, dead, retired, hidden, superior,
               sheet_id NOT NULL, proposed_sheet_id NOT NULL, band
           FROM characters WHERE guild_id = ? AND name_key NOT NULL ORDER BY name"""


async def far_away(table, *people):
    """Give the Navigator of another server, which those people are on too."""
    other = table.new_server()
    for person in people:
        other.add_member(person.user)
    organiser = table.navigator("organiser", other)
    organiser.channel = other.create_text_channel("far")
    await table.env.settle()
    return organiser, other


async def a_season(table):
    nav = table.nav
    _, panel = await seated(table)
    await nav.press(panel, "📜 A letter")
    await table.ada.run("say", text="Who is there?")
    await table.ada.run("dossier portrait", image=face())
    await nav.run("npc add", name="Thug", level="fair", count=2, points=6)
    await nav.run("navigator wound", character="Bob, Thug 1", points=4)
    await nav.press(await nav.run("navigator slay", character="Cy"), "Slay")
    await table.bob.register(SUPERIOR + "Allergies: nuts\nAge: 40\n")
    await table.bob.run("dossier retire")
    await nav.run("setup", approval=True)
    await table.cy.register(sheet("Eve"))


async def test_it_arrives_as_it_was_and_saves_as_the_same_file(table):
    await a_season(table)
    file = await save(table.nav)
    organiser, other = await far_away(table, table.ada, table.bob, table.cy)
    await load(organiser, file)
    assert table.query(STATE, other.id) == table.query(STATE, table.guild.id)
    assert await save(organiser) == file
    assert [(await preview(one, file)).labels for one in (organiser, table.nav)] == [[], []]


async def test_what_is_private_stays_behind_and_a_missing_player_is_not_named(table):
    await a_season(table)
    organiser, other = await far_away(table, table.ada)
    panel = await load(organiser, await save(table.nav))
    players = table.query("SELECT DISTINCT owner_id FROM characters WHERE guild_id = ?", other.id)
    assert set(players) == {(None,), (table.ada.id,)}
    sheets = "SELECT body FROM sheets JOIN characters c ON c.id = character_id WHERE guild_id = ?"
    stored = str(table.query(sheets, other.id))
    assert ("nuts" in stored, "Age" in stored) == (False, True)
    recaps = await (await organiser.press(panel, "Earlier scenes")).file()
    assert [words in recaps for words in ("Who is there", "Come alone", "Shadow")] == [1, 0, 0]


async def test_an_erasure_reaches_recaps_and_previews_that_came_from_elsewhere(table):
    await a_season(table)
    file = await save(table.nav)
    organiser, _ = await far_away(table, table.ada)
    await load(organiser, file)
    await preview((await far_away(table, table.ada))[0], file)
    await erase(table.ada)
    assert table.query("SELECT id FROM past_scenes UNION SELECT id FROM drafts") == []


@pytest.mark.parametrize("seed", range(6))
async def test_a_random_game_is_loaded_saved_and_loaded_again(empty, seed):
    people = empty.ada, empty.bob
    portrait = b64encode(shrink(face()[1])).decode()
    game = random_game(Random(seed), [one.id for one in people], portrait)
    ((name, data),) = pack_game(game).items()
    await load(empty.nav, (name, data.encode() if isinstance(data, str) else data))
    file = await save(empty.nav)
    assert sorted(map(repr, files.read(file[1]).people)) == sorted(map(repr, game.people))
    assert files.read(file[1]).scenes == game.scenes
    organiser, _ = await far_away(empty, *people)
    await load(organiser, file)
    assert await save(organiser) == file

"""A season travels to another server."""

from base64 import b64encode
from dataclasses import replace
from random import Random

import pytest

from bot.features.characters.screens.files import shrink
from bot.features.games.screens import files
from bot.gamefile.archive import pack_game
from tests.gamefile.random_games import random_game
from tests.play.privacy.test_leftovers import erase, exported
from tests.support.games import GAME, PAST, finish, load, preview, save, seated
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
    assert "Earlier scenes" not in panel.labels


async def test_a_save_names_what_it_leaves_behind(table):
    shown = await table.ada.register(sheet("Zed") + "Rank: Captain\n")
    await table.ada.press(shown, "Save")
    await load(table.nav, GAME.replace("Name: Kit", "Name: Kit\nNote (Rank): Bosun") + PAST)
    answer = await table.nav.run("game save")
    assert ("Zed (Rank)" in answer, "Kit" in answer, "1 recap" in answer) == (True, False, True)
    text = await answer.file()
    assert [words in text for words in ("Bosun", "Captain", "It rained")] == [True, False, False]


async def test_the_script_is_saved_whole_whatever_became_of_its_people(empty):
    await seated(empty)
    await empty.nav.run("npc remove", name="Shadow")
    await erase(empty.ada)
    saved, written = files.read((await save(empty.nav))[1]).game, files.read(GAME.encode()).game
    assert (saved.parts, saved.scenes) == (written.parts, written.scenes)
    assert [one.name for one in saved.characters] == ["Kit"]


async def test_a_players_edits_and_photo_stay_out_of_the_script(empty):
    await seated(empty)
    await empty.ada.run("dossier portrait", image=face())
    await empty.ada.submit(await empty.ada.run("dossier edit"), sheet("Robin") + "Age: 31\n")
    organiser, other = await far_away(empty, empty.ada)
    await load(organiser, await save(empty.nav))
    there = "SELECT name FROM characters JOIN portraits USING (id) WHERE guild_id = ?"
    assert empty.query(there, other.id) == [("Robin",)]
    await finish(organiser)
    assert empty.query(there, other.id) == []
    assert files.read((await save(organiser))[1]).game.parts == files.read(GAME.encode()).game.parts


async def test_a_portrait_arrives_only_with_its_player(table):
    await table.ada.run("dossier portrait", image=face())
    organiser, _ = await far_away(table, table.bob)
    shown = await preview(organiser, await save(table.nav))
    assert "/9j/" not in str(table.query("SELECT body FROM drafts"))
    await organiser.press(shown, "Load")
    await erase(table.ada)
    assert table.query("SELECT id FROM portraits") == []


async def test_the_reason_for_a_return_arrives_only_with_its_player(empty):
    await empty.nav.run("setup", approval=True)
    await empty.ada.register(sheet("Eve"))
    form = await empty.nav.press(await empty.nav.run("navigator review"), "Return")
    await empty.nav.submit(form, "Too close to your own life")
    reasons = "SELECT returned_because FROM characters WHERE guild_id = ?"
    for member, reason in ((empty.ada, "Too close to your own life"), (empty.bob, None)):
        organiser, other = await far_away(empty, member)
        await load(organiser, await save(empty.nav))
        assert empty.query(reasons, other.id) == [(reason,)]


async def test_no_story_travels(table, hold):
    await table.nav.run("scene start", name="Cabal", where=hold)
    await table.ada.run("say", text="We kill Bob at dawn.", where=hold)
    assert b"at dawn" not in (await save(table.nav))[1]


async def test_a_recap_in_a_file_is_never_exported_and_is_erased_by_those_it_came_with(empty):
    ada, bob = empty.ada, empty.bob
    await bob.register(sheet("Al"))
    text = GAME.replace("> A locksmith.", f"- Player: {ada.id}") + PAST
    panel = await load(empty.nav, text.replace("It rained.", "**Wren** is Alone, with Al."))
    assert "Alone" in await (await empty.nav.press(panel, "Earlier scenes")).file()
    await ada.submit(await ada.run("dossier edit"), sheet("Robin"))
    assert ["Alone" in await exported(person) for person in (ada, bob)] == [False, False]
    await erase(bob)
    assert empty.query("SELECT title FROM past_scenes") == [("Before",)]
    await erase(ada)
    assert empty.query("SELECT title FROM past_scenes") == []


async def test_an_erasure_reaches_a_preview_on_another_server(table):
    await preview((await far_away(table, table.ada))[0], await save(table.nav))
    assert table.query("SELECT count(*) FROM drafts") == [(1,)]
    await erase(table.ada)
    assert table.query("SELECT id FROM drafts") == []


async def test_a_later_save_changes_nobody_and_says_how_they_differ(table):
    nav = table.nav
    await nav.run("navigator wound", character="Ada", points=4)
    organiser, other = await far_away(table, table.ada, table.bob, table.cy)
    await load(organiser, await save(nav))
    before = table.query(STATE, other.id)
    await nav.run("navigator heal", character="Ada")
    await nav.run("npc add", name="Cook", level="fair")
    shown = await preview(organiser, await save(nav))
    assert ("Ada: 6/10, and 10/10 in the file" in shown, "spreadsheet" in shown) == (True, True)
    await organiser.press(shown, "Load")
    assert [row for row in table.query(STATE, other.id) if row[0] != "Cook"] == before


def standing(person):
    """Where a part's portrait is its script's, a save does not repeat it."""
    return repr(replace(person, portrait="") if person.part else person)


@pytest.mark.parametrize("seed", range(6))
async def test_a_random_game_is_loaded_saved_and_loaded_again(empty, seed):
    people = empty.ada, empty.bob
    portrait = b64encode(shrink(face()[1])).decode()
    game = random_game(Random(seed), [one.id for one in people], portrait)
    ((name, data),) = pack_game(game, {}).items()
    await load(empty.nav, (name, data.encode() if isinstance(data, str) else data))
    file = await save(empty.nav)
    saved = files.read(file[1]).game
    assert replace(saved, characters=()) == replace(game, characters=())
    assert sorted(map(standing, saved.characters)) == sorted(map(standing, game.characters))
    organiser, _ = await far_away(empty, *people)
    await load(organiser, file)
    assert await save(organiser) == file

"""A game that 1.4.0 stored carries on, and a file that it saved loads."""

import re
from zipfile import ZipFile

import pytest

from bot.features.games.screens import files
from tests.play.games.test_party import seats
from tests.play.privacy.test_leftovers import erase, exported
from tests.support.games import all_pages, finish, preview, save, zipped
from tests.support.released import resume
from tests.tools.fixture import FIXTURES

OPENING = "The door is locked.\n\nNote: it is 100%% oak, see ![plan](plan.png)."


@pytest.fixture
async def old(empty):
    return await resume(empty, 5)


async def test_its_panel_its_ticks_its_party_and_its_pace_carry_on(empty, old):
    assert "You lost it" in await empty.ada.press(old["cast"], "My part")
    assert "posted already" in await empty.nav.press(old["panel"], "✓ A cough")
    panel = await empty.nav.run("game run")
    assert "It has the key" in await empty.nav.pick(await empty.nav.run("game run"), "Shadow")
    await empty.nav.press(panel, "Open: The Yard")
    assert (seats(empty), "Rain." in empty.last) == ({"The Yard": ["Wren"]}, True)
    assert empty.query("SELECT DISTINCT pace FROM scenes") == [("none",)]
    story = await all_pages(empty.ada, await empty.ada.run("scene recap"), "Later")
    assert story.index("Who is there?") < story.index("Rain.")


@pytest.mark.usefixtures("old")
async def test_a_save_marks_its_public_text(empty):
    saved = files.read((await save(empty.nav))[1])
    assert (saved.game.scenes[0].opening, saved.withheld) == (OPENING, ())
    assert saved.game.parts[0].introduction == "A locksmith."


@pytest.mark.usefixtures("old")
async def test_a_photo_that_came_with_a_player_is_not_the_next_groups(empty):
    await finish(empty.nav)
    assert empty.query("SELECT id FROM portraits") == []


@pytest.mark.usefixtures("old")
async def test_its_recap_is_tied_to_the_character_that_it_named(empty):
    assert "Alone" not in await exported(empty.bob)
    await erase(empty.dee)
    assert empty.query("SELECT title FROM past_scenes") == [("Before",)]
    await erase(empty.bob)
    assert empty.query("SELECT title FROM past_scenes") == []


async def test_its_saved_file_loses_nothing(empty):
    with ZipFile(FIXTURES / "saved-by-1.4.0.zip") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    players = iter([empty.ada.id, 1, 2, 3])
    text = parts["game.md"].decode()
    parts["game.md"] = re.sub(r"Player: \d+", lambda _: f"Player: {next(players)}", text)
    shown = await preview(empty.nav, ("game.zip", zipped(parts)))
    panel = await empty.nav.press(shown, "Load, and show these to players")
    state = """SELECT name, owner_id, points, hidden, id IN (SELECT id FROM portraits)
               FROM characters WHERE name_key NOT NULL ORDER BY name"""
    assert empty.query(state) == [
        ("Al", None, 10, 0, 0),
        ("Kit", None, 10, 0, 0),
        ("Robert", None, 10, 0, 0),
        ("Shadow", None, 6, 0, 0),
        ("Thug 1", None, 2, 0, 0),
        ("Thug 2", None, 6, 0, 0),
        ("Wren", empty.ada.id, 6, 0, 1),
    ]
    assert "Who is there?" in await (await empty.nav.press(panel, "Earlier scenes")).file()
    hall = await empty.nav.pick(panel, "1. The Hall")
    assert "door is locked" in await empty.nav.pick(hall, "The opening")
    notes = await all_pages(empty.nav, await empty.nav.press(hall, "Back to The Hall"))
    assert ("Played" in notes, "oak" in notes, "under the mat" in notes) == (True, True, True)
    await finish(empty.nav)
    assert empty.query(state)[3:] == [
        ("Shadow", None, 10, 1, 0),
        ("Thug 1", None, 2, 0, 0),
        ("Thug 2", None, 6, 0, 0),
        ("Wren", None, 10, 0, 0),
    ]

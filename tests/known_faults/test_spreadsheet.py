"""The club's spreadsheet and the preview's menus."""

import pytest

from tests.play.imports.test_columns import read_as
from tests.play.imports.test_fixing import saved
from tests.play.imports.test_states import apply, edited, export
from tests.play.privacy.test_leftovers import erase
from tests.sheets.support import CELLS, HEADER
from tests.support.games import seated

pytestmark = pytest.mark.xfail(strict=True, reason="a known fault")


async def test_an_untouched_row_does_not_bring_back_an_erased_sheet(table):
    form = await table.ada.run("dossier edit")
    await table.ada.submit(form, form.text + "\nAllergies: nuts\n")
    old = await export(table)
    await erase(table.ada)
    shown = await table.nav.run(
        "dossier import", file=edited(old, Bob={"Wound Points": 4}), club=True
    )
    await table.nav.press(shown, [label for label in shown.labels if label.startswith("Save")][-1])
    assert "nuts" not in str(table.query("SELECT body FROM sheets"))


async def test_an_untouched_row_does_not_hand_a_reset_part_back(table):
    _, panel = await seated(table)
    old = await export(table)
    overview = await table.nav.press(panel, "Briefing")
    await table.nav.press(await table.nav.press(overview, "Reset or clear away"), "Reset")
    await apply(table.nav, edited(old, Bob={"Wound Points": 4}))
    assert table.query("SELECT owner_id FROM characters WHERE name_key = 'wren'") == [(None,)]


async def test_a_cell_that_is_corrected_back_counts(table):
    old = await export(table)
    await apply(table.nav, edited(old, Ada={"Status": "dead"}))
    shown = await apply(table.nav, edited(old, Ada={"Status": "in play"}, Bob={"Status": "dead"}))
    assert "Unchanged (2): Ada" not in shown


async def test_from_the_navigators_channel_the_players_are_told_in_their_scene(table, office):
    await table.nav.run("scene start", name="Deck", characters="everyone")
    file = edited(await export(table), Ada={"Wound Points": 3})
    shown = await table.nav.run("dossier import", file=file, club=True, where=office)
    await table.nav.press(shown, "Save 1 character")
    assert any(table.ada.id in post.pinged for post in table.posts())


async def test_an_ignored_column_is_not_stored_for_a_row_that_was_fixed(empty):
    text = f"Name,{HEADER},Medical\nWren,{CELLS},epilepsy\nKit,{CELLS},asthma"
    shown = await empty.nav.run("dossier import", file=("form.csv", text.encode()), club=True)
    form = await empty.nav.press(shown, "Fix Kit")
    shown = await empty.nav.submit(form, form.text.replace("Dice", "Darts"))
    await empty.nav.press(await read_as(empty.nav, shown, "Medical", "Ignore"), "Save 2 characters")
    assert saved(empty)["Kit"]["notes"] == {}

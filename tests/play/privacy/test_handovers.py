"""Export and erasure follow a person's notes through claims, transfers and a move of server."""

import sqlite3
from contextlib import closing
from copy import copy

import pytest

from bot.store import files
from tests.play.games.test_saving import far_away
from tests.play.imports.test_merging import edit, form, preview
from tests.play.imports.test_states import apply, claimed, edited, export, saves, with_notes
from tests.play.privacy.test_leftovers import erase


async def exported(person):
    return await (await person.run("privacy export")).file()


def stored(table):
    return str(table.query("SELECT body FROM sheets UNION ALL SELECT body FROM drafts"))


async def test_a_claim_leaves_no_personal_note_that_the_export_lacks(empty):
    await apply(empty.nav, form())
    await edit(empty.nav, "nuts", "bees")
    await claimed(empty, empty.cy)
    assert ("nuts" in stored(empty), "bees" in await exported(empty.cy)) == (False, True)


async def test_nor_does_a_spreadsheets_handover(table):
    await apply(table.nav, form())
    cells = {"Discord player": "cy", "Note (Allergies)": "bees"}
    await apply(table.nav, edited(await export(table), Wren=cells))
    assert ("nuts" in stored(table), "bees" in await exported(table.cy)) == (False, True)


async def test_a_handover_in_format_6_exports_nothing_that_was_taken_out_before(empty):
    await apply(empty.nav, form())
    await edit(empty.nav, ", and a traitor", "")
    await claimed(empty, empty.cy)
    with empty.env.time_context():
        await empty.env.bot.runtime.close()
    with closing(sqlite3.connect(empty.settings.aester_database)) as connection:
        connection.executescript(
            """UPDATE ledger SET sheet_id = NULL; DROP INDEX handed_on;
               ALTER TABLE sheets DROP source; ALTER TABLE drafts DROP as_navigator;"""
            + files.migrations()[6]
        )
    await empty.restart()
    await edit(empty.cy, "Sailor", "Queen")
    held = await exported(empty.cy)
    assert ("traitor" in held, "Sailor" in held, "Queen" in held) == (False, True, True)


async def moved(table, *people, **changes):
    await with_notes(table, "Allergies: nuts\n")
    organiser, other = await far_away(table, *people)
    await apply(organiser, edited(await export(table), **changes))
    return organiser, other


@pytest.mark.parametrize(("joined", "undone"), [(False, False), (True, False), (True, True)])
async def test_notes_that_moved_server_are_exported_and_erased(table, joined, undone):
    organiser, _ = await moved(table, *[table.bob, table.cy] * joined)
    if undone:
        await organiser.undo()
    assert (await exported(table.bob)).count("nuts") == 2
    await erase(table.bob)
    assert "nuts" not in stored(table)


async def test_a_row_that_moves_without_its_player_leaves_their_notes_behind(table):
    organiser, _ = await moved(table, Bob={"Discord player": ""})
    assert "nuts" not in await organiser.run("dossier show", character="Bob")


@pytest.mark.parametrize("who", ["bob", "cy"])
async def test_a_character_that_moved_first_waits_for_its_player_or_a_claim(table, who):
    organiser, other = await moved(table)
    assert not saves(
        await organiser.run("dossier import", file=edited(await export(table)), club=True)
    )
    comer = copy(getattr(table, who))
    comer.member, comer.channel = other.add_member(comer.user), organiser.channel
    await comer.run("dossier claim", character="Bob")
    if who == "cy":
        asked = await organiser.press(table.posts(organiser.channel)[-1], "Confirm")
        await organiser.press(asked, "Delete and hand over")
    shown = await comer.run("dossier show", character="Bob")
    assert ("Saber" in shown, "nuts" in shown) == (True, who == "bob")
    assert table.query("SELECT 1 FROM characters WHERE name = 'Bob' AND absent") == []


async def test_a_sign_up_on_the_new_server_goes_to_the_exported_player(empty):
    await apply(empty.nav, form())
    await claimed(empty, empty.cy)
    organiser, _ = await far_away(empty)
    await apply(organiser, form())
    await apply(organiser, edited(await export(empty)))
    await erase(empty.cy)
    assert "nuts" not in stored(empty)


@pytest.mark.parametrize("handed", [False, True])
async def test_on_another_server_a_retyped_player_note_brings_no_note_of_the_signer(empty, handed):
    await apply(empty.nav, form(Player="Dora"))
    cells = {"Note (Player)": "cy", "Discord player": str(empty.cy.id) * handed}
    file = edited(await export(empty), Wren=cells)
    organiser, _ = await far_away(empty, empty.cy)
    assert "Left out" in await apply(organiser, file)
    assert "nuts" not in await organiser.run("dossier show", character="Wren")
    assert not saves(await organiser.run("dossier import", file=file, club=True))


async def test_erasure_reaches_a_former_characters_row_in_a_preview(table):
    await apply(table.nav, form())
    await claimed(table, table.cy)
    asked = await table.cy.run("dossier transfer", character="Wren", to=table.bob.member)
    await table.cy.press(asked, "Delete and hand over")
    await preview(table, form())
    assert "nuts" in stored(table)
    await erase(table.cy)
    assert "nuts" not in stored(table)


async def test_a_former_navigators_export_has_no_upload_of_theirs(table):
    dee = table.navigator("dee")
    await dee.run("dossier import", file=form(), club=True)
    assert "nuts" in await exported(dee)
    table.env.backend.get_member(table.guild.id, dee.id).role_ids.clear()
    assert "nuts" not in await exported(dee)


async def test_a_transfer_names_a_wiped_notes_label_before_it_goes(empty):
    await apply(empty.nav, form())
    await edit(empty.nav, "Allergies: nuts", "")
    await claimed(empty, empty.cy)
    assert "Allergies" in await empty.nav.run("dossier transfer", character="Wren")

"""Where the club's spreadsheet and the server differ, and who is no longer there."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.play.imports.test_columns import read_as
from tests.play.imports.test_fixing import saved, skills
from tests.play.imports.test_states import apply, edited, export, saves
from tests.play.privacy.test_leftovers import erase
from tests.sheets.support import CELLS, HEADER
from tests.support.games import seated
from tests.support.sheets import sheet


async def preview(table, file, **options):
    return await table.nav.run("dossier import", file=file, club=True, **options)


async def sign_up(table, header, *cells):
    rows = (f"{name},{CELLS},{more}" for name, more in zip(("Wren", "Kit"), cells, strict=True))
    return await preview(
        table, ("form.csv", "\n".join([f"Name,{HEADER},{header}", *rows]).encode())
    )


async def test_the_preview_of_one_changed_cell_is_that_change(table):
    shown = await preview(table, edited(await export(table), Ada={"Wound Points": 4}))
    assert ("10/10 → 4/10" in shown, "Saber" in shown, "→ name" in shown) == (True, False, False)
    assert shown.labels == ["Fix Ada", "Columns", "Save 1 character", "Cancel"]
    assert "Name → name" in await table.nav.press(shown, "Columns")


async def test_the_whole_preview_of_an_export_opens(table):
    for name in ("Di", "Ed"):
        await table.ada.register(sheet(name))
    changes = {name: {"Wound Points": 1} for name in ("Ada", "Bob", "Cy", "Di", "Ed")}
    shown = await preview(table, edited(await export(table), **changes))
    assert "Name: Ed" in await (await table.nav.press(shown, "See it all")).file()


async def test_a_cell_that_is_put_back_is_named_and_can_be_applied(table):
    old = await export(table)
    await apply(table.nav, edited(old, Ada={"Wound Points": 3}))
    shown = await preview(table, edited(old))
    assert ("not applied: 3/10 → 10/10" in shown, saves(shown)) == (True, [])
    await table.nav.press(await table.nav.press(shown, "Apply Ada"), "Save 1 character")
    assert table.points("Ada") == 10


async def test_applying_one_row_leaves_the_others_as_the_server_has_them(table):
    old = await export(table)
    await table.nav.run("navigator wound", character="Bob", points=5)
    form = await table.ada.run("dossier edit")
    await table.ada.submit(form, form.text.replace("Saber", "Axe"))
    shown = await table.nav.press(await preview(table, edited(old)), "Apply Ada")
    assert "Axe" in skills(table, "Ada")
    await table.nav.press(shown, "Save 1 character")
    assert ("Saber" in skills(table, "Ada"), table.points("Bob")) == (True, 5)


@pytest.mark.parametrize(
    ("header", "wrong", "right", "after"),
    [("Wound Points", "fuor", "4", (4, 0)), ("Status", "killed", "dead", (0, 1))],
)
async def test_a_wrong_cell_is_corrected_in_the_form(table, header, wrong, right, after):
    shown = await preview(table, edited(await export(table), Ada={header: wrong}))
    form = await table.nav.press(shown, "Fix Ada")
    shown = await table.nav.submit(form, form.text.replace(wrong, right))
    await table.nav.press(shown, "Save 1 character")
    assert table.query("SELECT points, dead FROM characters WHERE name = 'Ada'") == [after]
    assert saved(table)["Ada"]["notes"] == {}


async def test_unconscious_is_no_wound_points(table):
    await apply(table.nav, edited(await export(table), Ada={"Status": "unconscious"}))
    assert table.points("Ada") == 0


async def test_an_erased_characters_row_is_neither_shown_nor_kept(table):
    form = await table.ada.run("dossier edit")
    await table.ada.submit(form, form.text + "\nAllergies: nuts\n")
    old = await export(table)
    await erase(table.ada)
    shown = await preview(table, edited(old, Bob={"Wound Points": 4}))
    assert ("has erased their data" in shown, "Ada" in shown) == (True, False)
    assert "nuts" not in str(table.query("SELECT body FROM drafts"))
    await table.nav.press(shown, "Save 1 character")
    assert "nuts" not in str(table.query("SELECT body FROM sheets"))


@pytest.mark.parametrize("previewed_first", [False, True])
async def test_an_old_row_does_not_hand_a_reset_part_back(table, previewed_first):
    _, panel = await seated(table)
    file = edited(await export(table), Bob={"Wound Points": 4})
    shown = await preview(table, file) if previewed_first else None
    overview = await table.nav.press(panel, "Briefing")
    await table.nav.press(await table.nav.press(overview, "Reset or clear away"), "Reset")
    shown = shown or await preview(table, file)
    while saves(shown):
        shown = await table.nav.press(shown, saves(shown)[0])
    assert table.query("SELECT owner_id FROM characters WHERE name_key = 'wren'") == [(None,)]
    assert table.points("Bob") == 4


async def test_from_the_navigators_channel_the_players_are_told_in_their_scene(table, office):
    await table.nav.run("scene start", name="Deck", characters="everyone")
    file = edited(await export(table), Ada={"Wound Points": 3}, Bob={"Wound Points": 2})
    await table.nav.press(await preview(table, file, where=office), "Save 2 characters")
    assert {table.ada.id, table.bob.id} in [post.pinged for post in table.posts()]
    assert not any(post.pinged for post in table.posts(office))
    await table.nav.undo()
    assert (table.points("Ada"), table.points("Bob")) == (10, 10)


async def test_a_new_player_is_exported_by_name(table):
    await table.nav.run("dossier transfer", character="Cy", to=table.bob.member)
    assert table.query("SELECT player_name FROM characters WHERE name = 'Cy'") == [("bob",)]


@pytest.mark.parametrize("label", ["Medical", "Health"])
async def test_a_columns_use_holds_for_a_row_that_was_fixed(empty, label):
    shown = await sign_up(empty, "Medical,Achilles heel", "epilepsy,Gin", "asthma,Rum")
    form = await empty.nav.press(shown, "Fix Kit")
    typed = form.text.replace("Dice", "Darts").replace("Medical", label)
    shown = await read_as(empty.nav, await empty.nav.submit(form, typed), "Medical", "Ignore")
    shown = await read_as(empty.nav, shown, "Achilles heel", "Weakness")
    await empty.nav.press(shown, "Save 2 characters")
    kit = saved(empty)["Kit"]
    assert (kit["notes"], kit["weakness"], "Darts" in skills(empty, "Kit")) == ({}, "Rum", True)


async def test_a_fix_outlasts_a_moment_with_no_column_of_names(empty):
    form = await empty.nav.press(await sign_up(empty, "Alias", "Lark", "Fox"), "Fix Kit")
    shown = await empty.nav.submit(form, form.text.replace("Dice", "Darts"))
    shown = await read_as(empty.nav, shown, "Name", "Ignore")
    await empty.nav.press(await read_as(empty.nav, shown, "Alias", "Name"), "Save 2 characters")
    assert ("Darts" in skills(empty, "Fox"), saved(empty)["Fox"]["notes"]) == (True, {})


async def test_a_sign_ups_notes_and_age_do_not_reach_the_next_player(empty):
    shown = await sign_up(empty, "Notes,Age", "I have epilepsy,16", "none,40")
    await empty.nav.press(shown, "Save 2 characters")
    for person in (empty.ada, empty.bob):
        asked = await empty.nav.run("dossier transfer", character="Wren", to=person.member)
        if asked.labels:
            await empty.nav.press(asked, asked.labels[0])
    assert saved(empty)["Wren"]["notes"] == {}


async def test_a_sheets_cell_counts_once_too(table):
    file = edited(await export(table), Ada={"Vocation": "Pirate"})
    await apply(table.nav, file)
    form = await table.ada.run("dossier edit")
    await table.ada.submit(form, form.text.replace("Pirate", "Cook"))
    shown = await preview(table, file)
    assert ("not applied: Vocation: Cook → Pirate" in shown, saves(shown)) == (True, [])


async def test_a_column_that_was_ignored_before_is_named_and_can_be_read_again(table):
    shown = await preview(table, edited(await export(table), Ada={"Vocation": "Spy"}))
    shown = await read_as(table.nav, shown, "Wound Points", "Ignore")
    await table.nav.press(shown, "Save 1 character")
    shown = await preview(table, edited(await export(table), Bob={"Wound Points": 2}))
    assert "Wound Points → ignore" in shown
    shown = await read_as(table.nav, shown, "Wound Points", "Wound points")
    await table.nav.press(shown, "Save 1 character")
    assert table.points("Bob") == 2


async def test_a_corrected_cell_keeps_its_words_under_another_use(empty):
    form = await empty.nav.press(await sign_up(empty, "Achilles heel", "Gin", "Tea"), "Fix Kit")
    shown = await empty.nav.submit(form, form.text.replace("Tea", "Rum"))
    shown = await read_as(empty.nav, shown, "Achilles heel", "Weakness")
    await empty.nav.press(shown, "Save 2 characters")
    assert (saved(empty)["Kit"]["weakness"], saved(empty)["Kit"]["notes"]) == ("Rum", {})


async def test_wound_points_for_the_dead_are_named(table):
    await apply(table.nav, edited(await export(table), Bob={"Status": "dead"}))
    assert "Status too" in await preview(
        table, edited(await export(table), Bob={"Wound Points": 5})
    )


async def test_an_undone_handover_gives_the_players_name_back(table):
    await apply(table.nav, edited(await export(table), Ada={"Discord player": "bob"}))
    await table.nav.undo()
    cells = load_workbook(BytesIO(await export(table))).active.values
    assert any(f"ada ({table.ada.id})" in row for row in cells)


async def test_an_undo_leaves_only_the_handover_that_would_hand_on_notes(table):
    cells = {"Ada": {"Discord player": "bob"}, "Cy": {"Discord player": "bob", "Status": "dead"}}
    await apply(table.nav, edited(await export(table), **cells))
    form = await table.bob.run("dossier edit", character="Ada")
    await table.bob.submit(form, form.text + "\nAllergies: bees\n")
    asked = await table.nav.run("navigator undo")
    assert "Changing hands again: Cy." in asked
    await table.nav.press(asked, "Undo")
    now = table.query("SELECT owner_id, dead FROM characters WHERE name != 'Bob' ORDER BY name")
    assert now == [(table.bob.id, 0), (table.cy.id, 0)]


async def with_an_allergy(table):
    form = await table.ada.run("dossier edit")
    await table.ada.submit(form, form.text + "\nAllergies: nuts\n")


async def hand_ada_on(table):
    asked = await table.nav.run("dossier transfer", character="Ada", to=table.bob.member)
    await table.nav.press(asked, "Delete and hand over")


async def test_an_import_that_would_drop_a_note_is_shown_first(table):
    await with_an_allergy(table)
    shown = await table.ada.run("dossier import", file=("ada.txt", sheet("Ada").encode()))
    assert ("removed: Allergies" in shown, "Allergies" in saved(table)["Ada"]["notes"]) == (
        True,
        True,
    )


async def test_an_open_form_does_not_bring_a_former_players_notes_back(table):
    await with_an_allergy(table)
    form = await table.nav.run("dossier edit", character="Ada")
    await hand_ada_on(table)
    asked = await table.nav.submit(form, form.text.replace("Saber", "Axe"))
    assert "nuts" not in str(table.query("SELECT body FROM drafts"))
    assert "Axe" in (await table.nav.press(asked, "Reopen my text")).text


@pytest.mark.parametrize("handed_on", [False, True])
async def test_erasure_reaches_an_open_preview_whatever_its_row_is_called(table, handed_on):
    await with_an_allergy(table)
    file = edited(await export(table), Ada={"Name": "Adele"}, Bob={"Wound Points": 1})
    if handed_on:
        await hand_ada_on(table)
    await preview(table, file)
    await erase(table.ada)
    kept = str(table.query("SELECT body FROM drafts"))
    assert ("nuts" in kept, str(table.ada.id) in kept) == (False, False)


@pytest.mark.parametrize("tick", ["yes", "x", "✓", "TRUE"])
async def test_a_tick_under_hidden_hides(empty, tick):
    file = "npcs.csv", f"Name,Good,Hidden\nSpy,Knife,{tick}".encode()
    await empty.nav.press(await empty.nav.run("npc import", file=file), "Save")
    assert empty.query("SELECT hidden FROM characters") == [(1,)]


def notes(table):
    return str(table.query("SELECT body FROM sheets"))


@pytest.mark.parametrize(
    "header",
    [
        *(
            "GM notes",
            "Navigator only",
            "ST notes",
            "Crew only",
            "Plot team notes",
            "Secret (player doesn't know)",
        ),
        *("Plot hook (secret from player)", "Hidden from players", "Plot (do not show player)"),
        *("Plot hooks", "SL notes", "Safeguarding"),
    ],
)
async def test_a_column_that_is_kept_from_players_is_not_stored(table, header):
    shown = await sign_up(table, header, "A traitor", "The heir")
    assert f"{header} → ignore" in shown
    await table.nav.press(shown, saves(shown)[0])
    assert ("Wren" in notes(table), "traitor" in notes(table)) == (True, False)


@pytest.mark.parametrize(("signer", "kept"), [("Sam Stranger", False), ("Bob Baker", True)])
async def test_a_sign_up_changes_a_played_character_only_in_its_players_name(table, signer, kept):
    await table.bob.register(sheet("Wren"))
    shown = await sign_up(table, "Player,Allergies", f"{signer},Peanuts", "Kim,Bees")
    assert ("Somebody else" in shown) is not kept
    await table.nav.press(shown, saves(shown)[-1])
    assert ("Peanuts" in notes(table), "Bees" in notes(table)) == (kept, True)


async def test_undoing_a_handover_leaves_no_notes_of_the_player_behind(table):
    await table.nav.run("dossier transfer", character="Cy")
    await apply(table.nav, edited(await export(table), Cy={"Discord player": "bob"}))
    handover = table.query("SELECT max(id) FROM ledger WHERE cause_id IS NULL")[0][0]
    form = await table.bob.run("dossier edit", character="Cy")
    await table.bob.submit(form, f"{form.text}\nPhone: 555 0100")
    await table.nav.press(await table.nav.run("navigator undo", record=-handover), "Undo")
    assert table.query("SELECT owner_id FROM characters WHERE name = 'Cy'") == [(table.bob.id,)]


async def test_no_is_an_answer(table):
    shown = await sign_up(table, "OK with photos?", "No", "Yes")
    await table.nav.press(shown, saves(shown)[0])
    assert '"OK with photos?":"No"' in notes(table).replace('": "', '":"')


async def test_a_columns_header_and_sample_cannot_reverse_the_preview(table):
    shown = await sign_up(table, "\u202eMood", "\u202ecalm", "cross")
    shown = await table.nav.press(shown, "Columns")
    assert ("calm" in shown, "\u202e" in shown) == (True, False)

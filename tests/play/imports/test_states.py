"""After a live event, the club's spreadsheet carries wounds, status and players."""

from io import BytesIO

import pytest
from openpyxl import Workbook, load_workbook

from bot.sheets.columns import STAMP
from tests.play.games.test_saving import STATE, far_away
from tests.play.imports.test_fixing import skills
from tests.sheets.support import LISTS
from tests.support.sheets import sheet


async def export(table):
    return await (await table.nav.run("dossier export", everyone=True)).data()


def edited(data, **changes):
    """Give each named character's row those cells, by their headers."""
    book, file = load_workbook(BytesIO(data)), BytesIO()
    headers, *rows = book.active.rows
    for row in rows:
        cells = changes.get(row[0].value, {})
        for header, cell in zip(headers, row, strict=True):
            cell.value = cells.get(header.value, cell.value)
    book.save(file)
    return "club.xlsx", file.getvalue()


def saves(shown):
    return [label for label in shown.labels if label.startswith("Save")]


async def apply(navigator, file):
    shown = await navigator.run("dossier import", file=file, club=True)
    text = shown.text
    await navigator.press(shown, saves(shown)[0])
    return text


async def test_changes_are_previewed_posted_and_undone_as_one(table):
    before = table.query(STATE, table.guild.id)
    file = edited(
        await export(table),
        Ada={"Wound Points": 4, "Discord player": "bob"},
        Bob={"Status": "Dead"},
        Cy={"Status": "retired"},
    )
    shown = await apply(table.nav, file)
    assert "10/10 → 4/10" in shown
    assert "Handed to bob" in shown
    now = table.query("SELECT owner_id, points, dead, retired FROM characters ORDER BY name")
    assert now == [(table.bob.id, 4, 0, 0), (table.bob.id, 0, 1, 0), (table.cy.id, 10, 0, 1)]
    _, told = table.posts()
    assert told.pinged == {table.ada.id, table.bob.id, table.cy.id}
    await table.nav.undo()
    assert table.query(STATE, table.guild.id) == before


async def test_an_old_file_rewinds_neither_a_fight_nor_an_edit(table):
    old = await export(table)
    await table.nav.run("navigator wound", character="Ada, Bob", points=5)
    await table.nav.run("dossier transfer", character="Cy", to=table.ada.member)
    form = await table.ada.run("dossier edit", character="Ada")
    await table.ada.submit(
        form, form.text.replace("Saber", "Axe").replace("Name: Ada", "Name: Adele")
    )
    assert not saves(await table.nav.run("dossier import", file=edited(old), club=True))
    await apply(table.nav, edited(old, Ada={"Vocation": "Spy"}, Bob={"Wound Points": "8/10"}))
    assert (table.points("Adele"), table.points("Bob"), "Axe" in skills(table, "Adele")) == (
        5,
        8,
        True,
    )


async def test_a_wound_since_the_preview_shows_it_afresh(table):
    file = edited(await export(table), Ada={"Wound Points": 4})
    shown = await table.nav.run("dossier import", file=file, club=True)
    await table.nav.run("navigator wound", character="Ada", points=9)
    assert "1/10 → 4/10" in await table.nav.press(shown, "Save 1 character")
    assert table.points("Ada") == 1


async def test_on_another_server_the_dead_stay_dead(table):
    await table.nav.run("navigator wound", character="Ada", points=3)
    await table.nav.press(await table.nav.run("navigator slay", character="Bob"), "Slay")
    await table.cy.run("dossier retire")
    organiser, other = await far_away(table, table.ada, table.bob, table.cy)
    await apply(organiser, edited(await export(table)))
    assert table.query(STATE, other.id) == table.query(STATE, table.guild.id)


async def test_a_players_own_import_never_changes_wounds(table):
    await table.nav.run("navigator wound", character="Ada", points=6)
    text = f'Name,Wound Points,Status,Skills\nAda,10,retired,"{LISTS}"'.encode()
    shown = await table.ada.run("dossier import", file=("me.csv", text))
    assert "Saved Ada" in await table.ada.press(shown, "Save")
    assert table.query("SELECT points, retired FROM characters WHERE name = 'Ada'") == [(4, 0)]


async def test_a_change_counts_once_however_often_its_file_comes(table):
    file = edited(
        await export(table),
        Ada={"Wound Points": 2},
        Bob={"Status": "dead"},
        Cy={"Discord player": "ada"},
    )
    await apply(table.nav, file)
    await table.nav.run("navigator wound", character="Ada", points=1)
    await table.nav.run("navigator revive", character="Bob")
    await table.nav.run("dossier transfer", character="Cy", to=table.bob.member)
    shown = await table.nav.run("dossier import", file=file, club=True)
    assert ("not applied (3)" in shown, saves(shown)) == (True, [])


@pytest.mark.parametrize(
    ("header", "cell"), [("Status", "killed"), ("Wound Points", 15), ("Discord player", "nobody")]
)
async def test_a_cell_that_cannot_be_used_is_named_though_nothing_changes(table, header, cell):
    file = edited(await export(table), Ada={header: cell})
    assert str(cell) in await table.nav.run("dossier import", file=file, club=True)


async def test_a_changed_name_renames(table):
    await apply(table.nav, edited(await export(table), Ada={"Name": "Adele", "Wound Points": 3}))
    played = table.query("SELECT name, points FROM characters WHERE owner_id = ?", table.ada.id)
    assert played == [("Adele", 3)]


async def test_a_sheet_that_is_replaced_under_a_new_name_is_listed_under_both(table):
    rows = edited(await export(table), Ada={"Name": "Adele"})
    assert "Ada → Adele" in (await apply(table.nav, rows)).split("###")[0]


async def test_on_another_server_a_row_keeps_personal_notes_only_for_its_own_player(table):
    for person in (table.ada, table.bob):
        form = await person.run("dossier edit")
        await person.submit(form, f"{form.text}\nPhone: 555 0100")
    organiser, other = await far_away(table, table.bob, table.cy)
    await apply(organiser, edited(await export(table), Ada={"Discord player": str(table.cy.id)}))
    sql = """SELECT name FROM characters JOIN sheets ON character_id = characters.id
             WHERE guild_id = ? AND instr(body, 'Phone')"""
    assert table.query(sql, other.id) == [("Bob",)]


@pytest.mark.parametrize("column", [2, 30])
async def test_a_gms_column_added_to_an_export_is_ignored_and_a_players_own_stays(table, column):
    form = await table.bob.run("dossier edit")
    await table.bob.submit(form, sheet("Bob") + "GM notes: Go easy on me\n")
    book, file = load_workbook(BytesIO(await export(table))), BytesIO()
    book.active.insert_cols(column)
    book.active.cell(1, column, "GM notes")
    book.active.cell(2, column, "A traitor")
    book.save(file)
    await apply(table.nav, edited(file.getvalue(), Ada={"Wound Points": 4}))
    assert "A traitor" not in str(table.query("SELECT body FROM sheets"))
    assert "Go easy on me" in await table.bob.run("dossier show")


@pytest.mark.parametrize("header", ["Twist", "Safeguarding", "Notes", "Background"])
@pytest.mark.parametrize("column", [2, 13, 30])
async def test_a_column_added_to_an_export_reaches_no_player(table, header, column):
    await with_notes(table, "Pronouns: they\n")
    book, file = load_workbook(BytesIO(await export(table))), BytesIO()
    book.active.insert_cols(column)
    book.active.cell(1, column, header)
    book.active.cell(2, column, "A traitor")
    book.save(file)
    assert header in await apply(table.nav, edited(file.getvalue(), Ada={"Wound Points": 4}))
    assert "A traitor" not in str(table.query("SELECT body FROM sheets"))
    assert "they" in await table.bob.run("dossier show")


async def with_notes(table, notes):
    await table.bob.submit(await table.bob.run("dossier edit"), sheet("Bob") + notes)


def rearranged(data, arrange):
    """Give the workbook with the list of its columns passed through `arrange`."""
    book, file = Workbook(), BytesIO()
    columns = list(zip(*load_workbook(BytesIO(data)).active.values, strict=True))
    for row in zip(*arrange(columns), strict=True):
        book.active.append(row)
    book.save(file)
    return "club.xlsx", file.getvalue()


@pytest.mark.parametrize(
    "arrange",
    [
        lambda columns: columns[::-1],
        lambda columns: sorted(columns, key=lambda column: column[0]),
        lambda columns: columns[:-1],
        lambda columns: [*columns[:-1], ("Plot hook", "A traitor", "", "")],
        lambda columns: [*columns, ("Note (Navigator)", "A traitor", "", "")],
        lambda columns: [column for column in columns if column[0] != "Discord player"],
    ],
    ids=["reversed", "sorted", "no stamp", "no stamp, and a plot", "a Navigator's", "no players"],
)
async def test_an_export_whose_columns_are_rearranged_changes_nothing(table, arrange):
    await with_notes(table, "Pronouns: they\nAge: 34\nBackground: Sailor\n")
    file = rearranged(await export(table), arrange)
    assert "Unchanged (3)" in await table.nav.run("dossier import", file=file, club=True)


async def test_an_earlier_export_whose_notes_have_plain_headers_changes_nothing(table):
    await with_notes(table, "Pronouns: they\nAge: 34\n")
    earlier = {
        "Note (Pronouns)": "Pronouns",
        "Note (Age)": "Age",
        STAMP: "As exported (do not edit)",
    }
    file = rearranged(
        await export(table),
        lambda columns: [(earlier.get(header, header), *cells) for header, *cells in columns],
    )
    assert "Unchanged (3)" in await table.nav.run("dossier import", file=file, club=True)


async def test_a_changed_note_in_an_old_file_rewinds_no_other_note(table):
    await with_notes(table, "Equipment: Rope\nBackground: Sailor\n")
    file = edited(await export(table), Bob={"Note (Equipment)": "Lamp"})
    await with_notes(table, "Equipment: Rope\nBackground: Queen\n")
    await apply(table.nav, file)
    shown = await table.bob.run("dossier show")
    assert ("Lamp" in shown, "Queen" in shown) == (True, True)


async def test_the_preview_names_a_newer_note_that_an_old_file_conflicts_with(table):
    await with_notes(table, "Allergies: nuts\n")
    file = edited(await export(table), Bob={"Note (Allergies)": "Nuts"})
    assert "not applied" not in await table.nav.run("dossier import", file=file, club=True)
    await with_notes(table, "Allergies: nuts, penicillin\n")
    shown = await table.nav.run("dossier import", file=file, club=True)
    assert ("not applied: Allergies." in shown, saves(shown)) == (True, [])


async def test_after_a_transfer_only_a_fresh_export_brings_personal_notes(table):
    await with_notes(table, "Allergies: nuts\n")
    await table.ada.submit(await table.ada.run("dossier edit"), sheet("Ada") + "Allergies: bees\n")
    old = edited(await export(table), Bob={"Vocation": "Pilot"})
    asked = await table.nav.run("dossier transfer", character="Bob", to=table.cy.member)
    await table.nav.press(asked, asked.labels[0])
    await apply(table.nav, old)
    assert "nuts" not in await table.cy.run("dossier show", character="Bob")
    await apply(table.nav, edited(await export(table), Bob={"Note (Allergies)": "cats"}))
    assert "cats" in await table.cy.run("dossier show", character="Bob")


async def test_another_server_leaves_out_the_row_of_a_player_who_was_erased_lately(table):
    file = "club.xlsx", await export(table)
    asked = await table.bob.run("privacy delete")
    await table.bob.press(asked, asked.labels[0])
    organiser, _ = await far_away(table)
    await apply(organiser, file)
    assert table.query("SELECT name FROM characters WHERE guild_id != ?", table.guild.id) == [
        ("Ada",),
        ("Cy",),
    ]


async def test_applying_an_old_row_gives_a_character_back_to_a_player_who_has_none(table):
    file = edited(await export(table), Ada={"Vocation": "Pilot"})
    await table.nav.run("dossier transfer", character="Ada", to=table.bob.member)
    owner = "SELECT owner_id FROM characters WHERE name = 'Ada'"
    assert table.query(owner) == [(table.bob.id,)]
    shown = await table.nav.run("dossier import", file=file, club=True)
    shown = await table.nav.press(shown, "Apply Ada")
    await table.nav.press(shown, saves(shown)[0])
    assert table.query(owner) == [(table.ada.id,)]


async def test_a_gms_column_that_an_earlier_release_exported_is_kept(table):
    book, file = load_workbook(BytesIO(await export(table))), BytesIO()
    tab, last = book.active, book.active.max_column
    tab.insert_cols(last)
    for at, column in enumerate([("GM notes", "Go easy"), ("As exported",), ("GM only", "Spy")]):
        for row, text in enumerate(column, 1):
            tab.cell(row, last + at, text)
    book.save(file)
    await apply(table.nav, ("club.xlsx", file.getvalue()))
    shown = await table.ada.run("dossier show")
    assert ("Go easy" in shown, "Spy" in shown) == (True, False)


def without_stamp(file):
    return rearranged(file[1], lambda columns: [one for one in columns if one[0] != STAMP])


def notes_read_by(table, person, guild):
    sql = """SELECT body FROM characters JOIN sheets ON character_id = characters.id
             WHERE guild_id = ? AND owner_id = ?"""
    return str(table.query(sql, guild.id, person.id))


@pytest.mark.parametrize("stamped", [True, False])
@pytest.mark.parametrize("moved", [True, False])
@pytest.mark.parametrize("unclaimed", [True, False])
async def test_a_row_with_a_new_player_brings_them_no_former_note(table, stamped, moved, unclaimed):
    await with_notes(table, "Player: Bob Real\nAllergies: nuts\nBackground: Sailor\n")
    navigator, guild = await far_away(table, table.cy) if moved else (table.nav, table.guild)
    if unclaimed:
        table.query("UPDATE characters SET owner_id = NULL, player_name = NULL, active = 0")
    cells = {"Discord player": str(table.cy.id), "Note (Allergies)": "nuts (severe)"}
    file = edited(await export(table), Bob=cells)
    file = file if stamped else without_stamp(file)
    shown = await navigator.run("dossier import", file=file, club=True)
    while "Left out" not in shown:
        shown = await navigator.press(shown, "Next")
    await navigator.press(shown, saves(shown)[0])
    read = notes_read_by(table, table.cy, guild)
    assert ("Sailor" in read, "nuts" in read, "Bob Real" in read) == (True, False, False)


async def test_notes_typed_for_a_new_player_are_saved_as_the_former_ones_go(table):
    await with_notes(table, "Allergies: nuts\nPhone: 555 0100\n")
    file = edited(await export(table), Bob={"Discord player": "cy", "Note (Allergies)": "gluten"})
    assert "Left out" not in await apply(table.nav, file)
    read = notes_read_by(table, table.cy, table.guild)
    assert ("gluten" in read, "nuts" in read, "555" in read) == (True, False, False)
    assert not saves(await table.nav.run("dossier import", file=file, club=True))


async def test_a_row_copied_without_its_hidden_cell_brings_no_note_of_its_player(table):
    await with_notes(table, "Player: Bob Real\nAllergies: nuts\nPhone: 555 0100\n")
    book, data = load_workbook(BytesIO(await export(table))), BytesIO()
    _, *cells, _ = next(row for row in book.active.values if row[0] == "Bob")
    book.active.append(["Wren", *cells])
    book.save(data)
    cells = {"Discord player": "cy", "Note (Allergies)": "gluten"}
    await apply(table.nav, edited(data.getvalue(), Wren=cells))
    read = notes_read_by(table, table.cy, table.guild)
    assert ("gluten" in read, "555" in read, "Bob Real" in read) == (True, False, False)


async def test_a_copied_row_brings_only_its_retyped_notes_however_often_it_comes(table):
    await with_notes(table, "Player: Bob Real\nAllergies: nuts\n")
    book, data = load_workbook(BytesIO(await export(table))), BytesIO()
    _, *cells = next(row for row in book.active.values if row[0] == "Bob")
    book.active.append(["Wren", *cells])
    book.save(data)
    file = edited(data.getvalue(), Wren={"Discord player": "cy", "Note (Player)": "Cy Fontaine"})
    await apply(table.nav, file)
    read = notes_read_by(table, table.cy, table.guild)
    assert ("Fontaine" in read, "nuts" in read) == (True, False)
    assert not saves(await table.nav.run("dossier import", file=file, club=True))


async def test_a_note_typed_for_a_former_player_does_not_reach_the_next(table):
    await table.ada.submit(await table.ada.run("dossier edit"), sheet("Ada") + "Phone: 555 0100\n")
    file = edited(await export(table), Bob={"Note (Phone)": "555 0199", "Vocation": "Pilot"})
    await table.nav.run("dossier transfer", character="Bob", to=table.cy.member)
    assert "Left out" in await apply(table.nav, file)
    assert "0199" not in notes_read_by(table, table.cy, table.guild)


async def test_an_old_row_brings_back_neither_an_erased_player_nor_their_notes(table):
    await with_notes(table, "Allergies: nuts\n")
    file = edited(await export(table), Bob={"Vocation": "Pilot"})
    asked = await table.nav.run("dossier transfer", character="Bob", to=table.cy.member)
    await table.nav.press(asked, asked.labels[0])
    asked = await table.bob.run("privacy delete")
    await table.bob.press(asked, asked.labels[0])
    shown = await table.nav.run("dossier import", file=file, club=True)
    assert "Apply Bob" not in shown.labels
    await table.nav.press(shown, saves(shown)[0])
    assert table.query("SELECT owner_id FROM characters WHERE name = 'Bob'") == [(table.cy.id,)]
    assert "nuts" not in str(table.query("SELECT body FROM sheets"))


@pytest.mark.parametrize("stamped", [True, False])
async def test_an_added_row_rewinds_neither_a_fight_nor_an_edit(table, stamped):
    book, data = load_workbook(BytesIO(await export(table))), BytesIO()
    _, *cells, stamp = next(row for row in book.active.values if row[0] == "Bob")
    book.active.append(["Wren", *cells, stamp if stamped else None])
    book.save(data)
    await apply(table.nav, edited(data.getvalue()))
    await table.nav.run("navigator wound", character="Wren", points=5)
    form = await table.bob.run("dossier edit", character="Wren")
    await table.bob.submit(form, form.text.replace("Saber", "Axe"))
    await apply(table.nav, edited(data.getvalue(), Wren={"Vocation": "Spy"}))
    assert (table.points("Wren"), "Axe" in skills(table, "Wren")) == (5, True)
    assert "Spy" in await table.bob.run("dossier show", character="Wren")


async def test_the_preview_shows_what_a_changed_note_said_and_will_say(table):
    await with_notes(table, "Allergies: nuts\n")
    file = edited(await export(table), Bob={"Note (Allergies)": "nuts, sesame"})
    assert "nuts → nuts, sesame" in await apply(table.nav, file)


async def signs_up(table, player, allergies, background="Sailor"):
    row = f'Wren,{player},{allergies},{background},"{LISTS}"'
    file = "form.csv", f"Character name,Player,Allergies,Background,Skills\n{row}".encode()
    return await table.nav.run("dossier import", file=file, club=True)


async def signed_up(table, player, allergies):
    shown = await signs_up(table, player, allergies)
    await table.nav.press(shown, saves(shown)[0])


async def claimed(table, person):
    await person.run("dossier claim", character="Wren")
    return await table.nav.press(table.last, "Confirm")


async def test_a_retyped_player_note_hands_on_none_of_the_signers_other_notes(table):
    await signed_up(table, "Dora Finch", "nuts")
    cells = {"Discord player": "cy", "Note (Player)": "cy"}
    await apply(table.nav, edited(await export(table), Wren=cells))
    read = notes_read_by(table, table.cy, table.guild)
    assert ("Sailor" in read, "nuts" in read, "Dora" in read) == (True, False, False)


async def test_an_unclaimed_row_with_another_player_note_loses_the_signers_notes(table):
    await signed_up(table, "Dora Finch", "nuts")
    await apply(table.nav, edited(await export(table), Wren={"Note (Player)": "Dora Fynch"}))
    assert "nuts" in await table.nav.run("dossier show", character="Wren")
    shown = await apply(table.nav, edited(await export(table), Wren={"Note (Player)": "cy"}))
    assert "removed: Allergies" in shown
    await table.nav.press(await claimed(table, table.cy), "Yes, keep the notes")
    assert "nuts" not in notes_read_by(table, table.cy, table.guild)


async def test_a_newcomers_notes_in_a_played_row_do_not_reach_its_player(table):
    await with_notes(table, "Player: Bob Real\nAllergies: nuts\n")
    cells = {"Note (Player)": "Eve Stone", "Note (Allergies)": "gluten", "Vocation": "Spy"}
    assert "Left out" in await apply(table.nav, edited(await export(table), Bob=cells))
    assert "gluten" not in notes_read_by(table, table.bob, table.guild)


async def test_a_second_signers_claim_is_asked_about_and_brings_no_note_of_the_first(table):
    await signed_up(table, "Dora Finch", "nuts")
    await signed_up(table, "cy", "gluten")
    asked = await claimed(table, table.cy)
    assert "says cy, in place of Dora Finch" in asked
    await table.nav.press(asked, "Yes, keep the notes")
    read = notes_read_by(table, table.cy, table.guild)
    assert ("gluten" in read, "nuts" in read, "Dora" in read) == (True, False, False)


async def test_anothers_sign_up_of_the_same_name_does_not_replace_a_played_character(table):
    await signed_up(table, "cy", "gluten")
    await claimed(table, table.cy)
    shown = await signs_up(table, "Eve Stone", "nuts", "A traitor")
    assert not saves(shown)
    form = await table.nav.press(shown, "Fix")
    shown = await table.nav.submit(form, form.text.replace("Name: Wren", "Name: Lark"))
    await table.nav.press(shown, saves(shown)[0])
    lark = await table.nav.run("dossier show", character="Lark")
    assert ("nuts" in lark, "gluten" in lark) == (True, False)
    assert "traitor" not in notes_read_by(table, table.cy, table.guild)


async def test_another_server_leaves_out_a_row_whose_later_claimant_was_erased(table):
    await signed_up(table, "cy", "gluten")
    file = "club.xlsx", await export(table)
    await claimed(table, table.cy)
    asked = await table.cy.run("privacy delete")
    await table.cy.press(asked, asked.labels[0])
    await apply((await far_away(table))[0], file)
    assert "gluten" not in str(table.query("SELECT body FROM sheets"))


async def test_the_same_sign_up_again_rewinds_no_edit_until_it_is_applied(table):
    await signed_up(table, "cy", "gluten")
    await claimed(table, table.cy)
    form = await table.cy.run("dossier edit", character="Wren")
    await table.cy.submit(form, form.text.replace("gluten", "gluten, penicillin"))
    shown = await signs_up(table, "cy", "gluten", "Queen")
    await table.nav.press(shown, saves(shown)[0])
    shown = await table.cy.run("dossier show", character="Wren")
    assert ("penicillin" in shown, "Queen" in shown) == (True, True)
    shown = await table.nav.press(await signs_up(table, "cy", "gluten", "Queen"), "Apply")
    await table.nav.press(shown, saves(shown)[0])
    shown = await table.cy.run("dossier show", character="Wren")
    assert ("penicillin" in shown, "gluten" in shown) == (False, True)


async def test_a_changed_skill_replaces_a_players_edit_only_if_it_is_applied(table):
    data = await export(table)
    headers, _, bob, _ = load_workbook(BytesIO(data)).active.values
    cell = bob[headers.index("Primary skills")]
    file = edited(data, Bob={"Primary skills": cell.replace(cell.split(" - ")[0], "Poker", 1)})
    form = await table.bob.run("dossier edit")
    await table.bob.submit(form, form.text.replace("Saber", "Axe"))
    shown = await table.nav.run("dossier import", file=file, club=True)
    assert ("not applied: the skills." in shown, saves(shown)) == (True, [])
    shown = await table.nav.press(shown, "Apply Bob")
    await table.nav.press(shown, saves(shown)[0])
    assert skills(table, "Bob").keys() & {"Poker", "Axe"} == {"Poker"}


@pytest.mark.parametrize(
    ("second", "saved"), [("Dee Stone", True), ("Fay Lee", False), ("", False)]
)
async def test_a_repeated_name_is_saved_only_if_one_person_sent_both(table, second, saved):
    rows = [f'Wren,{player},"{LISTS}"' for player in ("Dee Stone", second)]
    file = "form.csv", "\n".join(["Character name,Player,Skills", *rows]).encode()
    assert bool(saves(await table.nav.run("dossier import", file=file, club=True))) is saved


async def test_a_response_from_before_a_renaming_makes_no_second_character(table):
    await signed_up(table, "cy", "gluten")
    await claimed(table, table.cy)
    form = await table.cy.run("dossier edit", character="Wren")
    await table.cy.submit(form, form.text.replace("Name: Wren", "Name: Lark"))
    rows = [f'{name},cy,{allergy},"{LISTS}"' for name, allergy in [("Wren", "a"), ("Lark", "bees")]]
    text = "\n".join(["Character name,Player,Allergies,Skills", *rows])
    await apply(table.nav, ("form.csv", text.encode()))
    assert not table.query("SELECT 1 FROM characters WHERE name = 'Wren'")
    assert "bees" in await table.cy.run("dossier show", character="Lark")


@pytest.mark.parametrize("conflicts", [False, True])
async def test_a_waiting_edit_outlives_a_change_to_another_cell(table, conflicts):
    await table.nav.run("setup", approval=True)
    form = await table.bob.run("dossier edit")
    await table.bob.submit(
        form,
        form.text.replace("Engineer", "Spy") if conflicts else form.text.replace("Saber", "Axe"),
    )
    shown = await apply(table.nav, edited(await export(table), Bob={"Vocation": "Pilot"}))
    sql = "SELECT body FROM sheets JOIN characters ON sheets.id = proposed_sheet_id"
    waiting = str(table.query(sql))
    assert ("is dropped" in shown, "Axe" in waiting, "Pilot" in waiting) == (
        conflicts,
        not conflicts,
        not conflicts,
    )
    assert "Axe" not in skills(table, "Bob")


async def test_an_undo_names_who_comes_back_and_who_retires_again(table):
    await table.cy.run("dossier retire")
    cells = {"Bob": {"Status": "retired"}, "Cy": {"Status": "in play"}}
    await apply(table.nav, edited(await export(table), **cells))
    asked = await table.nav.run("navigator undo")
    assert ("Back in play: Bob." in asked, "Retired again: Cy." in asked) == (True, True)
    await table.nav.press(asked, "Undo")
    assert table.last.pinged == {table.bob.id, table.cy.id}


async def test_an_undo_names_a_handover_that_stands(table):
    cells = {"Ada": {"Discord player": "bob"}, "Cy": {"Discord player": "bob"}}
    await apply(table.nav, edited(await export(table), **cells))
    form = await table.bob.run("dossier edit", character="Ada")
    await table.bob.submit(form, f"{form.text}\nPhone: 555 0100")
    asked = await table.nav.run("navigator undo")
    assert ("Not handed back: Ada." in asked, "Changing hands again: Cy." in asked) == (True, True)


async def test_an_undo_makes_a_revived_character_active_again(table):
    cells = {"Bob": {"Status": "dead"}, "Cy": {"Discord player": "bob"}}
    await apply(table.nav, edited(await export(table), **cells))
    await table.nav.undo()
    assert table.query("SELECT name FROM characters WHERE NOT active") == []


async def test_a_handover_that_deletes_notes_comes_first_in_the_preview(table):
    await signed_up(table, "Dora Finch", "nuts")
    wounded = {name: {"Wound Points": 4} for name in ("Ada", "Bob", "Cy")}
    file = edited(await export(table), Wren={"Discord player": "bob"}, **wounded)
    shown = await table.nav.run("dossier import", file=file, club=True)
    assert ("for good (1): Wren" in shown, shown.labels[0]) == (True, "Fix Wren")


async def test_rows_sorted_without_the_hidden_column_rewind_no_fight(table):
    file = edited(await export(table), Cy={"Wound Points": 7})
    await table.nav.run("navigator wound", character="Ada", points=5)

    def turned(columns):
        return [one if one[0] == STAMP else (one[0], *one[:0:-1]) for one in columns]

    await apply(table.nav, rearranged(file[1], turned))
    assert (table.points("Ada"), table.points("Cy")) == (5, 7)


async def test_a_name_beside_anothers_id_is_named_and_hands_nothing_over(table):
    file = edited(await export(table), Bob={"Discord player": f"ada ({table.bob.id})"})
    shown = await table.nav.run("dossier import", file=file, club=True)
    assert ("another's id" in shown, saves(shown)) == (True, [])


async def test_a_reworded_question_keeps_the_players_own_correction(table):
    await signed_up(table, "cy", "nuts")
    await claimed(table, table.cy)
    form = await table.cy.run("dossier edit", character="Wren")
    await table.cy.submit(form, form.text.replace("nuts", "bees"))
    text = f'Character name,Player,Medical,Background,Skills\nWren,cy,nuts,Baker,"{LISTS}"'
    await apply(table.nav, ("form.csv", text.encode()))
    shown = await table.cy.run("dossier show", character="Wren")
    assert ("bees" in shown, "Baker" in shown, "nuts" in shown) == (True, True, False)


async def test_a_preview_says_that_a_handover_has_cost_it_a_row(table):
    await with_notes(table, "Phone: 555 0100\n")
    file = edited(await export(table), Ada={"Wound Points": 4}, Cy={"Wound Points": 4})
    shown = await table.nav.run("dossier import", file=file, club=True)
    asked = await table.nav.run("dossier transfer", character="Bob", to=table.cy.member)
    await table.nav.press(asked, "Delete and hand over")
    assert "its row is left out" in await table.nav.press(shown, saves(shown)[0])
    assert "/dossier transfer" in await table.nav.run("navigator undo")


async def test_act_tells_only_a_claimant_that_their_claim_waits(empty):
    await signed_up(empty, "ada", "nuts")
    await empty.ada.run("dossier claim", character="Wren")
    told = ["claim awaits" in await one.run("act") for one in (empty.ada, empty.bob)]
    assert told == [True, False]


async def test_a_navigators_bare_export_points_to_the_clubs(table):
    assert "everyone:true" in await table.nav.run("dossier export")

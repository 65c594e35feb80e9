"""What was guessed is shown before it is saved, and can be corrected."""

import json

import pytest

from tests.sheets.support import CELLS, HEADER, LISTS
from tests.support.sheets import sheet

CHATTY = f"Hi Sam!\nWren Lark\n{LISTS}Thanks!"


def saved(table):
    sql = "SELECT name, body FROM characters JOIN sheets ON sheets.id = sheet_id"
    return {name: json.loads(body) for name, body in table.query(sql)}


def skills(table, name):
    return {skill["name"]: skill["rank"] for skill in saved(table)[name]["skills"]}


async def upload(person, text, command="dossier import", **options):
    return await person.run(command, file=("sheets.txt", text.encode()), **options)


@pytest.mark.parametrize(
    "respell",
    [
        str,
        str.upper,
        lambda text: text.replace(" - ", " – ").replace("\n", "\r\n\r\n"),
        lambda text: text + "Age: 31\n",
    ],
)
async def test_what_the_bot_would_write_is_saved_at_once(empty, respell):
    await upload(empty.ada, respell(sheet("Wren")))
    assert [name.title() for name in saved(empty)] == ["Wren"]


@pytest.mark.parametrize(
    "file",
    [
        ("wren.txt", f"Name: Wren\n{LISTS}"),
        ("wren.txt", sheet("Wren").replace("Saber - GREAT", "Saber: GREAT")),
        ("wren.txt", sheet("Wren") + "Thanks!"),
        ("wren.csv", f"Name,{HEADER}\nWren,{CELLS}"),
    ],
)
async def test_any_other_spelling_is_shown_first(empty, file):
    shown = await empty.ada.run("dossier import", file=(file[0], file[1].encode()))
    assert saved(empty) == {}
    await empty.ada.press(shown, "Save")
    assert list(saved(empty)) == ["Wren"]


@pytest.mark.parametrize("typed", [True, False])
async def test_a_guess_is_shown_first(empty, typed):
    shown = await (empty.ada.register(CHATTY) if typed else upload(empty.ada, CHATTY))
    assert all(part in shown for part in ("Wren Lark", "Saber", "Thanks!"))
    assert (shown.labels, shown.ephemeral, saved(empty)) == (["Save", "Fix", "Cancel"], True, {})
    await empty.restart()
    await empty.ada.press(shown, "Save")
    assert skills(empty, "Wren Lark")["Dice"] == "FAIR"
    assert empty.query("SELECT * FROM drafts") == []


async def test_fix_opens_the_canonical_text_with_its_doubts_and_saves_in_one_step(empty):
    form = await empty.ada.press(await upload(empty.ada, CHATTY), "Fix")
    assert "\n?? ↑ “Wren Lark” is read as the name" in form.text
    assert "?? Thanks!" in form.text
    await empty.ada.submit(form, form.text.replace("Name: Wren Lark", "Name: Wren"))
    assert (list(saved(empty)), saved(empty)["Wren"]["notes"]) == (["Wren"], {})


async def test_a_marked_line_counts_once_it_is_corrected(empty):
    shown = await upload(empty.nav, "Name: Thug\nFists - GOOD\nKnife\nDodge\n", "npc import")
    form = await empty.nav.press(shown, "Fix")
    await empty.nav.submit(form, form.text.replace("?? Knife", "?? Knife - FAIR"))
    assert skills(empty, "Thug") == {"Fists": "GOOD", "Knife": "FAIR"}


async def test_what_cannot_be_read_at_all_opens_the_same_way(empty):
    shown = await upload(empty.nav, "the thug\nfists ***\nknife *", "npc import")
    assert shown.labels == ["Fix", "Cancel"]
    form = await empty.nav.press(shown, "Fix")
    assert all(line in form.text for line in ("?? the thug", "?? fists", "?? knife"))


async def test_a_bad_sheet_holds_up_no_other_and_can_be_fixed_afterwards(empty):
    text = sheet("Wren") + sheet("Kit").replace("Dodge - GOOD", "Dodge - GODD")
    shown = await upload(empty.ada, text)
    assert saved(empty) == {}
    told = await empty.ada.press(shown, "Save 1 character")
    assert (list(saved(empty)), "Left out: Kit" in told) == (["Wren"], True)
    form = await empty.ada.press(await empty.ada.press(told, "See why, and fix"), "Fix")
    await empty.ada.submit(form, form.text)
    assert skills(empty, "Kit")["Dodge"] == "GOOD"


async def test_an_emptied_form_leaves_the_character_out(empty):
    shown = await upload(empty.nav, "# Thug\nAxe - GOOD\n# Props\nLamp - FAIR", "npc import")
    again = await empty.nav.submit(await empty.nav.press(shown, "Fix Props"), "")
    await empty.nav.press(again, "Save")
    assert list(saved(empty)) == ["Thug"]


async def test_a_correction_replaces_no_sheet_that_was_not_named(table):
    form = await table.ada.press(await upload(table.ada, CHATTY), "Fix")
    shown = await table.ada.submit(form, form.text.replace("Name: Wren Lark", "Name: Ada"))
    assert ("Replaces the present sheet" in shown, "Dice" in skills(table, "Ada")) == (True, False)


async def test_of_two_with_one_name_the_later_is_saved_and_the_older_is_dropped(empty):
    shown = await upload(empty.ada, sheet("Wren") + sheet("Wren").replace("Saber", "Axe"))
    told = await empty.ada.press(shown, "Save 1 character")
    assert ("Axe" in skills(empty, "Wren"), told.labels) == (True, ["Act"])


async def test_a_player_cannot_go_beyond_the_rules(empty):
    shown = await upload(empty.ada, CHATTY.replace(", Latin", ""))
    assert shown.labels == ["Fix", "Cancel"]


async def test_a_navigator_who_forgot_the_club_option_is_offered_it(table):
    data = await (await table.nav.run("dossier export", everyone=True)).data()
    shown = await table.nav.run("dossier import", file=("club.xlsx", data))
    assert "Unchanged (3)" in await table.nav.press(shown, "These are the club's")


async def test_a_renamed_character_is_not_offered_as_a_new_one(table):
    form = await table.bob.run("dossier edit")
    await table.bob.submit(form, form.text.replace("Name: Bob", "Name: Robert"))
    assert "Unchanged (1): Robert" in await upload(table.nav, form.text, club=True)
    assert "New, and unclaimed" in await upload(table.nav, f"Name: Bob\n{LISTS}", club=True)


async def test_an_npc_loses_its_wound_points_only_once_that_is_named(empty):
    await upload(empty.nav, "Name: Baron\nDodge - GOOD\nWound Points: 30", "npc import")
    await empty.nav.run("navigator wound", character="Baron", points=12)
    shown = await upload(empty.nav, "Name: Baron\nDodge - GREAT", "npc import")
    assert ("18/30 → 0/10, unconscious" in shown, empty.points("Baron")) == (True, 18)


async def test_marks_stop_where_wide_letters_fill_the_form(empty):
    chatter = "".join(f"Line {number} {'𝔄' * 30} ok\n" for number in range(100))
    shown = await upload(empty.nav, f"Name: Thug\nFists - GOOD\n{chatter}", "npc import")
    form = await empty.nav.press(shown, "Fix")
    assert 3800 < len(form.text.encode("utf-16-le")) // 2 <= 4000


def sign_ups(*rows):
    cells = (f'{row},"{LISTS}"' for row in rows)
    return "form.csv", "\n".join(["Character name,Player,Vocation,Phone,Skills", *cells]).encode()


async def fixed(navigator, shown, label, *changes):
    form = await navigator.press(shown, label)
    text = form.text
    for old, new in changes:
        text = text.replace(old, new)
    return await navigator.submit(form, text)


async def test_a_correction_holds_when_the_uncorrected_file_comes_again(empty):
    rows = "Mungo Pel,Dee,Pirat,1", "Wren,Eve,Nun,2"
    shown = await empty.nav.run("dossier import", file=sign_ups(*rows), club=True)
    shown = await fixed(empty.nav, shown, "Fix Mungo Pel", ("Pel", "Pell"), ("Pirat", "Pirate"))
    await empty.nav.press(shown, "Save 2 characters")
    shown = await empty.nav.run("dossier import", file=sign_ups(*rows, "Kit,Fay,,3"), club=True)
    await empty.nav.press(shown, "Save 1 character")
    assert sorted(saved(empty)) == ["Kit", "Mungo Pell", "Wren"]
    assert saved(empty)["Mungo Pell"]["vocation"] == "Pirate"


async def test_a_note_that_a_correction_deletes_is_in_no_version(empty):
    shown = await empty.nav.run("dossier import", file=sign_ups("Pel,Dee,,555 0100"), club=True)
    shown = await fixed(empty.nav, shown, "Fix", ("Pel", "Pell"), ("Phone: 555 0100", ""))
    await empty.nav.press(shown, "Save 1 character")
    assert (list(saved(empty)), "555" in str(empty.query("SELECT body FROM sheets"))) == (
        ["Pell"],
        False,
    )


@pytest.mark.parametrize("earlier", [(), ("tbd,Cy Oduya,Spy,1",)])
async def test_a_corrected_name_does_not_capture_the_next_person_who_types_it(empty, earlier):
    shown = await empty.nav.run("dossier import", file=sign_ups("tbd,Cy Oduya,Spy,1"), club=True)
    shown = await fixed(empty.nav, shown, "Fix", ("tbd", "Ivy"))
    await empty.nav.press(shown, "Save 1 character")
    file = sign_ups(*earlier, "tbd,Cy Ng,Nun,2")
    shown = await empty.nav.run("dossier import", file=file, club=True)
    await empty.nav.press(shown, "Save 1 character")
    assert {k: v["vocation"] for k, v in saved(empty).items()} == {"Ivy": "Spy", "tbd": "Nun"}


async def test_a_correction_to_another_player_drops_the_signers_notes(empty):
    shown = await empty.nav.run("dossier import", file=sign_ups("Pel,Dee,,555 0100"), club=True)
    shown = await fixed(empty.nav, shown, "Fix", ("Dee", "Eve"))
    assert "its player: Phone." in shown
    await empty.nav.press(shown, "Save 1 character")
    assert saved(empty)["Pel"]["notes"] == {"Player": "Eve"}


async def test_a_players_own_name_that_was_corrected_goes_with_their_notes(table):
    shown = await table.nav.run("dossier import", file=sign_ups("Dee Park,Dee Park,,1"), club=True)
    shown = await fixed(table.nav, shown, "Fix", ("Name: Dee Park", "Name: Osk"))
    await table.nav.press(shown, "Save 1 character")
    asked = await table.nav.run("dossier transfer", character="Osk", to=table.bob.member)
    await table.nav.press(asked, "No, delete them")
    assert "Dee" not in str(table.query("SELECT body FROM sheets"))


@pytest.mark.parametrize(
    "players", [("", ""), ("Dee", "Eve"), ("Ada", "Ada Brook"), ("Ada Brook", "Ada")]
)
async def test_two_rows_that_were_told_apart_stay_two_characters(empty, players):
    file = sign_ups(f"Wren,{players[0]},Spy,1", f"Wren,{players[1]},Nun,2")
    shown = await empty.nav.run("dossier import", file=file, club=True)
    shown = await fixed(empty.nav, shown, "Fix Wren (line 2)", ("Name: Wren", "Name: Lark"))
    await empty.nav.press(shown, "Save 2 characters")
    again = await empty.nav.run("dossier import", file=file, club=True)
    assert "Unchanged (2): Lark, Wren" in again

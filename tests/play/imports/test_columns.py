"""The uploader says how a table's columns are read."""

from tests.play.imports.test_fixing import saved, skills
from tests.play.privacy.test_leftovers import erase
from tests.sheets.support import CELLS, HEADER

FORM = f"Timestamp,Email,Who,{HEADER},Achilles heel,Any weakness we should know of?"
CHANGE = "Change how a column is read"


def responses(*names):
    rows = (f"1/2/2026 10:00,{name}@example.org,{name},{CELLS},Drink,A bad knee" for name in names)
    return "form.csv", "\n".join([FORM, *rows]).encode()


async def read_as(person, shown, column, use):
    if "Columns" in shown.labels:
        shown = await person.press(shown, "Columns")
    return await person.pick(await person.pick(shown, column, menu=CHANGE), use)


async def test_a_table_that_cannot_be_read_opens_on_its_columns(empty):
    shown = await empty.nav.run("dossier import", file=responses("Wren", "Kit"), club=True)
    assert ("Who → about the player, who reads it: Wren" in shown, shown.labels) == (
        True,
        ["Cancel"],
    )
    assert "example.org" not in str(empty.query("SELECT body FROM drafts"))
    shown = await read_as(empty.nav, shown, "Who", "Name")
    shown = await read_as(empty.nav, shown, "Achilles heel", "Weakness")
    await empty.nav.press(shown, "Save 2 characters")
    kit = saved(empty)["Kit"]
    assert (kit["weakness"], list(kit["notes"].values())) == ("Drink", ["A bad knee"])


async def test_headers_in_another_language_can_all_be_mapped(empty):
    file = "club.csv", f"Figur,Toll,Gut,Passabel\nWren,{CELLS}\nKit,{CELLS}".encode()
    shown = await empty.ada.run("dossier import", file=file)
    for pair in (("Figur", "Name"), ("Toll", "GREAT"), ("Gut", "GOOD"), ("Passabel", "FAIR")):
        shown = await read_as(empty.ada, shown, *pair)
    await empty.ada.press(shown, "Save 2 characters")
    assert skills(empty, "Kit")["Saber"] == "GREAT"


async def test_the_navigators_share_a_choice_and_a_player_keeps_their_own(empty):
    shown = await empty.ada.run("dossier import", file=responses("Wren"))
    await empty.ada.press(await read_as(empty.ada, shown, "Who", "Name"), "Save")
    assert "Save" in (await empty.ada.run("dossier import", file=responses("Jo"))).labels
    shown = await empty.nav.run("dossier import", file=responses("Kit"), club=True)
    assert shown.labels == ["Cancel"]
    await empty.nav.press(await read_as(empty.nav, shown, "Who", "Name"), "Save 1 character")
    await erase(empty.ada)
    await empty.restart()
    later = await empty.navigator("other").run("dossier import", file=responses("Al"), club=True)
    assert "Save 1 character" in later.labels
    assert empty.query("SELECT user_id FROM column_choices") == [(None,)]


async def test_a_note_stays_with_the_character_and_one_about_the_player_does_not(empty):
    shown = await empty.ada.run("dossier import", file=responses("Wren"))
    shown = await read_as(empty.ada, shown, "Who", "Name")
    await empty.ada.press(await read_as(empty.ada, shown, "Achilles heel", "Note"), "Save")
    asked = await empty.ada.run("dossier transfer", character="Wren", to=empty.bob.member)
    await empty.ada.press(asked, "Delete and hand over")
    assert list(saved(empty)["Wren"]["notes"].values()) == ["Drink"]


async def test_a_fix_is_never_undone_by_reading_the_columns_again(empty):
    shown = await empty.nav.run("dossier import", file=responses("Wren", "Kit"), club=True)
    form = await empty.nav.press(await read_as(empty.nav, shown, "Who", "Name"), "Fix Kit")
    shown = await empty.nav.submit(form, form.text.replace("Dice", "Darts"))
    shown = await read_as(empty.nav, shown, "Achilles heel", "Weakness")
    await empty.nav.press(shown, "Save 2 characters")
    assert ("Darts" in skills(empty, "Kit"), saved(empty)["Wren"]["weakness"]) == (True, "Drink")


async def test_a_wide_table_has_pages_of_columns_and_of_characters(empty):
    extra = "".join(f",Question {number}" for number in range(30))
    rows = "".join(f"\nN{number},{CELLS}{',' * 29},yes" for number in range(9))
    file = "wide.csv", f"Name,{HEADER}{extra}{rows}".encode()
    shown = await empty.nav.run("dossier import", file=file, club=True)
    assert "Name: N8" in await (await empty.nav.press(shown, "See it all")).file()
    shown = await empty.nav.press(await empty.nav.press(shown, "Columns"), "Next columns")
    await empty.nav.press(
        await read_as(empty.nav, shown, "Question 29", "Ignore"), "Save 9 characters"
    )
    assert saved(empty)["N8"]["notes"] == {}

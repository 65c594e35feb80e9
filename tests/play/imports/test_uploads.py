"""A preview's sheets don't last, and an import changes only what it says."""

from tests.play.characters.test_review import decide
from tests.play.club.test_club import sign_ups, with_wren
from tests.play.privacy.test_leftovers import erase
from tests.support.sheets import SUPERIOR, sheet
from tests.support.table import DAY, MINUTE, Person


async def preview(table, file):
    return await table.nav.run("dossier import", file=file, club=True)


def drafts(table):
    return table.query("SELECT body FROM drafts")


async def test_one_that_is_cancelled_or_all_unchanged_keeps_nothing(empty):
    await empty.nav.press(await preview(empty, sign_ups("Wren")), "Cancel")
    assert drafts(empty) == empty.query("SELECT * FROM deadlines") == []
    await with_wren(empty)
    text = await (await empty.nav.run("dossier export", character="Wren")).data()
    assert "Unchanged (1)" in await preview(empty, ("wren.txt", text))
    assert drafts(empty) == []


async def test_one_that_is_left_open_goes_after_a_day(empty):
    shown = await preview(empty, sign_ups("Wren"))
    await empty.restart()
    await empty.wait(DAY + MINUTE)
    assert drafts(empty) == []
    assert "Run the command again" in await empty.nav.press(shown, "Save 1 character")
    assert "Cancelled" in await empty.nav.press(shown, "Cancel")


async def test_an_erasure_reaches_what_navigators_left_unfinished(empty):
    nav, sam = empty.nav, Person(empty, "sam")
    await with_wren(empty)
    await nav.press(await sam.run("dossier claim", character="Wren"), "Confirm")
    shown = await preview(empty, sign_ups("Wren", "Kit"))
    assert "is taken" in await nav.run("dossier import", file=sign_ups("Wren"))
    form = await nav.run("dossier edit", character="Wren")
    await nav.submit(form, form.text.replace("GOOD", "GODD"))
    await empty.ada.register(sheet("Wren"))
    form = await sam.run("dossier edit")
    await sam.submit(form, form.text.replace("Wren", "Robin"))
    await erase(sam)
    left = empty.query("SELECT user_id, instr(body, 'Wren') > 0 FROM drafts ORDER BY id")
    assert left == [(nav.id, 0), (empty.ada.id, 1)]
    fresh = await nav.press(shown, "Save 1 character")
    assert "a fresh one.\nThe file holds 1 character" in fresh


async def test_importing_an_export_leaves_a_returned_sheet_returned(table):
    await table.nav.run("setup", approval=True)
    await table.ada.register(sheet("Eve"))
    await decide(table, "Return")
    file = "club.xlsx", await (await table.nav.run("dossier export", everyone=True)).data()
    shown = await preview(table, file)
    assert ("Unchanged (4)" in shown, shown.labels) == (True, [])
    changed = await preview(table, ("eve.txt", sheet("Eve").replace("Saber", "Axe").encode()))
    assert "was returned is dropped; Removed: Saber" in changed


async def test_an_import_that_leaves_something_to_review_calls_a_navigator(table):
    file = "club.txt", SUPERIOR.replace("Silas Crane", "Bob").encode()
    await table.nav.press(await preview(table, file), "Save 1 character")
    assert (table.last.labels, table.nav.id in table.last.pinged) == (["Review"], True)

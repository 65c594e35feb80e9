"""No sheet is replaced by surprise."""

import pytest

from tests.play.characters.test_dossiers import upload
from tests.support.sheets import sheet

GRELL = "Name: Grell\nParry - GOOD\nWound Points: 6\n"


def armed(name, weapon):
    return sheet(name).replace("Saber", weapon)


def misspelt(text):
    return text.replace("GOOD", "GODD", 1)


async def edit(person, text, **options):
    return await person.submit(await person.run("dossier edit", **options), text)


@pytest.fixture
async def question(table):
    await table.exchange()
    await table.bob.run("dossier retire")
    return await table.bob.register(armed("bob", "Axe"))


async def test_a_namesake_of_a_retired_character_can_take_another_name(table, question):
    assert "Nothing was saved: you already have Bob, who is retired, at 5/10" in question
    form = await table.bob.press(question, "Choose another name")
    assert form.text == armed("bob", "Axe")
    assert "10/10" in await table.bob.submit(form, armed("Bob II", "Axe"))
    assert await (await table.bob.run("dossier export", character="Bob")).file() == sheet("Bob")
    assert "Bob · 5/10 · retired" in await table.bob.run("dossier list")


async def test_or_the_retired_one_comes_back_unchanged(table, question):
    assert "You now play Bob" in await table.bob.press(question, "Bring back Bob")
    assert await (await table.bob.run("dossier export")).file() == sheet("Bob")
    assert table.points("Bob") == 5


async def test_an_old_fix_button_does_not_revert_a_later_edit(table):
    ada = table.ada
    refused = await edit(ada, misspelt(armed("Ada", "Axe")))
    await edit(ada, armed("Ada", "Pike"))
    told = await ada.press(refused, "Fix the sheet")
    assert "The sheet of Ada has changed since" in told
    assert (await ada.press(told, "Edit the present sheet")).text == armed("Ada", "Pike")
    form = await ada.press(told, "Reopen my text")
    assert form.text == misspelt(armed("Ada", "Axe"))
    assert "`GREAT` Axe" in await ada.submit(form, armed("Ada", "Axe"))


@pytest.mark.parametrize("opened_by", ["command", "fix"])
@pytest.mark.parametrize("typed", [armed("Ada", "Axe"), "nonsense"], ids=["legal", "refused"])
async def test_nor_does_a_form_that_was_already_open(table, opened_by, typed):
    ada = table.ada
    form = await ada.run("dossier edit")
    if opened_by == "fix":
        form = await ada.press(await ada.submit(form, "Name: Ada"), "Fix the sheet")
    await upload(ada, armed("Ada", "Pike"))
    await table.restart()
    told = await ada.submit(form, typed)
    assert "has changed since" in told
    assert "Pike" in await ada.run("dossier show")
    assert (await ada.press(told, "Reopen my text")).text == typed


@pytest.mark.parametrize(("name", "why"), [("Ada", "changed since"), ("Eve", "would replace")])
async def test_nor_the_fix_button_of_an_import(table, name, why):
    refused = await upload(table.ada, misspelt(sheet(name)))
    await upload(table.ada, armed(name, "Pike"))
    assert why in await table.ada.press(refused, "Fix the sheet")


async def test_nor_an_npcs_form(table):
    nav = table.nav
    await upload(nav, GRELL, "npc import")
    form = await nav.run("npc edit", name="Grell")
    await nav.run("npc edit", name="Grell", points=4)
    assert "has changed since" in await nav.submit(form, GRELL)
    assert table.points("Grell") == 4


async def test_wounds_and_an_approval_do_not_outdate_a_form(table):
    await table.nav.run("setup", approval=True)
    await edit(table.bob, armed("Bob", "Axe"))
    form = await table.bob.run("dossier edit")
    await table.exchange()
    await table.nav.press(await table.nav.run("navigator review"), "Approve")
    assert "Saved Bob" in await table.bob.submit(form, armed("Bob", "Pike"))


async def test_a_reply_names_the_sheet_and_the_orders_that_went(table):
    await table.ada.run("orders", defence="Saber")
    saved = await upload(table.ada, armed("Ada", "Axe") + sheet("Eve"))
    assert "replaces the sheet of Ada;" in saved
    assert "standing orders of Ada end" in saved
    assert "orders" not in await edit(table.ada, sheet("Ada"))


@pytest.mark.parametrize("way", ["edit", "import"])
async def test_an_npc_without_a_wound_points_line_has_ten(table, way):
    nav, text = table.nav, GRELL.replace("Wound Points: 6\n", "")
    await upload(nav, GRELL, "npc import")
    await nav.run("navigator wound", character="Grell", points=2)
    if way == "edit":
        assert "8/10" in await nav.submit(await nav.run("npc edit", name="Grell"), text)
    else:
        assert "8/10" in await upload(nav, text, "npc import")

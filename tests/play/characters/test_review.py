"""What players and Navigators are told while dossiers are reviewed."""

import pytest

from tests.play.characters.test_replacing import armed, edit
from tests.support.sheets import SUPERIOR, sheet


@pytest.fixture
async def strict(table):
    await table.nav.run("setup", approval=True)
    return table


async def decide(table, button):
    answer = await table.nav.press(await table.nav.run("navigator review"), button)
    if button == "Return":
        await table.nav.submit(answer, "No axes aboard")
    return table.last


async def test_an_edit_that_waits_is_not_shown_as_the_sheet_in_play(strict):
    ada = strict.ada
    saved = await edit(ada, armed("Ada", "Axe"))
    assert "The last approved sheet plays until" in saved
    for proposal in (saved, await strict.nav.run("navigator review")):
        assert "An edit, not yet in play" in proposal
        assert "`GREAT` Axe" in proposal
    for public in (False, True):
        shown = await ada.run("dossier show", public=public)
        assert "`GREAT` Saber" in shown
        assert "Axe" not in shown
    assert "not yet in play" in await ada.run("dossier export")
    assert "edit awaiting approval" in await ada.run("dossier list")


async def test_nor_is_one_that_was_returned(strict):
    await edit(strict.ada, armed("Ada", "Axe"))
    await decide(strict, "Return")
    shown = await strict.ada.run("dossier show")
    assert "`GREAT` Saber" in shown
    assert "Edit returned: No axes aboard\nThe last approved sheet still plays" in shown
    public = await strict.ada.run("dossier show", public=True)
    assert "No axes" not in public
    assert "awaiting" not in public
    assert (await strict.ada.run("dossier edit")).text == armed("Ada", "Axe")


async def test_a_returned_second_character_is_named_in_directions(strict):
    await strict.ada.register(sheet("Eve"))
    await decide(strict, "Return")
    for told in (
        await strict.ada.run("dossier show", character="Eve"),
        await strict.ada.attack("Bob", character="Eve"),
    ):
        assert "/dossier edit character:Eve" in told


async def test_notices_name_a_second_character(strict):
    await strict.ada.register(sheet("Eve"))
    assert "`/dossier show character:Eve` says why" in await decide(strict, "Return")
    assert "`/dossier show character:Eve`" in await strict.ada.run("pending")
    await edit(strict.ada, armed("Eve", "Pike"), character="Eve")
    assert "`/dossier use character:Eve` switches" in await decide(strict, "Approve")


async def test_notices_say_all_that_was_decided(strict):
    await strict.cy.register(SUPERIOR)
    notice = await decide(strict, "Approve as GREAT")
    assert "approves the dossier of Silas Crane, with its SUPERIOR skill as GREAT" in notice
    await edit(strict.cy, SUPERIOR.replace("Etiquette", "Axes"), character="Silas")
    notice = await decide(strict, "Return")
    assert "returns an edit to the dossier of Silas Crane" in notice
    assert "still plays" in notice
    await edit(strict.cy, SUPERIOR.replace("Etiquette", "Dancing"), character="Silas")
    notice = await decide(strict, "Approve and restore SUPERIOR")
    assert "approves an edit to the dossier of Silas Crane, and restores" in notice


@pytest.mark.parametrize("fate", ["erased", "retired"])
async def test_a_dossier_that_left_play_drops_out_of_an_open_review(strict, fate):
    nav, cy = strict.nav, strict.cy
    await cy.register(sheet("Eve"))
    await strict.ada.register(sheet("Flo"))
    menu = await nav.run("navigator review")
    if fate == "erased":
        await cy.press(await cy.run("privacy delete"), "Delete my data")
    else:
        await cy.run("dossier retire", character="Eve")
    for button in ("Approve", "Return"):
        assert "retired or deleted since" in await nav.press(menu, button)
    picked = await nav.pick(menu, "Eve")
    assert "retired or deleted since" in picked
    assert picked.labels == ["Flo"]


async def test_an_edit_whose_name_was_taken_can_only_be_returned(strict):
    await edit(strict.ada, sheet("Eve"))
    await strict.bob.register(sheet("Eve"))
    review = await strict.nav.run("navigator review", character="Ada")
    assert "The name Eve has been taken since" in review
    assert review.labels == ["Return"]


async def test_the_reason_for_a_return_is_not_handed_on_with_the_character(table):
    table.query("UPDATE characters SET returned_because = 'Ring me' WHERE name = 'Ada'")
    asked = await table.nav.run("dossier transfer", character="Ada", to=table.cy.member)
    assert "Returned because" in asked
    await table.nav.press(asked, asked.labels[0])
    assert table.query("SELECT owner_id, returned_because FROM characters WHERE name = 'Ada'") == [
        (table.cy.id, None)
    ]

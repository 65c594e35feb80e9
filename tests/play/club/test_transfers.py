"""What a transfer or a claim destroys, whom it shows a sign-up to, and who is active after."""

import pytest

from tests.play.club.test_club import notes, sign_ups, with_wren
from tests.play.club.test_ownership import edit
from tests.support.sheets import SUPERIOR, sheet
from tests.support.table import Person

STORY = "Family: Two sisters\nFears: Deep water\nNote (Character's health): Gout\n"
SIGN_UP = {"Player": "Sam Smith", "Allergies": "nuts", "Player - Age": "31"}


def owner(table, name="Wren"):
    return table.query("SELECT owner_id FROM characters WHERE name = ?", name)[0][0]


def active(table, person):
    return table.query("SELECT name FROM characters WHERE owner_id = ? AND active", person.id)


async def test_notes_about_the_character_go_with_it_unasked(table):
    await table.ada.register(sheet("Wren") + STORY)
    before = notes(table)
    told = await table.ada.run("dossier transfer", character="Wren", to=table.bob.member)
    assert "ada hands Wren to bob" in told
    assert notes(table) == before
    assert len(before) == 3


@pytest.mark.parametrize("to_bob", [True, False])
async def test_what_would_be_destroyed_is_named_first(table, to_bob):
    ada, to = table.ada, {"to": table.bob.member} if to_bob else {}
    await ada.register(sheet("Wren") + STORY + "Allergies: nuts\n")
    question = await ada.run("dossier transfer", character="Wren", **to)
    assert "These notes: Allergies\n" in question
    assert (question.ephemeral, owner(table), len(notes(table))) == (True, ada.id, 4)
    copy = question.frozen()
    assert "no longer yours" in await table.cy.press(copy, "Delete and hand over")
    await table.restart()
    await ada.press(question, "Delete and hand over")
    assert (owner(table), len(notes(table))) == (table.bob.id if to_bob else None, 3)
    assert "no longer yours" in await ada.press(copy, "Delete and hand over")


async def test_it_asks_again_if_more_would_go_by_then(table):
    ada = table.ada
    await ada.register(sheet("Wren") + "Allergies: nuts\n")
    question = await ada.run("dossier transfer", character="Wren", to=table.bob.member)
    await edit(ada, "nuts", "nuts\nPhone: 555")
    assert "Allergies, Phone" in await ada.press(question, "Delete and hand over")
    table.leave(table.bob)
    assert "has left the server" in await ada.press(question, "Delete and hand over")
    assert owner(table) == ada.id


async def test_a_sign_up_does_not_reach_someone_else(empty):
    await with_wren(empty)
    question = await empty.nav.run("dossier transfer", character="Wren", to=empty.ada.member)
    assert "Did ada sign Wren up? The sheet says Sam Smith." in question
    await empty.nav.press(question, "No, delete them")
    assert (owner(empty), notes(empty)) == (empty.ada.id, {})
    assert not [post for post in empty.posts() if "Sam" in post]


async def test_confirm_shows_who_signed_up_unless_that_is_the_claimant(empty):
    await with_wren(empty)
    call = await empty.ada.run("dossier claim", character="Wren")
    question = await empty.nav.press(call, "Confirm")
    assert ("Sam Smith" in question, question.ephemeral, owner(empty)) == (True, True, None)
    assert "Only a Navigator" in await empty.ada.press(question.frozen(), "Yes, keep the notes")
    sam = Person(empty, "sam")
    await empty.nav.press(await sam.run("dossier claim", character="Wren"), "Confirm")
    assert (owner(empty), notes(empty)) == (sam.id, SIGN_UP)
    assert "already been answered" in await empty.nav.press(question, "No, delete them")


async def test_the_menu_of_claims_shows_who_signed_up(empty):
    await with_wren(empty)
    await empty.ada.run("dossier claim", character="Wren")
    review = await empty.nav.run("navigator review")
    assert (
        review.options[0]["description"]
        == "claimed by ada, who gets the private notes of Sam Smith"
    )
    await empty.nav.pick(review, "Wren")
    assert (owner(empty), notes(empty)) == (empty.ada.id, SIGN_UP)


async def test_a_claim_to_a_leavers_character_asks_before_their_notes_go(table):
    await table.ada.register(sheet("Wren") + "Allergies: nuts\n")
    table.query("UPDATE characters SET absent = TRUE WHERE name = 'Wren'")
    await table.bob.run("dossier claim", character="Wren")
    question = await table.nav.pick(await table.nav.run("navigator review"), "Wren")
    assert owner(table) == table.ada.id
    await table.nav.press(question, "Delete and hand over")
    assert (owner(table), notes(table)) == (table.bob.id, {})


async def test_a_navigators_own_claim_asks_too(empty):
    await with_wren(empty)
    await empty.nav.press(await empty.nav.run("dossier claim", character="Wren"), "No, delete them")
    assert (owner(empty), notes(empty)) == (empty.nav.id, {})


@pytest.mark.parametrize("command", ["transfer", "retire"])
async def test_another_character_takes_over_from_an_active_one(table, command):
    await table.ada.register(sheet("Wren"))
    await table.nav.run(f"dossier {command}", character="Wren")
    assert active(table, table.ada) == [("Ada",)]


async def test_a_dead_character_does_not_become_active(table):
    dan = Person(table, "dan")
    await table.nav.slay("Bob")
    told = await table.bob.run("dossier transfer", character="Bob", to=dan.member)
    assert "Bob is dead" in told
    assert active(table, dan) == []


async def test_a_retired_character_that_awaits_review_calls_for_it_on_its_return(table):
    await table.ada.register(SUPERIOR)
    await table.ada.run("dossier retire")
    await table.nav.run("dossier transfer", character="Silas Crane", to=table.bob.member)
    assert (table.last.labels, table.nav.id in table.last.pinged) == (["Review"], True)


async def test_a_character_takes_over_from_its_new_players_dead_one(table):
    await table.nav.slay("Bob")
    await table.nav.run("dossier transfer", character="Cy", to=table.bob.member)
    active = "SELECT name FROM characters WHERE active AND owner_id = ?"
    assert table.query(active, table.bob.id) == [("Cy",)]


async def test_confirm_asks_when_two_sign_ups_fit_the_claimants_name(empty):
    name, data = sign_ups("Wren", "Kit")
    file = name, data.replace(b"Sam Smith,Kit", b"Sam Reyes,Kit")
    shown = await empty.nav.run("dossier import", file=file, club=True)
    await empty.nav.press(shown, "Save 2 characters")
    call = await Person(empty, "sam").run("dossier claim", character="Wren")
    assert ("Sam Smith" in await empty.nav.press(call, "Confirm"), owner(empty)) == (True, None)

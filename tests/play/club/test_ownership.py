"""Handing characters on, claiming them, and a Navigator's hand in other people's sheets."""

import pytest

from tests.support.sheets import SAMPLES, sheet
from tests.support.table import DAY


async def edit(person, old, new, **options):
    form = await person.run("dossier edit", **options)
    return await person.submit(form, form.text.replace(old, new))


async def test_a_sealed_throw_and_orders_do_not_pass_to_the_new_player(table):
    await table.ada.run("orders", defence="Dodge")
    prompt = await table.ada.press(await table.ada.attack("Bob", action="Zigzags"), 1)
    card = table.last
    notice = await table.ada.run("dossier transfer", character="Ada", to=table.cy.member)
    assert "ada hands Ada to cy" in notice
    assert table.cy.id in table.last.pinged
    assert "Ada to throw" in card
    assert "not yours" in await table.ada.press(prompt, 2)
    assert "None" in await table.cy.run("orders", character="Ada")
    await table.cy.press(await table.cy.press(card, "Respond"), 3)
    await table.bob.defend(card, "Dodge", 2)
    assert "3 + 2 is odd" in table.last
    await table.ada.press(await table.ada.run("privacy delete"), "Delete my data")
    assert table.query("SELECT action FROM contests") == [("",)]
    assert table.points("Ada") == 10


async def test_nor_does_a_throw_that_a_settled_contest_never_showed(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    await table.nav.rule_by_command("void")
    await table.nav.run("dossier transfer", character="Ada", to=table.cy.member)
    await table.nav.undo()
    assert "Ada to throw" in table.card


async def test_whoever_gets_both_sides_throws_for_one(table):
    await table.ada.attack("Bob")
    card = table.last
    await table.bob.run("dossier transfer", character="Bob", to=table.ada.member)
    assert "Bob to defend (" in card


async def test_navigators_play_an_unclaimed_character_until_a_claim_is_confirmed(table):
    nav = table.nav
    assert "not your character" in await table.ada.run("dossier transfer", character="Bob")
    assert (await nav.run("dossier transfer", character="Bob")).pinged == {table.bob.id}
    assert await table.ada.suggestions("dossier claim", "character") == ["Bob"]
    assert "not unclaimed" in await table.ada.run("dossier claim", character="Cy")
    assert "Throw 0 to 5" in await nav.attack("Cy", character="Bob")
    first, second = [await p.run("dossier claim", character="Bob") for p in (table.ada, table.cy)]
    assert "already claimed" in await table.ada.run("dossier claim", character="Bob")
    assert "2 claims" in await nav.run("pending")
    assert "Only a Navigator" in await table.ada.press(first, "Confirm")
    await nav.press(first, "Confirm")
    told, call = table.posts()[-2:]
    assert "nav refuses the claim of cy to Bob" in told
    assert "ada now plays" not in told
    assert (told.pinged, call.pinged) == ({table.ada.id, table.cy.id}, {table.ada.id, table.cy.id})
    assert second.labels == []
    assert "Ada · 10/10 · active" in await table.ada.run("dossier list")


@pytest.mark.parametrize(
    ("command", "says"), [("retire", "retires Bob"), ("export", "exports the dossier of Bob")]
)
async def test_what_a_navigator_does_to_a_character_is_told_to_its_player(table, command, says):
    assert "not your character" in await table.ada.run(f"dossier {command}", character="Bob")
    await table.nav.run(f"dossier {command}", character="Bob")
    assert f"nav {says}" in table.last
    assert table.last.pinged == {table.bob.id}


async def test_a_granted_skill_stays_while_its_player_edits_the_rest(table):
    grant = "Dodge - GOOD", "Dodge - GOOD\nPiloting - FAIR"
    assert "Too many FAIR" in await edit(table.bob, *grant)
    await table.nav.run("setup", approval=True)
    assert "beyond the creation rules" in await edit(table.nav, *grant, character="Bob")
    assert table.last.pinged == {table.bob.id}
    assert "Piloting" in await table.bob.run("dossier show")
    assert "Saved Bob" in await edit(table.bob, "Card Games", "Whist")
    assert "Too many FAIR" in await edit(table.bob, "Whist - FAIR", "Whist - FAIR\nDarts - FAIR")


async def test_a_navigator_is_asked_before_a_new_sheet_goes_beyond_the_rules(table):
    text = sheet("Dee").replace("Dodge - GOOD", "Dodge - GREAT")
    assert (await table.ada.register(text)).labels == ["Fix the sheet"]
    assert "Saved Dee" in await table.nav.press(
        await table.nav.register(text), "Save beyond the rules"
    )


async def test_a_server_can_require_traits(table):
    await table.nav.run("setup", require_traits=True)
    assert "requires traits" in await table.ada.register(
        (SAMPLES / "legal/no-traits.txt").read_text("utf-8")
    )


async def test_a_clubs_preview_names_what_it_replaces_and_what_breaks_the_rules(table):
    text = (
        sheet("Bob").replace("Dodge", "Block")
        + sheet("Dee")
        + sheet("Eve").replace("GOOD", "GREAT", 1)
    )
    file = "club.txt", text.encode()
    assert "Only a Navigator" in await table.ada.run("dossier import", file=file, club=True)
    preview = await table.nav.run("dossier import", file=file, club=True)
    assert "Replacing a present sheet (1): Bob" in preview
    assert "Beyond the creation rules (1): Eve" in preview
    await edit(table.bob, "Engineer", "Spy")
    assert "a fresh one" in await table.nav.press(preview, "Save 2 characters within the rules")
    await table.nav.press(preview, "Save 2 characters within the rules")
    assert table.query("SELECT name FROM characters WHERE owner_id IS NULL") == [("Dee",)]
    assert table.last.pinged == {table.bob.id}


async def test_review_shows_what_changed_and_approves_several_in_one_message(table):
    await table.nav.run("setup", approval=True)
    for person in (table.ada, table.bob):
        await edit(person, "Card Games", "Whist")
    review = await table.nav.run("navigator review")
    assert "- Removed: Card Games (FAIR, Tertiary)\n- Added: Whist (FAIR, Tertiary)" in review
    before = len(table.posts())
    await table.nav.pick(review, "Ada", "Bob", menu="several")
    (told,) = table.posts()[before:]
    assert told.pinged == {table.ada.id, table.bob.id}
    assert "Nothing waits" in review


async def test_an_edit_during_a_scene_is_noted_for_its_navigator(table):
    await table.nav.run("scene start", name="Deck")
    await table.exchange()
    await edit(table.bob, "Card Games", "Whist")
    noted = table.last
    assert (noted.pinged, "Whist" in noted) == ({table.nav.id}, False)
    assert "Only a Navigator" in await table.ada.press(noted, "See what changed")
    assert "Added: Whist" in await table.nav.press(noted, "See what changed")


async def test_notes_are_private(table):
    await table.ada.register(sheet("Dee") + "Pronouns: she/her\n")
    assert "Pronouns: she/her" in await table.nav.run("dossier show", character="Dee")
    assert "Pronouns" not in await table.ada.run("dossier show", public=True)


async def test_the_navigators_channel_gets_a_pointer_until_it_is_lost(table):
    office = table.guild.create_text_channel("navigators")
    await table.env.settle()
    await table.nav.run("setup", navigator_channel=office)
    await table.ada.attack("Bob")
    await table.wait(2 * DAY + 1)
    (pointer,) = table.posts(office)
    assert (pointer.pinged, table.last.pinged, "Bob" in pointer) == ({table.nav.id}, set(), False)
    await table.nav.press(table.last, "Void")
    assert pointer.deleted

    table.env.backend.delete_channel(office.id)
    await table.ada.attack("Bob")
    await table.wait(2 * DAY + 1)
    assert table.last.pinged == {table.nav.id}
    assert "the channel of play" in await table.nav.run("setup")


async def test_npcs_export_and_import_again(table):
    await table.nav.run("npc add", name="Rat", level="none", points=2)
    await table.nav.run("npc add", name="Thug", level="good", count=2)
    await table.nav.run("npc edit", name="Thug", defence="Parry")
    text = await (await table.nav.run("npc export")).file()
    await table.nav.press(await table.nav.run("npc remove", name="Rat, Thug"), "Remove")
    await table.nav.run("npc import", file=("npcs.txt", text.encode()))
    assert await (await table.nav.run("npc export")).file() == text


async def test_a_file_that_is_not_unicode_is_flagged_beside_its_names(table):
    saved = await table.ada.run("dossier import", file=("a.txt", sheet("Müller").encode("cp1252")))
    assert all(words in saved for words in ("Müller", "not saved as Unicode", "Nothing is saved"))


@pytest.mark.parametrize(
    ("skill", "says"), [("Darts", "approves that too"), ("Climbing", "waiting edit is dropped")]
)
async def test_a_navigator_is_told_what_became_of_a_waiting_edit(table, skill, says):
    await table.nav.run("setup", approval=True)
    await edit(table.bob, "Climbing", "Darts")
    assert says in await edit(table.nav, "Darts", skill, character="Bob")
    assert "waiting edit" not in await edit(table.nav, skill, "Whist", character="Bob")


@pytest.mark.parametrize("also", [None, "stalemate"])
async def test_a_throw_that_a_void_left_sealed_does_not_pass_either(table, also):
    await table.ada.press(await table.ada.attack("Bob"), 3)
    await table.nav.rule_by_command("void")
    await table.ada.run("dossier transfer", character="Ada", to=table.cy.member)
    if also:
        await table.nav.rule_by_command(also, contest=1)
        await table.nav.undo()
    await table.nav.undo()
    assert table.query("SELECT state FROM contests") == [("open",)]
    assert table.query("SELECT throw, thrown_by FROM sides") == [(None, None)] * 2

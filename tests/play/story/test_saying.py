"""Speech and whispers: who may write them, read them and take them back."""

import json

import pytest

from tests.support.pictures import face
from tests.support.sheets import sheet


async def test_speech_has_a_name_a_portrait_and_its_writer_and_costs_no_action(table):
    await table.ada.run("dossier portrait", image=face())
    await table.nav.run("scene start", name="Deck", turns=True, characters="Ada")
    await table.ada.submit(
        await table.ada.run("say"), "Ahoy.\n\n\n\n**Who** goes there, @everyone?"
    )
    speech = table.last
    assert f"> Ahoy.\n> \n> Who goes there, @everyone?\n\n-# Written by <@{table.ada.id}>" in speech
    assert (speech.pictures, speech.pinged) == (["Portrait of Ada"], set())
    assert "Throw 0 to 5" in await table.ada.attack("Bob")


async def test_a_refused_portrait_does_not_cost_the_speech(table, office):
    await table.nav.run("scene start", name="Deck")
    await table.nav.run("npc add", name="Cook", level="fair")
    await table.nav.run("dossier portrait", character="Cook", image=face())
    table.env.inject_error("POST", "/channels/*/messages", status=400, code=20009, times=1)
    await table.nav.run("say", text="Soup.", character="Cook", where=office)
    assert ("Soup." in table.last, table.last.pictures) == (True, [])


async def test_nobody_speaks_for_another_player(table):
    for person in (table.bob, table.nav):
        await person.run("say", text="I confess.", character="Ada")
    assert table.posts() == []


@pytest.mark.parametrize("who", ["ada", "nav"])
async def test_its_writer_or_a_navigator_takes_it_back(table, who):
    await table.nav.run("scene start", name="Deck")
    speech = await table.ada.run("say", text="Oops.")
    # As on a post of an earlier release, which has the button for everyone.
    old = (await table.ada.press(speech, "Act")).frozen()
    assert "Only whoever wrote" in await table.bob.press(old, "Take back")
    person = getattr(table, who)
    asked = await person.behind_act(speech, "Take back")
    assert "Oops." in asked
    await person.press(asked, "Take it back")
    assert speech.deleted
    assert "Oops" not in await table.bob.run("scene recap")


async def test_no_public_message_answers_a_command_that_holds_a_secret(table):
    await table.nav.run("say", text="Psst.", to="Ada")
    await table.nav.run("check", skill="Dodge", level="good", characters="Ada", clue="Psst.")
    await table.nav.run("challenge", name="Safe", level="good", clue="Psst.")
    assert [post._message.interaction_metadata for post in table.posts()] == [None] * 3


async def test_a_whisper_goes_by_dm_and_to_pending_until_it_is_read(table):
    await table.ada.run("preferences", dms=True)
    await table.nav.run("say", text="Psst.", to="everyone")
    assert table.last.pinged == {table.ada.id, table.bob.id, table.cy.id}
    assert ("Psst" in table.last, "Psst" in table.ada.dms()[0], table.bob.dms()) == (
        False,
        True,
        [],
    )
    await table.restart()
    assert "Psst" in await table.bob.press(await table.bob.run_in_dm("pending"), "1. Read")
    assert "Nothing waits" in await table.bob.run("pending")
    read = await table.nav.press(table.last, "Read")
    await table.nav.press(await table.nav.press(read, "Take back"), "Take it back")
    assert (table.posts(), table.ada.dms()) == ([], [])


async def test_a_player_whispers_only_to_the_navigators(table, office):
    assert "only to the Navigators" in await table.ada.run("say", text="Psst.", to="Bob")
    await table.ada.run("say", text="Psst.", to="navigators")
    (pointer,) = table.posts(office)
    assert "Psst" in await table.nav.press(
        await table.nav.press(pointer, "See what waits"), "1. Read"
    )
    assert pointer.deleted


async def test_a_former_navigator_gets_no_whisper_by_dm(table):
    former = table.navigator("former")
    for person in (table.nav, former):
        await person.run("preferences", dms=True)
    backend = table.env.backend
    backend.get_member(table.guild.id, former.id).role_ids.clear()
    await table.ada.run("say", text="Psst.", to="Navigators")
    assert ("Psst" in table.nav.dms()[0], former.dms()) == (True, [])


async def test_a_whisper_stays_with_the_player_when_the_character_moves_on(table):
    await table.nav.run("say", text="Psst.", to="Ada")
    pointer = table.last
    await table.nav.run("dossier transfer", character="Ada", to=table.bob.member)
    assert "Psst" not in await table.bob.press(pointer, "Read")
    assert "Psst" in await table.ada.press(pointer, "Read")


async def test_words_are_exported_and_erased_with_their_writer_but_a_clue_stays(table):
    ada, nav = table.ada, table.nav
    await ada.run("say", text="Aloud.")
    await ada.describe(await ada.attack("Bob"), "Lunge.")
    await nav.run("say", text="Psst.", to="Ada")
    await nav.run("challenge", name="Safe", level="good", clue="A will.")
    export = json.loads(await (await ada.run("privacy export")).file())
    assert [one["text"] for one in export["words_written"]] == ["Aloud.", "Lunge."]
    assert [one["text"] for one in export["words_received"]] == ["Psst."]
    for person in (ada, nav):
        await person.press(await person.run("privacy delete"), "Delete my data")
    assert (table.query("SELECT text FROM passages"), table.query("SELECT * FROM readers")) == (
        [("A will.",)],
        [],
    )


async def test_a_navigator_narrates_unless_their_character_is_in_the_scene(table):
    nav = table.nav
    await nav.register(sheet("Magpie"))
    assert "The Navigator" in await nav.run("say", text="Fog.")
    await nav.run("scene start", name="Deck", characters="Ada")
    assert "The Navigator" in await nav.run("say", text="More fog.")
    await nav.run("say", text="I arrive.", character="Magpie")
    assert "Magpie" in await nav.run("say", text="I stay.")
    assert "The Navigator" in await nav.run("say", text="Rain.", character="navigator")


async def test_narration_is_offered_to_navigators_even_beside_an_npc_of_that_name(table):
    nav = table.nav
    await nav.run("npc add", name="Navigator", level="fair")
    assert "💬 Navigator" in await nav.run("say", text="North.", character="Navigator")
    offered = await nav.suggested("say", "character")
    assert "🧭 The Navigator" in await nav.run("say", text="Fog.", character=offered)
    assert await table.ada.suggestions("say", "character") == ["Ada"]
    await table.ada.run("say", text="Gold!", character=offered)
    assert "Gold!" not in table.last


async def test_nobody_is_heard_or_revealed_in_the_navigators_channel(table, office):
    nav = table.nav
    await nav.run("npc add", name="Cook", level="good", hidden=True, where=office)
    assert "No scene" in await nav.run("say", text="Soup.", character="Cook", where=office)
    assert "Cook" not in await table.ada.suggestions("attack", "target")
    await nav.run("scene start", name="Deck", characters="Ada")
    await nav.run("say", text="Soup.", character="Cook", where=office)
    assert "Soup." in table.last
    assert not any("Soup." in post for post in table.posts(office))


async def test_a_whisper_names_to_its_writer_alone_whom_it_leaves_out(table):
    nav = table.nav
    await nav.run("npc add", name="Cook", level="good", hidden=True)
    form = await nav.run("say", to="Ada, Bob, Cook")
    await nav.run("dossier transfer", character="Bob")
    answers = await nav.submit(form, "Psst."), await nav.run("say", to="Ada, Bob, Cook", text="Hi.")
    assert all("no player here to read it: Bob, Cook." in answer for answer in answers)
    assert ["passed to Ada." in post for post in table.posts()[-2:]] == [True, True]
    assert "Left out" not in await nav.run("say", to="Ada", text="Psst.")
    assert "Bob has no player" in await nav.run("say", to="Bob")


async def test_words_that_come_back_with_a_refusal_reorder_nothing(table):
    form = await table.ada.press(await table.ada.run("act"), "Speak")
    await table.deny(table.channel, table.ada, send_messages=True)
    refused = await table.ada.fill(form, text="Hush \u202enow")
    assert "You wrote: Hush now" in refused.raw

"""An erasure reaches the bot's posts of the person's words and portrait."""

from bot.store import deletions
from tests.support.pictures import face
from tests.support.table import HOUR


async def erase(person):
    await person.press(await person.run("privacy delete"), "Delete my data")
    await person.table.wait(1)


async def test_speech_goes_with_its_portrait_and_other_peoples_stays(table, hold):
    await table.ada.run("dossier portrait", image=face())
    spoken = [await table.ada.run("say", text="Mine.", where=where) for where in (None, hold)]
    other = await table.bob.run("say", text="His.")
    assert "transcripts" in await table.ada.run("privacy delete")
    await erase(table.ada)
    assert [post.deleted for post in spoken] == [True, True]
    assert ("His." in other, table.edits[other.id]) == (True, 0)


async def test_a_whisper_leaves_the_channel_and_its_readers_dms(table):
    await table.ada.run("preferences", dms=True)
    await table.nav.run("say", text="Psst.", to="Ada")
    assert "Psst." in table.ada.dms()[0]
    await erase(table.nav)
    assert (table.posts(), table.ada.dms()) == ([], [])


async def test_descriptions_leave_cards_and_outcomes_one_side_at_a_time(table):
    await table.ada.press(await table.ada.describe(await table.ada.attack("Bob"), "She lunges."), 1)
    card = table.card
    prompt = await table.bob.describe(await table.bob.press(card, "Respond"), "He ducks.")
    await table.bob.press(await table.bob.pick(prompt, "Dodge"), 2)
    outcome = table.last
    await erase(table.ada)
    assert (card.deleted, "He ducks." in outcome) == (True, True)
    await erase(table.bob)
    assert ("hits" in outcome, "He ducks." in outcome) == (True, False)


async def test_action_text_leaves_outcomes_even_of_a_character_that_was_handed_on(table):
    await table.nav.run("npc add", name="Rat", level="fair", count=2)
    own = await table.ada.attack("Rat 1", action="Mine")
    handed_on = await table.cy.attack("Rat 2", action="Mine")
    await table.nav.run("dossier transfer", character="Cy", to=table.bob.member)
    await erase(table.ada)
    assert ("Mine" in own, "Mine" in handed_on) == (False, True)
    await erase(table.cy)
    assert ("Cy hits" in handed_on, "Mine" in handed_on) == (True, False)


async def test_a_portrait_leaves_what_a_navigator_said_for_an_absent_player(table):
    await table.ada.run("dossier portrait", image=face())
    table.query("UPDATE characters SET absent = TRUE WHERE name = 'Ada'")
    speech = await table.nav.run("say", text="Farewell.", character="Ada")
    assert speech.pictures == ["Portrait of Ada"]
    await erase(table.ada)
    assert (speech.pictures, speech.attachments) == ([], [])
    assert ("Farewell." in speech, "Ada" in speech) == (True, False)


async def test_a_long_erasure_reaches_every_post_after_an_outage_and_a_crash(table, monkeypatch):
    monkeypatch.setattr(deletions, "WINDOW", 1)
    monkeypatch.setattr(deletions, "ROWS", 1)
    for number in range(3):
        await table.ada.run("say", text=f"Mine, {number}.")
    await table.restart()
    table.env.inject_error("DELETE", "/channels/*/messages/*", status=429, times=3)
    await erase(table.ada)
    assert len(table.posts()) == 3
    await table.restart(HOUR, crash=True)
    await table.wait(HOUR)
    assert table.posts() == []


async def test_a_reader_who_erases_keeps_no_whisper_that_its_writer_could_not_take_back(table):
    await table.ada.run("preferences", dms=True)
    await table.nav.run("say", text="Psst.", to="Ada")
    assert "Psst." in table.ada.dms()[0]
    await erase(table.ada)
    assert table.ada.dms() == []

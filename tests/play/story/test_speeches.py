"""Editing speech, and speech that fills a message."""

import pytest

from tests.support.pictures import face
from tests.support.sheets import sheet

LONG = ("The fog lies on the deck, and nobody speaks. " * 80)[:3499] + "!"


async def edit(person, speech, text):
    return await person.submit(await person.behind_act(speech, "Edit"), text)


async def pages(person, page, label):
    seen = [page.text]
    while label in page.labels:
        seen.append((page := await person.press(page, label)).text)
    return seen, page


async def test_its_writer_alone_edits_speech_and_the_recap_follows(table):
    await table.nav.run("scene start", name="Deck")
    speech = await table.ada.run("say", text="Ahoi.")
    await table.nav.run("dossier transfer", character="Ada", to=table.bob.member)
    for person in (table.bob, table.nav):
        assert "Edit" not in (await person.press(speech, "Act")).labels
    panel = await table.ada.press(speech, "Act")
    assert "Only whoever wrote" in await table.bob.press(panel.frozen(), "Edit")
    form = await table.ada.press(panel, "Edit")
    assert form.text == "Ahoi."
    await table.restart()
    await table.ada.submit(form, "Ahoy, @everyone.")
    for seen in (speech, await table.cy.run("scene recap")):
        assert ("Ahoy, @everyone." in seen, "Ahoi" in seen, seen.pinged) == (True, False, set())


async def test_an_edit_is_refused_to_the_muted_and_once_the_speech_is_taken_back(table):
    speech = await table.ada.run("say", text="Ahoy.")
    first, second = [await table.ada.behind_act(one, "Edit") for one in (speech, speech.frozen())]
    await table.deny(table.channel, table.ada, send_messages=True)
    assert "may not send" in await table.ada.submit(first, "Rude.")
    await table.deny(table.channel, table.ada)
    await table.nav.press(await table.nav.behind_act(speech, "Take back"), "Take it back")
    assert "taken back" in await table.ada.submit(second, "Rude.")
    assert speech.deleted


async def test_an_edit_can_make_speech_long_and_short_again_and_keeps_its_portrait(table):
    await table.bob.run("dossier portrait", image=face())
    for person, pictures in ((table.ada, []), (table.bob, ["Portrait of Bob"])):
        speech = await person.run("say", text="Ahoy.")
        for text in (LONG, "Farewell."):
            await edit(person, speech, text)
            assert (text in speech, speech.pictures) == (True, pictures)
            assert speech.labels == ["Act"]


@pytest.mark.parametrize("text", [LONG, "霧" * 3000, "*" * 1810], ids=["latin", "cjk", "escaped"])
async def test_the_longest_speech_is_whole_in_the_channel_and_once_in_the_recap(table, text):
    ada, name = table.ada, "|" * 63 + "W"
    await ada.register(sheet(name))
    await table.nav.run("npc add", name="Guard", level="good")
    await table.nav.run("scene start", name=name, characters="everyone")
    speech = await ada.submit(await ada.run("say"), text)
    assert text in speech
    assert text in await ada.behind_act(speech, "Take back")
    secret = await ada.run("contest", target="Guard", skill="Saber", secret=True)
    await ada.press(await ada.describe(secret, "Quietly. " * 100), 1)
    forwards, last = await pages(ada, await ada.run("scene recap"), "Later")
    backwards, _ = await pages(ada, last, "Earlier")
    for seen in map("".join, (forwards, backwards)):
        assert [seen.count(part) for part in (text, "Quietly.", "Characters:")] == [1, 100, 1]


async def test_what_cannot_fit_goes_back_to_its_writer(table):
    answer = await table.ada.submit(await table.ada.run("say"), "*" * 3000)
    assert ("two parts" in answer, await answer.file()) == (True, "*" * 3000)
    assert "limit is 1,200" in await table.nav.run("say", text=LONG, to="Ada")
    assert table.posts() == []


async def test_action_text_from_the_navigators_channel_is_held_to_the_scenes(table, office):
    await table.nav.run("scene start", name="Deck", characters="everyone")
    await table.deny(table.channel, table.nav, send_messages=True)
    await table.nav.attack("Bob", character="Ada", action="Swings wide", where=office)
    assert table.query("SELECT * FROM contests") == []


async def test_someone_who_may_not_write_cannot_post_a_sheet(table):
    await table.deny(table.channel, table.ada, send_messages=True)
    await table.ada.run("dossier show", public=True)
    assert table.posts() == []


async def test_a_whisper_to_someone_outside_the_scene_is_posted_there_and_kept(table, office):
    await table.nav.run("scene start", name="Deck", characters="Ada")
    await table.nav.run("say", text="Psst.", to="Bob", where=office)
    assert "Psst." in await table.bob.press(table.last, "Read")
    assert "Already read" in (await table.bob.run("pending")).labels


async def test_a_new_players_recap_tells_a_secret_once_without_the_old_players_words(table):
    await table.nav.run("npc add", name="Guard", level="good")
    await table.nav.run("scene start", name="Deck", characters="everyone")
    secret = await table.ada.run(
        "contest", target="Guard", skill="Saber", secret=True, action="Feints"
    )
    await table.ada.press(await table.ada.describe(secret, "Quietly."), 1)
    await table.ada.run("dossier transfer", character="Ada", to=table.cy.member)
    recap = await table.cy.run("scene recap")
    assert (recap.text.count("🤫"), "Quietly" in recap, "Feints" in recap) == (1, False, False)

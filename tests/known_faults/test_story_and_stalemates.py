"""Words that reach the wrong people, and ways round a stalemate."""

import pytest

pytestmark = pytest.mark.xfail(strict=True, reason="a known fault")


async def test_a_navigators_words_in_a_secret_contest_stay_as_private_as_promised(empty):
    nav, ada = empty.nav, empty.ada
    panel = await nav.press(
        await nav.press(await nav.run("game load"), "Load"), "Post the cast card"
    )
    await ada.press(empty.last, "Take Jory Fenn")
    await nav.press(panel, "Open: Thirteen O'Clock")
    await ada.press(await ada.run("contest", target="Ambrose Fell", skill="Dodge", secret=True), 1)
    waiting = await nav.run("pending")
    form = await nav.press(await nav.press(waiting, waiting.labels[0]), "Describe")
    promised = "Only you and the Navigators see your words" in str(form.result.modal)
    prompt = await nav.submit(form, "He lies through his teeth.")
    await nav.press(await nav.pick(prompt, prompt.options[0]["label"]), "Lock in")
    recap = await ada.run("scene recap")
    assert "Ambrose Fell" in recap
    assert not (promised and "teeth" in recap)


async def test_an_npc_speaks_in_the_only_scene_and_not_in_the_navigators_channel(table, office):
    await table.nav.run("scene start", name="Deck", characters="everyone")
    await table.nav.run("npc add", name="Cook", level="good", where=office)
    await table.nav.run("say", text="Soup.", character="Cook", where=office)
    assert any("Soup." in post for post in table.posts())


async def test_a_whisper_names_whom_it_leaves_out(table):
    await table.nav.run("dossier transfer", character="Bob")
    assert "Bob" in await table.nav.run("say", to="Ada, Bob", text="Psst.")


async def test_a_navigator_who_has_a_character_elsewhere_can_narrate(table):
    await table.nav.run("dossier new", template="rogue")
    await table.nav.run("scene start", name="Deck", characters="Ada")
    await table.nav.run("say", text="The lights go out.")
    await table.nav.run("say", text="The lights go out.", character="Navigator")
    assert any("The Navigator" in post for post in table.posts())

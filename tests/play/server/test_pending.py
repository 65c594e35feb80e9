"""A /pending that holds many outcomes."""

import json
import re

import pytest

from bot.features.contests.actions import tasks
from tests.support.sheets import SUPERIOR


@pytest.fixture
async def pickpocket(table):
    """Ada has seen 14 secret outcomes, against Guard 1 to 14, and the Navigator none."""
    await table.nav.run("npc add", name="Guard", level="good", count=14)
    for number in range(1, 15):
        prompt = await table.ada.run(
            "contest", target=f"Guard {number}", skill="Saber", secret=True
        )
        await table.ada.press(prompt, 1)
    return table


async def test_outcomes_come_after_whatever_needs_an_answer_and_newest_first(pickpocket):
    ada, nav = pickpocket.ada, pickpocket.nav
    await ada.press(await ada.attack("Bob"), 1)
    await pickpocket.nav.run("navigator wound", character="Cy", points=10)
    await ada.run("finish", target="Cy", where=await pickpocket.thread())
    page = await ada.run("pending")
    assert page.labels == ["1. Decide", "2. Change", "Already read", "Act"]
    unread = await nav.run("pending")
    assert unread.labels[:2] == ["1. Secret", "2. Secret"]
    assert "Page 1\n" in f"{unread.text}\n"
    for person, shown in ((ada, await ada.press(page, "Already read")), (nav, unread)):
        listed = shown.text
        while "Next" in shown.labels:
            listed += (await person.press(shown, "Next")).text
        assert re.findall(r"Guard (\d+)", listed) == [str(number) for number in range(14, 0, -1)]
    assert "Page 3 of 3" in unread
    assert "Guard" not in await pickpocket.bob.run("pending")


async def test_outcomes_beyond_the_page_are_not_loaded(pickpocket, monkeypatch):
    loaded, load = [], tasks.LoadedContest
    monkeypatch.setattr(tasks, "LoadedContest", lambda *a: loaded.append(a) or load(*a))
    await pickpocket.bob.run("pending")
    assert loaded == []
    await pickpocket.nav.run("pending")
    assert len(loaded) == 7


async def test_an_outcome_is_as_new_as_its_settling(table):
    await table.nav.run("npc add", name="Guard", level="good")
    for target, where in (("Bob", None), ("Guard", await table.thread())):
        terms = {"target": target, "skill": "Saber", "secret": True}
        await table.ada.press(await table.ada.run("contest", where=where, **terms), 1)
    await table.nav.pick(
        await table.nav.press(await table.nav.run("pending"), "1. Defence"), "Dodge"
    )
    listing = await table.navigator("other").run("pending")
    assert re.findall("Bob|Guard", listing.text) == ["Bob", "Guard"]


async def test_a_lost_outcome_is_listed_until_a_correction_is_posted(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    prompt = await table.bob.pick(await table.bob.press(table.last, "Respond"), "Dodge")
    await table.deny(table.channel, table.env.bot.user, view_channel=True)
    await table.bob.press(prompt, 2)
    await table.deny(table.channel, table.env.bot.user)
    assert "could not be posted" in await table.ada.run("pending")
    await table.nav.rule_by_command("stalemate")
    assert "Nothing waits" in await table.ada.run("pending")


async def test_the_private_copy_of_a_lost_outcome_shows_the_hands(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    await table.deny(table.channel, table.env.bot.user, send_messages=True)
    copy = await table.bob.defend(table.card, "Dodge", 2)
    assert "could not be posted" in copy
    assert re.findall(r"<:hand_(\d)\w*:\d+>", copy.content) == ["1", "2"]


async def test_a_card_stays_and_says_who_won_while_its_outcome_is_lost(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    card = table.card
    await table.deny(table.channel, table.env.bot.user, send_messages=True)
    await table.bob.defend(card, "No Skill", 2)
    await table.deny(table.channel, table.env.bot.user)
    assert (card.deleted, card.labels) == (False, [])
    assert "Ada hits Bob" in card
    await table.nav.rule_by_command("stalemate")
    assert card.deleted


async def test_a_card_stays_when_the_undo_of_its_contest_is_lost(table):
    await table.ada.attack("Bob")
    card = table.card
    await table.deny(table.channel, table.env.bot.user, send_messages=True)
    await table.bob.defend(card, "No Skill", 2)
    await table.nav.undo()
    assert (card.deleted, "undone" in card) == (False, True)


async def test_a_described_card_says_who_won_if_its_outcome_is_lost(table):
    prompt = await table.ada.attack("Bob")
    await table.ada.submit(await table.ada.press(prompt, "Describe"), "She lunges.")
    card = table.card
    await table.deny(table.channel, table.env.bot.user, send_messages=True)
    await table.bob.defend(card, "No Skill", 2)
    assert ("She lunges" in card, "Ada hits Bob" in card) == (True, True)


async def test_a_rounds_card_lists_the_results_if_one_is_lost(table):
    await table.nav.run("npc add", name="Guard", level="good")
    panel = await table.nav.run("npc attack", weapon="deadly")
    await table.nav.press(await table.nav.pick(panel, "Bob", menu="targets"), "Send singly")
    card = table.last
    await table.deny(table.channel, table.env.bot.user, send_messages=True)
    await table.bob.defend(card, "No Skill", 2)
    assert (card.deleted, "Guard hits Bob" in card) == (False, True)


async def test_a_review_and_a_claim_each_have_a_line(table):
    await table.nav.run("dossier transfer", character="Cy")
    await table.bob.run("dossier claim", character="Cy")
    await table.cy.register(SUPERIOR)
    listed = await table.nav.run("pending")
    assert ("1 dossier" in listed, "1 claim" in listed) == (True, True)


async def test_each_answer_leads_to_the_next_thing_in_one_tap(table, hold):
    await table.ada.attack("Bob")
    await table.cy.press(await table.cy.attack("Bob", where=hold), 1)
    screen = await table.bob.run("pending")
    await table.bob.press(screen, "1. Respond")
    await table.bob.press(await table.bob.pick(screen, "Dodge"), 2)
    assert "Cy attacks Bob" in await table.bob.press(screen, "Next: Respond")
    await table.bob.press(screen, 2)
    assert (table.points("Bob"), screen.labels) == (5, ["Describe", "What waits on me"])
    assert (await table.bob.press(screen, "What waits on me")).labels == ["1. Change", "Act"]


async def test_so_does_a_navigators(table):
    await table.nav.run("navigator wound", character="Ada, Bob", points=3)
    for healer, patient in ((table.ada, "Bob"), (table.bob, "Ada")):
        await healer.run("treat", target=patient)
    screen = await table.nav.press(await table.nav.run("pending"), "1. Answer")
    await table.nav.pick(
        await table.nav.press(await table.nav.pick(screen, "All"), "Next: Answer"), "All"
    )
    assert (table.points("Ada"), table.points("Bob")) == (10, 10)


async def test_a_closed_prompt_leads_to_its_outcome_from_elsewhere(table):
    await table.ada.attack("Bob")
    card = table.card
    prompt = await table.bob.press(await table.bob.run_in_dm("pending"), "1. Respond")
    await table.bob.press(await table.bob.pick(prompt, "Dodge"), 2)
    await table.ada.press(await table.ada.press(card, "Respond"), 1)
    assert "Ada hits Bob" in await table.bob.press(prompt, "Outcome")


async def secret_against_bob(table):
    """Give Ada's prompt, once a Navigator has finished the contest."""
    prompt = await table.ada.run("contest", target="Bob", skill="Saber", secret=True)
    await table.ada.press(prompt, 1)
    await table.nav.pick(
        await table.nav.press(await table.nav.run("pending"), "1. Defence"), "Dodge"
    )
    return prompt


@pytest.mark.parametrize("in_scene", [True, False])
async def test_a_secret_outcome_waits_for_each_reader_until_they_have_read_it(table, in_scene):
    if in_scene:
        await table.nav.run("scene start", name="Deck")
    await secret_against_bob(table)
    for person, label in ((table.ada, "1. Outcome"), (table.navigator("other"), "1. Secret")):
        assert "beats" in await person.press(await person.run("pending"), label)
        listing = await person.run("pending")
        assert "Nothing waits" in listing
        if in_scene:
            assert (listing.labels, "beats" in await person.run("scene recap")) == (["Act"], True)
        else:
            assert "beats" in await person.press(await person.press(listing, "Already read"), label)
    assert (await table.bob.run("pending")).labels == ["Act"]


async def test_a_finished_secrets_prompt_leads_to_its_outcome(table):
    assert "beats" in await table.ada.press(await secret_against_bob(table), "Outcome")
    assert "Nothing waits" in await table.ada.run("pending")


async def test_a_corrected_secret_waits_again_and_its_reading_is_exported_and_erased(table):
    ada, nav = table.ada, table.nav
    await ada.press(await secret_against_bob(table), "Outcome")
    assert len(json.loads(await (await ada.run("privacy export")).file())["outcomes_read"]) == 1
    read = await nav.press(await nav.run("pending"), "Already read")
    await nav.confirmed(await nav.pick(await nav.press(read, "1. Secret"), "Stalemate"))
    assert (await ada.run("pending")).labels == ["1. Outcome", "Act"]
    await ada.press(await ada.run("privacy delete"), "Delete my data")
    assert table.query("SELECT DISTINCT user_id FROM outcomes_read") == [(nav.id,)]


async def test_a_whisper_that_is_read_outside_a_scene_goes_behind_a_button(table):
    ada = table.ada
    await table.nav.run("say", text="Before.", to="Ada")
    await table.nav.run("scene start", name="Deck", characters="Ada")
    await table.nav.run("say", text="During.", to="Ada")
    await ada.press(await ada.press(await ada.run("pending"), "1. Read"), "Next: Read")
    read = await ada.press(await ada.run_in_dm("pending"), "Already read")
    assert read.labels == ["1. Read", "What waits on me"]
    assert "Before." in await ada.press(read, "1. Read")

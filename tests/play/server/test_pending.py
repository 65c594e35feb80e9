"""A /pending that holds many outcomes."""

import re

import pytest

from bot.features.contests.actions import tasks
from tests.support.sheets import SUPERIOR


@pytest.fixture
async def pickpocket(table):
    """Ada has 14 secret outcomes to read, against Guard 1 to 14."""
    await table.nav.run("npc add", name="Guard", level="good", count=14)
    for number in range(1, 15):
        prompt = await table.ada.run(
            "contest", target=f"Guard {number}", skill="Saber", secret=True
        )
        await table.ada.press(prompt, 1)
    return table


async def test_outcomes_come_after_whatever_needs_an_answer_and_newest_first(pickpocket):
    ada = pickpocket.ada
    await ada.press(await ada.attack("Bob"), 1)
    await pickpocket.nav.run("navigator wound", character="Cy", points=10)
    await ada.run("finish", target="Cy", where=await pickpocket.thread())
    page = await ada.run("pending")
    assert page.labels[:3] == ["1. Decide", "2. Change", "3. Outcome"]
    assert "Page 1\n" in f"{page.text}\n"
    listed = page.text
    while "Next" in page.labels:
        listed += (page := await ada.press(page, "Next")).text
    assert re.findall(r"Guard (\d+)", listed) == [str(number) for number in range(14, 0, -1)]
    assert "Page 3 of 3" in page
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
    assert re.findall("Bob|Guard", (await table.ada.run("pending")).text) == ["Bob", "Guard"]


async def test_a_lost_outcome_is_listed_until_a_correction_is_posted(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    prompt = await table.bob.pick(await table.bob.press(table.last, "Respond"), "Dodge")
    await table.deny(table.channel, table.env.bot.user, view_channel=True)
    await table.bob.press(prompt, 2)
    await table.deny(table.channel, table.env.bot.user)
    assert "could not be posted" in await table.ada.run("pending")
    await table.nav.rule_by_command("stalemate")
    assert "Nothing waits" in await table.ada.run("pending")


async def test_a_review_and_a_claim_each_have_a_line(table):
    await table.nav.run("dossier transfer", character="Cy")
    await table.bob.run("dossier claim", character="Cy")
    await table.cy.register(SUPERIOR)
    listed = await table.nav.run("pending")
    assert ("1 dossier" in listed, "1 claim" in listed) == (True, True)

"""How much of a 390 px phone a message takes, measured in a real browser."""

import os
from functools import partialmethod

import pytest
from PIL import Image
from playwright.async_api import BrowserType

from bot.demo import hand_assets
from bot.features.server.screens.guide import PURPOSES, topics
from tests.play.server.test_help import pages
from tests.support.browser import CHROMIUM, LAUNCH
from tests.support.sheets import sheet

# Each takes a second.
MEASURED = 4
pytestmark = pytest.mark.skipif(not (CHROMIUM or os.getenv("CI")), reason="needs Chromium on PATH")


@pytest.fixture
async def height(empty, tmp_path, monkeypatch):
    monkeypatch.setattr(BrowserType, "launch", partialmethod(BrowserType.launch, **LAUNCH))
    viewers, picture = [empty.ada.member, empty.nav.member], tmp_path / "message.png"
    async with empty.env.preview(
        empty.channel, assets=hand_assets(empty.env), viewers=viewers
    ) as preview:

        async def measure(message, viewer=viewers[0]):
            await preview.screenshot(
                picture, viewer=viewer, target=message, viewport=(390, 900), allow_incomplete=True
            )
            with Image.open(picture) as image:
                return image.height

        yield measure


async def test_a_plain_hit_between_two_names_of_25_letters(empty, height):
    await empty.ada.register(sheet("Maximiliana Throckmortone"))
    await empty.bob.register(sheet("Wilhelmina Montgomeryshir"))
    await empty.ada.press(await empty.ada.attack("Wilhelmina"), 3)
    await empty.bob.defend(empty.last, "Dodge", 2)
    assert await height(empty.last) <= 240


@pytest.mark.parametrize(("command", "subjects"), [("help", PURPOSES), ("rules", topics())])
async def test_the_fullest_pages(empty, height, command, subjects):
    ada, found = empty.ada, []
    screen = await ada.run(command)
    assert await height(screen) <= 600
    for subject in subjects:
        number = 0
        async for page in pages(ada, await ada.pick(screen, subject)):
            found.append((len(page.text) + 20 * page.text.count("\n"), subject, number))
            number += 1
    for _, subject, number in sorted(found)[-MEASURED:]:
        await ada.pick(screen, subject)
        for _ in range(number):
            await ada.press(screen, "Next")
        assert await height(screen) <= 600, screen


async def test_act_and_the_panels_of_the_shipped_scenario(empty, height):
    ada, nav = empty.ada, empty.nav
    panel = await nav.press(await nav.run("game load"), "Load")
    heights = [await height(panel, nav.member)]
    await nav.press(panel, "Post the cast card")
    card = empty.last
    heights += await height(card), await height(await ada.press(card, "Who are they?"))
    await ada.press(card, "Take Jory Fenn")
    for title in ("Thirteen O'Clock", "The Keeper's Room"):
        heights.append(await height(await nav.press(panel, f"Open: {title}"), nav.member))
    heights.append(await height(await nav.press(panel, "Next page"), nav.member))
    heights += [await height(await person.run("act"), person.member) for person in (ada, nav)]
    assert max(heights) <= 600, heights

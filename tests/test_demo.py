"""`aester demo`, played in a real browser."""

import asyncio
import os
import signal
import sys
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.browser import CHROMIUM, LAUNCH

pytestmark = pytest.mark.skipif(not (CHROMIUM or os.getenv("CI")), reason="needs Chromium on PATH")
AESTER = Path(sys.executable).with_name("aester")


@pytest.fixture
async def page(tmp_path):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
    demo = await asyncio.create_subprocess_exec(AESTER, "demo", cwd=tmp_path, **pipes)
    try:
        address = (await asyncio.wait_for(demo.stdout.readline(), 60)).decode().split()[1]
        assert address.startswith("http://127.0.0.1:")
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(**LAUNCH)
            page = await browser.new_page(viewport={"width": 1100, "height": 900})
            await page.goto(address)
            yield page
            await browser.close()
    finally:
        demo.send_signal(signal.SIGINT)
        said, _ = await asyncio.wait_for(demo.communicate(), 60)
    assert b"Traceback" not in said, said.decode()


async def settled(page):
    # Not wait_for_function, which the page's content security policy forbids.
    for _ in range(600):
        if await page.evaluate(
            "() => window.simcordPreview?.ready && !simcordPreview.pendingAction"
        ):
            return
        await asyncio.sleep(0.05)
    raise AssertionError("the demo's page did not settle")


async def view_as(page, name):
    await settled(page)
    await page.get_by_label("Viewing as").select_option(label=name)
    await settled(page)


async def press(page, label):
    await settled(page)
    await (
        page.locator("#channel-message-list")
        .get_by_role("button", name=label, exact=True)
        .last.click()
    )
    await settled(page)


async def test_a_duel_to_a_knockout(page):
    messages = page.locator("#channel-message-list")
    await settled(page)
    await page.locator("#channel-composer-input").press_sequentially("/attack")
    await page.get_by_role("option", name="/attack").first.click()
    for option, typed in (("target", "Odile"), ("skill", "Saber"), ("weapon", "deadly")):
        await page.get_by_label(f"{option}, required").click()
        await page.keyboard.type(typed)
        await page.locator("#command-suggestion-listbox").get_by_role("option", name=typed).click()
        await settled(page)
    await page.locator("#channel-composer .send-message:visible").click()

    for left in ("5/10", "0/10 · unconscious"):
        await expect(messages).to_contain_text("Throw 0 to 5 fingers for Lucan")
        await press(page, "1")
        await view_as(page, "bob")
        await press(page, "Respond")
        if left == "5/10":
            await messages.get_by_role("combobox").last.click()
            await page.get_by_role("option", name="Parry").click()
        await press(page, "2")
        await expect(messages).to_contain_text(left)
        await view_as(page, "alice")
        if left == "5/10":
            await press(page, "Again")
    await view_as(page, "navigator")
    await expect(messages).to_contain_text("who is out cold")
    await expect(messages).not_to_contain_text("fingers")

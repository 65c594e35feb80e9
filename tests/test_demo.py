"""`aester demo`, played in a real browser."""

import asyncio
import os
import re
import signal
import sys
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from bot.features.server.screens.guide import YOUR_DATA
from tests.support.browser import CHROMIUM, LAUNCH

pytestmark = pytest.mark.skipif(not (CHROMIUM or os.getenv("CI")), reason="needs Chromium on PATH")
AESTER = Path(sys.executable).with_name("aester")
COMMAND = "/attack target:bob skill:Saber weapon:deadly"
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1100, "height": 900}


@pytest.fixture
async def page(tmp_path, request):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
    # This checkout, even where another is the one installed.
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    demo = await asyncio.create_subprocess_exec(AESTER, "demo", cwd=tmp_path, env=env, **pipes)
    try:
        address = (await asyncio.wait_for(demo.stdout.readline(), 60)).decode().split()[1]
        assert address.startswith("http://127.0.0.1:")
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(**LAUNCH)
            page = await browser.new_page(viewport=getattr(request, "param", DESKTOP))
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


def ending(label):
    """Match a button's name, which begins with its emoji's if it has one."""
    return re.compile(rf"(^|\W){label}$")


async def press(page, label):
    await settled(page)
    await (
        page.locator("#channel-message-list").get_by_role("button", name=ending(label)).last.click()
    )
    await settled(page)


async def send(page, line):
    await settled(page)
    await page.locator("#channel-composer-input").press_sequentially(line)
    await page.keyboard.press("Enter")
    await settled(page)


async def defend(page, skill):
    await press(page, "Respond")
    await page.locator("#channel-message-list").get_by_role("combobox").last.click()
    await page.get_by_role("option", name=skill).click()
    await press(page, "2")


async def fill(page, *options, text=None):
    """Pick an option in each of the open form's first menus, and submit it."""
    form = page.get_by_role("dialog")
    for at, option in enumerate(options):
        await form.get_by_role("combobox").nth(at).click()
        await page.get_by_role("option", name=option).first.click()
    if text:
        await form.get_by_role("textbox").first.fill(text)
    await form.get_by_role("button", name="Submit").click()
    await settled(page)


async def expect_hands(page, outcomes):
    hands = page.locator("#channel-message-list").get_by_alt_text(re.compile("hand_.*grey"))
    await expect(hands).to_have_count(outcomes)
    await expect(hands.last).to_be_in_viewport()
    await expect(hands.last).not_to_have_js_property("naturalWidth", 0)


@pytest.mark.parametrize("page", [PHONE, DESKTOP], ids=["phone", "desktop"], indirect=True)
async def test_the_first_minute(page):
    messages = page.locator("#channel-message-list")
    await settled(page)
    welcome = messages.locator("[data-message-id]").first
    await expect(welcome).to_contain_text("Press Respond")
    await expect(welcome).to_be_in_viewport(ratio=0.99)
    await expect(messages.get_by_role("button", name="Respond")).to_be_in_viewport(ratio=0.99)

    await defend(page, "Parry")
    await expect_hands(page, 1)
    await expect(messages).to_contain_text("a whole mystery")

    await send(page, COMMAND)
    await expect(messages).to_contain_text("Lucan Thistlewood attacks Captain Odile Marchbanks")
    await expect(messages.get_by_role("button", name=ending("3"))).to_be_in_viewport()
    await press(page, "3")
    await expect_hands(page, 2)
    await expect(messages.get_by_text(COMMAND)).to_have_count(0)


@pytest.mark.parametrize("page", [PHONE], ids=["phone"], indirect=True)
async def test_a_command_from_the_list_against_another_viewer(page):
    messages = page.locator("#channel-message-list")
    await settled(page)
    await page.locator("#channel-composer-input").press_sequentially("/attack")
    await page.get_by_role("option", name="/attack").first.click()
    for option, typed, offered in (
        ("target", "carol", "Wren"),
        ("skill", "Saber", "Saber"),
        ("weapon", "deadly", "deadly"),
    ):
        await page.get_by_label(f"{option}, required").click()
        await page.keyboard.type(typed)
        suggestions = page.locator("#command-suggestion-listbox")
        await suggestions.get_by_role("option", name=offered).click()
        await settled(page)
    # As the README advises.
    await page.set_viewport_size({"width": PHONE["height"], "height": PHONE["width"]})
    button = page.locator("#channel-composer .send-message:visible")
    await expect(button).to_be_in_viewport(ratio=0.99)
    await button.click()
    await page.set_viewport_size(PHONE)
    await expect(messages).to_contain_text("Throw 0 to 5 fingers for Lucan")
    await press(page, "1")
    await view_as(page, "carol")
    await defend(page, "No Skill")
    await expect(messages).to_contain_text("5/10")
    await view_as(page, "navigator")
    await expect(messages).not_to_contain_text("fingers")
    await send(page, "/dossier list everyone:true")
    for name in ("Wren Halloway", "Sky Pirate", "Bosun Grimsby"):
        await expect(messages).to_contain_text(name)


async def test_a_typed_line_that_cannot_run_says_why(page):
    for line, reason in (
        ("/fly away", "no such command"),
        ("/attack bob", "name:value"),
        ("/attack target:bob", "needs skill and weapon"),
        ("/attack target:bob skill:Saber weapon:spoon", "cannot take that value"),
    ):
        await send(page, line)
        await expect(page.locator("#channel-message-list").get_by_text(reason)).to_be_in_viewport()


@pytest.mark.parametrize("page", [PHONE], ids=["phone"], indirect=True)
async def test_a_phone_needs_its_keyboard_only_for_prose(page):
    messages = page.locator("#channel-message-list")
    await defend(page, "Parry")
    await press(page, "Act")
    await press(page, "Attack")
    await fill(page, "Captain Odile", "Saber", "Deadly")
    await press(page, "3")
    await expect(messages.get_by_text("Outcome of contest")).to_have_count(2)

    await view_as(page, "navigator")
    for label in ("Act", "The game", "Look at a ready scenario", "Load", "Post the cast card"):
        await press(page, label)
    await view_as(page, "alice")
    await press(page, "Take Jory Fenn")
    await expect(messages).to_contain_text("Known only to you")
    await view_as(page, "navigator")
    for label in ("Open: Thirteen O'Clock", "Act", "Speak"):
        await press(page, label)
    await fill(page, "Ambrose Fell", text="The clock is never wrong.")
    await expect(messages.get_by_text("The clock is never wrong.")).to_be_in_viewport()


async def test_a_menu_takes_the_same_pick_twice(page):
    messages = page.locator("#channel-message-list")
    await send(page, "/help")
    # The first Enter only picks a command that is typed without options.
    await page.locator("#channel-composer .send-message:visible").click()
    back = messages.get_by_role("button", name="Back")
    for _ in range(2):
        await messages.get_by_role("combobox").last.click()
        await page.get_by_role("option", name=YOUR_DATA).click()
        await expect(back).to_be_visible()
        await press(page, "Back")
        await expect(back).to_have_count(0)

"""What an outcome looks like, and what becomes of the messages that led to it."""

import re
from io import BytesIO
from itertools import product

import discord
from PIL import Image

from bot.rules.contest import FINGERS, Role, Throws
from bot.ui import hands
from bot.ui.incoming import INVITE_PERMISSIONS
from tests.support.known import unfixed
from tests.support.table import HOUR


async def test_it_shows_the_hands_and_says_the_numbers(table):
    outcome = await table.exchange(throws=(0, 5))
    assert outcome.pictures == ["Hands showing 0 and 5"]
    assert Image.open(BytesIO(await outcome.data())).size == hands.STRIP
    assert "Attack: Saber GREAT · threw 0\nDefence: Dodge GOOD · threw 5" in outcome
    assert not outcome.embeds


def test_no_two_results_share_a_picture():
    results = product(product(FINGERS, FINGERS), Role)
    assert len({hands.picture(Throws(*throws), winner).data for throws, winner in results}) == 72


async def test_without_attach_files_the_words_are_posted(table):
    permissions = discord.Permissions(INVITE_PERMISSIONS.value)
    permissions.attach_files = False
    table.grant(table.guild, permissions)
    refused = "/channels/*/messages"
    prompt = await table.ada.attack("Bob")
    card = table.last
    await table.ada.press(prompt, 1)
    table.env.inject_error("POST", refused, status=403, code=50013, times=1)
    await table.bob.defend(card, "Dodge", 2)
    assert "Ada hits Bob" in table.last
    assert table.last.pictures == []


async def test_a_result_is_told_once_and_every_prompt_closes(table):
    first = await table.ada.attack("Bob")
    card = table.last
    assert first.text.startswith("Throw 0 to 5 fingers for Ada.")
    second = await table.ada.press(await table.ada.press(card, "Respond"), 1)
    defence = await table.bob.defend(card, "Dodge", 2)
    for message in (first, second, defence, card):
        assert message.labels == []
        assert "hits" not in message
    assert "Ada hits Bob" in table.last


async def test_a_prompt_that_has_moved_on_in_a_round_stays_open(table):
    await table.nav.run("npc add", name="Thug", level="good", count=2)
    panel = await table.nav.run("npc attack", weapon="deadly", npcs="Thug", skill="Saber")
    await table.nav.press(await table.nav.pick(panel, "Bob", menu="targets"), "Send singly")
    prompt = await table.bob.defend(table.last, "Dodge", 2)
    assert "Thug 2 attacks" in prompt
    assert "0" in prompt.labels


async def test_no_message_has_two_numbers(table):
    await table.bob.press(await table.exchange(), "Object")
    await table.nav.rule(table.last, "A level down for Ada")
    await table.nav.undo()
    await table.ada.attack("Cy")
    await table.nav.run("navigator slay", character="Cy")
    for post in table.posts():
        assert len(re.findall(r"(?i)(?:contest|record) \d", post.text)) == 1, post


@unfixed
async def test_an_outcome_whose_picture_is_refused_is_still_posted(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    card = table.last
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=400001, times=1)
    await table.bob.defend(card, "Dodge", 2)
    await table.wait(HOUR)
    assert any("Ada hits Bob" in post for post in table.posts())

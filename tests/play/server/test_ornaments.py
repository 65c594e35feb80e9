"""An emoji that Discord refuses stops nothing."""

import pytest

from bot.display.message import Message
from bot.ui.delivery import posts
from bot.ui.hands import throw_rows
from tests.support.table import MINUTE

DIGITS = list("012345")


def bare(message):
    return message.labels[:6] == DIGITS and not any(c.get("emoji") for c in message.controls)


async def test_commands_and_presses_are_answered_without_a_deleted_emoji(table):
    table.env.backend.application_emojis.clear()
    prompt = await table.ada.attack("Bob")
    assert bare(prompt)
    await table.ada.press(prompt, 1)
    prompt = await table.bob.pick(await table.bob.press(table.card, "Respond"), "Dodge")
    assert bare(prompt)
    await table.bob.press(prompt, 2)
    assert "Ada hits Bob" in table.last


async def test_a_dm_goes_without_a_deleted_emoji(table):
    await table.bob.run("preferences", dms=True)
    await table.bob.run("orders", defence="Dodge")
    table.env.backend.application_emojis.clear()
    await table.ada.attack("Bob")
    assert bare(table.bob.dms()[-1])


@pytest.mark.parametrize("pause", [0, 20 * MINUTE], ids=["by token", "in the channel"])
async def test_an_edit_goes_without_a_deleted_emoji(table, monkeypatch, pause):
    prompt = await table.ada.attack("Bob")
    card = table.card
    await table.wait(pause)
    table.env.backend.application_emojis.clear()
    monkeypatch.setattr(posts, "draw", lambda *_: Message("Throw", throw_rows("throw:{}".format)))
    await table.ada.press(prompt, 1)
    assert bare(card)

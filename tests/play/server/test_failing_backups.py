"""The host and Navigators hear in Discord that backups are failing."""

import discord

from bot.ui.reply import BACKUPS_FAILING
from tests.support.table import DAY


def warnings(table):
    messages = table.env.backend.messages[table.channel.id].values()
    found = [message for message in messages if BACKUPS_FAILING in message.content]
    assert all(message.is_ephemeral for message in found)
    return len(found)


async def test_the_owner_alone_is_told_in_private_once_a_day(table):
    table.env.bot.application.owner = discord.Object(table.ada.id)
    await table.ada.run("pending")
    table.env.bot.runtime.backups_failing.set()
    await table.bob.run("pending")
    await table.ada.run("dossier new")
    assert warnings(table) == 0
    for _ in range(2):
        await table.ada.run("pending")
        assert warnings(table) == 1
    await table.wait(DAY)
    await table.ada.run("pending")
    assert warnings(table) == 2


async def test_setup_tells_a_navigator(table):
    assert BACKUPS_FAILING not in await table.nav.run("setup")
    table.env.bot.runtime.backups_failing.set()
    assert BACKUPS_FAILING in await table.nav.run("setup")

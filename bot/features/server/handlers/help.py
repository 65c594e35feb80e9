"""Turning between the pages of /help and /rules."""

from typing import cast

from discord.app_commands import Command

from bot.features.server.screens import navigator_help
from bot.features.server.screens.help import rules, welcome
from bot.ui.bot_base import BotBase
from bot.ui.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.HELP)
async def show_help(reply: Reply) -> None:
    bot = cast(BotBase, reply.interaction.client)
    host = (bot.host.id, bot.host.name) if bot.host else None
    await reply.update(welcome(bot.link, bot.privacy_url, host))


@handles(Press.NAVIGATOR_HELP)
async def for_navigators(reply: Reply) -> None:
    bot = cast(BotBase, reply.interaction.client)
    commands = (c for c in bot.tree.walk_commands() if isinstance(c, Command))
    descriptions = {command.qualified_name: command.description for command in commands}
    await reply.update(navigator_help.page(bot.link, descriptions))


@handles(Press.TOPIC)
async def topic(reply: Reply) -> None:
    await reply.update(rules(reply.choice))

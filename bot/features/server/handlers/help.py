"""Turning between the pages of /help and /rules."""

from typing import cast

from discord.app_commands import Command

from bot.core.lookup import any_unclaimed
from bot.display.presses import Press
from bot.features.server.screens.help import FOR_NAVIGATORS, PURPOSES, commands_for, welcome
from bot.features.server.screens.rules import rules
from bot.ui.bot_base import BotBase
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.HELP)
async def show_help(reply: Reply) -> None:
    bot = cast(BotBase, reply.interaction.client)
    host = (bot.host.id, bot.host.name) if bot.host else None
    await reply.update(welcome(bot.link, host, can_claim=await reply.read(any_unclaimed)))


async def _show_commands(reply: Reply, wanted: str, page: int) -> None:
    bot = cast(BotBase, reply.interaction.client)
    commands = (c for c in bot.tree.walk_commands() if isinstance(c, Command))
    descriptions = {command.qualified_name: command.description for command in commands}
    await reply.update(commands_for(wanted, page, bot.link, descriptions, bot.privacy_url))


@handles(Press.HELP_WITH)
async def help_with(reply: Reply, place: int | None = None, page: int = 0) -> None:
    await _show_commands(reply, reply.choice if place is None else list(PURPOSES)[place], page)


@handles(Press.NAVIGATOR_HELP)
async def for_navigators(reply: Reply) -> None:
    await _show_commands(reply, FOR_NAVIGATORS, 0)


@handles(Press.TOPIC)
async def topic(reply: Reply, title: str | None = None, page: int = 0) -> None:
    await reply.update(rules(title or reply.choice, page))

"""/help and /rules."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.features.server.handlers import show_help
from bot.features.server.screens import guide
from cogs.options import Interaction, OneOf, reply_to

_TOPICS = OneOf({title.lower(): (title, title) for title in guide.topics()})


class Help(commands.Cog):
    @app_commands.command(description="How to play your first contest.")
    async def help(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await show_help(reply)

    @app_commands.command(description="The rules, topic by topic, with house rules marked.")
    @app_commands.describe(topic="What to explain")
    async def rules(
        self, interaction: Interaction, topic: Transform[str, _TOPICS] | None = None
    ) -> None:
        async with reply_to(interaction) as reply:
            await reply.private(guide.rules(topic))

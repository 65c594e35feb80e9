"""/game."""

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.features.games import handlers
from cogs.options import Interaction, OneOf, in_servers, reply_to

_SCENARIOS = OneOf({key: (title, key) for key, title in handlers.SCENARIOS.items()})


@in_servers
class Game(commands.GroupCog, name="game", description="A prepared game, or a whole season"):
    @app_commands.command(description="Navigator: load a ready scenario, or a game from a file.")
    @app_commands.describe(
        file="Markdown, or a ZIP that adds pictures", scenario="One that comes with the bot"
    )
    async def load(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        scenario: Transform[str, _SCENARIOS] | None = None,
    ) -> None:
        async with reply_to(interaction) as reply:
            await handlers.preview(reply, file, scenario)

    @app_commands.command(description="Navigator: your private panel for the loaded game.")
    async def run(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await handlers.run(reply)

    @app_commands.command(description="Navigator: get this server's game as a file.")
    async def save(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await handlers.save(reply)

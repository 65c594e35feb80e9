"""/setup."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.game.server.setup import Choices, configure
from bot.ui.screens.server.checkup import checks
from bot.ui.screens.server.setup import summary
from cogs.options import Interaction, PaceOption, in_servers, reply_to


class Setup(commands.Cog):
    @app_commands.command(description="See or change this server's settings. All are optional.")
    @in_servers
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(
        navigator_role="Who navigates, besides Manage Server. @everyone clears it",
        kill_window="Minutes in which others can intervene. 0 follows the pace",
        approval="Whether every new or edited dossier needs a Navigator's approval",
        pace="The deadlines outside a scene with its own pace",
    )
    async def setup(
        self,
        interaction: Interaction,
        navigator_role: discord.Role | None = None,
        kill_window: Range[int, 0, 10_080] | None = None,
        approval: bool | None = None,
        pace: PaceOption | None = None,
    ) -> None:
        role_id = navigator_role.id if navigator_role else None
        choices = Choices(
            0 if role_id == interaction.guild_id else role_id, kill_window, approval, pace
        )
        async with reply_to(interaction) as reply:
            guild = await reply.write(configure, choices)
            obstacle = await reply.wait(reply.runtime.sender.access.obstacle(interaction))
            await reply.private(summary(guild, checks(interaction, guild, obstacle)))

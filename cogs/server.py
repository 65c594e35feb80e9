"""/help, /rules and /setup."""

import discord
from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.core.context import Refusal
from bot.features.server.actions.setup import Choices
from bot.features.server.handlers import apply, show_help
from bot.features.server.screens import guide
from bot.ui.delivery.access import can_post_in
from cogs.options import Interaction, OneOf, PaceOption, in_servers, reply_to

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


class Setup(commands.Cog):
    @app_commands.command(description="See or change this server's settings. All are optional.")
    @in_servers
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(
        navigator_role="Who navigates, besides Manage Server. @everyone clears it",
        kill_window="Minutes in which others can intervene. 0 follows the pace",
        approval="Whether every new or edited dossier needs a Navigator's approval",
        pace="The deadlines outside a scene with its own pace",
        navigator_channel="Where calls for a Navigator go, instead of the channel of play",
        require_traits="Whether a new or edited sheet must sort its skills into traits",
    )
    async def setup(
        self,
        interaction: Interaction,
        navigator_role: discord.Role | None = None,
        kill_window: Range[int, 0, 10_080] | None = None,
        approval: bool | None = None,
        pace: PaceOption | None = None,
        navigator_channel: discord.TextChannel | None = None,
        require_traits: bool | None = None,
    ) -> None:
        role_id = navigator_role.id if navigator_role else None
        choices = Choices(
            navigator_role_id=0 if role_id == interaction.guild_id else role_id,
            kill_window_minutes=kill_window,
            needs_approval=approval,
            pace=pace,
            navigator_channel_id=navigator_channel.id if navigator_channel else None,
            require_traits=require_traits,
        )
        async with reply_to(interaction) as reply:
            if navigator_channel and not can_post_in(navigator_channel):
                raise Refusal(
                    "Nothing changed: the bot needs View Channel, Send Messages and "
                    "Read Message History in that channel."
                )
            await apply(reply, choices)

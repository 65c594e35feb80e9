"""Listens for deleted channels and threads, so that play in them is closed."""

from functools import partial

import discord
from discord.ext import commands

from bot.features.story.actions.recap import forget_parent
from bot.ui.runtime import BotBase


class Channels(commands.Cog):
    def __init__(self, bot: BotBase) -> None:
        self._runtime = bot.runtime

    def _check(self, guild_id: int | None) -> None:
        if not self._runtime.closing:
            self._runtime.spawn(self._runtime.sender.channels.check(guild_id))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Look for channels that were deleted while the bot was away."""
        self._check(None)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._check(channel.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._check(event.guild_id)
        if not self._runtime.closing:
            forget = partial(forget_parent, guild_id=event.guild_id, thread_id=event.thread_id)
            self._runtime.spawn(self._runtime.act_with_retry(forget))

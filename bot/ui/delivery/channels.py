"""Noticing that a channel in which people were playing has been deleted."""

from functools import partial

import discord

from bot.core import absences
from bot.core.context import THE_BOT
from bot.core.engine import Act, Game
from bot.ui.delivery.access import can_post_in
from bot.ui.delivery.errors import NETWORK_ERRORS, UNKNOWN_CHANNEL, code_of


class Channels:
    def __init__(self, client: discord.Client, game: Game, act: Act) -> None:
        self._client, self._game, self._act = client, game, act

    async def check(self, guild_id: int | None = None) -> None:
        """Ask about each that is missing from the cache, as an archived thread also is."""
        in_use = await self._game.database.read(lambda store: store.deleted_channels.in_use())
        for server_id, channel_id in in_use:
            guild = self._client.get_guild(server_id)
            if guild_id not in (None, server_id) or guild is None or guild.unavailable:
                continue
            if guild.get_channel_or_thread(channel_id) is None:
                try:
                    await self._client.fetch_channel(channel_id)
                except NETWORK_ERRORS as error:
                    if code_of(error) == UNKNOWN_CHANNEL:
                        await self.lose(server_id, channel_id)

    async def lose(self, guild_id: int, channel_id: int) -> None:
        recent = await self._game.read_long(
            THE_BOT, partial(absences.recent_channels, guild_id=guild_id)
        )
        guild = self._client.get_guild(guild_id)
        tell_in = _somewhere_else(guild, recent, channel_id) if guild else None
        await self._act(lambda ctx: absences.lose_channel(ctx, guild_id, channel_id, tell_in))


def _somewhere_else(guild: discord.Guild, recent: list[int], deleted_id: int) -> int | None:
    """Find where the bot may post, preferring where people last played."""
    channels = (*map(guild.get_channel, recent), guild.system_channel, *guild.text_channels)
    usable = (c for c in channels if isinstance(c, discord.TextChannel) and c.id != deleted_id)
    return next((c.id for c in usable if can_post_in(c)), None)

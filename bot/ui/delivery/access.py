"""Whether the bot could post, by itself, where an interaction comes from.

An answer works anywhere, but the outcome that follows needs the bot's own access.
"""

from collections.abc import Callable

import discord

from bot.ui.delivery.errors import NETWORK_ERRORS, may_pass
from bot.ui.delivery.recent import Recent

TRUSTED_SECONDS = 10 * 60
NOT_A_MEMBER = (
    "Only this app's commands were added to this server, not its bot, so it cannot post outcomes. "
    "Someone with Manage Server can add the bot with the link in /setup."
)


def missing_permissions(interaction: discord.Interaction) -> list[str]:
    granted, channel = interaction.app_permissions, interaction.channel
    thread = isinstance(channel, discord.Thread)
    voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    needs = {
        "View Channel": granted.view_channel,
        "Send Messages": granted.send_messages or thread,
        "Send Messages in Threads": granted.send_messages_in_threads or not thread,
        "Read Message History": granted.read_message_history,
        "Connect": granted.connect or not voice,
    }
    return [] if granted.administrator else [name for name, held in needs.items() if not held]


def can_post_in(channel: discord.TextChannel) -> bool:
    granted = channel.permissions_for(channel.guild.me)
    return granted.send_messages and granted.read_message_history


class Access:
    def __init__(self, client: discord.Client, clock: Callable[[], float]) -> None:
        self._client = client
        self._reachable: Recent[int, bool] = Recent(clock, TRUSTED_SECONDS)

    def doubt(self, channel_id: int) -> None:
        self._reachable.discard(channel_id)

    async def obstacle(self, interaction: discord.Interaction) -> str | None:
        """Say what is in the way and how to remove it.

        Discord is asked only where it is in doubt.
        """
        guild, channel, granted = (
            interaction.guild,
            interaction.channel,
            interaction.app_permissions,
        )
        if guild is None or channel is None:
            return None
        # discord.py stands in an unavailable server for one that the gateway has not described.
        if guild.unavailable and not await self._can_read(channel.id):
            return NOT_A_MEMBER
        if missing := missing_permissions(interaction):
            return (
                f"The bot lacks {' and '.join(missing)} here. "
                "Ask a server admin to grant that, or play in another channel."
            )
        if (
            not isinstance(channel, discord.Thread)
            or granted.manage_threads
            or granted.administrator
        ):
            return None
        if channel.locked:
            return (
                "This thread is locked. Ask a moderator to unlock it, or play in another channel."
            )
        if channel.is_private() and not await self._can_read(channel.id):
            return "The bot is not in this private thread. @mention it in a message here to add it."
        return None

    async def _can_read(self, channel_id: int) -> bool:
        if self._reachable.get(channel_id):
            return True
        try:
            await anext(self._client.get_partial_messageable(channel_id).history(limit=1), None)
        except NETWORK_ERRORS as error:
            return may_pass(error)
        self._reachable.put(channel_id, True)
        return True

"""Holding a person's words to the rules of the channel that would show them."""

from contextlib import suppress

import discord

from bot.core.context import Place, Refusal
from bot.ui.reply import Reply

_MUTED = (
    "You may not send messages in that channel now, so the bot posts no words of yours there. "
    "You can still defend and throw."
)


async def require_voice(reply: Reply, place: Place | None = None) -> None:
    """Refuse unless the person may send messages in the place's channel, by default this one."""
    interaction = reply.interaction
    if place is None or place.channel_id == interaction.channel_id:
        allowed = not is_muted(interaction)
    else:
        allowed = await reply.wait(_may_send_in(interaction, place))
    if not allowed:
        raise Refusal(_MUTED)


def is_muted(interaction: discord.Interaction) -> bool:
    """Say whether the person may not send messages in the interaction's own channel."""
    return not _may_send(interaction.user, interaction.channel, interaction.permissions)


async def _may_send_in(interaction: discord.Interaction, place: Place) -> bool:
    guild, member = interaction.client.get_guild(place.guild_id), interaction.user
    if guild is None:
        return False
    # They have left, or the channel or a thread's parent is gone or closed to the bot.
    with suppress(discord.NotFound, discord.Forbidden, discord.ClientException):
        if not isinstance(member, discord.Member) or member.guild.id != guild.id:
            member = await guild.fetch_member(member.id)
        # An archived thread is not in the cache.
        channel = guild.get_channel_or_thread(place.channel_id)
        channel = channel or await guild.fetch_channel(place.channel_id)
        return _may_send(member, channel, channel.permissions_for(member))
    return False


def _may_send(person: discord.abc.User, channel: object, granted: discord.Permissions) -> bool:
    if granted.administrator:
        return True
    if isinstance(person, discord.Member) and person.is_timed_out():
        return False
    if isinstance(channel, discord.Thread):
        return granted.send_messages_in_threads and (granted.manage_threads or not channel.locked)
    return granted.send_messages

"""Which of a server's channels the sender of an interaction may read."""

import discord

from bot.game.scenes.visibility import Readable


def readable(interaction: discord.Interaction) -> Readable:
    guild, member = interaction.guild, interaction.user
    found: dict[int, bool] = {}
    if guild and isinstance(member, discord.Member):
        found = {channel.id: _reads(channel, member) for channel in guild.channels}
        public = (t for t in guild.threads if not t.is_private() and t.parent_id in found)
        found |= {thread.id: found[thread.parent_id] for thread in public}
    # Whoever uses a command in a private thread is in it.
    if interaction.channel_id and interaction.permissions.read_message_history:
        found.setdefault(interaction.channel_id, True)
    return found


def _reads(channel: discord.abc.GuildChannel, member: discord.Member) -> bool:
    granted = channel.permissions_for(member)
    voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return granted.view_channel and granted.read_message_history and (granted.connect or not voice)

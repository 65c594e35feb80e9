"""Looking back on scenes. Each press asks again what the person may see."""

import discord

from bot.features.story.actions import visibility
from bot.features.story.actions.recap import recap
from bot.features.story.actions.visibility import Readable
from bot.features.story.screens import recap as screen
from bot.ui.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.SCENES)
async def show_scenes(reply: Reply, page: int = 0) -> None:
    scenes = await reply.read_long(visibility.visible, readable(reply.interaction))
    await reply.update(screen.listing(scenes, page))


@handles(Press.RECAP)
async def show_recap(
    reply: Reply, scene_id: int | None = None, notes_before: int | None = None
) -> None:
    scene_id = scene_id or reply.chosen_id
    seen = await reply.read_long(recap, readable(reply.interaction), scene_id, notes_before)
    await reply.update(screen.recap(seen))


def readable(interaction: discord.Interaction) -> Readable:
    guild, member = interaction.guild, interaction.user
    found: dict[int, bool] = {}
    if guild and isinstance(member, discord.Member):
        # Of a channel that the bot cannot view, Discord no longer says who can.
        known = (c for c in guild.channels if c.permissions_for(guild.me).view_channel)
        found = {channel.id: _reads(channel, member) for channel in known}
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

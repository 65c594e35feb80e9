"""Looking back on scenes. Each press asks again what the person may see."""

import discord

from bot.core.context import Context
from bot.display.message import Message
from bot.display.presses import Press
from bot.features.story.actions import visibility
from bot.features.story.actions.recap import recap
from bot.features.story.actions.visibility import Readable
from bot.features.story.screens import recap as screen
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.SCENES)
async def show_scenes(reply: Reply, page: int = 0) -> None:
    scenes = await reply.read_long(visibility.visible, readable(reply.interaction))
    await reply.update(screen.listing(scenes, page))


@handles(Press.RECAP)
async def show_recap(reply: Reply, scene_id: int | None = None, before: int | None = None) -> None:
    await _show(reply, scene_id or reply.chosen_id, 0, before)


@handles(Press.RECAP_FROM)
async def read_on(reply: Reply, scene_id: int, start: int) -> None:
    await _show(reply, scene_id, start, None)


async def _show(reply: Reply, scene_id: int | None, start: int, before: int | None) -> None:
    channels = readable(reply.interaction)

    def recap_page(ctx: Context) -> Message:
        return screen.recap(recap(ctx, channels, scene_id, start, before))

    await reply.update(await reply.read_long(recap_page))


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

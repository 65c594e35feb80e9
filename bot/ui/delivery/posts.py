"""Drawing an owed message, and recognising one that is already posted."""

import discord

from bot.core.owed import Outgoing
from bot.ui import pings
from bot.ui.layout import last_words
from bot.ui.message import Frame, Message


def is_post(message: discord.Message, outgoing: Outgoing) -> bool:
    return last_words(message).endswith(outgoing.mark)


def draw(outgoing: Outgoing, guild: discord.Guild | None = None) -> Message | None:
    """Draw the message. None where it is no longer worth sending."""
    navigators = pings.navigators(outgoing.on_call, guild)
    frame = Frame(
        mark=outgoing.mark,
        pings=pings.pings_for(outgoing.tasks, navigators),
        navigators=navigators,
        posted=bool(outgoing.post.message_id),
        server=guild.name if guild else "a server",
    )
    message: Message | None = outgoing.type.draw(outgoing.subject, frame)
    if message is None and outgoing.type.is_call and frame.posted:
        return Message(f"-# Dealt with · {frame.mark}")
    return message

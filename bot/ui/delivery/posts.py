"""Drawing an owed post as a message, sending the message, and recognising one already sent."""

from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial

import discord

from bot.core.delivery import Outgoing
from bot.display.message import MOST_CONTENT, Button, Frame, Message
from bot.display.presses import Press
from bot.display.text import LONGEST_REST, first_lines, lines, size
from bot.store.posts import Post, PostKind
from bot.ui import pings, views
from bot.ui.delivery.errors import with_or_without_ornaments

# These ping nobody, and nor does speech with a portrait.
_PANELS = (PostKind.BOARD, PostKind.TOURNEY, PostKind.CAST, PostKind.UNCLAIMED)
SEARCHED_MESSAGES = 10_000


async def send(
    channel: discord.abc.Messageable, message: Message, nonce: str | int
) -> discord.Message:
    """Send the message. For some minutes, a repeat with the same nonce posts no second copy."""
    return await with_or_without_ornaments(partial(views.send, channel.send, nonce=nonce), message)


async def own_since(
    client: discord.Client, channel: discord.abc.Messageable, after: discord.Object
) -> AsyncIterator[discord.Message]:
    async for message in channel.history(after=after, limit=SEARCHED_MESSAGES):
        if message.author == client.user:
            yield message


def is_post(message: discord.Message, outgoing: Outgoing) -> bool:
    return views.last_words(message).endswith(outgoing.mark)


def draw(outgoing: Outgoing, guild: discord.Guild | None = None) -> Message | None:
    """Draw the post to fit one message, or give None if it is no longer worth sending."""
    message = draw_whole(outgoing, guild)
    if message is None or (message.obsolete and not outgoing.post.message_id):
        return None
    return _as_posted(message, outgoing.post)


def draw_whole(outgoing: Outgoing, guild: discord.Guild | None) -> Message | None:
    """Draw the post at its full length, as Show all shows it."""
    navigators = pings.navigators(outgoing.on_call, guild)
    frame = Frame(
        mark=outgoing.mark,
        pings=pings.pings_for(outgoing.tasks, navigators),
        navigators=navigators,
        posted=bool(outgoing.post.message_id),
        server=guild.name if guild else "a server",
    )
    if outgoing.replaced:
        return Message(f"-# See below · {frame.mark}", obsolete=True)
    message: Message | None = outgoing.type.draw(outgoing.subject, frame)
    if message is None and outgoing.type.is_call:
        return Message(f"-# Dealt with · {frame.mark}", obsolete=True)
    return message


def _as_posted(message: Message, post: Post) -> Message:
    """Make the message plain content where possible, with any overflow behind Show all."""
    if post.kind not in _PANELS and not (message.pictures or message.layout):
        message = message.as_text()
    if size(message.content) > MOST_CONTENT:
        *told, mark = message.content.split("\n")
        content = lines(first_lines(told, MOST_CONTENT - size(mark) - size(LONGEST_REST) - 1), mark)
        whole = [Button("Show all", Press.SHOW_ALL(post.id))]
        message = replace(message, content=content, rows=[*message.rows, whole])
    return replace(message, layout=post.layout)

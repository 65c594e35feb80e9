"""Sending a message whose picture Discord may refuse."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.ui.delivery.errors import UPLOAD_REFUSED
from bot.ui.message import Message

T = TypeVar("T")


async def with_or_without_pictures(send: Callable[[Message], Awaitable[T]], message: Message) -> T:
    """Send the message, and its words alone if its pictures are refused."""
    try:
        return await send(message)
    except discord.HTTPException as error:
        if not (message.pictures and error.code in UPLOAD_REFUSED):
            raise
    return await send(message.without_pictures())

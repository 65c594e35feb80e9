"""Showing a message whose pictures or emoji Discord may refuse."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.display.message import Message
from bot.ui.delivery.errors import INVALID_BODY, UNKNOWN_EMOJI, UPLOAD_REFUSED

T = TypeVar("T")


async def with_or_without_ornaments(show: Callable[[Message], Awaitable[T]], message: Message) -> T:
    """Show the message, and again without its pictures or its buttons' emoji if need be."""
    while True:
        try:
            return await show(message)
        except discord.HTTPException as error:
            if error.code in UPLOAD_REFUSED and message.pictures:
                message = message.without_pictures()
            elif error.code in (INVALID_BODY, UNKNOWN_EMOJI) and message.has_emoji:
                message = message.without_emoji()
            else:
                raise

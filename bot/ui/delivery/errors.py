"""What a failed request to Discord means, and sending again without refused pictures or emoji."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

from bot.display.message import Message

NETWORK_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL, UNKNOWN_MEMBER, UNKNOWN_MESSAGE, UNKNOWN_EMOJI = 10003, 10007, 10008, 10014
OPENING_DMS_TOO_FAST, ALREADY_ACKNOWLEDGED, TOO_MANY_EDITS = 40003, 40060, 30046
MISSING_ACCESS, MISSING_PERMISSIONS, INVALID_BODY, ARCHIVED_THREAD = 50001, 50013, 50035, 50083
# No Attach Files, a picture judged explicit, and a server whose uploads are limited.
UPLOAD_REFUSED = (MISSING_PERMISSIONS, 20009, 400001)
_CAUSES = {
    UNKNOWN_CHANNEL: "the channel has been deleted",
    MISSING_ACCESS: "the bot lacks View Channel there or, in a private thread, needs an @mention",
    MISSING_PERMISSIONS: "the bot lacks a permission there, which `/setup` names",
    INVALID_BODY: "Discord rejected it, which is a fault in the bot. `/help` says whom to tell",
    160005: "the thread is locked",
    200000: "the server's AutoMod blocked it",
    240000: "Discord's link filter blocked it",
}
T = TypeVar("T")


def code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def describe(error: Exception) -> str:
    """Describe the error for the log: Discord's status, code and text, or else only its type.

    The text of any other error could hold a token.
    """
    if isinstance(error, discord.HTTPException):
        said = " ".join(error.text.split())[:1000] if error.code else error.response.reason
        return f"HTTP {error.status}, code {error.code}: {said}"
    return type(error).__name__


def may_pass(error: Exception) -> bool:
    """Say whether the failure may be temporary, so that the request is worth repeating."""
    if not isinstance(error, discord.HTTPException):
        return True
    busy = error.code in (OPENING_DMS_TOO_FAST, TOO_MANY_EDITS)
    return busy or error.status in (401, 408, 429) or error.status >= 500


def cause(error: Exception) -> str:
    """Say why a message could not be shown, as the end of a sentence for a player."""
    if isinstance(error, discord.HTTPException) and not may_pass(error):
        return _CAUSES.get(error.code, f"Discord refused it, with code {error.code}")
    return "Discord is not answering. The bot keeps trying"


async def with_or_without_ornaments(show: Callable[[Message], Awaitable[T]], message: Message) -> T:
    """Show the message, retrying without its pictures or emoji if Discord refuses those."""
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

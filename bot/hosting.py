"""The bot as a process: starting and stopping."""

import asyncio
import gc
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import discord

from bot.client import create_bot
from bot.host.problems import HostingProblem
from bot.host.token import rejection, token_of
from bot.settings import Settings
from bot.ui.core.incoming import INVITE_PERMISSIONS
from bot.ui.delivery.sender import NETWORK_ERRORS, describe


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(str(client.application_id), permissions=INVITE_PERMISSIONS)


@asynccontextmanager
async def _logged_in(client: discord.Client, token: str) -> AsyncIterator[None]:
    async with client:
        try:
            await client.login(token)
        except discord.LoginFailure as error:
            raise HostingProblem(rejection()) from error
        except NETWORK_ERRORS as error:
            reason = f"Could not reach Discord ({describe(error)})"
            raise HostingProblem(f"{reason}: check the connection and try again.") from error
        yield


async def serve(settings: Settings, on_login: Callable[[str], None]) -> None:
    """Until SIGTERM or Ctrl-C, after which the bot finishes what is in flight."""
    bot = create_bot(settings)
    async with _logged_in(bot, token_of(settings)):
        # What is loaded by now lives for good, and scanning it would pause the bot each time.
        gc.freeze()
        connection = asyncio.create_task(bot.connect())
        loop = asyncio.get_running_loop()
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, lambda *_: loop.call_soon_threadsafe(connection.cancel))
        on_login(invite_link(bot))
        try:
            with suppress(asyncio.CancelledError):
                await connection
        except discord.ConnectionClosed as error:
            advice = "raise AESTER_SHARDS" if error.code == 4011 else "run `aester doctor`"
            raise HostingProblem(
                f"Discord closed the connection ({error.code}): {advice}."
            ) from error

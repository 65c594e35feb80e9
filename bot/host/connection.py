"""The bot's time online: logging in, outlasting outages, and stopping when told to."""

import asyncio
import gc
import logging
import signal
import ssl
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.client import Aester, CommandsRefused, create_bot
from bot.host.backoff import waits
from bot.host.gateway import stay_connected
from bot.host.problems import HostingProblem, TokenRejected
from bot.host.token import rejection, token_of
from bot.settings import Settings
from bot.ui.delivery.errors import NETWORK_ERRORS, describe

log = logging.getLogger(__name__)

YOUNG_OBJECTS = 5000
LOGIN_SECONDS = 120
# Only Windows has the last, for Ctrl-Break.
_STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGINT", "SIGBREAK")]


def _rejects_token(error: Exception) -> bool:
    match error:
        case (
            discord.LoginFailure()
            | discord.HTTPException(status=401)
            | discord.ConnectionClosed(code=4004)
        ):
            return True
    return False


def fatal_cause(error: Exception) -> str | None:
    """The sentence for an error that will not pass by itself."""
    if _rejects_token(error):
        return rejection()
    match error:
        case discord.ConnectionClosed(code=4011):
            return "The bot is in too many servers for its connections: raise AESTER_SHARDS."
        case discord.ConnectionClosed(code=code):
            return f"Discord refuses this version's connection (close code {code}): update aester."
        case CommandsRefused():
            return f"Discord refused the bot's commands ({error}): update aester or report this."
        case aiohttp.ClientConnectorCertificateError() if not _has_certificates():
            return (
                "Python has no certificates to check Discord's against: install the"
                " ca-certificates package, or on macOS run Python's Install Certificates.command."
            )
    return None


def _has_certificates() -> bool:
    # Those in a folder are loaded only on need, so they are not counted.
    folder = ssl.get_default_verify_paths().capath
    loaded = ssl.create_default_context().cert_store_stats()["x509_ca"]
    return bool(loaded or (folder and any(Path(folder).iterdir())))


def unreachable(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            "Could not verify Discord's certificate: check this computer's clock and updates,"
            " and whether the network wants a sign-in."
        )
    return f"Could not reach Discord ({describe(error)}): check the connection."


async def run(settings: Settings, on_login: Callable[[Aester], None]) -> None:
    """Until SIGTERM or Ctrl-C, after which the bot finishes what is in flight."""
    stop, pauses = _stop_on_signal(), waits()
    while not stop.done():
        try:
            # A client that failed halfway through logging in cannot log in again.
            async with create_bot(settings) as bot:
                await _run_until(stop, bot, _play(bot, token_of(settings), on_login))
        except (discord.DiscordException, CommandsRefused, *NETWORK_ERRORS) as error:
            if cause := fatal_cause(error):
                problem = TokenRejected if _rejects_token(error) else HostingProblem
                raise problem(cause) from error
            if not isinstance(error, NETWORK_ERRORS):
                raise
            pause = next(pauses)
            log.warning("%s Trying again in %.0f s.", unreachable(error), pause)
            await asyncio.wait([stop], timeout=pause)


def _stop_on_signal() -> asyncio.Task[Any]:
    loop, asked = asyncio.get_running_loop(), asyncio.Event()
    for number in _STOP_SIGNALS:
        # Windows has no `loop.add_signal_handler`.
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(asked.set))
    return asyncio.create_task(asked.wait())


def release_signals() -> None:
    """After `run`, so that Ctrl-C works at a prompt."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)


async def _play(bot: Aester, token: str, on_login: Callable[[Aester], None]) -> None:
    async with asyncio.timeout(LOGIN_SECONDS):
        await bot.login(token)
    # What is loaded by now lives for good, and scanning it would pause the bot each time.
    gc.freeze()
    # By default a collection comes every few interactions, and scans all that is in flight.
    gc.set_threshold(YOUNG_OBJECTS)
    on_login(bot)
    await stay_connected(bot)


async def _run_until(stop: asyncio.Task[Any], bot: Aester, work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(work)
    await asyncio.wait([stop, task], return_when=asyncio.FIRST_COMPLETED)
    if task.done():
        task.result()
    try:
        if bot.command_ids:
            # Still connected, so that whoever presses meanwhile is told of the restart.
            await bot.runtime.close()
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)

"""Keeping the bot connected: logging in, replacing a stalled client, and stopping on a signal."""

import asyncio
import gc
import logging
import signal
import ssl
import sys
from collections.abc import Callable, Coroutine, Iterator
from pathlib import Path
from random import uniform
from time import monotonic
from typing import Any

import aiohttp
import discord
import truststore

from bot.client import Aester, CommandsRefused, create_bot
from bot.host.problems import HostingProblem, TokenRejected
from bot.host.token import rejection, token_of
from bot.settings import Settings
from bot.ui.delivery.errors import NETWORK_ERRORS, describe
from bot.ui.delivery.pacer import Pacer

log = logging.getLogger(__name__)

FIRST_WAIT, LONGEST_WAIT = 1.0, 60.0
# Discord allows one IDENTIFY in five seconds, and resets the token at 1,000 in a day.
IDENTIFY_GAP = 5.0
IDENTIFY_REFILL = 5 * 60
SPARE_IDENTIFIES = 10
HANDSHAKE_SECONDS = 90.0
# discord.py retries some failures with no pause, and never leaves a dead address for resuming.
MOST_FAILURES = 7
# discord.py fails a connection that has not identified in 60 seconds.
LONGEST_HOLD = 30.0
YOUNG_OBJECTS = 20_000
LOGIN_SECONDS = 120
# Windows fetches a root only when asked. Elsewhere truststore rereads all roots at each connection.
_OWN_TRUST_STORE = ("win32", "darwin")
# Only Windows has the last, for Ctrl-Break.
_STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGINT", "SIGBREAK")]


class IdentifyBudget:
    """A rate limit on new gateway sessions, shared by all shards: a few at once, then 288 a day."""

    def __init__(self, shards: int) -> None:
        self._burst = (shards + SPARE_IDENTIFIES) * IDENTIFY_REFILL
        self._full_at = self._last = float("-inf")

    def wait(self, now: float, sessions: int = 1) -> float:
        """Give the seconds until `sessions` new sessions can start, one after another."""
        enough_at = self._full_at - self._burst + (sessions - 1) * IDENTIFY_REFILL
        return max(0, self._last + IDENTIFY_GAP - now, enough_at - now)

    def spend(self, now: float) -> None:
        self._last = now
        self._full_at = max(self._full_at, now) + IDENTIFY_REFILL


class _Stalled(Exception):
    """The client must be replaced, since its connection will not come back by itself."""


class _Watchdog:
    """Notices when a client's connection has stalled, and paces the client's new sessions."""

    def __init__(self, bot: Aester, budget: IdentifyBudget) -> None:
        self._bot, self._budget = bot, budget
        self._changed, self._identifying = asyncio.Event(), asyncio.Lock()
        self._give_up_at = 0.0
        self._failures = 0
        self._given_up = False
        self.ever_connected = False
        bot.before_session = self._wait_for_session
        for event in ("on_connect", "on_resumed"):
            bot.add_listener(self._connected, event)
        bot.add_listener(self._disconnected, "on_disconnect")

    async def watch(self) -> None:
        """Raise `_Stalled` if the bot is long offline, keeps failing or runs out of sessions."""
        self._give_up_at = max(self._give_up_at, monotonic() + HANDSHAKE_SECONDS)
        while not self._given_up and self._failures < MOST_FAILURES * self._bot.shards_wanted:
            self._changed.clear()
            left = None if self._bot.online else self._give_up_at - monotonic()
            try:
                async with asyncio.timeout(left):
                    await self._changed.wait()
            except TimeoutError:
                break
        raise _Stalled

    def _allow_handshake(self, after: float = 0) -> None:
        self._give_up_at = monotonic() + after + HANDSHAKE_SECONDS
        self._changed.set()

    async def _wait_for_session(self) -> None:
        async with self._identifying:
            wait = self._budget.wait(monotonic())
            self._allow_handshake(wait)
            if wait > LONGEST_HOLD:
                # The client is closed during the sleep, so the long wait passes between clients.
                self._given_up = True
            if wait:
                log.info("Waiting %.0f s to start a session.", wait)
                await asyncio.sleep(wait)
            self._budget.spend(monotonic())

    async def _connected(self) -> None:
        self.ever_connected, self._failures = True, 0
        self._allow_handshake()

    async def _disconnected(self) -> None:
        if not self._failures:
            self._allow_handshake()
        self._failures += 1
        self._changed.set()


async def run(settings: Settings, on_login: Callable[[Aester], None]) -> None:
    """Run the bot until SIGTERM or Ctrl-C, replacing its client when the connection fails for good.

    `on_login` is called for each client. What no retry can cure raises `HostingProblem`.
    """
    stop, pauses, budget = _stop_on_signal(), _waits(), IdentifyBudget(settings.aester_shards)
    while not stop.done():
        # A client that has failed cannot log in again.
        bot = create_bot(settings, Pacer(certificate_check()))
        watchdog = _Watchdog(bot, budget)
        try:
            async with bot:
                start = bot.start(token_of(settings))
                await _run_until(stop, bot, start, _watch(bot, watchdog, on_login))
        except Exception as error:
            if cause := fatal_cause(error):
                problem = TokenRejected if _rejects_token(error) else HostingProblem
                raise problem(cause) from error
            expected = isinstance(error, (_Stalled, *NETWORK_ERRORS))
            if not (expected or bot.logged_in.is_set()):
                raise
            if watchdog.ever_connected:
                pauses = _waits()
                if not expected:
                    log.error("The connection failed", exc_info=error)
            pause = max(next(pauses), budget.wait(monotonic(), settings.aester_shards))
            log.warning("%s Trying again in %.0f s.", unreachable(error), pause)
            gc.unfreeze()
            await asyncio.wait([stop], timeout=pause)


def _stop_on_signal() -> asyncio.Task[Any]:
    loop, asked = asyncio.get_running_loop(), asyncio.Event()
    for number in _STOP_SIGNALS:
        # Windows has no `loop.add_signal_handler`.
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(asked.set))
    return asyncio.create_task(asked.wait())


def release_signals() -> None:
    """Restore the default signal handlers, so that Ctrl-C works at a prompt after `run`."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)


async def _watch(bot: Aester, watchdog: _Watchdog, on_login: Callable[[Aester], None]) -> None:
    async with asyncio.timeout(LOGIN_SECONDS):
        await bot.logged_in.wait()
    gc.collect()
    # What is loaded by now lives for good, and scanning it would pause the bot each time.
    gc.freeze()
    # By default a collection comes every few interactions, and scans all that is in flight.
    gc.set_threshold(YOUNG_OBJECTS)
    on_login(bot)
    await watchdog.watch()


async def _run_until(
    stop: asyncio.Task[Any], bot: Aester, *work: Coroutine[Any, Any, None]
) -> None:
    """Run coroutines until one ends or `stop` does, then close the bot and raise any failure."""
    tasks = list(map(asyncio.create_task, work))
    ended, _ = await asyncio.wait([stop, *tasks], return_when=asyncio.FIRST_COMPLETED)
    try:
        if stop.done() and bot.logged_in.is_set():
            # Still connected, so that whoever presses meanwhile is told of the restart.
            await bot.runtime.close()
    finally:
        for task in tasks:
            task.cancel()
        # A sharded client can swallow its cancellation, and then ends only once it is closed.
        await bot.close()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in tasks:
        if task in ended:
            task.result()


def _waits() -> Iterator[float]:
    wait = FIRST_WAIT
    while True:
        yield uniform(wait / 2, wait)
        wait = min(wait * 2, LONGEST_WAIT)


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
    """Explain to the host an error that retrying cannot cure. None for any other error."""
    if _rejects_token(error):
        return rejection()
    match error:
        case discord.ConnectionClosed(code=4011):
            return "The bot is in too many servers for its connections: raise AESTER_SHARDS."
        case discord.ConnectionClosed() | discord.PrivilegedIntentsRequired():
            code = getattr(error, "code", 4014)
            return f"Discord refuses this version's connection (close code {code}): update aester."
        case CommandsRefused():
            return f"Discord refused the bot's commands ({error}): update aester or report this."
        case aiohttp.ClientConnectorCertificateError() if not _has_certificates():
            return "Python has no certificates to check Discord's against: install ca-certificates."
    return None


def certificate_check() -> ssl.SSLContext | bool:
    """Give aiohttp's `ssl`: the system's own check on Windows and macOS, and else Python's."""
    if sys.platform in _OWN_TRUST_STORE:
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return True


def _has_certificates() -> bool:
    if sys.platform in _OWN_TRUST_STORE:
        return True
    # Certificates in a folder are loaded only on need, so they are not counted.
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

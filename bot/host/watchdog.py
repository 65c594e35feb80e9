"""Noticing that discord.py's own reconnecting is getting nowhere."""

import asyncio
import logging
from time import monotonic

from bot.client import Aester
from bot.host.backoff import IdentifyBudget

log = logging.getLogger(__name__)

HANDSHAKE_SECONDS = 90.0
# discord.py retries some failures with no pause, and never leaves a dead address for resuming.
MOST_FAILURES = 7
# discord.py fails a connection that has not identified in 60 seconds.
LONGEST_HOLD = 30.0


class Stalled(Exception):
    """The client must be replaced, since its connection will not come back by itself."""


class Watchdog:
    """Follows one client's connections, and paces the sessions that it starts."""

    def __init__(self, bot: Aester, budget: IdentifyBudget) -> None:
        self._bot, self._budget = bot, budget
        self._changed, self._identifying = asyncio.Event(), asyncio.Lock()
        self._give_up_at = 0.0
        self._failures = 0
        self._spent = False
        self.ever_connected = False
        bot.before_session = self._wait_for_session
        for event in ("on_connect", "on_resumed"):
            bot.add_listener(self._connected, event)
        bot.add_listener(self._disconnected, "on_disconnect")

    async def watch(self) -> None:
        """Raise `Stalled` once the bot has been offline too long, or failed or begun too often."""
        self._give_up_at = max(self._give_up_at, monotonic() + HANDSHAKE_SECONDS)
        while not self._spent and self._failures < MOST_FAILURES * self._bot.shards_wanted:
            self._changed.clear()
            left = None if self._bot.online else self._give_up_at - monotonic()
            try:
                async with asyncio.timeout(left):
                    await self._changed.wait()
            except TimeoutError:
                break
        raise Stalled

    def _allow_handshake(self, after: float = 0) -> None:
        self._give_up_at = monotonic() + after + HANDSHAKE_SECONDS
        self._changed.set()

    async def _wait_for_session(self) -> None:
        async with self._identifying:
            wait = self._budget.wait(monotonic())
            self._allow_handshake(wait)
            if wait > LONGEST_HOLD:
                # The client is closed during the sleep, and the wait is spent with none.
                self._spent = True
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

"""Choosing when deleted data is cleared out of the database's files."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from bot.core import personal
from bot.core.engine import Act, Game
from bot.core.pace import HOUR, MINUTE
from bot.store.store import Unavailable

log = logging.getLogger(__name__)

# A large file is rebuilt once nobody has played for QUIET, or after LONGEST_WAIT regardless.
QUIET, LONGEST_WAIT = 10 * MINUTE, 20 * HOUR


class Scrubber:
    def __init__(
        self, game: Game, act: Act, spawn: Callable[[Coroutine[Any, Any, object]], None]
    ) -> None:
        self._game, self._act, self._spawn = game, act, spawn
        self.last_played = game.clock()
        self._waiting_since: float | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._stopped = False

    async def scrub(self) -> bool:
        """Clear deleted data from the files, and schedule the next try. True if none is left.

        A large file waits until play is quiet, or for `LONGEST_WAIT`. Expired erasure hashes go
        too.
        """
        now = self._game.clock()
        next_expiry = await self._act(personal.forget_erasures)
        overdue = now - (self._waiting_since or now) >= LONGEST_WAIT
        try:
            done = await self._game.database.scrub(
                any_size=overdue or now - self.last_played >= QUIET
            )
        except Unavailable as error:
            log.warning(
                "Deleted data stays in the database's unused space until it can be rebuilt, "
                "which takes free disk space of twice its size: %s",
                error,
            )
            done, pause = False, HOUR
        else:
            pause = QUIET
        self._waiting_since = None if done else self._waiting_since or now
        self._ring_at(next_expiry if done else now + pause)
        return done

    def stop(self) -> None:
        self._stopped = True
        self._ring_at(None)

    def _ring_at(self, when: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        if when and not self._stopped:
            self._alarm = asyncio.get_running_loop().call_later(
                when - self._game.clock(), lambda: self._spawn(self.scrub())
            )

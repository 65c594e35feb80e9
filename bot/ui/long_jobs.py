"""Sharing threads and processes among long jobs, so that no server can take them all."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from bot import child
from bot.core.context import Actor, Refusal

T = TypeVar("T")

READS_A_SERVER = 4
# The largest portrait takes half a gigabyte to decode.
PROCESSES, PROCESSES_A_SERVER = 2, 1


class _Shares:
    """A semaphore for each server, and for each person's DMs."""

    def __init__(self, each: int) -> None:
        self._each = each
        self._in_use: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, actor: Actor) -> asyncio.Semaphore:
        key = actor.guild_id or actor.user_id
        return self._in_use.setdefault(key, asyncio.Semaphore(self._each))


class LongJobs:
    def __init__(self) -> None:
        self._reads, self._processes = _Shares(READS_A_SERVER), _Shares(PROCESSES_A_SERVER)
        self._all_processes = asyncio.Semaphore(PROCESSES)
        # Who is waiting for which kind of read.
        self._reading: set[tuple[int, str]] = set()
        self._timeouts: set[asyncio.Timeout] = set()
        self._stop_at: float | None = None

    async def read(self, actor: Actor, kind: str, start: Callable[[], Awaitable[T]]) -> T:
        if (asked := (actor.user_id, kind)) in self._reading:
            raise Refusal("The bot is still working on the last one that you asked for.")
        self._reading.add(asked)
        try:
            async with self._until_stopped(), self._reads.of(actor):
                return await start()
        finally:
            self._reading.remove(asked)

    async def in_process(self, actor: Actor, work: Callable[[], T]) -> T:
        async with self._until_stopped(), self._processes.of(actor), self._all_processes:
            return await child.run(work)

    def stop_at(self, when: float) -> None:
        """Have any long job unfinished at that time on the loop's clock end with a refusal."""
        self._stop_at = when
        for timeout in self._timeouts:
            timeout.reschedule(when)

    @asynccontextmanager
    async def _until_stopped(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout_at(self._stop_at) as timeout:
                self._timeouts.add(timeout)
                yield
        except TimeoutError:
            raise Refusal(
                "The bot is restarting, and could not finish that. Try again in a minute."
            ) from None
        finally:
            self._timeouts.remove(timeout)

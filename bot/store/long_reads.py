"""Reads that grow with history. Each has a connection and a thread, and gives way to play."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from bot.store.files import connect
from bot.store.store import Store, savepoint

T = TypeVar("T")
AT_ONCE = 32
# Python runs one thread at a time, so while anyone is playing a long read works and rests in turn.
# It rests once for each that is running, so that many take no more from play than one.
WORK, LONGEST_REST, PLAYING_FOR = 0.0005, 0.03, 0.1
# A turn of work is timed with its waits, so the busier play is, the more it rests.
REST_FOR_WORK = 8
_SQL_STEPS = 100


class LongReads:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._threads = ThreadPoolExecutor(AT_ONCE, "long read")
        self._playing_until = 0.0
        self._closing = False
        self._running: set[sqlite3.Connection] = set()

    def give_way(self) -> None:
        self._playing_until = time.perf_counter() + PLAYING_FOR

    def submit(self, action: Callable[[Store], T]) -> "asyncio.Future[T]":
        return asyncio.get_running_loop().run_in_executor(self._threads, self._run, action)

    async def close(self) -> None:
        self._closing = True
        await asyncio.to_thread(self._threads.shutdown)

    def _run(self, action: Callable[[Store], T]) -> T:
        with closing(connect(self._path)) as connection:
            connection.execute("PRAGMA query_only = ON")
            self._pace(connection)
            self._running.add(connection)
            try:
                with savepoint(connection) as store:
                    return action(store)
            finally:
                self._running.remove(connection)

    def _pace(self, connection: sqlite3.Connection) -> None:
        rested = time.perf_counter()

        def should_stop() -> bool:
            nonlocal rested
            if rested + WORK < (now := time.perf_counter()) < self._playing_until:
                time.sleep(min(REST_FOR_WORK * (now - rested), LONGEST_REST) * len(self._running))
                rested = time.perf_counter()
            return self._closing

        connection.set_progress_handler(should_stop, _SQL_STEPS)

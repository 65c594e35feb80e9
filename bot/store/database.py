"""The database's connections: batched transactions, and long reads that give way to play."""

import asyncio
import logging
import os
import sqlite3
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.store import remnants
from bot.store.files import BUSY_SECONDS, connect, migrations, prepare
from bot.store.store import Store, Unavailable, savepoint

log = logging.getLogger(__name__)
T = TypeVar("T")
BATCH = 64
SCRUB_PAUSE, SCRUB_TRIES = 0.25, 40
AT_ONCE = 32
# Python runs one thread at a time, so while anyone is playing a long read works and rests in turn.
# It rests once for each running read, so that many reads take no more from play than one.
WORK, LONGEST_REST, PLAYING_FOR = 0.0005, 0.03, 0.1
# A turn of work is timed with its waits, so the busier play is, the more it rests.
REST_FOR_WORK = 8
_SQL_STEPS = 100


class Database:
    """One writer, a reader that a slow commit does not hold up, and threads for long reads."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._writer = _Worker(path, "BEGIN IMMEDIATE")
        self._reader = _Worker(path, "BEGIN")
        self._long_reads = _LongReads(path)

    async def open(self) -> None:
        await asyncio.to_thread(prepare, self._path, migrations())
        await self._writer.connection
        await self._reader.connection
        await self._reader.connection.execute("PRAGMA query_only = ON")

    async def close(self) -> None:
        await self._long_reads.close()
        await self._reader.finish()
        await self._writer.finish()

    async def scrub(self, *, any_size: bool = False) -> bool:
        """Clear deleted rows from the write-ahead log, and from the file if small or `any_size`.

        True if no trace is left. This uses the writer's connection, since most versions of SQLite
        can corrupt a file that one connection checkpoints while another commits.
        """
        small = (await asyncio.to_thread(self._path.stat)).st_size <= remnants.MOST_BYTES_IN_PLAY
        try:
            try:
                clear = not await self._writer.connection.execute_fetchall(remnants.EXPECTED)
                if not clear and (small or any_size):
                    await self._rebuild()
                    clear = True
            finally:
                # After a rebuild that failed too, whose pages would go on filling the disk.
                emptied = await self._empty_log()
        except sqlite3.OperationalError as error:
            raise Unavailable(str(error)) from error
        return clear and emptied

    async def _rebuild(self) -> None:
        log.info("Rebuilding the database, to clear away what a deletion left")
        try:
            await self._writer.connection.executescript(remnants.REBUILD)
        finally:
            await self._writer.connection.executescript("PRAGMA temp_store = MEMORY")

    async def _empty_log(self) -> bool:
        """Empty the write-ahead log between writes. False if a reader keeps it busy throughout."""
        run = self._writer.connection.execute_fetchall
        for _ in range(SCRUB_TRIES):
            # Queued together, so that no write runs with the short timeout.
            _before, (result,), _after = await asyncio.gather(
                run("PRAGMA busy_timeout = 20"),
                run("PRAGMA wal_checkpoint(TRUNCATE)"),
                run(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}"),
            )
            if not result[0]:
                return True
            await asyncio.sleep(SCRUB_PAUSE)
        return False

    def read(self, action: Callable[[Store], T]) -> "asyncio.Future[T]":
        self._long_reads.give_way()
        return self._reader.submit(action)

    def read_long(self, action: Callable[[Store], T]) -> "asyncio.Future[T]":
        return self._long_reads.submit(action)

    def write(self, action: Callable[[Store], T], *, later: bool = False) -> "asyncio.Future[T]":
        """Queue the action, and give a future that has its result once its change is on disk.

        An action for `later` starts no commit, but waits to go first in the next one.
        """
        self._long_reads.give_way()
        return self._writer.submit(action, later=later)


@dataclass
class _Job:
    action: Callable[[Store], Any]
    future: "asyncio.Future[Any]"
    value: Any = None
    error: Exception | None = None


class _Worker:
    """A connection that runs waiting actions together, so that they share one commit."""

    def __init__(self, path: Path, begin: str) -> None:
        self._path, self._begin = path, begin
        self._waiting: list[_Job] = []
        self._batch: list[_Job] = []
        self._draining: asyncio.Task[None] | None = None
        self.connection = aiosqlite.Connection(self._connect, iter_chunk_size=BATCH)

    def _connect(self) -> sqlite3.Connection:
        """Open the connection, with an SQL function `run_batch` that runs the batch of actions.

        That is needed because aiosqlite's public API runs only SQL on its thread.
        """
        if sys.platform == "linux":
            # The thread then does not pre-empt the event loop at each wake. A sandbox may refuse.
            with suppress(OSError):
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        connection = connect(self._path)
        connection.create_function("run_batch", 0, lambda: self._run(connection))
        return connection

    def submit(self, action: Callable[[Store], T], *, later: bool = False) -> "asyncio.Future[T]":
        job = _Job(action, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if not later and (self._draining is None or self._draining.done()):
            self._draining = asyncio.create_task(self._drain())
        return job.future

    async def finish(self) -> None:
        if self._draining and not self._draining.done():
            await self._draining
        await self._drain()
        await self.connection.close()

    async def _drain(self) -> None:
        while self._waiting:
            self._batch, self._waiting = self._waiting[:BATCH], self._waiting[BATCH:]
            try:
                await self.connection.execute_fetchall("SELECT run_batch()")
            except (sqlite3.Error, ValueError) as error:
                self._fail(error)
            for job in self._batch:
                if job.future.cancelled():
                    continue
                if job.error:
                    job.future.set_exception(job.error)
                else:
                    job.future.set_result(job.value)
            self._batch = []

    def _run(self, connection: sqlite3.Connection) -> None:
        try:
            connection.execute(self._begin)
            for job in self._batch:
                _attempt(connection, job)
            connection.execute("COMMIT")
        except (sqlite3.Error, Unavailable) as error:
            self._fail(error)
        finally:
            connection.rollback()

    def _fail(self, error: Exception) -> None:
        for job in self._batch:
            job.error = Unavailable(str(error))


def _attempt(connection: sqlite3.Connection, job: _Job) -> None:
    try:
        with savepoint(connection) as store:
            job.value = job.action(store)
    except Unavailable:
        raise
    except StopIteration as error:
        # A future cannot hold a StopIteration.
        job.error = RuntimeError("An action raised StopIteration")
        job.error.__cause__ = error
    except Exception as error:
        job.error = error


class _LongReads:
    """Runs reads that grow with history, each on its own thread, resting while anyone plays."""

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

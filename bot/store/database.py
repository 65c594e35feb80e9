"""Transactions.

An action is a plain function, run whole on aiosqlite's thread. It cannot await, so no
transaction can span a Discord call, and it costs one hop between threads, not one a query.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.store.files import connect, migrations, prepare
from bot.store.store import Store

T = TypeVar("T")
BATCH = 64


class Unavailable(Exception):
    """The database is full, locked or failing. Nothing was changed."""


@dataclass
class _Job:
    action: Callable[[Store], Any]
    future: "asyncio.Future[Any]"
    value: Any = None
    error: Exception | None = None


class _Worker(aiosqlite.Connection):
    """A connection that runs waiting actions together, so that they share one commit."""

    def __init__(self, path: Path, begin: str) -> None:
        super().__init__(partial(connect, path), iter_chunk_size=64)
        self._begin = begin
        self._waiting: list[_Job] = []
        self._draining: asyncio.Task[None] | None = None

    def submit(self, action: Callable[[Store], T]) -> "asyncio.Future[T]":
        job = _Job(action, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return job.future

    async def finish(self) -> None:
        if self._draining and not self._draining.done():
            await self._draining
        await self.close()

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:BATCH], self._waiting[BATCH:]
            try:
                await self._execute(self._transact, batch)  # type: ignore[no-untyped-call]
            except (sqlite3.Error, ValueError) as error:
                for job in batch:
                    job.error = Unavailable(str(error))
            for job in batch:
                if job.future.cancelled():
                    continue
                if job.error:
                    job.future.set_exception(job.error)
                else:
                    job.future.set_result(job.value)

    def _transact(self, batch: list[_Job]) -> None:
        connection = self._conn
        connection.execute(self._begin)
        try:
            for job in batch:
                _attempt(connection, job)
            connection.execute("COMMIT")
        finally:
            connection.rollback()


def _attempt(connection: sqlite3.Connection, job: _Job) -> None:
    """A refused or faulty action takes back its own changes and nobody else's."""
    connection.execute("SAVEPOINT action")
    try:
        job.value = job.action(Store(connection))
    except sqlite3.OperationalError:
        raise
    except Exception as error:
        job.error = error
        connection.execute("ROLLBACK TO action")
    connection.execute("RELEASE action")


class Database:
    """One writer, and a reader that a slow commit does not hold up."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._writer = _Worker(path, "BEGIN IMMEDIATE")
        self._reader = _Worker(path, "BEGIN")

    async def open(self) -> None:
        await asyncio.to_thread(prepare, self._path, migrations())
        await self._writer
        await self._reader
        await self._reader.execute("PRAGMA query_only = ON")

    async def close(self) -> None:
        await self._reader.finish()
        await self._writer.finish()

    async def scrub(self) -> None:
        """Empty the write-ahead log, in which deleted rows would otherwise linger."""
        await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    def read(self, action: Callable[[Store], T]) -> "asyncio.Future[T]":
        return self._reader.submit(action)

    def write(self, action: Callable[[Store], T]) -> "asyncio.Future[T]":
        """Done only once the change is on disk."""
        return self._writer.submit(action)

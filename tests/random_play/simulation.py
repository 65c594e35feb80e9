"""A simulated server that is quick, and that plays the same way twice."""

import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import Mock, patch

import aiosqlite
import simcord

from tests.support.table import open_table

_schedule_timer = simcord.Env._schedule_timer
_settle = simcord.Env._settle_internal


class _Inline:
    """Runs aiosqlite's jobs at once, since its thread's timing would reorder messages."""

    def put_nowait(self, job):
        future, function = job
        try:
            result = function()
        except Exception as error:
            future.set_exception(error)
            return
        if isinstance(result, sqlite3.Connection):
            result.execute("PRAGMA synchronous = OFF")
        future.set_result(result)


def _virtual_timer(env, record, *arguments):
    """Keep a timer off the real clock, where simcord would wait for one that is near."""
    if record.when - env._virtual_time < 0.001:
        _schedule_timer(env, record, *arguments)


def _in_this_thread(_, work, /, *arguments, **keywords):
    """Do a thread pool's work here, since the busy loop below would starve another thread."""
    future = Future()
    try:
        future.set_result(work(*arguments, **keywords))
    except Exception as error:
        future.set_exception(error)
    return future


async def _settle_patiently(env, **terms):
    """Wait for the bot to come to rest, with no sleep between looks and a minute's patience."""
    await _settle(env, **terms | {"idle": 1e-9, "timeout": 60})


@asynccontextmanager
async def open_quick_table():
    with (
        patch.multiple(aiosqlite.core, SimpleQueue=_Inline, Thread=Mock()),
        patch.object(ThreadPoolExecutor, "submit", _in_this_thread),
        patch.multiple(
            simcord.Env, _schedule_timer=_virtual_timer, _settle_internal=_settle_patiently
        ),
        TemporaryDirectory() as folder,
    ):
        async with open_table(Path(folder) / "aester.sqlite3") as table:
            table.env.settle_timeout = 60
            yield table

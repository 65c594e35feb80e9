"""A simulated server that is quick, and that plays the same way twice."""

import sqlite3
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import Mock, patch

import aiosqlite
import simcord

from tests.support.table import open_table

_schedule_timer = simcord.Env._schedule_timer


class _Inline:
    """In place of aiosqlite's queue and thread, whose timing would reorder messages."""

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
    """simcord also runs each timer on the real clock, and waits for those that are near."""
    if record.when - env._virtual_time < 0.001:
        _schedule_timer(env, record, *arguments)


@asynccontextmanager
async def open_quick_table():
    with (
        patch.multiple(aiosqlite.core, SimpleQueue=_Inline, Thread=Mock()),
        patch.object(simcord.Env, "_schedule_timer", _virtual_timer),
        # How long simcord sleeps before it looks again whether the bot has come to rest.
        patch.dict(simcord.Env._settle_internal.__kwdefaults__, idle=1e-9),
        TemporaryDirectory() as folder,
    ):
        async with open_table(Path(folder) / "aester.sqlite3") as table:
            # Only a bot that never comes to rest should time out, however busy the machine is.
            table.env.settle_timeout = 60
            yield table

"""The bot as a separate process."""

import asyncio
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

from tests.wire.payloads import TOKEN

ROOT = Path(__file__).parent.parent.parent


class BotProcess:
    def __init__(self, discord, database, variant="aester", **settings):
        self.discord, self.database, self.variant = discord, database, variant
        self.environment = {
            "PYTHONPATH": str(ROOT),
            "DISCORD_TOKEN": TOKEN,
            "AESTER_DATABASE": str(database),
            "AESTER_LOG_LEVEL": "DEBUG",
            **settings,
        }
        self.process = self._reader = None
        self.log = ""

    @property
    def launcher(self):
        return "tests.wire.launch", str(self.discord.port), self.variant

    async def spawn(self, *arguments):
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", *self.launcher, *arguments),
            cwd=self.database.parent,
            env=self.environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reader = asyncio.create_task(self._read(self.process))

    async def _read(self, process):
        async for line in process.stdout:
            self.log += line.decode()

    async def start(self):
        self.discord.gateway.up.clear()
        await self.spawn("run")
        try:
            await asyncio.wait_for(self.discord.gateway.up.wait(), 60)
        except TimeoutError:
            raise AssertionError(f"the bot did not start:\n{self.log[-3000:]}") from None

    async def exit_code(self):
        await asyncio.wait_for(self._reader, 60)
        return await self.process.wait()

    async def kill(self):
        if self.process:
            with suppress(ProcessLookupError):
                self.process.kill()
            await self.exit_code()
            self.discord.gateway.up.clear()

    def query(self, sql):
        with closing(sqlite3.connect(self.database, timeout=30)) as connection:
            return connection.execute(sql).fetchall()

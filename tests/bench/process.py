"""The bot as a separate process, started through the benchmark's own launcher."""

import asyncio
import re
from contextlib import asynccontextmanager

from tests.bench.machine import start_pinned
from tests.wire.process import BotProcess

LONGEST_JOB = 300


async def eventually(condition, every=0.05):
    """For what only the disk shows. It looks from a thread, so that the load is not held up."""
    async with asyncio.timeout(LONGEST_JOB):
        while not await asyncio.to_thread(condition):  # noqa: ASYNC110
            await asyncio.sleep(every)


class Measured(BotProcess):
    def __init__(self, discord, database, **settings):
        super().__init__(discord, database, AESTER_LOG_LEVEL="INFO", **settings)

    @property
    def launcher(self):
        return "tests.bench.launch", str(self.discord.port)

    @asynccontextmanager
    async def running(self):
        """Once the work of starting, the day's backup included, is over."""
        try:
            await start_pinned(self)
            await eventually(self.backups)
            await asyncio.sleep(3)
            yield self
        finally:
            await self.kill()
            for line in re.findall(r".*\bERROR\b.*", self.log)[:3]:
                print(f"the bot logged: {line}")

    def backups(self):
        return list(self.database.parent.glob(f"backups/{self.database.name}.daily-*[0-9]"))

    def holds(self, began, ended):
        """The seconds of each hold of the writer that began then."""
        found = re.findall(r"(?m)^held (\S+) (\S+)$", self.log)
        return [float(seconds) for at, seconds in found if began <= float(at) <= ended]

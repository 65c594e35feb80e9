"""Kill the bot while it migrates a database of an old format, and see the next start open it whole.

python -m tests.wire.migration --kills 100 --old 2
"""

import argparse
import asyncio
import shutil
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.store import files
from tests.tools.fixture import FIXTURES
from tests.wire.process import BotProcess
from tests.wire.server import Discord
from tests.wire.world import Place

# A running bot changes these by itself.
BOOKKEEPING = ("meta", "deadlines", "posts", "sqlite_sequence")


def enlarge(path, old, rows):
    """The fixture, with its ledger's own entries repeated and its timers stopped."""
    shutil.copy(FIXTURES / f"format-{old}.db", path)
    with closing(sqlite3.connect(path)) as connection, connection:
        names = connection.execute("SELECT name FROM pragma_table_info('ledger') WHERE NOT pk")
        columns = ", ".join(name for (name,) in names)
        uncaused = "NOT caused" if old == 1 else "cause_id IS NULL"
        connection.execute("DELETE FROM deadlines")
        if old >= 5:
            # A start would otherwise drop the hash of an erasure as expired.
            connection.execute("UPDATE erased SET at = ?", (int(time.time()),))
        while (
            missing := rows - connection.execute("SELECT count(*) FROM ledger").fetchone()[0]
        ) > 0:
            connection.execute(
                f"""INSERT INTO ledger ({columns}) SELECT {columns} FROM ledger
                    WHERE refers_to IS NULL AND {uncaused} AND points IS NOT 0 LIMIT ?""",
                (missing,),
            )


def add_channels(world, path):
    """Otherwise the bot would find them deleted, and end the play there."""
    with closing(sqlite3.connect(path)) as connection:
        for ids in connection.execute("SELECT DISTINCT channel_id, guild_id FROM ledger"):
            place = world.places[ids[0]] = Place(*ids)
            world.guilds.setdefault(place.guild_id, []).append(place)


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        schema = connection.execute("SELECT type, name, sql FROM sqlite_schema").fetchall()
        tables = [name for kind, name, _ in schema if kind == "table" and name not in BOOKKEEPING]
        rows = {name: Counter(connection.execute(f"SELECT * FROM {name}")) for name in tables}
    return rows | {"the schema": set(schema)}


def differing(found, expected):
    return [name for name in found | expected if found.get(name) != expected.get(name)]


class Trial:
    """One copy of the old database, and a bot that is started on it."""

    def __init__(self, discord, original, folder):
        folder.mkdir()
        self.database = Path(shutil.copy(original, folder / "aester.sqlite3"))
        self.bot = BotProcess(discord, self.database)
        self.old = self.version()

    def copies(self):
        return list(self.database.parent.glob("*.before-format-*"))

    def whole_copies(self):
        return [copy for copy in self.copies() if copy.suffix[1:].isdigit()]

    def version(self):
        return files.format_version(self.database, len(files.migrations()))

    async def _when(self, condition):
        async with asyncio.timeout(120):
            while not condition():
                if self.bot.process.returncode is not None:
                    raise AssertionError(f"the bot stopped:\n{self.bot.log[-3000:]}")
                await asyncio.sleep(0.005)
        return time.monotonic()

    async def time_stages(self):
        """How long the backup takes, and how long the migration."""
        try:
            await self.bot.spawn("run")
            began = await self._when(self.copies)
            copied = await self._when(self.whole_copies)
            return copied - began, await self._when(lambda: self.version() > self.old) - copied
        finally:
            await self.bot.kill()

    async def kill_after(self, sign, seconds):
        """Counted from when `sign` is first true. Returns the stage that the kill met."""
        try:
            await self.bot.spawn("run")
            await self._when(sign)
            await asyncio.sleep(seconds)
        finally:
            await self.bot.kill()
        if any(".partial" in copy.name for copy in self.copies()):
            return "during the backup"
        # Opening the real files would recover them, which is the next start's job.
        aside = shutil.copytree(self.database.parent, self.database.parent / "aside")
        with closing(sqlite3.connect(aside / self.database.name)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
        return "during the migration" if version == self.old else "after the migration"

    async def start_again(self):
        try:
            await self.bot.start()
        finally:
            await self.bot.kill()

    def problems(self, old, new):
        if files.check(self.database) != len(files.migrations()):
            yield "it is not of the newest format"
        if names := differing(contents(self.database), new):
            yield f"it differs from an undisturbed migration in {names}"
        whole = self.whole_copies()
        if not whole or any(differing(contents(copy), old) for copy in whole):
            yield "the copy from before the migration is missing or differs"


async def kill_migrations(folder, kills, seed, rows, old):
    """How many kills met each stage, and everything that was wrong afterwards."""
    rng, original, stages, broken = Random(seed), folder / "old.db", Counter(), []
    enlarge(original, old, rows)
    async with Discord().listening() as discord:
        add_channels(discord.world, original)
        undisturbed = Trial(discord, original, folder / "undisturbed")
        copying, migrating = await undisturbed.time_stages()
        before, new = contents(original), contents(undisturbed.database)
        if lost := [name for name in before if name in new and len(new[name]) < len(before[name])]:
            broken.append(f"an undisturbed migration lost rows of {lost}")
        for number in range(kills):
            trial = Trial(discord, original, folder / str(number))
            if number % 4 == 1:
                stage = await trial.kill_after(trial.copies, rng.uniform(0, copying))
            else:
                # A little past its end, to meet the commit and the checkpoint too.
                stage = await trial.kill_after(trial.whole_copies, rng.uniform(0, 1.2 * migrating))
            stages[stage] += 1
            await trial.start_again()
            broken += (f"kill {number}, {stage}: {one}" for one in trial.problems(before, new))
            shutil.rmtree(trial.database.parent)
    return stages, broken


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"kills": 100, "seed": 1, "rows": 100_000, "old": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    with TemporaryDirectory() as folder:
        stages, broken = asyncio.run(kill_migrations(Path(folder), **vars(parser.parse_args())))
    for stage, times in stages.items():
        print(f"{times:>6}  kills {stage}")
    print(*broken, f"{len(broken)} broken promises", sep="\n")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())

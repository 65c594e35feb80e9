"""Measure aester beside a bare discord.py bot, on Linux: python -m tests.bench"""

import argparse
import asyncio
import gc
import os
import platform
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.bench.load import Load
from tests.bench.seed import seed
from tests.wire.duellists import Duellists
from tests.wire.process import BotProcess
from tests.wire.server import Discord

RATE = 200
QUARTERS = 4
CORES = sorted(os.sched_getaffinity(0))


def resident_mb(pid):
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def ticks():
    """Processor time that was used, and that a hypervisor gave to others while it was wanted."""
    user, nice, system, _, _, hard, soft, stolen = map(
        int, Path("/proc/stat").read_text().split()[1:9]
    )
    return user + nice + system + hard + soft, stolen


def fsync_ms(folder):
    """The median and 99th percentile of a small durable write, which every commit waits for."""
    times = []
    with (folder / "probe").open("wb", buffering=0) as file:
        for _ in range(300):
            began = time.perf_counter()
            file.write(bytes(16384))
            os.fsync(file.fileno())
            times.append((time.perf_counter() - began) * 1000)
    return f"{median(times):.2f} ms median, {quantiles(times, n=100)[98]:.2f} ms p99"


class RulingMenu:
    def __init__(self, discord, options):
        self.discord, self.options = discord, options
        self.tables = [Duellists(discord, number, Random(0)) for number in range(options.servers)]

    def load(self, interactions, rate=None):
        return Load(self.discord.world, self.tables, interactions, rate).run()

    async def start(self, bot):
        """Seconds from starting the process to its first answer."""
        began, table = time.perf_counter(), self.tables[-1]
        # The bot inherits one core, for all its threads, and the load keeps another.
        os.sched_setaffinity(0, CORES[-1:])
        await bot.start()
        os.sched_setaffinity(0, CORES[:1])
        assert (await table.attacker.complete(table.place, "attack", target="")).results
        return time.perf_counter() - began

    async def latency(self, bot):
        try:
            started = await self.start(bot)
            await asyncio.sleep(3)
            await self.load(1)
            latencies = (await self.load(self.options.paced, RATE)).latencies
        finally:
            await bot.kill()
        return median(latencies) * 1000, quantiles(latencies, n=100)[98] * 1000, started

    async def throughput(self, bot):
        try:
            await self.start(bot)
            await asyncio.sleep(3)
            self.discord.calls.clear()
            pid, loads, memory = bot.process.pid, [], []
            began, cpu = time.perf_counter(), cpu_seconds(pid)
            for _ in range(QUARTERS):
                loads.append(await self.load(self.options.interactions // QUARTERS))
                memory.append(f"{resident_mb(pid):.1f}")
            seconds, cpu = time.perf_counter() - began, cpu_seconds(pid) - cpu
        finally:
            await bot.kill()
        done, calls = sum(len(load.latencies) for load in loads), self.discord.calls
        limited = sum(times for call, times in calls.items() if "/channels" in call)
        return (
            f"{done / seconds:.0f} interactions a second, {cpu / done * 1000:.2f} ms of CPU each, "
            f"{calls.total() / done:.3f} calls each; {' '.join(memory)} MB by quarter; "
            f"{limited / sum(load.exchanges for load in loads):.2f} global calls an exchange"
        )

    async def run(self, folder):
        options = self.options
        bots = {"baseline": BotProcess(self.discord, folder / "unused", "baseline")}
        for contests in options.stored:
            path = folder / f"{contests}.sqlite3"
            seed(path, self.tables, contests)
            print(f"{contests:,} contests take {path.stat().st_size / 2**20:.0f} MB")
            bots[f"aester, {contests:,} stored"] = BotProcess(
                self.discord, path, AESTER_LOG_LEVEL="INFO"
            )
        os.sync()
        print(f"{platform.machine()}, {os.cpu_count()} cores, fsync {fsync_ms(folder)}")
        # A collection in this process would be counted as the bot's latency.
        gc.freeze()
        gc.set_threshold(100_000)
        before = ticks()
        rounds = [
            {name: await self.latency(bot) for name, bot in bots.items()}
            for _ in range(options.rounds)
        ]
        for name in bots:
            p50, p99, started = zip(*(results[name] for results in rounds), strict=True)
            print(
                f"{name}: at {RATE} a second p50 {median(p50):.2f} ms, p99 {median(p99):.2f} ms "
                f"({min(p99):.2f} to {max(p99):.2f}); start-up {median(started):.2f} s"
            )
        for name in list(bots)[:2]:
            print(f"{name}: {await self.throughput(bots[name])}")
        used, stolen = (end - start for start, end in zip(before, ticks(), strict=True))
        print(f"{stolen / (used + stolen):.0%} of the processor time wanted was stolen")


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=1000)
    parser.add_argument("--stored", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--interactions", type=int, default=100_000, help="at full speed")
    parser.add_argument("--paced", type=int, default=5000, help=f"a round, at {RATE} a second")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    # Not in /tmp, which is often memory, where a commit would cost nothing.
    with TemporaryDirectory(dir=Path.cwd(), prefix="bench.sqlite3.") as folder:
        async with Discord(rate_limits=False).listening() as discord:
            await RulingMenu(discord, options).run(Path(folder))


if __name__ == "__main__":
    asyncio.run(main())

"""Ordinary play: aester beside a bare discord.py bot."""

import asyncio
import gc
import os
import platform
import time
from random import Random
from statistics import median, quantiles

from tests.bench.load import RATE, Load
from tests.bench.loopback import is_global
from tests.bench.machine import (
    cpu_seconds,
    fsync_ms,
    resident_mb,
    start_pinned,
    stolen_since,
    ticks,
)
from tests.bench.seed import seed
from tests.wire.duellists import Duellists
from tests.wire.process import BotProcess

QUARTERS = 4


class Benchmark:
    def __init__(self, discord, options):
        self.discord, self.options = discord, options
        self.tables = [Duellists(discord, number, Random(0)) for number in range(options.servers)]

    def load(self, interactions, rate=None):
        return Load(self.discord.world, self.tables, interactions, rate).run()

    async def start(self, bot):
        """Seconds from starting the process to its first answer."""
        began, table = time.perf_counter(), self.tables[-1]
        await start_pinned(bot)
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
        limited = sum(times for call, times in calls.items() if is_global(call.split()[1]))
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
        print(stolen_since(before))


async def measure(discord, folder, options):
    await Benchmark(discord, options).run(folder)

"""How long other servers wait while one runs the heaviest job of each kind."""

import asyncio
import gc
from functools import partial
from random import Random
from statistics import quantiles

from tests.bench.campaign import Campaign, photograph
from tests.bench.load import RATE, Background
from tests.bench.machine import stolen_since, ticks
from tests.bench.process import Measured
from tests.bench.seed import seed, seed_campaign
from tests.wire.duellists import Duellists
from tests.wire.world import ANSWER_SECONDS


def p99_ms(waits):
    return quantiles(waits, n=100, method="inclusive")[98] * 1000


async def repeat(job, seconds, now):
    """When each run began and ended. A job may say that it began later than it was asked for."""
    runs, stop = [], now() + seconds
    while not runs or now() < stop:
        asked = now()
        result = await job()
        runs.append((result if isinstance(result, float) else asked, now()))
    return runs


async def measure(discord, folder, options):
    tables = [Duellists(discord, number, Random(0)) for number in range(options.servers)]
    campaign, path = Campaign(discord, options.servers), folder / "jobs.sqlite3"
    seed(path, tables, len(tables))
    seed_campaign(path, campaign, options.job_rows)
    photograph()
    bot, now, seconds = Measured(discord, path), discord.world.now, options.job_seconds
    rest = partial(asyncio.sleep, 2 * seconds)
    jobs = {
        "no job": (rest, 0),
        "import": (campaign.import_club, seconds),
        "game load": (campaign.load_game, seconds),
        "game save": (campaign.save_game, seconds),
        "transcript": (campaign.transcript, seconds),
        "recap": (campaign.recap, seconds),
        "export": (campaign.export, seconds),
        "print": (campaign.print_cards, seconds),
        "portrait": (campaign.portrait, seconds),
        "stats": (campaign.stats, seconds),
        "backup": (partial(campaign.backup, bot), seconds),
        "erasure": (partial(campaign.erase, bot), 0),
        "purge": (partial(campaign.purge, bot), 0),
    }
    # A collection in this process would be counted as the bot's latency.
    gc.freeze()
    gc.set_threshold(100_000)
    load, runs, before = Background(discord.world, tables), {}, ticks()
    async with bot.running():
        playing = asyncio.create_task(load.run())
        try:
            await asyncio.sleep(6)
            for name, (job, at_least) in jobs.items():
                runs[name] = await repeat(job, at_least, now)
                await asyncio.sleep(1)
            await asyncio.sleep(ANSWER_SECONDS)
            assert not playing.done(), playing.exception() or "every table was abandoned"
        finally:
            playing.cancel()
    without = p99_ms(load.between(*runs["no job"][0]))
    for name, spans in runs.items():
        waits = [wait for span in spans for wait in load.between(*span)]
        took = sum(ended - began for began, ended in spans) / len(spans)
        print(
            f"{name}, {options.job_rows:,} rows: at {RATE} a second p99 {p99_ms(waits):.1f} ms, "
            f"{p99_ms(waits) / without:.1f} times that without; worst {max(waits) * 1000:.0f} ms "
            f"of {len(waits):,} interactions, in {len(spans)} runs of {took:.2f} s"
        )
    print(f"{load.abandoned} fights were abandoned after a lost or late answer")
    print(stolen_since(before))

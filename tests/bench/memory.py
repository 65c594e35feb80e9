"""Peak resident memory during a transcript and an export, each in a fresh process."""

from tests.bench.campaign import Campaign
from tests.bench.machine import forget_peak, peak_mb, resident_mb
from tests.bench.process import Measured
from tests.bench.seed import seed_campaign


async def measure(discord, folder, options):
    campaign, path = Campaign(discord, 0), folder / "memory.sqlite3"
    seed_campaign(path, campaign, options.job_rows)
    for name, job in (("transcript", campaign.transcript), ("export", campaign.export)):
        async with Measured(discord, path).running() as bot:
            pid = bot.process.pid
            idle = resident_mb(pid)
            forget_peak(pid)
            discord.uploads.clear()
            await job()
            peak = peak_mb(pid)
        print(
            f"{name} of {options.job_rows:,} rows: peak {peak:.0f} MB, idle {idle:.0f} MB, "
            f"{peak / idle:.2f} times; {discord.uploads['bytes'] / 2**20:.1f} MB uploaded"
        )

"""Whether undoing a recent hit costs more on a character with a longer history."""

import asyncio
import time
from statistics import median

from tests.bench.campaign import Campaign
from tests.bench.process import Measured
from tests.bench.seed import ENTRIES_A_CYCLE, ROWS_A_CYCLE, seed_campaign
from tests.wire.duellists import DEFENDER

TRIES = 5


async def undo_ms(bot, campaign):
    """From the command to the answer to its Undo button."""
    whose = f"guild_id = {campaign.guild_id} AND name = '{DEFENDER}'"
    points = f"SELECT points FROM characters WHERE {whose}"
    await campaign.last_throw(await campaign.before_last_throw())
    await asyncio.sleep(0.1)
    assert bot.query(points) == [(7,)]
    began = time.perf_counter()
    await campaign.undo()
    seconds = time.perf_counter() - began
    assert bot.query(points) == [(10,)]
    # Undoing an outcome may reopen its contest.
    await campaign.order("navigator rule", ruling="void")
    return seconds * 1000


async def measure(discord, folder, options):
    path = folder / "undo.sqlite3"
    campaigns = {entries: Campaign(discord, n) for n, entries in enumerate(options.entries)}
    for entries, campaign in campaigns.items():
        seed_campaign(path, campaign, entries * ROWS_A_CYCLE // ENTRIES_A_CYCLE)
    async with Measured(discord, path).running() as bot:
        rounds = [[await undo_ms(bot, c) for c in campaigns.values()] for _ in range(TRIES)]
    short, long = map(median, zip(*rounds, strict=True))
    few, many = options.entries
    print(
        f"undo of a recent hit: {short:.1f} ms with {few:,} entries on the character, "
        f"{long:.1f} ms with {many:,}, {long / short:.2f} times"
    )

"""Turning between the two pages of /stats."""

from bot.display.presses import Press
from bot.features.server.actions.stats import stats
from bot.features.server.screens.stats import statistics
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.STATS)
async def show_stats(reply: Reply, of_drills: bool = False) -> None:
    seen = await reply.read_long(stats)
    await reply.update(await reply.in_thread(statistics, seen, of_drills=of_drills))

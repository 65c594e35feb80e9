"""Turning the pages of /pending."""

from bot.features.server.actions import pending
from bot.features.server.screens.pending import listing, outcomes_needed
from bot.ui.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.PENDING)
async def show_pending(reply: Reply, page: int = 0) -> None:
    waiting = await reply.read(lambda ctx: pending.pending(ctx, outcomes_needed(page)))
    await reply.update(listing(waiting, page))

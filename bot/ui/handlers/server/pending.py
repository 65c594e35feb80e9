"""Turning the pages of /pending."""

from bot.game.server import pending
from bot.ui.core.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.server.pending import listing, outcomes_needed

handles = Routes()


@handles(Press.PENDING)
async def show_pending(reply: Reply, page: int = 0) -> None:
    waiting = await reply.read(lambda ctx: pending.pending(ctx, outcomes_needed(page)))
    await reply.update(listing(waiting, page))

"""Turning the pages of /pending."""

from bot.game.server import pending
from bot.ui.core.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.server.pending import listing

handles = Routes()


@handles(Press.PENDING)
async def show_pending(reply: Reply, page: int = 0) -> None:
    await reply.update(listing(await reply.read(pending.pending), page))

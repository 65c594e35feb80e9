"""Showing the whole of a message that was too long to post."""

from dataclasses import replace

from bot.core import owed
from bot.display.message import NOBODY
from bot.display.presses import Press
from bot.ui.delivery import posts
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.SHOW_ALL)
async def show_all(reply: Reply, post_id: int) -> None:
    outgoing = await reply.read(owed.shown_here, post_id)
    whole = posts.draw_whole(outgoing, reply.interaction.guild)
    await reply.private(replace(whole, rows=(), pings=NOBODY) if whole else "That is dealt with.")

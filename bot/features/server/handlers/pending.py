"""Turning the pages of /pending."""

from bot.core import pending
from bot.core.context import Context
from bot.features.server.screens.pending import PENDING_PAGE, listing, read_listing, tasks_needed
from bot.ui.message import Message
from bot.ui.paging import Page
from bot.ui.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.PENDING)
async def show_pending(reply: Reply, number: int = 0) -> None:
    def draw(ctx: Context) -> Message:
        tasks = pending.pending(ctx, most := tasks_needed(number))
        page = Page(tasks, number, PENDING_PAGE)
        shown = [feature.task_line(ctx, task) for feature, task in page.items]
        counted_all = sum(task.optional for _, task in tasks) < most
        any_read = bool(pending.already_read(ctx, 1))
        return listing(page, shown, counted_all=counted_all, any_read=any_read)

    await reply.list_pending(await reply.read(draw))


@handles(Press.ALREADY_READ)
async def show_already_read(reply: Reply, number: int = 0) -> None:
    def draw(ctx: Context) -> Message:
        page = Page(pending.already_read(ctx, tasks_needed(number)), number, PENDING_PAGE)
        return read_listing(page, [feature.task_line(ctx, task) for feature, task in page.items])

    await reply.list_pending(await reply.read(draw))

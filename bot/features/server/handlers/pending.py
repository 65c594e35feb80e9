"""Turning the pages of /pending."""

from itertools import chain, islice

from bot.core import pending
from bot.core.context import Context
from bot.core.feature import Feature
from bot.core.tasks import Task
from bot.display.message import Message
from bot.display.paging import Page
from bot.display.presses import Press
from bot.features.contests.actions import tasks as contests
from bot.features.contests.feature import FEATURE as CONTESTS
from bot.features.server.screens.pending import PENDING_PAGE, listing, read_listing, tasks_needed
from bot.features.story.actions import reading
from bot.features.story.feature import FEATURE as STORY
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.PENDING)
async def show_pending(reply: Reply, number: int = 0) -> None:
    def draw(ctx: Context) -> Message:
        tasks = pending.pending(ctx, most := tasks_needed(number))
        page = Page(tasks, number, PENDING_PAGE)
        shown = [pending.line_of(ctx, *one) for one in page.items]
        counted_all = sum(task.optional for _, task in tasks) < most
        any_read = bool(_already_read(ctx, 1))
        return listing(page, shown, counted_all=counted_all, any_read=any_read)

    await reply.list_pending(await reply.read(draw))


@handles(Press.ALREADY_READ)
async def show_already_read(reply: Reply, number: int = 0) -> None:
    def draw(ctx: Context) -> Message:
        page = Page(_already_read(ctx, tasks_needed(number)), number, PENDING_PAGE)
        return read_listing(page, [pending.line_of(ctx, *one) for one in page.items])

    await reply.list_pending(await reply.read(draw))


def _already_read(ctx: Context, most: int) -> list[tuple[Feature, Task]]:
    """List the first `most` outcomes and words that the actor has read, and no recap holds."""
    outcomes = ((CONTESTS, task) for task in contests.already_read(ctx))
    words = ((STORY, task) for task in reading.already_read(ctx))
    return list(islice(chain(outcomes, words), most))

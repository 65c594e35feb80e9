"""The controls of /help, /rules, /pending, /setup and /stats, and Show all."""

from dataclasses import replace
from itertools import chain, islice
from typing import cast

from discord.app_commands import Command

from bot.core import delivery, pending
from bot.core.context import Context
from bot.core.feature import Feature
from bot.core.tasks import Task
from bot.display.message import NOBODY, Message
from bot.display.paging import Page
from bot.display.presses import Press
from bot.features.contests.actions import tasks as contests
from bot.features.contests.feature import FEATURE as CONTESTS
from bot.features.server.actions.setup import Choices, configure
from bot.features.server.actions.stats import stats
from bot.features.server.screens.guide import FOR_NAVIGATORS, PURPOSES, commands_for, rules, welcome
from bot.features.server.screens.pending import PENDING_PAGE, listing, read_listing, tasks_needed
from bot.features.server.screens.setup import checks, summary
from bot.features.server.screens.stats import statistics
from bot.features.story.actions import reading
from bot.features.story.feature import FEATURE as STORY
from bot.ui.delivery import posts
from bot.ui.reply import BACKUPS_FAILING, Reply
from bot.ui.router import Routes
from bot.ui.runtime import BotBase

handles = Routes()


@handles(Press.HELP)
async def show_help(reply: Reply) -> None:
    bot = cast(BotBase, reply.interaction.client)
    host = (bot.host.id, bot.host.name) if bot.host else None
    await reply.update(welcome(bot.link, host, in_server=bool(reply.actor.guild_id)))


async def _show_commands(reply: Reply, wanted: str, page: int) -> None:
    bot = cast(BotBase, reply.interaction.client)
    commands = (c for c in bot.tree.walk_commands() if isinstance(c, Command))
    descriptions = {command.qualified_name: command.description for command in commands}
    await reply.update(commands_for(wanted, page, bot.link, descriptions, bot.privacy_url))


@handles(Press.HELP_WITH)
async def help_with(reply: Reply, place: int | None = None, page: int = 0) -> None:
    await _show_commands(reply, reply.choice if place is None else list(PURPOSES)[place], page)


@handles(Press.NAVIGATOR_HELP)
async def for_navigators(reply: Reply) -> None:
    await _show_commands(reply, FOR_NAVIGATORS, 0)


@handles(Press.TOPIC)
async def topic(reply: Reply, title: str | None = None, page: int = 0) -> None:
    await reply.update(rules(title or reply.choice, page))


@handles(Press.PENDING)
async def show_pending(reply: Reply, number: int = 0) -> None:
    def draw(ctx: Context) -> Message:
        tasks = pending.pending(ctx, most := tasks_needed(number))
        page = Page(tasks, number, PENDING_PAGE)
        shown = [pending.line_of(ctx, *one) for one in page.items]
        counted_all = sum(task.optional for _, task in tasks) < most
        any_read = bool(_already_read(ctx, 1))
        return listing(
            page,
            shown,
            counted_all=counted_all,
            any_read=any_read,
            in_server=bool(ctx.actor.guild_id),
        )

    await (reply.notice_return() if reply.actor.guild_id else reply.check_servers(reading.servers))
    await reply.list_pending(await reply.read(draw))


@handles(Press.ALREADY_READ)
async def show_already_read(reply: Reply, number: int = 0) -> None:
    def draw(ctx: Context) -> Message:
        page = Page(_already_read(ctx, tasks_needed(number)), number, PENDING_PAGE)
        return read_listing(page, [pending.line_of(ctx, *one) for one in page.items])

    await reply.list_pending(await reply.read(draw))


def _already_read(ctx: Context, most: int) -> list[tuple[Feature, Task]]:
    """List up to `most` outcomes, whispers and clues that the actor has read and no recap holds."""
    outcomes = ((CONTESTS, task) for task in contests.already_read(ctx))
    words = ((STORY, task) for task in reading.already_read(ctx))
    return list(islice(chain(outcomes, words), most))


async def apply(reply: Reply, choices: Choices) -> None:
    guild = await reply.write(configure, choices)
    why_not = await reply.wait(reply.runtime.sender.access.why_not_postable(reply.interaction))
    problems = checks(reply.interaction, guild, why_not)
    if reply.runtime.backups_failing.is_set():
        problems.append(BACKUPS_FAILING)
    await reply.update(summary(guild, problems))


@handles(Press.CLEAR_CHANNEL)
async def clear_channel(reply: Reply) -> None:
    await apply(reply, Choices(navigator_channel_id=0))


@handles(Press.STATS)
async def show_stats(reply: Reply, of_drills: bool = False) -> None:
    seen = await reply.read_long(stats)
    await reply.update(await reply.in_thread(statistics, seen, of_drills=of_drills))


@handles(Press.SHOW_ALL)
async def show_all(reply: Reply, post_id: int) -> None:
    outgoing = await reply.read(delivery.shown_here, post_id)
    whole = posts.draw_whole(outgoing, reply.interaction.guild)
    await reply.private(replace(whole, rows=(), pings=NOBODY) if whole else "That is dealt with.")

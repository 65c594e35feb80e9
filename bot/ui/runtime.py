"""`Runtime`, which holds the running bot's game, sender, deadline timer and background tasks."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from threading import Event
from typing import Any, TypeVar

import discord
from discord.ext import commands

from bot.core import personal, timekeeping
from bot.core.context import THE_BOT, AfterCommit, Context
from bot.core.engine import Game
from bot.core.pace import DAY, FIRST_RETRY
from bot.store.store import Unavailable
from bot.ui.delivery.pacer import REQUESTS_PER_SECOND, Pacer
from bot.ui.delivery.recent import Recent
from bot.ui.delivery.sender import Sender
from bot.ui.live_screens import LiveScreens, OpenPrompts
from bot.ui.long_jobs import LongJobs
from bot.ui.scrubber import Scrubber

log = logging.getLogger(__name__)
T = TypeVar("T")
# More destinations than this owed at once are a backlog. Fewer may be boards falling due together.
BACKLOG = REQUESTS_PER_SECOND
SHUTDOWN_SECONDS = 20
# Long jobs get less, which leaves time to tell whoever waits for one.
LONG_JOB_SECONDS = 15
BETWEEN_STEPS = 0.005
# With no other commit for so long, the timer makes one for the actions left for later.
LATER_SECONDS = 30


class Deletion(Enum):
    """How far an erasure or a purge got."""

    DONE = auto()
    # The rows are gone, but the file has yet to be rebuilt.
    TRACES_LEFT = auto()
    INTERRUPTED = auto()


class Runtime:
    def __init__(self, client: discord.Client, game: Game, pacer: Pacer | None) -> None:
        self.game = game
        self._pacer = pacer
        self.sender = Sender(client, game, self.spawn, self.act_with_retry, self._act_later)
        self.prompts = OpenPrompts(game.clock)
        # The private messages that began as a list from /pending.
        self.pending_lists: Recent[int, bool] = Recent(game.clock, DAY)
        self.live_screens = LiveScreens(game.clock)
        self.long_jobs = LongJobs()
        self.scrubber = Scrubber(game, self.act_with_retry, self.spawn)
        self.backups_failing = Event()
        # Who has been told of failing backups in the last day.
        self.told_of_backups: Recent[int, bool] = Recent(game.clock, DAY)
        self.closing = False
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._shutdown: asyncio.Task[None] | None = None
        self._connected = False
        self._extended = False
        self._alarm: asyncio.TimerHandle | None = None

    async def open(self) -> None:
        await self.game.database.open()
        await self._act(timekeeping.recover)
        # The last process may have ended in the middle of a deletion.
        self.spawn(self.finish_deleting(personal.delete_more))

    async def close(self) -> None:
        """Stop the timers, give running tasks `SHUTDOWN_SECONDS` to end, and close the database.

        The rest are cancelled. What they still owed is in the database for the next start.
        """
        if not self.closing:
            self.closing, self._shutdown = True, asyncio.create_task(self._shut_down())
        # If a caller's cancellation left the database open, its threads would keep the process up.
        if self._shutdown:
            await asyncio.shield(self._shutdown)

    async def _shut_down(self) -> None:
        self.scrubber.stop()
        await self.disconnected()
        loop = asyncio.get_running_loop()
        deadline = loop.time() + SHUTDOWN_SECONDS
        self.long_jobs.stop_at(loop.time() + LONG_JOB_SECONDS)
        while self._in_flight and loop.time() < deadline:
            await asyncio.wait(self._in_flight, timeout=deadline - loop.time())
        for task in self._in_flight:
            task.cancel()
        await self.game.database.close()

    def track(self, task: "asyncio.Task[Any] | None") -> None:
        if task:
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        task.add_done_callback(_log_failure)
        self.track(task)

    async def _act(self, action: Callable[[Context], T]) -> T:
        """Run an action as the bot, and then the action's after-commit work."""
        value, after_commit = await self.game.write(THE_BOT, action)
        self.run_after_commit(after_commit)
        return value

    async def act_with_retry(self, action: Callable[[Context], T]) -> T:
        """Run an action as the bot, retrying for as long as the database is unavailable."""
        while True:
            try:
                return await self._act(action)
            except Unavailable as error:
                log.warning("Waiting for the database: %s", error)
                await asyncio.sleep(FIRST_RETRY)

    def _act_later(self, action: Callable[[Context], None]) -> None:
        """Run an action as the bot with the next commit. Losing it in a crash must be harmless."""

        def follow_up(written: "asyncio.Future[tuple[None, AfterCommit]]") -> None:
            with suppress(Unavailable):
                self.run_after_commit(written.result()[1])

        self.game.write(THE_BOT, action, later=True).add_done_callback(follow_up)
        self.wake_by(self.game.clock() + LATER_SECONDS)

    def run_after_commit(self, after_commit: AfterCommit) -> None:
        for destination in after_commit.destinations:
            self.sender.wake(destination)
        for contest_id in after_commit.handed_on:
            self.prompts.forget(contest_id)
        for contest_id in after_commit.finished:
            self.spawn(self.prompts.close(contest_id))
        self.wake_by(after_commit.wake_at)
        if after_commit.deleting:
            self.spawn(self.finish_deleting(personal.delete_more))

    async def finish_deleting(self, step: Callable[[Context], bool]) -> Deletion:
        """Repeat a deletion's step until it gives False, scrub the files, and say how far that got.

        If the bot is closing, stop between two steps without scrubbing.
        """
        while await self.act_with_retry(step):
            if self.closing:
                return Deletion.INTERRUPTED
            await asyncio.sleep(BETWEEN_STEPS)
        return Deletion.DONE if await self.scrubber.scrub() else Deletion.TRACES_LEFT

    def connected(self) -> None:
        if not (self._connected or self.closing):
            self._connected, self._extended = True, False
            self.spawn(self._tick())

    async def disconnected(self) -> None:
        """Stop the deadline timer, since nobody can press, and record when the outage began."""
        was_running = self._connected and self._extended
        self._connected = False
        self._clear_alarm()
        if was_running:
            try:
                await self._act(timekeeping.mark_uptime)
            except Unavailable as error:
                log.warning("Could not note the start of an outage: %s", error)

    def wake_by(self, when: float | None) -> None:
        if when is None or not self._connected:
            return
        # By the loop's clock, like the alarm: it stands still while the computer sleeps.
        loop = asyncio.get_running_loop()
        at = loop.time() + max(when - self.game.clock(), 0)
        if not self._alarm or at < self._alarm.when():
            self._clear_alarm()
            self._alarm = loop.call_at(at, self._ring)

    def _clear_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None

    def _ring(self) -> None:
        self._alarm = None
        self.spawn(self._tick())

    async def _tick(self) -> None:
        # What these are sent while the tick runs is still listed as owed.
        was_busy = self.sender.busy()
        try:
            owed = await self._act(partial(timekeeping.tick, after_outage=not self._extended))
        except Exception as error:
            # Nobody could press while the database failed, so that time is given back too.
            self._extended = False
            self.wake_by(self.game.clock() + FIRST_RETRY)
            if not isinstance(error, Unavailable):
                raise
            log.warning("Deadlines wait for the database: %s", error)
            return
        self._extended = True
        if self._pacer and len(set(owed) - was_busy - self.sender.busy()) > BACKLOG:
            self._pacer.engage()
        for destination in owed:
            self.sender.wake(destination)


def _log_failure(task: "asyncio.Task[object]") -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("Background work failed", exc_info=error)


class BotBase(commands.Bot):
    """The attributes of the Discord client that cogs and handlers use."""

    runtime: Runtime
    command_ids: dict[str, int]
    privacy_url: str | None

    @property
    def host(self) -> discord.User | discord.TeamMember | None:
        """The application's owner, or its team's owner, since a team cannot be sent a DM."""
        if self.application is None:
            return None
        return self.application.team.owner if self.application.team else self.application.owner

    def link(self, command: str) -> str:
        """Write a slash command as a mention that can be clicked."""
        return f"</{command}:{self.command_ids[command.split(maxsplit=1)[0]]}>"

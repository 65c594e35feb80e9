"""Running the actions of one interaction, and seeing that it is answered whatever they do."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from types import TracebackType
from typing import Concatenate, ParamSpec, Self, TypeVar, cast

import discord

from bot import child
from bot.core import personal, presence
from bot.core.context import AfterCommit, Context, Finished, Refusal, Way
from bot.core.delivery import Delivery, DeliveryResult, Outgoing, first_outgoing, reserve
from bot.core.pending import next_line, secret_prompt
from bot.display.message import ACT, PENDING, PRIMARY, TAKE, Button, Line, Message
from bot.display.presses import Press
from bot.display.text import clip, escape, lines
from bot.names import readable, tidy
from bot.sheets.results import Unreadable
from bot.store.posts import PostKind
from bot.store.store import Unavailable
from bot.ui import incoming
from bot.ui.delivery import posts
from bot.ui.delivery.errors import NETWORK_ERRORS, describe
from bot.ui.responder import Responder
from bot.ui.runtime import BotBase, Runtime

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

ERASURE_POLL = 0.5
RETYPABLE = 100
BACKUPS_FAILING = (
    "The bot's daily backups are failing. Its host can find the cause in the log, "
    "and check with `aester doctor`."
)

_WAYS = {
    Way.ACT: ACT,
    Way.PENDING: PENDING,
    Way.FREE_PARTS: TAKE,
    Way.CHARACTERS: Button("Who is here?", Press.ROSTER(True)),
    Way.OWN_CHARACTERS: Button("My characters", Press.ROSTER(False)),
    Way.NPCS: Button("List the NPCs", Press.NPC_ROSTER()),
    Way.BOARD: Button("Who is awaited?", Press.BOARD()),
    Way.SCENES: Button("List the scenes", Press.SCENES()),
    Way.GAME: Button("The game", Press.GAME(True), PRIMARY),
    Way.REVIEW: Button("Review", Press.REVIEW_PAGE(0), PRIMARY),
}


class Reply(Responder):
    """Runs an interaction's actions. Its `async with` answers refusals and failures in private."""

    def __init__(self, runtime: Runtime, interaction: discord.Interaction) -> None:
        super().__init__(runtime, interaction)
        # Whether the action's public message went out as the answer.
        self.announced = False
        self._after_commits: list[AfterCommit] = []
        self._reserved: Outgoing | None = None

    @property
    def choice(self) -> str:
        """The first value picked in a menu."""
        return incoming.chosen(self.interaction)[0]

    @property
    def chosen_id(self) -> int | None:
        """The first id picked in a menu, or None if there is no pick, as with a plain button."""
        return next(map(int, incoming.chosen(self.interaction)), None)

    @property
    def chosen_ids(self) -> list[int]:
        return list(map(int, incoming.chosen(self.interaction)))

    @property
    def typed(self) -> str:
        return incoming.typed(self.interaction)

    @property
    def from_pending(self) -> bool:
        """Whether the pressed message began as a list from /pending."""
        return bool(self._pressed_id and self.runtime.pending_lists.get(self._pressed_id))

    async def list_pending(self, listing: Message) -> None:
        """Show the /pending list, and note its id so that later updates offer the next task."""
        await super().update(listing)
        if self.shown:
            self.runtime.pending_lists.put(self.shown[0], True)

    async def update(self, message: Message | str, *, done: bool = False) -> None:
        message = Message(message) if isinstance(message, str) else message
        done = done or not message.has_controls
        if done and self.from_pending:
            message = message.leading_to(await self._next_task())
        await super().update(message, done=done)

    async def private(self, message: Message | str) -> None:
        if not self._after_commits:
            await self._reset_menu()
        await super().private(message)

    async def _next_task(self) -> Line | None:
        # What was done must be reported, even if the next task cannot be read.
        with suppress(Unavailable):
            return await self.wait(self.runtime.game.read(self.actor, next_line))
        return None

    async def __aenter__(self) -> Self:
        self.runtime.track(asyncio.current_task())
        self.runtime.scrubber.last_played = self.runtime.game.clock()
        if self.actor.guild_id:
            self.runtime.sender.members.saw(self.actor.guild_id, self.actor.user_id)
        return self

    async def __aexit__(
        self, _: type[BaseException] | None, error: BaseException | None, __: TracebackType | None
    ) -> bool:
        try:
            if isinstance(error, Exception):
                await self._explain(error)
            elif error is None and not self._answered:
                await self.update(self._rejection or "Done.")
            if self.runtime.backups_failing.is_set():
                await self._tell_the_host()
            await self._show_secret_prompt()
        finally:
            self._finished.set()
            # The interaction may be kept for its token, and its large parts need not be.
            self.interaction.message = self.interaction.data = None
            if self._reserved:
                # Not as a follow-up, which has no nonce and so can arrive twice.
                released = DeliveryResult(self._reserved.post, Delivery.RELEASED)
                self.runtime.sender.take_over(self._reserved, released)
            for after_commit in self._after_commits:
                self.runtime.run_after_commit(after_commit)
        return isinstance(error, Exception)

    async def _show_secret_prompt(self) -> None:
        """Show a player who has just taken a character over a secret contest that waits on it."""
        if any(one.took_over for one in self._after_commits):
            with suppress(Unavailable):
                if prompt := await self.wait(self.runtime.game.read(self.actor, secret_prompt)):
                    await self.private(prompt)

    async def _tell_the_host(self) -> None:
        """After a private answer to the bot's owner, warn of failing backups, once a day."""
        host, told = cast(BotBase, self.interaction.client).host, self.runtime.told_of_backups
        if self.shown and host and host.id == self.actor.user_id and not told.get(host.id):
            told.put(host.id, True)
            await self.private(f"⚠️ {BACKUPS_FAILING}")

    async def _explain(self, error: Exception) -> None:
        way = error.way if isinstance(error, Refusal) else None
        buttons = [_WAYS[way]] if way and (self.actor.guild_id or way is Way.PENDING) else []
        if isinstance(error, Finished):
            await self.update(Message(escape(str(error)), [buttons]), done=True)
            return
        if isinstance(error, Refusal):
            text = escape(clip(str(error), 900))
        elif isinstance(error, Unavailable):
            log.warning("The database is unavailable: %s", error)
            text = "The bot cannot reach its records, so nothing changed. Try again in a minute."
        elif isinstance(error, NETWORK_ERRORS):
            log.warning("Could not reach Discord: %s", describe(error))
            text = "Discord did not answer the bot. Try again in a moment."
        else:
            log.error("An interaction failed", exc_info=error)
            text = "Something went wrong in the bot. See where things stand."
            buttons = [PENDING]
        # A sheet or a story that could not be kept goes back to whoever typed it.
        typed = self.typed
        files = {"your-text.txt": typed} if "\n" in typed or len(typed) > RETYPABLE else {}
        echo = f"You wrote: {escape(readable(typed))}" if typed.strip() and not files else None
        await self.private(Message(lines(text, echo), [buttons], files=files))

    async def in_thread(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a brief function that needs no database on a thread, and give its result."""
        return await self.wait(asyncio.to_thread(work, *args, **kwargs))

    async def in_process(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run something that may take seconds, or much memory, in a child process."""
        job = self.runtime.long_jobs.in_process(self.actor, partial(work, *args, **kwargs))
        return await self.wait(job, long=True)

    async def open_upload(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `work` on an upload in a child process with caps on its memory and processor time.

        An unreadable file, or one that passes a cap, becomes a refusal.
        """
        capped = child.Capped(partial(work, *args, **kwargs))
        try:
            return await self.wait(self.runtime.long_jobs.in_process(self.actor, capped), long=True)
        except Unreadable as error:
            raise Refusal(str(error)) from error
        except child.OverCap:
            raise Refusal(
                f"Reading that file takes more than the limit of {child.MOST_PROCESSOR_SECONDS} "
                f"seconds or {child.MOST_MEGABYTES} MB of memory. Send a smaller or plainer one."
            ) from None

    async def members(self, user_ids: Iterable[int]) -> dict[int, str]:
        """Ask Discord for the display names of those people who are on this server and not bots."""
        found: dict[int, str] = {}
        if guild := self.interaction.guild:
            for user_id in dict.fromkeys(user_ids):
                with suppress(discord.NotFound):
                    member = await self.wait(guild.fetch_member(user_id), long=True)
                    found |= {} if member.bot else {user_id: tidy(member.display_name)}
        return found

    async def read(
        self, action: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        self._require_running()
        game = self.runtime.game
        return await self.wait(game.read(self.actor, lambda ctx: action(ctx, *args, **kwargs)))

    async def notice_return(self) -> None:
        """Give a player who had left the server their characters back, as any write would."""
        if self.actor.guild_id and await self.read(presence.had_left):
            await self._write(lambda ctx: None)

    async def check_servers(self, servers: Callable[[Context], Mapping[int, bool]]) -> None:
        """Find out which of their other servers the actor is not on, for `Actor.not_on`.

        `servers` gives their ids, each with whether the actor is recorded as having left it.
        """
        actor, sender, not_on = self.actor, self.runtime.sender, set[int]()
        for guild_id, absent in (await self.read(servers)).items():
            if guild_id != actor.guild_id and not await self.wait(
                sender.is_member(guild_id, actor.user_id, absent=absent), long=True
            ):
                not_on.add(guild_id)
        self.actor = actor._replace(not_on=frozenset(not_on))

    async def read_long(
        self, action: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a read that grows with history on its own thread and connection, giving way to play.

        Refuse if the actor is still waiting for the same read.
        """
        self._require_running()
        runtime, actor = self.runtime, self.actor
        start = partial(runtime.game.read_long, actor, lambda ctx: action(ctx, *args, **kwargs))
        return await self.wait(runtime.long_jobs.read(actor, action.__qualname__, start), long=True)

    async def read_long_to_post(
        self, action: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a long read once no erasure is under way, and again if one began meanwhile.

        So the result, which is to be posted, names nobody who has been erased.
        """
        while True:
            while (before := await self.read(personal.erasures_done)) is None:
                await self.wait(asyncio.sleep(ERASURE_POLL), long=True)
            value = await self.read_long(action, *args, **kwargs)
            after = await self.wait(self.runtime.game.read(self.actor, personal.erasures_done))
            if after == before:
                return value

    async def write(
        self, action: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run an action that changes the game, and leave its posts to the sender."""
        sender, channel_id = self.runtime.sender, self.actor.channel_id
        if not sender.claim(channel_id):
            return await self._write(lambda ctx: action(ctx, *args, **kwargs))
        first = None
        try:
            value, first = await self._write(
                lambda ctx: (action(ctx, *args, **kwargs), first_outgoing(ctx))
            )
        finally:
            sender.release(channel_id, first)
        return value

    async def _write(self, action: Callable[[Context], T]) -> T:
        self._require_running()
        if not (self.actor.guild_id or self.actor.not_on):
            # Someone who has rejoined may go on from a prompt in their DM.
            await self.check_servers(presence.servers_left)
        value, after_commit = await self.wait(self.runtime.game.write(self.actor, action))
        self._after_commits.append(after_commit)
        for post in after_commit.posted:
            if post.kind in (PostKind.ENTRY, PostKind.WORDS):
                self.runtime.sender.if_unposted(post, self._show_unposted)
        return value

    async def announce(
        self, action: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run the action, and answer with the first message that it posts here if possible.

        Refuse first if the bot cannot post here. The sender posts whatever is not the answer.
        """
        await self._require_access()
        value, self._reserved = await self._write(
            lambda ctx: (action(ctx, *args, **kwargs), reserve(ctx))
        )
        if self._reserved:
            # The sender starts on this channel once the reserved message is out, to keep order.
            self._after_commits[-1].destinations.discard(self._reserved.post.destination)
            if not (self._acknowledged or incoming.from_private(self.interaction)):
                await self._post_reserved()
        return value

    async def post_apart(
        self, action: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run the action and leave its posts to the sender, or refuse if the bot cannot post here.

        No post is the answer, since anyone can see the options of the command that a message
        answers.
        """
        await self._require_access()
        return await self.write(action, *args, **kwargs)

    async def _require_access(self) -> None:
        if why := await self.wait(self.runtime.sender.access.why_not_postable(self.interaction)):
            raise Refusal(f"Nothing changed. {why}")

    def _require_running(self) -> None:
        if self.runtime.closing and not self._after_commits:
            raise Refusal("The bot is restarting, so nothing changed. Try again in a minute.")

    async def _post_reserved(self) -> None:
        if self._reserved and (message := self._draw(self._reserved)):
            editor = await self._send(message, ephemeral=False)
            message_id, layout = (editor.message_id, editor.layout) if editor else (None, False)
            self.announced = message_id is not None
            delivery = Delivery.SHOWN if self.announced else Delivery.FAILED
            outgoing, self._reserved = self._reserved, None
            sender = self.runtime.sender
            if editor and (message.has_controls or outgoing.post.kind is PostKind.BOARD):
                sender.keep_token(editor.message_id, editor)
            sender.take_over(outgoing, DeliveryResult(outgoing.post, delivery, message_id, layout))

    def _draw(self, outgoing: Outgoing) -> Message | None:
        """Draw the post, or give None if that fails, which leaves the post to the sender."""
        with suppress(Exception):
            return posts.draw(outgoing, self.interaction.guild)
        return None

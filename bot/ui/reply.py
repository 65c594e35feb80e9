"""Answering one interaction: in time, in private unless meant otherwise, and always."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from types import TracebackType
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import discord

from bot.game.contests.responding import ContestOver
from bot.game.core.context import AfterCommit, Context, Refusal
from bot.game.delivery import owed
from bot.game.delivery.owed import Outgoing
from bot.game.delivery.results import Delivery, DeliveryResult
from bot.store.posts import PostKind
from bot.store.store import Unavailable
from bot.ui.core import incoming
from bot.ui.core.form import Form
from bot.ui.core.layout import for_edit, for_send
from bot.ui.core.message import Message
from bot.ui.core.pings import NOBODY
from bot.ui.core.text import clip, escape
from bot.ui.delivery import posts
from bot.ui.delivery.errors import ALREADY_ACKNOWLEDGED, NETWORK_ERRORS, cause, describe
from bot.ui.delivery.sender import Edit
from bot.ui.open_prompts import OpenPrompt
from bot.ui.runtime import Runtime

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

# Discord allows 3 seconds. The rest is left for the network.
PATIENCE = 1.5


class Reply:
    """Used as `async with`, which turns every refusal and failure into a private message."""

    def __init__(self, runtime: Runtime, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.actor = incoming.actor(interaction)
        # Whether the action's public message went out as the answer.
        self.announced = False
        self.runtime = runtime
        self._defer_at = asyncio.get_running_loop().time() + PATIENCE
        self._acknowledged = False
        self._answered = False
        # Why Discord would not show an answer.
        self._rejection: str | None = None
        self._thinking = False
        # Whether the private answer holds nothing that another could not replace.
        self._spent = False
        self._finished = asyncio.Event()
        self._after_commits: list[AfterCommit] = []
        self._reserved: Outgoing | None = None
        # The latest private message that it has shown, and how to edit it.
        self._shown: tuple[int, Edit] | None = None

    @property
    def choice(self) -> str:
        """What was picked in a menu."""
        return incoming.chosen(self.interaction)[0]

    @property
    def chosen_id(self) -> int | None:
        """For a handler that serves a button, and then the menu that the button may call for."""
        return next(map(int, incoming.chosen(self.interaction)), None)

    @property
    def typed(self) -> str:
        return incoming.typed(self.interaction)

    @property
    def shown(self) -> tuple[int, Edit] | None:
        """The id of the private message that was just shown, and how to change it."""
        return self._shown

    async def __aenter__(self) -> Self:
        self.runtime.track(asyncio.current_task())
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
        finally:
            self._finished.set()
            if self._reserved:
                # Not as a follow-up, which has no nonce and so can arrive twice.
                released = DeliveryResult(self._reserved.post, Delivery.RELEASED)
                self.runtime.sender.take_over(self._reserved, released)
            for after_commit in self._after_commits:
                self.runtime.run_after_commit(after_commit)
            # A token that is kept holds the interaction, of which this is most.
            self.interaction.message = None
        return isinstance(error, Exception)

    async def _explain(self, error: Exception) -> None:
        if isinstance(error, ContestOver):
            await self.update(escape(str(error)))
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
            text = "Something went wrong in the bot. `/pending` shows where things stand."
        # A sheet that could not be kept goes back to whoever typed it.
        typed = self.typed
        await self.private(Message(text, files={"your-text.txt": typed} if "\n" in typed else {}))

    async def wait(self, work: Awaitable[T]) -> T:
        """Await something that may be slow, telling Discord to hold on if it is."""
        future = asyncio.ensure_future(work)
        if not self._acknowledged:
            await asyncio.wait([future], timeout=self._defer_at - asyncio.get_running_loop().time())
            if not future.done():
                thinking = self.interaction.message is None
                await self._answer(
                    self.interaction.response.defer(ephemeral=True, thinking=thinking)
                )
                self._answered, self._thinking = False, thinking
        return await future

    async def keep_card_editable(self) -> None:
        """Take a fresh token for the pressed card, whose edits then escape the global limit."""
        card, sender = self.interaction.message, self.runtime.sender
        public = card and not incoming.from_private(self.interaction)
        if card and public and not (self._acknowledged or sender.holds_token(card.id)):
            await self._answer(self.interaction.response.defer())
            self._answered = False
            sender.keep_token(card.id, self.interaction.edit_original_response)

    async def in_thread(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Something that takes a moment and needs no database."""
        return await self.wait(asyncio.to_thread(work, *args, **kwargs))

    async def in_process(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The same for something that may take seconds, or much memory."""
        return await self.wait(self.runtime.in_process(partial(work, *args, **kwargs)))

    async def read(
        self, action: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        self._require_running()
        game = self.runtime.game
        return await self.wait(game.read(self.actor, lambda ctx: action(ctx, *args, **kwargs)))

    async def read_long(
        self, action: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For a read that grows with history, which must hold up nobody else's."""
        self._require_running()
        game = self.runtime.game
        return await self.wait(game.read_long(self.actor, lambda ctx: action(ctx, *args, **kwargs)))

    async def write(
        self, action: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        sender, channel_id = self.runtime.sender, self.actor.channel_id
        if not sender.claim(channel_id):
            return await self._write(lambda ctx: action(ctx, *args, **kwargs))
        first = None
        try:
            value, first = await self._write(
                lambda ctx: (action(ctx, *args, **kwargs), owed.first_outgoing(ctx))
            )
        finally:
            sender.release(channel_id, first)
        return value

    async def _write(self, action: Callable[[Context], T]) -> T:
        self._require_running()
        value, after_commit = await self.wait(self.runtime.game.write(self.actor, action))
        self._after_commits.append(after_commit)
        for post in after_commit.posted:
            if post.kind is PostKind.ENTRY:
                self.runtime.sender.if_unposted(post, self._show_unposted)
        return value

    async def announce(
        self, action: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """As `write`, with the first message that it posts here sent as the answer if possible."""
        if obstacle := await self.wait(self.runtime.sender.access.obstacle(self.interaction)):
            raise Refusal(f"Nothing changed. {obstacle}")
        value, self._reserved = await self._write(
            lambda ctx: (action(ctx, *args, **kwargs), owed.reserve(ctx))
        )
        if self._reserved:
            # The sender starts on this channel once the reserved message is out, to keep order.
            self._after_commits[-1].destinations.discard(self._reserved.post.destination)
            if not (self._acknowledged or incoming.from_private(self.interaction)):
                await self._post_reserved()
        return value

    def _require_running(self) -> None:
        if self.runtime.closing and not self._after_commits:
            raise Refusal("The bot is restarting, so nothing changed. Try again in a minute.")

    async def _post_reserved(self) -> None:
        if self._reserved and (message := self._draw(self._reserved)):
            message_id = await self._send(message, ephemeral=False)
            self.announced = message_id is not None
            delivery = Delivery.SHOWN if self.announced else Delivery.FAILED
            outgoing, self._reserved = self._reserved, None
            sender = self.runtime.sender
            if message_id and (message.has_controls or outgoing.post.kind is PostKind.BOARD):
                sender.keep_token(message_id, self.interaction.edit_original_response)
            sender.take_over(outgoing, DeliveryResult(outgoing.post, delivery, message_id))

    def _draw(self, outgoing: Outgoing) -> Message | None:
        """One that cannot be drawn is left to the sender, which logs it and sets it aside."""
        with suppress(Exception):
            return posts.draw(outgoing, self.interaction.guild)
        return None

    async def _show_unposted(self, message: Message, why: str) -> None:
        await self._finished.wait()
        message = _unposted(message, why)
        await (self.redraw(message) if self._spent else self.private(message))
        self._spent = False

    async def private(self, message: Message | str) -> None:
        message = Message(message) if isinstance(message, str) else message
        if not self._acknowledged:
            self._spent = not (message.has_controls or message.files)
        if message_id := await self._send(message, ephemeral=True):
            self._shown = message_id, partial(self.interaction.followup.edit_message, message_id)

    def close_with(self, contest_id: int, afterwards: Message) -> None:
        """What was just shown is a prompt, to be replaced when that contest ends."""
        if self._shown and self.actor.guild_id:
            message_id, edit = self._shown
            self.runtime.prompts.add(message_id, OpenPrompt(contest_id, edit, afterwards))

    async def public(self, message: Message) -> None:
        if not self._acknowledged:
            await self._send(message, ephemeral=False)
            return
        # A deferral is private, and a follow-up has no nonce to keep it from arriving twice.
        channel = self.interaction.client.get_partial_messageable(self.actor.channel_id)
        try:
            await channel.send(nonce=self.interaction.id, **for_send(message))
        except NETWORK_ERRORS as error:
            log.warning("Could not post an answer: %s", describe(error))
            await self.private(_unposted(message, cause(error)))
        else:
            await self.private("Posted below.")

    async def update(self, message: Message | str) -> None:
        """Replace the private message that was pressed or, with none, send a new private one."""
        message = Message(message) if isinstance(message, str) else message
        if incoming.from_private(self.interaction) and not (self._answered or message.files):
            await self.redraw(message)
            self._spent = not message.has_controls
        else:
            await self.private(message)

    async def redraw(self, message: Message) -> None:
        """Replace the pressed message, even a public one."""
        if pressed := self.interaction.message:
            self.runtime.prompts.discard(pressed.id)
            self._shown = pressed.id, self.interaction.edit_original_response
        if self._acknowledged:
            await self._answer(self.interaction.edit_original_response(**for_edit(message)))
        else:
            await self._answer(self.interaction.response.edit_message(**for_edit(message)))

    async def form(self, form: Form) -> None:
        if self._acknowledged:
            raise Refusal("The bot was too slow to open the form. Nothing is lost; try again.")
        await self._answer(self.interaction.response.send_modal(form.modal(self.interaction.id)))

    async def _send(self, message: Message, *, ephemeral: bool) -> int | None:
        interaction, parts = self.interaction, for_send(message)
        parts["ephemeral"] = ephemeral and interaction.guild_id is not None
        if self._thinking and not self._answered:
            await self.redraw(message)
            return None
        if self._acknowledged:
            sent = await self._answer(interaction.followup.send(wait=True, **parts))
            return sent.id if sent else None
        response = await self._answer(interaction.response.send_message(**parts))
        return response.message_id if response else None

    async def _answer(self, request: Awaitable[Any]) -> Any:
        """A lost answer loses nothing: the state is saved, and `/pending` leads back to it."""
        result = None
        try:
            result = await request
        except NETWORK_ERRORS as error:
            log.warning("Could not answer an interaction: %s", describe(error))
            if _rejects_content(error):
                self._rejection = (
                    f"The answer could not be shown: {cause(error)}. "
                    "Anything you did is saved, and `/pending` leads back to it."
                )
                return None
        self._acknowledged = self._answered = True
        return result


def _unposted(message: Message, why: str) -> Message:
    content = f"**This could not be posted:** {why}.\n{clip(message.content, 1800)}"
    return replace(message, content=content, rows=(), pings=NOBODY)


def _rejects_content(error: Exception) -> bool:
    """Then the interaction is still open to another answer."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status in (400, 403, 413) and error.code != ALREADY_ACKNOWLEDGED

"""Answering one interaction: in time, and in private unless meant otherwise."""

import asyncio
import logging
from collections.abc import Awaitable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.core.context import Refusal
from bot.ui import incoming
from bot.ui.delivery.errors import ALREADY_ACKNOWLEDGED, NETWORK_ERRORS, cause, describe
from bot.ui.delivery.transport import Edit
from bot.ui.form import Form
from bot.ui.message import Message
from bot.ui.open_prompts import OpenPrompt
from bot.ui.pings import NOBODY
from bot.ui.runtime import Runtime
from bot.ui.text import clip

log = logging.getLogger(__name__)
T = TypeVar("T")

# Discord allows 3 seconds. The rest is left for the network.
PATIENCE = 1.5


class Responder:
    """It knows which kind of request each answer takes, given those before it."""

    def __init__(self, runtime: Runtime, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.actor = incoming.actor(interaction)
        self.runtime = runtime
        # The id of the private message that was just shown, and how to change it.
        self.shown: tuple[int, Edit] | None = None
        self._transport = runtime.sender.transport
        self._defer_at = asyncio.get_running_loop().time() + PATIENCE
        self._deferring: asyncio.Task[None] | None = None
        self._acknowledged = False
        self._answered = False
        # Why Discord would not show an answer.
        self._rejection: str | None = None
        self._thinking = False
        # Whether the private answer holds nothing that another could not replace.
        self._spent = False
        self._finished = asyncio.Event()

    async def wait(self, work: Awaitable[T], *, long: bool = False) -> T:
        """Await something that may be slow, telling Discord to hold on if it is.

        A press shows nothing meanwhile, unless the work is expected to be long.
        """
        if self._acknowledged:
            return await work
        timer = asyncio.get_running_loop().call_at(self._defer_at, self._start_deferring, long)
        try:
            return await work
        finally:
            timer.cancel()
            if self._deferring:
                await self._deferring

    def _start_deferring(self, long: bool) -> None:
        thinking = long or self.interaction.message is None
        self._deferring = asyncio.create_task(self._defer(thinking=thinking))

    async def _defer(self, *, thinking: bool) -> None:
        await self._answer(self.interaction.response.defer(ephemeral=True, thinking=thinking))
        self._answered, self._thinking = False, thinking

    async def keep_card_editable(self) -> None:
        """Take a fresh token for the pressed card, whose edits then escape the global limit."""
        card, sender = self.interaction.message, self.runtime.sender
        public = card and not incoming.from_private(self.interaction)
        if card and public and not (self._acknowledged or sender.holds_token(card.id)):
            await self._answer(self.interaction.response.defer())
            self._answered = False
            sender.keep_token(card.id, self._transport.editor(self.interaction))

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
            self.shown = message_id, self._transport.editor(self.interaction, message_id)

    def close_with(self, contest_id: int, afterwards: Message) -> None:
        """Have the prompt that was just shown replaced when that contest ends."""
        if self.shown and self.actor.guild_id:
            message_id, edit = self.shown
            self.runtime.prompts.add(message_id, OpenPrompt(contest_id, edit, afterwards))

    async def public(self, message: Message) -> int | None:
        """Answer in the channel, and give the message's id if it arrived."""
        if not self._acknowledged:
            return await self._send(message, ephemeral=False)
        # A deferral is private, and a follow-up has no nonce to keep it from arriving twice.
        try:
            sent = await self._transport.send(
                self.actor.channel_id, message, str(self.interaction.id)
            )
        except NETWORK_ERRORS as error:
            log.warning("Could not post an answer: %s", describe(error))
            await self.private(_unposted(message, cause(error)))
            return None
        await self.private("Posted below.")
        return sent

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
        edit = self._transport.editor(self.interaction)
        if pressed := self.interaction.message:
            self.runtime.prompts.discard(pressed.id)
            self.shown = pressed.id, edit
        if self._acknowledged:
            await self._answer(edit(message))
        else:
            await self._answer(self._transport.answer_with_edit(self.interaction, message))

    async def form(self, form: Form) -> None:
        if self._acknowledged:
            raise Refusal("The bot was too slow to open the form. Nothing is lost; try again.")
        await self._answer(self.interaction.response.send_modal(form.modal(self.interaction.id)))

    async def _send(self, message: Message, *, ephemeral: bool) -> int | None:
        if self._thinking and not self._answered:
            await self.redraw(message)
            return None
        send = self._transport.follow_up if self._acknowledged else self._transport.answer
        ephemeral = ephemeral and self.interaction.guild_id is not None
        return await self._answer(send(self.interaction, message, ephemeral=ephemeral))

    async def _answer(self, request: Awaitable[T]) -> T | None:
        """Make a request that answers the interaction.

        A lost answer loses nothing: the state is saved, and `/pending` leads back to it.
        """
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

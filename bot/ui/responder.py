"""Answering one interaction: in time, and in private unless meant otherwise."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

import discord

from bot.core.context import Refusal
from bot.display.message import NOBODY, Message
from bot.display.text import clip, size
from bot.ui import incoming, views
from bot.ui.delivery import errors, posts
from bot.ui.delivery.editor import Editor
from bot.ui.delivery.errors import NETWORK_ERRORS
from bot.ui.live_screens import OpenPrompt
from bot.ui.runtime import Runtime
from bot.ui.views import Form

log = logging.getLogger(__name__)
T = TypeVar("T")

# Discord allows 3 seconds. The rest is left for the network.
PATIENCE = 1.5
# Discord's own “thinking” would stay for good after a crash.
WORKING = (
    "Working on it. If this has not changed in a few minutes, the bot was stopped: "
    "see whether it was done, and ask again if not."
)


class Responder:
    """Answers an interaction, by whichever request Discord allows after the answers so far."""

    def __init__(self, runtime: Runtime, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.actor = incoming.actor(interaction)
        self.runtime = runtime
        # The id of the private message that was just shown, and how to change it.
        self.shown: tuple[int, Editor] | None = None
        self._pressed_id = interaction.message.id if interaction.message else None
        # Whether the first answer, or else the pressed message, is made of layout components.
        self._layout = bool(interaction.message and interaction.message.flags.components_v2)
        self._defer_at = asyncio.get_running_loop().time() + PATIENCE
        self._deferring: asyncio.Task[None] | None = None
        self._acknowledged = False
        self._answered = False
        # Why Discord would not show an answer.
        self._rejection: str | None = None
        self._thinking = False
        # Whether the private answer holds nothing that another could not replace.
        self._replaceable = False
        self._finished = asyncio.Event()

    async def wait(self, work: Awaitable[T], *, long: bool = False) -> T:
        """Await the work, and acknowledge the interaction if `PATIENCE` runs out first.

        A command, or `long` work, gets a private “Working on it”. Any other press shows nothing.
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
        shows = long or self._pressed_id is None
        holding = self._say_working() if shows else self._defer(thinking=False)
        self._deferring = asyncio.create_task(holding)

    async def _say_working(self) -> None:
        await self._answer(self.interaction.response.send_message(WORKING, ephemeral=True))
        self._answered, self._thinking, self._layout = False, True, False

    async def _defer(self, *, thinking: bool, ephemeral: bool = True) -> None:
        await self._answer(self.interaction.response.defer(ephemeral=ephemeral, thinking=thinking))
        self._answered, self._thinking = False, thinking
        self._layout &= not thinking

    async def keep_card_editable(self) -> None:
        """Acknowledge a press on a public message, and give the sender its token for later edits.

        Those escape the global limit. Nothing is done if already answered, or a fresh token is
        held.
        """
        card_id, sender = self._pressed_id, self.runtime.sender
        public = not incoming.from_private(self.interaction)
        if card_id and public and not (self._acknowledged or sender.holds_token(card_id)):
            await self._answer(self.interaction.response.defer())
            self._answered = False
            sender.keep_token(card_id, Editor(self.interaction, card_id, self._layout))

    async def _reset_menu(self) -> None:
        """Clear a menu's pick, since Discord ignores a repeat of the pick until the next edit."""
        if incoming.is_pick(self.interaction) and not self._acknowledged:
            # The message may be gone, and the interaction is then still open to an answer.
            with suppress(*NETWORK_ERRORS):
                await self.interaction.response.edit_message()
                self._acknowledged = True

    async def _show_unposted(self, message: Message, why: str) -> None:
        await self._finished.wait()
        message = _unposted(message, why)
        await (self.redraw(message) if self._replaceable else self.private(message))
        self._replaceable = False

    async def private(self, message: Message | str) -> None:
        message = Message(message) if isinstance(message, str) else message
        if not self._acknowledged:
            self._replaceable = not (message.has_controls or message.files)
        if editor := await self._send(message, ephemeral=True):
            self.shown = editor.message_id, editor

    def close_with(self, contest_id: int, afterwards: Message) -> None:
        """Have the private message just shown replaced by `afterwards` when the contest ends."""
        if self.shown:
            message_id, edit = self.shown
            self.runtime.prompts.add(message_id, OpenPrompt(contest_id, edit, afterwards))

    async def public(self, message: Message) -> int | None:
        """Answer in the channel, and give the message's id if it arrived.

        After a deferral it is sent as an ordinary message, or shown in private if that fails.
        """
        if not self._acknowledged:
            editor = await self._send(message, ephemeral=False)
            return editor.message_id if editor else None
        # A deferral is private, and a follow-up has no nonce to keep it from arriving twice.
        channel = self.interaction.client.get_partial_messageable(self.actor.channel_id)
        try:
            sent = await posts.send(channel, message, self.interaction.id)
        except NETWORK_ERRORS as error:
            log.warning("Could not post an answer: %s", errors.describe(error))
            await self.private(_unposted(message, errors.cause(error)))
            return None
        await self.private("Posted below.")
        return sent.id

    async def update(self, message: Message | str, *, done: bool = False) -> None:
        """Replace the private message that was pressed, or else send a new private message.

        It is new too if it has files or follows an answer. A `done` message asks nothing more of
        its reader, so word of a failed post may replace it.
        """
        message = Message(message) if isinstance(message, str) else message
        if incoming.from_private(self.interaction) and not (self._answered or message.files):
            await self.redraw(message)
            self._replaceable = done or not message.has_controls
        else:
            await self.private(message)

    async def redraw(self, message: Message) -> None:
        """Replace the pressed message, even a public one."""
        message = self._suited(message)
        if self._pressed_id:
            self.runtime.prompts.discard(self._pressed_id)
        if (message.files or message.pictures) and not self._acknowledged:
            await self._defer(thinking=False)
        editor = await self._answer(errors.with_or_without_ornaments(self._edit_first, message))
        if editor:
            self.shown = editor.message_id, editor

    def _suited(self, message: Message) -> Message:
        """Make the message plain if it goes to a DM, so that its notification has words."""
        return message if self.actor.guild_id else message.as_text()

    async def _edit_first(self, message: Message) -> Editor:
        """Edit the first answer or, with none, the pressed message."""
        message, edited_id = replace(message, layout=self._layout), self._pressed_id
        if edited_id and not self._acknowledged:
            await views.edit(self.interaction.response.edit_message, message)
        else:
            edited_id = (await views.edit(self.interaction.edit_original_response, message)).id
        self._layout = views.is_layout(message)
        return Editor(self.interaction, edited_id, self._layout)

    async def form(self, form: Form) -> None:
        if self._acknowledged:
            raise Refusal("The bot was too slow to open the form. Nothing is lost; try again.")
        await self._answer(self.interaction.response.send_modal(form.modal(self.interaction.id)))

    async def _send(self, message: Message, *, ephemeral: bool) -> Editor | None:
        message, ephemeral = self._suited(message), ephemeral and bool(self.actor.guild_id)
        if (message.files or message.pictures) and not self._acknowledged:
            # Discord's three seconds would include the upload.
            await self._defer(thinking=True, ephemeral=ephemeral)
        fills = self._thinking and not self._answered
        send = self._edit_first if fills else partial(self._send_new, ephemeral=ephemeral)
        return await self._answer(errors.with_or_without_ornaments(send, message))

    async def _send_new(self, message: Message, *, ephemeral: bool) -> Editor | None:
        interaction, layout = self.interaction, views.is_layout(message)
        if self._acknowledged:
            sent = await views.send(
                interaction.followup.send, message, ephemeral=ephemeral, wait=True
            )
            return Editor(self.interaction, sent.id, layout, follow_up=True)
        answer = await views.send(interaction.response.send_message, message, ephemeral=ephemeral)
        self._layout = layout
        return Editor(self.interaction, answer.message_id, layout) if answer.message_id else None

    async def _answer(self, request: Awaitable[T]) -> T | None:
        """Await a request that answers the interaction. If it fails, log that and give None.

        The interaction then counts as answered, unless Discord refused the content.
        """
        result = None
        try:
            result = await request
        except NETWORK_ERRORS as error:
            log.warning("Could not answer an interaction: %s", errors.describe(error))
            if _rejects_content(error):
                self._rejection = (
                    f"The answer could not be shown: {errors.cause(error)}. "
                    "Anything you did is saved, and `/pending` leads back to it."
                )
                return None
        self._acknowledged = self._answered = True
        return result


def _unposted(message: Message, why: str) -> Message:
    # `clip` spells out every emoji, and so would turn the hands into their names.
    text = message.content if size(message.content) <= 1800 else clip(message.content, 1800)
    content = f"**This could not be posted:** {why}.\n{text}"
    return replace(message, content=content, rows=(), pings=NOBODY, layout=False)


def _rejects_content(error: Exception) -> bool:
    """Tell whether Discord refused the content, which leaves the interaction open."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status in (400, 403, 413) and error.code != errors.ALREADY_ACKNOWLEDGED

"""Changing a message through an interaction's token, which lasts 15 minutes."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.display.message import Message
from bot.ui import views
from bot.ui.delivery import errors
from bot.ui.delivery.errors import NETWORK_ERRORS

log = logging.getLogger(__name__)


@dataclass
class Editor:
    """Edits or deletes one message by a token: a follow-up by its id, any other as `@original`."""

    token: discord.Interaction
    message_id: int
    layout: bool
    follow_up: bool = False

    async def __call__(self, message: Message) -> None:
        message = replace(message, layout=message.layout or self.layout)
        edit: Callable[..., Awaitable[object]] = self.token.edit_original_response
        if self.follow_up:
            edit = partial(self.token.followup.edit_message, self.message_id)
        with _logging_failure():
            await errors.with_or_without_ornaments(partial(views.edit, edit), message)
        self.layout = views.is_layout(message)

    async def delete(self) -> None:
        with _logging_failure():
            if self.follow_up:
                await self.token.followup.delete_message(self.message_id)
            else:
                await self.token.delete_original_response()


@contextmanager
def _logging_failure() -> Iterator[None]:
    try:
        yield
    except NETWORK_ERRORS as error:
        # Its reader may have dismissed it.
        if errors.code_of(error) != errors.UNKNOWN_MESSAGE:
            log.warning("Could not change a message by its token: %s", errors.describe(error))
        raise

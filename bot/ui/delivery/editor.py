"""Changing a message through an interaction's token, which lasts 15 minutes."""

from dataclasses import dataclass, replace

import discord

from bot.ui import views
from bot.ui.delivery.ornaments import with_or_without_ornaments
from bot.ui.message import Message


@dataclass
class Editor:
    """It keeps the token alone, since a whole interaction is large."""

    webhook: discord.Webhook
    message_id: int
    layout: bool

    async def __call__(self, message: Message) -> None:
        message = replace(message, layout=message.layout or self.layout)
        await with_or_without_ornaments(
            lambda it: self.webhook.edit_message(self.message_id, **views.for_editing(it)), message
        )
        self.layout = views.is_layout(message)

    async def delete(self) -> None:
        await self.webhook.delete_message(self.message_id)

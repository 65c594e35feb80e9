"""Forms as plain values, and their translation for discord.py."""

from dataclasses import dataclass
from typing import Any

import discord

from bot.display.presses import SUFFIX
from bot.display.text import clip


@dataclass(frozen=True)
class Form:
    """A modal with one text box."""

    title: str
    custom_id: str
    label: str
    max_length: int
    text: str = ""
    help: str = ""
    placeholder: str | None = None
    long: bool = False
    required: bool = True

    def modal(self, interaction_id: int) -> discord.ui.Modal:
        # A phone may show the text that it first saw under an id, so no id is used twice.
        custom_id = f"{self.custom_id}{SUFFIX}{interaction_id}"
        modal = discord.ui.Modal(title=clip(self.title, 45), custom_id=custom_id)
        if self.help:
            modal.add_item(discord.ui.TextDisplay(self.help))
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id="text",
            style=discord.TextStyle.paragraph if self.long else discord.TextStyle.short,
            default=self.text or None,
            placeholder=self.placeholder,
            max_length=self.max_length,
            required=self.required,
        )
        modal.add_item(discord.ui.Label(text=self.label, component=box))
        # As with views: nothing is stored, so a submit works after a restart too.
        modal.stop()
        return modal

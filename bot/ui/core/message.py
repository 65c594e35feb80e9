"""Messages as plain values, and their translation for discord.py."""

import gzip
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle

from bot.rules.contest import FINGERS
from bot.ui.core.pings import NOBODY, Pings
from bot.ui.core.presses import Press
from bot.ui.core.text import clip

PRIMARY, DANGER = ButtonStyle.primary, ButtonStyle.danger
BRASS = 0xB5893B
LARGEST_FILE = 8 * 2**20


@dataclass(frozen=True)
class Button:
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary


CANCEL = Button("Cancel", Press.CANCEL())


@dataclass(frozen=True)
class Option:
    label: str
    value: str | int
    description: str | None = None
    selected: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: str
    custom_id: str
    options: Sequence[Option]
    several: bool = False
    # The least and the most that must be picked together.
    between: tuple[int, int] | None = None


Row = Sequence[Button] | Menu


@dataclass(frozen=True)
class Message:
    content: str = ""
    rows: Sequence[Row] = ()
    embed: discord.Embed | None = None
    pings: Pings = NOBODY
    files: Mapping[str, str | bytes] = field(default_factory=dict)

    @property
    def has_controls(self) -> bool:
        return any(self.rows)

    def for_edit(self) -> dict[str, Any]:
        return {
            "content": self.content or None,
            "embeds": [self.embed] if self.embed else [],
            "view": _view(self.rows),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False,
                users=[discord.Object(user_id) for user_id in self.pings.users],
                roles=[discord.Object(role_id) for role_id in self.pings.roles],
                replied_user=False,
            ),
        }

    def for_send(self) -> dict[str, Any]:
        parts = self.for_edit() | {"files": self.attachments()}
        return {key: value for key, value in parts.items() if value}

    def attachments(self) -> list[discord.File]:
        return [_file(name, data) for name, data in self.files.items()]


def _file(name: str, content: str | bytes) -> discord.File:
    data = content.encode() if isinstance(content, str) else content
    if len(data) > LARGEST_FILE:
        name, data = f"{name}.gz", gzip.compress(data, compresslevel=1)
    return discord.File(BytesIO(data), name)


def embed(description: str, title: str | None = None, footer: str | None = None) -> discord.Embed:
    panel = discord.Embed(title=title, description=description, colour=BRASS)
    return panel.set_footer(text=footer) if footer else panel


def _view(rows: Sequence[Row]) -> discord.ui.View | None:
    filled = [row for row in rows if (row.options if isinstance(row, Menu) else row)]
    if not filled:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filled):
        if isinstance(row, Menu):
            view.add_item(_select(row, number))
            continue
        for button in row:
            label, style = clip(button.label, 80), button.style
            view.add_item(
                discord.ui.Button(label=label, custom_id=button.custom_id, style=style, row=number)
            )
    # A stopped view is drawn but never stored. Presses reach the router by custom id alone.
    view.stop()
    return view


def _select(menu: Menu, row: int) -> discord.ui.Select[Any]:
    least, most = menu.between or ((0, len(menu.options)) if menu.several else (1, 1))
    return discord.ui.Select(
        custom_id=menu.custom_id,
        placeholder=clip(menu.placeholder, 150),
        min_values=least,
        max_values=most,
        required=least > 0,
        row=row,
        options=[
            discord.SelectOption(
                label=clip(option.label, 100),
                value=str(option.value),
                description=option.description and clip(option.description, 100),
                default=option.selected,
            )
            for option in menu.options
        ],
    )


def throw_rows(custom_id: Callable[[int], str]) -> list[Row]:
    """Six buttons do not fit one row, and two rows of three sit evenly."""
    buttons = [Button(str(fingers), custom_id(fingers), PRIMARY) for fingers in FINGERS]
    return [buttons[:3], buttons[3:]]

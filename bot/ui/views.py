"""Turning a `Message` or a `Form` into what discord.py takes: plain content, or else a layout.

A phone shows no words of a layout in a notification, and a layout can never be made plain again.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, TypeVar

import discord
from discord import ui

from bot.display.message import MOST_CONTENT, Button, Menu, Message, Option, Panel, Row
from bot.display.presses import SUFFIX
from bot.display.text import LONGEST_REST, clip, first_lines, isolate, lines, size

BRASS = 0xB5893B
# For all the text of one layout. Above MOST_BYTES, Discord answers with a server error.
MOST_TEXT, MOST_BYTES = 4000, 10_000
MOST_PLAIN_ROWS, MOST_ID = 5, 100
T = TypeVar("T")


@dataclass(frozen=True)
class Form:
    """A modal: any menus, and then a text box unless `label` is empty."""

    title: str
    custom_id: str
    label: str = ""
    max_length: int = 0
    text: str = ""
    help: str = ""
    placeholder: str | None = None
    long: bool = False
    required: bool = True
    # A menu's placeholder is its label, and its id is the name of the handler's argument.
    menus: Sequence[Menu] = ()

    def modal(self, interaction_id: int) -> discord.ui.Modal:
        # A phone may show the text that it first saw under an id, so no id is used twice.
        custom_id = f"{self.custom_id}{SUFFIX}{interaction_id}"
        modal = discord.ui.Modal(title=clip(self.title, 45), custom_id=custom_id)
        if self.help:
            modal.add_item(discord.ui.TextDisplay(self.help))
        for menu in filter(lambda menu: menu.options, self.menus):
            optional = menu.several or (menu.between and not menu.between[0])
            field = _menu(replace(menu, placeholder="Optional" if optional else "Choose"))
            modal.add_item(discord.ui.Label(text=menu.placeholder, component=field))
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id="text",
            style=discord.TextStyle.paragraph if self.long else discord.TextStyle.short,
            default=self.text or None,
            placeholder=self.placeholder,
            max_length=self.max_length,
            required=self.required,
        )
        if self.label:
            modal.add_item(discord.ui.Label(text=self.label, component=box))
        # As with views: nothing is stored, so a submit works after a restart too.
        modal.stop()
        return modal


def is_layout(message: Message) -> bool:
    too_long = size(message.content) > MOST_CONTENT or len(_rows(message)) > MOST_PLAIN_ROWS
    return bool(message.layout or message.panel or too_long)


async def send(request: Callable[..., Awaitable[T]], message: Message, **options: Any) -> T:
    """Send the message with one of discord.py's methods, which also gets the `options`."""
    return await _call(request, for_sending(message) | options)


async def edit(request: Callable[..., Awaitable[T]], message: Message) -> T:
    """Replace all of a posted message, with one of discord.py's methods."""
    return await _call(request, for_editing(message))


async def _call(request: Callable[..., Awaitable[T]], keywords: dict[str, Any]) -> T:
    result = await request(**keywords)
    if view := keywords.get("view"):
        # A view and its controls refer to each other, and would wait for the garbage collector.
        view.clear_items()
    return result


def for_sending(message: Message) -> dict[str, Any]:
    """Give the keywords with which discord.py sends the message."""
    keywords = for_editing(message)
    keywords["files"] = keywords.pop("attachments")
    return {name: value for name, value in keywords.items() if value}


def for_editing(message: Message) -> dict[str, Any]:
    """Give the keywords with which discord.py replaces all of a posted message."""
    files, layout = _files(message), is_layout(message)
    view = _layout(message, files) if layout else _plain(message)
    # Nothing is stored: the router serves every control by its id, after a restart too.
    view.stop()
    users = list(map(discord.Object, message.pings.users))
    roles = list(map(discord.Object, message.pings.roles))
    return {
        "content": None if layout else message.content,
        # A message from the first release has embeds.
        "embeds": [],
        "view": view if view.children else None,
        "attachments": files,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, users=users, roles=roles, replied_user=False
        ),
    }


def last_words(message: discord.Message) -> str:
    """Give a posted message's last block of text: its content, embed footer or layout text."""
    blocks = [message.content, *(e.footer.text for e in message.embeds if e.footer.text)]
    for component in message.components:
        parts = component.children if isinstance(component, discord.Container) else [component]
        blocks += (part.content for part in parts if isinstance(part, discord.TextDisplay))
    return blocks[-1]


def _files(message: Message) -> list[discord.File]:
    named = [*message.files.items(), *((one.file_name, one.data) for one in message.pictures)]
    return [
        discord.File(BytesIO(data.encode() if isinstance(data, str) else data), name)
        for name, data in named
    ]


def _rows(message: Message) -> list[Row]:
    return [row for row in message.rows if (row.options if isinstance(row, Menu) else row)]


def _plain(message: Message) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(_rows(message)):
        for control in _controls(row):
            control.row = number
            view.add_item(control)
    return view


def _layout(message: Message, files: list[discord.File]) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    if message.content:
        view.add_item(ui.TextDisplay(_cut(message.content, LONGEST_REST)))
    if message.panel:
        view.add_item(ui.Container(*_panel(message.panel, message.content), accent_colour=BRASS))
    for file in files[: len(message.files)]:
        view.add_item(ui.File(file.uri))
    for row in _rows(message):
        view.add_item(ui.ActionRow(*_controls(row)))
    return view


def _panel(panel: Panel, above: str) -> Iterator[ui.Item[Any]]:
    title, footer = panel.title, panel.footer and f"-# {panel.footer}"
    body = _cut(panel.body, lines(above, title, footer, LONGEST_REST))
    if title and panel.portrait:
        thumbnail: ui.Thumbnail[Any] = ui.Thumbnail(
            f"attachment://{panel.portrait.file_name}", description=panel.portrait.alt
        )
        yield ui.Section(title, accessory=thumbnail)
    elif title:
        yield ui.TextDisplay(title)
    # One each, since Discord crops the pictures that share a gallery.
    for picture in panel.gallery:
        url = f"attachment://{picture.file_name}"
        yield ui.MediaGallery(discord.MediaGalleryItem(url, description=picture.alt))
    if text := lines(body or None, footer):
        yield ui.TextDisplay(text)


def _cut(text: str, around: str) -> str:
    """Keep as many of the text's lines as fit in one layout beside the text `around`."""
    text = first_lines(text.split("\n"), MOST_TEXT - size(around))
    return first_lines(text.split("\n"), MOST_BYTES - _bytes(around), _bytes)


def _bytes(text: str) -> int:
    return len(text.encode())


def _controls(row: Row) -> list[ui.Item[Any]]:
    if not isinstance(row, Menu):
        return list(map(_button, row))
    only = _as_button(row)
    return [_button(only) if only else _menu(row)]


def _as_button(menu: Menu) -> Button | None:
    """Turn a menu of one option into a button, or give None if it has to stay a menu.

    It stays if it takes several picks, its option is selected, or the id would be too long.
    """
    option, *others = menu.options
    custom_id = f"{menu.custom_id}{SUFFIX}{option.value}"
    ticked = menu.several or menu.between not in (None, (1, 1))
    if others or ticked or option.selected or size(custom_id) > MOST_ID:
        return None
    asks_only = menu.placeholder.startswith("Choose")
    label = option.label if asks_only else f"{menu.placeholder.rstrip('…')}: {option.label}"
    return Button(label, custom_id)


def _button(button: Button) -> ui.Item[Any]:
    label = clip(isolate(button.label), 80)
    style = discord.ButtonStyle[button.style]
    return ui.Button(label=label, custom_id=button.custom_id, style=style, emoji=button.emoji)


def _menu(menu: Menu) -> ui.Item[Any]:
    least, most = menu.between or ((0, len(menu.options)) if menu.several else (1, 1))
    return ui.Select(
        custom_id=menu.custom_id,
        placeholder=clip(menu.placeholder, 150),
        min_values=least,
        max_values=most,
        required=least > 0,
        options=list(map(_option, menu.options)),
    )


def _option(option: Option) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(isolate(option.label), 100),
        value=str(option.value),
        description=option.description and clip(isolate(option.description), 100),
        default=option.selected,
    )

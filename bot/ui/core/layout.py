"""A message as Discord's layout components, which show even where link previews are off."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.ui.core.message import Menu, Message, Panel, Row
from bot.ui.core.text import clip, first_lines, lines, size

BRASS = 0xB5893B
# For all the text of one message.
MOST_TEXT = 4000


def for_send(message: Message) -> dict[str, Any]:
    files = _attachments(message)
    parts = {"view": _view(message, files), "allowed_mentions": _mentions(message)}
    return parts | {"files": files} if files else parts


def for_edit(message: Message) -> dict[str, Any]:
    """It clears the content and embeds, which a message from the first release still has."""
    parts = for_send(message)
    return {"content": None, "embeds": [], "attachments": parts.pop("files", []), **parts}


def last_words(message: discord.Message) -> str:
    """The end of a posted message's text, whichever release posted it."""
    blocks = [message.content, *(e.footer.text for e in message.embeds if e.footer.text)]
    for component in message.components:
        parts = component.children if isinstance(component, discord.Container) else [component]
        blocks += (part.content for part in parts if isinstance(part, discord.TextDisplay))
    return blocks[-1]


def _mentions(message: Message) -> discord.AllowedMentions:
    return discord.AllowedMentions(
        everyone=False,
        users=[discord.Object(user_id) for user_id in message.pings.users],
        roles=[discord.Object(role_id) for role_id in message.pings.roles],
        replied_user=False,
    )


def _attachments(message: Message) -> list[discord.File]:
    files = [_file(name, data) for name, data in message.files.items()]
    return files + [discord.File(BytesIO(one.data), one.file_name) for one in message.pictures]


def _file(name: str, content: str | bytes) -> discord.File:
    data = content.encode() if isinstance(content, str) else content
    return discord.File(BytesIO(data), name)


def _view(message: Message, files: list[discord.File]) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    if message.content:
        view.add_item(ui.TextDisplay(message.content))
    if message.panel:
        parts = _panel(message.panel, MOST_TEXT - size(message.content))
        view.add_item(ui.Container(*parts, accent_colour=BRASS))
    for file in files[: len(message.files)]:
        view.add_item(ui.File(file))
    for row in message.rows:
        if row.options if isinstance(row, Menu) else row:
            view.add_item(ui.ActionRow(*_controls(row)))
    # A stopped view is drawn but never stored. Presses reach the router by custom id alone.
    view.stop()
    return view


def _panel(panel: Panel, room: int) -> Iterator[ui.Item[Any]]:
    title, footer = panel.title, panel.footer and f"-# {panel.footer}"
    room -= size(lines(title, footer, "…and 999 more."))
    text = lines(first_lines(panel.body.split("\n"), room) or None, footer)
    if title and panel.portrait:
        source = f"attachment://{panel.portrait.file_name}"
        yield ui.Section(title, accessory=ui.Thumbnail(source, description=panel.portrait.alt))
    elif title:
        yield ui.TextDisplay(title)
    if panel.picture:
        source = f"attachment://{panel.picture.file_name}"
        yield ui.MediaGallery(discord.MediaGalleryItem(source, description=panel.picture.alt))
    if text:
        yield ui.TextDisplay(text)


def _controls(row: Row) -> list[ui.Item[Any]]:
    if isinstance(row, Menu):
        return [_select(row)]
    return [ui.Button(label=clip(b.label, 80), custom_id=b.custom_id, style=b.style) for b in row]


def _select(menu: Menu) -> ui.Select[Any]:
    least, most = menu.between or ((0, len(menu.options)) if menu.several else (1, 1))
    return ui.Select(
        custom_id=menu.custom_id,
        placeholder=clip(menu.placeholder, 150),
        min_values=least,
        max_values=most,
        required=least > 0,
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

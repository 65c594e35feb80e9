"""A message as Discord's layout components, which show even where link previews are off.

They are written as JSON, since building discord.py's items costs more than the game itself.
"""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

import discord
from discord import ComponentType

from bot.ui.message import Button, Menu, Message, Option, Panel, Picture, Row
from bot.ui.text import clip, first_lines, lines, size

BRASS = 0xB5893B
LAYOUT_FLAG = discord.MessageFlags(components_v2=True).value
# For all the text of one message.
MOST_TEXT = 4000

Component = dict[str, Any]


def payload(message: Message, files: list[discord.File]) -> dict[str, Any]:
    """Write the message as Discord takes it, with `files` as its attachments."""
    pings = message.pings
    return {
        "components": _components(message, files),
        "flags": LAYOUT_FLAG,
        "allowed_mentions": {"parse": [], "users": list(pings.users), "roles": list(pings.roles)},
    }


def last_words(message: discord.Message) -> str:
    """Give the end of a posted message's text, whichever release posted it."""
    blocks = [message.content, *(e.footer.text for e in message.embeds if e.footer.text)]
    for component in message.components:
        parts = component.children if isinstance(component, discord.Container) else [component]
        blocks += (part.content for part in parts if isinstance(part, discord.TextDisplay))
    return blocks[-1]


def attachments(message: Message) -> list[discord.File]:
    files = [_file(name, data) for name, data in message.files.items()]
    return files + [discord.File(BytesIO(one.data), one.file_name) for one in message.pictures]


def _file(name: str, content: str | bytes) -> discord.File:
    data = content.encode() if isinstance(content, str) else content
    return discord.File(BytesIO(data), name)


def _components(message: Message, files: list[discord.File]) -> list[Component]:
    found = [_text(message.content)] if message.content else []
    if message.panel:
        parts = list(_panel(message.panel, MOST_TEXT - size(message.content)))
        found.append(_component(ComponentType.container, accent_color=BRASS, components=parts))
    downloads = files[: len(message.files)]
    found += (_component(ComponentType.file, file={"url": file.uri}) for file in downloads)
    return found + [_row(r) for r in message.rows if (r.options if isinstance(r, Menu) else r)]


def _component(kind: ComponentType, **fields: Any) -> Component:
    return {"type": kind.value, **fields}


def _text(content: str) -> Component:
    return _component(ComponentType.text_display, content=content)


def _media(picture: Picture) -> Component:
    return {"media": {"url": f"attachment://{picture.file_name}"}, "description": picture.alt}


def _panel(panel: Panel, room: int) -> Iterator[Component]:
    title, footer = panel.title, panel.footer and f"-# {panel.footer}"
    room -= size(lines(title, footer, "…and 999 more."))
    text = lines(first_lines(panel.body.split("\n"), room) or None, footer)
    if title and panel.portrait:
        thumbnail = _component(ComponentType.thumbnail, **_media(panel.portrait))
        yield _component(ComponentType.section, components=[_text(title)], accessory=thumbnail)
    elif title:
        yield _text(title)
    if panel.picture:
        yield _component(ComponentType.media_gallery, items=[_media(panel.picture)])
    if text:
        yield _text(text)


def _row(row: Row) -> Component:
    controls = [_menu(row)] if isinstance(row, Menu) else list(map(_button, row))
    return _component(ComponentType.action_row, components=controls)


def _button(button: Button) -> Component:
    label, style = clip(button.label, 80), button.style.value
    return _component(ComponentType.button, label=label, custom_id=button.custom_id, style=style)


def _menu(menu: Menu) -> Component:
    least, most = menu.between or ((0, len(menu.options)) if menu.several else (1, 1))
    return _component(
        ComponentType.select,
        custom_id=menu.custom_id,
        placeholder=clip(menu.placeholder, 150),
        min_values=least,
        max_values=most,
        required=least > 0,
        options=list(map(_option, menu.options)),
    )


def _option(option: Option) -> Component:
    value, label = str(option.value), clip(option.label, 100)
    described = {"description": clip(option.description, 100)} if option.description else {}
    return {"label": label, "value": value, "default": option.selected, **described}

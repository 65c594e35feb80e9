"""The rules, topic by topic."""

import re
from functools import cache, partial
from importlib.resources import files

from bot.display.message import Menu, Message, Option
from bot.display.presses import Press
from bot.features.server.screens.reading import reading

_CREDIT = "An unofficial summary of Rise of Æster, by Aesterlight Steampunk Studios"


@cache
def topics() -> dict[str, str]:
    """Give the sections of the shipped rules page, each under its heading."""
    sections = (files("data") / "rules.md").read_text("utf-8").split("\n## ")[1:]
    return {title: body.strip() for title, _, body in (s.partition("\n") for s in sections)}


def rules(topic: str | None, page: int = 0) -> Message:
    if topic is None or topic not in topics():
        topic = next(iter(topics()))
    options = [Option(title, title, selected=title == topic) for title in topics()]
    # A paragraph keeps the empty line above it, and stays with the list that it introduces.
    blocks = re.split(r"(?<!:)\n(?=\n)", topics()[topic])
    menu = Menu("Choose a topic", Press.TOPIC(), options)
    return reading(topic, blocks, page, partial(Press.TOPIC, topic), menu, _CREDIT)

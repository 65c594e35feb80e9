"""/help and /rules, in pages that a phone shows whole."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files
from textwrap import wrap

from bot.display.message import ACT, Button, Menu, Message, Option, Row
from bot.display.paging import Page
from bot.display.presses import Press
from bot.display.text import escape, lines
from bot.features.contests.screens.wording import HOW_TO_WIN

_NAVIGATOR = "Navigator: "
FOR_NAVIGATORS = "Navigator: run a scene"
YOUR_DATA = "See or delete my data"
# /help's menu. A command is listed under its whole name, or else under its first word.
PURPOSES = {
    "Make a character": ("dossier new", "dossier build", "dossier claim", "dossier import"),
    "Look after my character": ("dossier",),
    "Act in a scene": ("act", "say", "attack", "contest", "treat", "finish"),
    "Catch up, or be away": (
        "pending",
        "orders",
        "preferences",
        "scene status",
        "scene recap",
        "scene list",
    ),
    "Learn the rules": ("rules", "odds", "help"),
    "Practise": ("practice", "drill", "stats", "tourney"),
    YOUR_DATA: ("privacy",),
    FOR_NAVIGATORS: ("scene",),
    "Navigator: run a prepared game": ("game",),
    "Navigator: play the NPCs": ("npc",),
    "Navigator: set obstacles and edges": ("challenge", "check", "navigator edge"),
    "Navigator: wound and heal": tuple(
        f"navigator {v}" for v in ("heal", "wound", "slay", "revive")
    ),
    "Navigator: rule and correct": ("navigator",),
    "Navigator: look after the server": ("setup", "navigator review"),
}
_LISTED = {name: title for title, names in PURPOSES.items() for name in names}
Link = Callable[[str], str]
_CREDIT = "An unofficial summary of Rise of Æster, by Aesterlight Steampunk Studios"
# What 600 px of a 390 px screen hold, beside a title, a footer, a menu and a row of buttons.
_LINES, _LETTERS = 17, 35


def _purpose(command: str) -> str:
    return _LISTED.get(command) or _LISTED[command.partition(" ")[0]]


def _menu(chosen: str | None = None) -> Menu:
    options = [Option(title, title, selected=title == chosen) for title in PURPOSES]
    return Menu("I want to…", Press.HELP_WITH(), options)


def welcome(link: Link, host: tuple[int, str] | None, *, in_server: bool) -> Message:
    # With the username, since a mention of someone outside the server may not show who it is.
    whom = f"its host, <@{host[0]}> ({escape(host[1])})," if host else "whoever added it here"
    content = lines(
        "**Your first contest**",
        f"1. Press **Act**, or run {link('act')} in a server, and choose a character.",
        "2. Press **Act** again, then **Attack**, and throw.",
        "3. Whoever is attacked presses **Respond**.",
        "",
        "**How a throw is won**",
        f"Each side throws 0 to 5 fingers in private. {HOW_TO_WIN}",
        f"-# Bot misbehaving? Tell {whom} what you did and when.",
    )
    buttons = [*[ACT] * in_server, Button("For Navigators", Press.NAVIGATOR_HELP())]
    return Message(content, [buttons, _menu()])


def commands_for(
    wanted: str, page: int, link: Link, descriptions: Mapping[str, str], privacy_url: str | None
) -> Message:
    """List the commands for one purpose, each with the description that Discord shows."""
    wanted = wanted if wanted in PURPOSES else next(iter(PURPOSES))
    blocks = [
        f"{link(command)}\n-# {_capitalised(description.removeprefix(_NAVIGATOR))}"
        for command, description in descriptions.items()
        if _purpose(command) == wanted
    ]
    footer = None
    if wanted.startswith(_NAVIGATOR):
        footer = "A Navigator has Manage Server, or the role chosen in `/setup`."
    elif wanted == YOUR_DATA and privacy_url:
        footer = f"[Privacy policy](<{privacy_url}>)"
    turn = partial(Press.HELP_WITH, list(PURPOSES).index(wanted))
    shown = _text_page(wanted, blocks, page, turn, _menu(wanted), footer)
    return replace(shown, rows=[*shown.rows, [Button("Back", Press.HELP())]])


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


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
    return _text_page(topic, blocks, page, partial(Press.TOPIC, topic), menu, _CREDIT)


def _height(block: str) -> int:
    return sum(len(wrap(line, _LETTERS)) or 1 for line in block.split("\n"))


def _pages(blocks: Iterable[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    # A block that no page can hold is split at its lines.
    fitting = (part for b in blocks for part in (b.split("\n") if _height(b) > _LINES else [b]))
    for block in fitting:
        if pages[-1] and sum(map(_height, [*pages[-1], block])) > _LINES:
            pages.append([])
        pages[-1].append(block)
    return pages


def _text_page(
    title: str,
    blocks: Iterable[str],
    number: int,
    custom_id: Callable[[int], str],
    menu: Row,
    footer: str | None = None,
) -> Message:
    """Draw one page of titled text blocks, splitting a block only if no page can hold it."""
    page: Page[Sequence[str]] = Page(_pages(blocks), number, 1)
    small = " · ".join(filter(None, (page.place, footer)))
    content = lines(f"**{title}**", lines(*page.items[0]).strip(), f"-# {small}" if small else None)
    return Message(content, [page.buttons(custom_id), menu])

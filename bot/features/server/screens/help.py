"""Help: three commands for a newcomer, and every other by what one wants to do."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from bot.display.message import Button, Menu, Message, Option
from bot.display.presses import Press
from bot.display.text import escape, lines
from bot.features.contests.screens.wording import HOW_TO_WIN
from bot.features.server.screens.reading import reading

NAVIGATOR = "Navigator: "
FOR_NAVIGATORS = "Navigator: run a scene"
YOUR_DATA = "See or delete my data"
# A command goes where its whole name is listed, or else its first word.
PURPOSES = {
    "Make a character": (*(f"dossier {verb}" for verb in ("new", "build", "claim", "import")),),
    "Look after my character": ("dossier",),
    "Act in a scene": ("say", "attack", "contest", "treat", "finish"),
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
    "Navigator: wound and heal": (
        *(f"navigator {verb}" for verb in ("heal", "wound", "slay", "revive")),
    ),
    "Navigator: rule and correct": ("navigator",),
    "Navigator: look after the server": ("setup", "navigator review"),
}
_LISTED = {name: title for title, names in PURPOSES.items() for name in names}
Link = Callable[[str], str]


def purpose(command: str) -> str:
    return _LISTED.get(command) or _LISTED[command.partition(" ")[0]]


def _menu(chosen: str | None = None) -> Menu:
    options = [Option(title, title, selected=title == chosen) for title in PURPOSES]
    return Menu("I want to…", Press.HELP_WITH(), options)


def welcome(link: Link, host: tuple[int, str] | None, *, can_claim: bool) -> Message:
    # With the username, since a mention of someone outside the server may not show who it is.
    whom = f"its host, <@{host[0]}> ({escape(host[1])})," if host else "whoever added it here"
    first = f"{link('dossier new')} with its `template` option gives you a character."
    if can_claim:
        first = f"{link('dossier claim')} if your club has entered your character, or {first}"
    content = lines(
        "**Your first contest**",
        f"1. {first}",
        f"2. {link('attack')} someone, and throw. They press **Respond**.",
        f"3. {link('pending')} shows what waits on you.",
        "",
        "**How a throw is won**",
        f"Each side throws 0 to 5 fingers in private. {HOW_TO_WIN}",
        f"-# Bot misbehaving? Tell {whom} what you did and when.",
    )
    return Message(content, [_menu(), [Button("For Navigators", Press.NAVIGATOR_HELP())]])


def commands_for(
    wanted: str, page: int, link: Link, descriptions: Mapping[str, str], privacy_url: str | None
) -> Message:
    """List the commands for one purpose, each with the description that Discord shows."""
    wanted = wanted if wanted in PURPOSES else next(iter(PURPOSES))
    blocks = [
        f"{link(command)}\n-# {_capitalised(description.removeprefix(NAVIGATOR))}"
        for command, description in descriptions.items()
        if purpose(command) == wanted
    ]
    footer = None
    if wanted.startswith(NAVIGATOR):
        footer = "A Navigator has Manage Server, or the role chosen in `/setup`."
    elif wanted == YOUR_DATA and privacy_url:
        footer = f"[Privacy policy](<{privacy_url}>)"
    turn = partial(Press.HELP_WITH, list(PURPOSES).index(wanted))
    shown = reading(wanted, blocks, page, turn, _menu(wanted), footer)
    return replace(shown, rows=[*shown.rows, [Button("Back", Press.HELP())]])


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]

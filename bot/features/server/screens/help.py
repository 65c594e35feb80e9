"""Help for newcomers, and the rules topic by topic."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

from bot.features.contests.screens.wording import HOW_TO_WIN
from bot.ui.message import Button, Menu, Message, Option, Panel
from bot.ui.presses import Press
from bot.ui.text import bold, escape


@cache
def topics() -> dict[str, str]:
    """Give the sections of the shipped rules page, each under its heading."""
    sections = (files("data") / "rules.md").read_text("utf-8").split("\n## ")[1:]
    return {title: body.strip() for title, _, body in (s.partition("\n") for s in sections)}


def rules(topic: str | None) -> Message:
    if topic is None or topic not in topics():
        topic = next(iter(topics()))
    options = [Option(title, title, selected=title == topic) for title in topics()]
    footer = "An unofficial summary of Rise of Æster, by Aesterlight Steampunk Studios"
    return Message(
        rows=[Menu("Choose a topic", Press.TOPIC(), options)],
        panel=Panel(topics()[topic], bold(topic), footer),
    )


def welcome(
    link: Callable[[str], str], privacy_url: str | None, host: tuple[int, str] | None
) -> Message:
    # With the username, since a mention of someone outside the server may not show who it is.
    whom = f"its host, <@{host[0]}> ({escape(host[1])})," if host else "whoever added it here"
    policy = f" · [Privacy policy](<{privacy_url}>)" if privacy_url else ""
    return Message(
        "**Your first contest**\n"
        f"1. {link('dossier new')} and pick a template, or {link('dossier build')} your own.\n"
        f"2. {link('attack')} someone, or {link('contest')} for no wounds.\n"
        "3. Throw 0 to 5 fingers in private. They press **Respond**, pick a defence and throw. "
        f"{HOW_TO_WIN}\n"
        "4. The outcome appears, with **Strike back** and **Again**.\n\n"
        f"Lost a prompt? {link('pending')}\n"
        f"Going to bed? {link('orders')}\n"
        f"On your own? {link('practice')} {link('drill')}\n"
        f"Practice night? {link('tourney start')}\n"
        f"Why did I lose? {link('rules')} {link('odds')}\n"
        f"Navigating? {link('scene start')} {link('npc add')}\n"
        f"Bot misbehaving? Tell {whom} what you did and when.\n"
        f"-# Your data: {link('privacy export')} {link('privacy delete')}{policy}",
        [[Button("For Navigators", Press.NAVIGATOR_HELP())]],
    )

import re

import pytest

from bot.features.server.screens.navigator_help import OTHER, purpose
from tests.random_play.commands import definitions


async def test_the_navigators_page_reaches_all_their_commands(empty):
    nav = empty.nav
    welcome = await nav.run("help")
    await empty.restart()
    bot = empty.env.bot
    page = await nav.press(welcome, "For Navigators")
    links = re.findall(r"</[a-z ]+:\d+>", page.raw)
    theirs = [n for n, c in definitions(bot).items() if c.description.startswith("Navigator:")]
    assert "npc restore" in theirs
    assert {bot.link(name) for name in [*theirs, "setup"]} <= set(links)
    assert len(links) == len(set(links))
    assert OTHER not in map(purpose, theirs)
    assert "Your first contest" in await nav.press(page, "Back")


@pytest.mark.parametrize(
    ("command", "beside"),
    [
        ("check", "challenge"),
        ("navigator edge", "challenge"),
        ("scene turns", "scene start"),
        ("scene next", "scene start"),
        ("npc reveal", "npc add"),
    ],
)
def test_commands_are_grouped_by_purpose(command, beside):
    assert purpose(command) == purpose(beside) != OTHER

import re

from bot.features.server.screens.guide import PURPOSES
from tests.random_play.commands import definitions


async def pages(person, shown):
    """Give each page in turn, by pressing Next."""
    yield shown
    while "Next" in shown.labels:
        yield await person.press(shown, "Next")


async def test_help_opens_on_act(empty):
    welcome = await empty.ada.run("help")
    assert re.findall(r"</([a-z ]+):\d+>", welcome.raw) == ["act"]
    assert welcome.labels[0] == "Act"
    assert "Act" not in (await empty.ada.run_in_dm("help")).labels


async def test_every_command_is_listed_once_by_what_it_is_for(empty):
    nav, found = empty.nav, {}
    shown = await nav.run("help")
    await empty.restart()
    for purpose in PURPOSES:
        async for page in pages(nav, await nav.pick(shown, purpose)):
            for command in re.findall(r"</([a-z ]+):\d+>", page.raw):
                assert found.setdefault(command, purpose) == purpose
    commands = definitions(empty.env.bot)
    assert set(found) == set(commands)
    for name, command in commands.items():
        assert found[name].startswith("Navigator") or "Navigator:" not in command.description
    assert "Your first contest" in await nav.press(shown, "Back")
    assert "scene start" in await nav.press(shown, "For Navigators")

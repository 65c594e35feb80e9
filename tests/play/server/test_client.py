"""Starting and stopping the bot, and the help that depends on its synced commands."""

import re

from bot.features.server.screens.guide import topics
from tests.support.table import Person


async def test_help_links_real_commands_and_rules_reach_every_topic(empty):
    newcomer = Person(empty, "newcomer")
    await empty.restart()
    welcome = await newcomer.run("help")
    links = re.findall(r"</([a-z ]+):(\d+)>", welcome.raw)
    assert links[0][0] == "act"
    for name, command_id in links:
        assert empty.env.backend.find_command(name.split()[0], None)["id"] == command_id
    page = await newcomer.run("rules", topic="wounds")
    assert "House: only a Navigator heals" in await newcomer.press(page, "Next")
    for topic in topics():
        assert (await newcomer.pick(page, topic)).text.startswith(topic)


async def test_commands_are_synced_only_when_they_changed(empty):
    def syncs():
        return sum(request.method == "PUT" for request in empty.env.http_requests)

    await empty.restart()
    assert syncs() == 1
    await empty.env.bot.runtime.game.database.write(lambda s: s.meta.set("synced_commands", "old"))
    await empty.restart()
    assert syncs() == 2


async def test_closing_the_bot_closes_its_database(empty):
    await empty.env.bot.close()
    assert [path.name for path in empty.settings.aester_database.parent.iterdir()] == [
        "aester.sqlite3"
    ]


async def test_no_token_is_kept_for_a_message_that_is_finished(table):
    await table.exchange()
    await table.nav.run("navigator heal", character="Bob")
    assert not table.env.bot.runtime.sender._tokens

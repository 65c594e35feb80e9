"""A game that an earlier release left in play: its database, and the messages that it posted."""

import json
import re
import sqlite3
from contextlib import closing

from tests.support.table import DAY, Person, Shown
from tests.tools.fixture import FIXTURES


async def resume(table, version):
    """Restart the bot on that game, and return its messages by name."""
    backend, database = table.env.backend, table.settings.aester_database
    saved = json.loads((FIXTURES / f"format-{version}-in-play.json").read_text("utf-8"))
    table.dee = Person(table, "dee")
    ids = {old: getattr(table, name).id for name, old in saved["ids"].items()}
    named = {}
    for old in saved["messages"]:
        parts = {key: old[key] for key in ("embeds", "components", "flags") if key in old}
        message = backend.create_message(
            table.channel.id, backend.bot_user.id, old["content"], **parts
        )
        ids[old["id"]], named[old["name"]] = message.id, Shown(table.env, message)
    dump = (FIXTURES / f"format-{version}-in-play.sql").read_text("utf-8")
    await table.wait(2 * DAY + 60)
    with table.env.time_context():
        await table.env.bot.runtime.close()
    database.unlink()
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(re.sub(r"\d{19}", lambda m: str(ids.get(int(m[0]), m[0])), dump))
    await table.restart()
    return named

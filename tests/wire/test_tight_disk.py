"""An erasure on a disk with room for play, but not for rebuilding the database."""

import resource
import sqlite3
from contextlib import closing

from tests.wire import test_delivery

duel = test_delivery.duel


async def test_it_is_answered_without_trying_again_and_again(duel):
    bot, database = duel.bot, duel.bot.database
    await bot.kill()
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute("CREATE TABLE filler AS SELECT zeroblob(10000000)")
    await bot.start()
    room = database.stat().st_size + 20_000, resource.RLIM_INFINITY
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, room)
    (question,) = (await duel.attacker.run(duel.place, "privacy delete")).results
    answer = await duel.attacker.press(question, "Delete my data")
    assert "disk has room" in answer.results[-1]["content"]
    assert (bot.log.count("Rebuilding"), bot.log.count("free disk space")) == (1, 1)

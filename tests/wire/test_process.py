"""The real `aester` process against the loopback Discord."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.store import files
from tests.bench.seed import seed
from tests.wire.duellists import DEFENDER, Duellists
from tests.wire.payloads import APPLICATION, EPHEMERAL
from tests.wire.people import text, until
from tests.wire.process import BotProcess
from tests.wire.server import Discord
from tests.wire.world import TOKEN_SECONDS

INVITE = f"client_id={APPLICATION}&scope=bot+applications.commands&permissions=274878008320"
ATTACK = {"target": DEFENDER, "skill": "Saber", "weapon": "deadly"}


@pytest.fixture
async def discord():
    async with Discord().listening() as server:
        yield server


@pytest.fixture
async def tables(discord):
    return [Duellists(discord, number, Random(number)) for number in range(2)]


@pytest.fixture
async def bot(discord, tables, tmp_path):
    """On two shards, with a table on each."""
    process = BotProcess(discord, tmp_path / "aester.sqlite3", AESTER_SHARDS="2")
    await process.start()
    try:
        await asyncio.gather(*(table.register() for table in tables))
        yield process
    finally:
        await process.kill()
    assert "Traceback" not in process.log


def outcomes(place):
    return [message for message in place.messages.values() if "Outcome of" in text(message)]


async def finished(bot, *arguments, **settings):
    other = BotProcess(bot.discord, bot.database, **settings)
    await other.spawn(*arguments)
    return await other.exit_code(), other.log


async def test_hosting_commands_beside_a_running_bot(bot, tmp_path):
    assert INVITE in bot.log
    status, said = await finished(bot, "run")
    assert (status, said.count("\n")) == (1, 1)
    assert "Another aester" in said
    status, said = await finished(bot, "doctor")
    assert status == 0
    assert "is whole" in said
    assert INVITE in said
    assert (await finished(bot, "backup", "copy"))[0] == 0
    assert files.check(tmp_path / "copy") == len(files.migrations())


@pytest.mark.parametrize("command", ["run", "doctor"])
async def test_a_rejected_token_is_one_sentence(discord, tmp_path, command):
    bot = BotProcess(discord, tmp_path / "aester.sqlite3", DISCORD_TOKEN="wrong-secret")
    await bot.spawn(command)
    assert await bot.exit_code() == 1
    assert "Discord rejected DISCORD_TOKEN: reset it" in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log
    assert "wrong-secret" not in bot.log


async def test_a_stalled_channel_delays_no_other_and_sigterm_waits_for_it(bot, tables):
    slow, quick = tables
    slow.place.stalled = True
    for table in tables:
        await table.play()
    assert await until(quick.place, lambda: outcomes(quick.place), 20)
    assert not outcomes(slow.place)

    bot.process.terminate()
    await slow.command(slow.attacker, "pending", "restarting")
    slow.place.stalled = False
    assert await bot.exit_code() == 0
    assert len(outcomes(slow.place)) == 1
    assert bot.query("SELECT * FROM posts WHERE state != 'shown'") == []


async def test_a_locked_database_is_answered_in_time_and_nothing_private_goes_public(bot, tables):
    table = tables[0]
    with closing(sqlite3.connect(bot.database)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(3.5, rival.rollback)
        record = await table.attacker.run(table.place, "attack", **ATTACK)
    assert record.answered_at is not None
    (prompt,) = record.results
    assert prompt["flags"] & EPHEMERAL
    assert "Throw 0 to 5" in text(prompt)
    (card,) = (await until(table.place, lambda: table.place.messages, 20)).values()
    assert "to defend and throw" in text(card)


async def test_a_lost_reply_is_not_repeated_after_a_crash_and_a_long_outage(bot, discord, tables):
    table = tables[0]
    discord.fault = lambda method, path: "lost" if path.endswith("/messages") else None
    await table.play()
    assert await until(table.place, lambda: outcomes(table.place), 20)
    await bot.kill()
    discord.fault = lambda method, path: None
    discord.world.age(TOKEN_SECONDS * 10)
    await bot.start()
    assert await table.persist(lambda: asyncio.to_thread(all_shown, bot))
    assert len(outcomes(table.place)) == 1
    assert discord.calls["PUT /applications/*/commands"] == 1


def all_shown(bot):
    return not bot.query("SELECT * FROM posts WHERE state != 'shown'")


async def test_an_archived_thread_and_an_expired_token(bot, discord, tables):
    table = tables[1]
    record = await table.attacker.run(table.place, "attack", **ATTACK)
    card, prompt = await until(record, lambda: record.results[1:] and record.results, 20)
    discord.world.age(24 * 3600)
    table.place.archived = True
    await table.attacker.press(prompt, 1)
    (defence,) = (await table.defender.press(card, "Respond")).results
    await table.defender.pick(defence, "Parry")
    await table.defender.press(defence, 2)
    assert await until(table.place, lambda: card in table.place.removed, 20)
    assert len(outcomes(table.place)) == 1


async def test_a_backlog_is_delivered_once_without_running_into_the_global_limit(discord, tmp_path):
    tables = [Duellists(discord, number, None) for number in range(150)]
    bot = BotProcess(discord, tmp_path / "aester.sqlite3")
    seed(bot.database, tables, len(tables))
    with closing(sqlite3.connect(bot.database)) as connection, connection:
        connection.execute("UPDATE posts SET state = 'due', message_id = NULL WHERE kind = 'entry'")
    await bot.start()
    try:
        assert await tables[0].persist(lambda: asyncio.to_thread(all_shown, bot))
    finally:
        await bot.kill()
    assert [len(outcomes(table.place)) for table in tables] == [1] * len(tables)
    assert discord.calls["GET /channels/*/messages"] == 0
    # Unpaced, about 150 are refused. A pause of the whole machine can bunch up a few.
    assert discord.faults["global limit"] < 50

"""Messages arrive once, or are never promised, against the loopback Discord's rules."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.ui.hands import HANDS
from tests.wire.duellists import Duellists
from tests.wire.people import PATIENCE, button, text, until
from tests.wire.process import BotProcess
from tests.wire.server import Discord
from tests.wire.test_process import ATTACK, all_shown, outcomes
from tests.wire.world import ApiError


@pytest.fixture
async def duel(tmp_path):
    """On a Discord whose clock is ten minutes behind the host's."""
    async with Discord().listening() as discord:
        discord.world.behind = 600
        table = Duellists(discord, 0, Random(1))
        table.bot = BotProcess(discord, tmp_path / "aester.sqlite3")
        await table.bot.start()
        try:
            await table.register()
            yield table
        finally:
            await table.bot.kill()
        assert "Traceback" not in table.bot.log


def ending(table, mark):
    return [message for message in table.place.messages.values() if text(message).endswith(mark)]


async def drained(table):
    await table.persist(lambda: asyncio.to_thread(all_shown, table.bot))


async def test_nothing_is_declared_where_the_outcome_could_not_follow(duel):
    world = duel.discord.world
    world.botless.add(elsewhere := 77 << 22)
    for place, says in (
        (world.add_place(duel.guild_id, thread=True, unjoined=True), "@mention it"),
        (world.add_place(duel.guild_id, voice=True), "lacks Connect"),
        (world.add_place(elsewhere), "not its bot"),
    ):
        (refusal,) = (await duel.attacker.run(place, "attack", **ATTACK)).results
        assert says in text(refusal).replace("\\", "")
    (checkup,) = (await duel.navigator.run(place, "setup")).results
    assert "[Add the bot to this server](<https://discord.com/oauth2/authorize?" in text(checkup)
    assert duel.bot.query("SELECT * FROM contests") == []


async def test_an_outcome_is_found_again_whatever_the_hosts_clock_says(duel):
    discord = duel.discord
    discord.fault = lambda method, path: "lost" if path.endswith("/messages") else None
    await duel.play()
    assert await until(duel.place, lambda: outcomes(duel.place), 20)
    await duel.bot.kill()
    discord.fault = lambda method, path: None
    discord.world.age(3600)
    await duel.bot.start()
    await drained(duel)
    assert len(outcomes(duel.place)) == 1


async def test_a_card_from_a_private_menu_and_that_of_its_reopening_each_arrive_once(duel):
    world, navigator = duel.discord.world, duel.navigator
    asked = await duel.attacker.run(duel.place, "attack", **ATTACK | {"skill": "Sabre"}, group=True)
    await duel.attacker.press(asked.results[0], "Saber GREAT")
    ((number,),) = duel.bot.query("SELECT number FROM contests")
    (card,) = await until(duel.place, lambda: ending(duel, f"Contest {number}"), 20)
    assert not duel.discord.calls["POST /webhooks/*/*"]
    await duel.attacker.press(card, "Lock in")
    await navigator.run(duel.place, "navigator rule", ruling="void")
    await drained(duel)

    def fail_once(channel_id, body, send=world.send):
        if f"Contest {number}" not in text(body):
            return send(channel_id, body)
        world.send = send
        raise ApiError(503, 0)

    world.send = fail_once
    await navigator.press((await navigator.run(duel.place, "navigator undo")).results[0], "Undo")
    await drained(duel)
    assert len(ending(duel, f"Contest {number}")) == 1
    assert card in duel.place.removed
    assert world.send is not fail_once


async def test_a_rejected_request_is_logged_with_its_field_errors(duel):
    def reject(*_):
        reason = {"code": "BASE_TYPE_MAX_LENGTH", "message": "Must be 80 or fewer in length."}
        raise ApiError(400, 50035, {"components": {"0": {"label": {"_errors": [reason]}}}})

    duel.discord.world.send = reject
    await duel.play()
    await duel.persist(lambda: asyncio.sleep(0, "code 50035" in duel.bot.log))
    assert "In components.0.label: Must be 80 or fewer in length." in duel.bot.log
    assert "interaction-secret" not in duel.bot.log


async def test_deleted_is_said_only_once_a_long_read_has_let_go_of_the_log(duel):
    secret, database = "my private words", duel.bot.database
    await duel.attacker.run(duel.place, "attack", **ATTACK, action=secret)
    (question,) = (await duel.attacker.run(duel.place, "privacy delete")).results
    with closing(sqlite3.connect(database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM contests").fetchall()
        erasing = asyncio.create_task(duel.attacker.press(question, "Delete my data"))
        await duel.command(
            duel.defender, "attack", "Nobody is called", **ATTACK | {"target": "Lucan"}
        )
        await asyncio.sleep(2)
        assert "deleted" not in text(question)
        reader.rollback()
        assert "Your data is deleted" in text((await erasing).results[0])
        files = (database, database.with_name(f"{database.name}-wal"))
        assert not [file for file in files if secret.encode() in file.read_bytes()]


async def test_a_prompt_comes_without_an_emoji_that_is_refused(duel):
    world = duel.discord.world
    await duel.persist(lambda: asyncio.to_thread(lambda: len(world.emojis) == len(HANDS)))
    world.emojis.clear()
    record = await duel.attacker.run(duel.place, "attack", **ATTACK)
    assert await until(record, lambda: button(record.results[-1], 3), PATIENCE)
    assert "emoji" not in button(record.results[-1], 3)
    assert duel.discord.calls["POST /webhooks/*/*"] == 2

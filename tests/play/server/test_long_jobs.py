"""Work that grows with history goes in steps, or beside play, and survives a restart."""

import asyncio
import gzip
import threading
from functools import partial

import pytest

from bot.core import personal
from bot.core.context import Actor, Refusal
from bot.features.privacy import actions as privacy
from bot.store import deletions
from bot.store.database import Database
from bot.store.ledger import Ledger
from bot.store.store import Unavailable
from bot.ui import downloads
from bot.ui.long_jobs import READS_A_SERVER, LongJobs
from tests.support.table import DAY, HOUR, MINUTE


@pytest.fixture
def small_steps(monkeypatch):
    for name in ("WINDOW", "WINDOWS", "ROWS"):
        monkeypatch.setattr(deletions, name, 1)


def traces(table, person):
    sql = """SELECT (SELECT count(*) FROM ledger WHERE actor_id = ?1)
           + (SELECT count(*) FROM sides WHERE thrown_by = ?1)
           + (SELECT count(*) FROM revealed_throws WHERE user_id = ?1)
           + (SELECT count(*) FROM erasures)"""
    return table.query(sql, person.id)[0][0]


async def test_a_long_erasure_says_when_it_is_done(table, small_steps):
    await table.exchange(action="Zigzags")
    question = await table.ada.run("privacy delete")
    await table.ada.press(question, "Delete my data")
    await table.wait(MINUTE)
    assert "Your data is deleted" in question
    assert traces(table, table.ada) == 0
    assert table.query("SELECT action FROM contests") == [("",)]


async def test_a_stopped_erasure_carries_on_and_spares_what_came_after(
    table, small_steps, monkeypatch
):
    await table.exchange()
    with monkeypatch.context() as stopped:
        stopped.setattr(personal, "erase_more", lambda *_, **__: False)
        await table.ada.press(await table.ada.run("privacy delete"), "Delete my data")
    assert traces(table, table.ada) > 0
    await table.ada.run("dossier new", template="duellist")
    await table.ada.attack("Cy")
    await table.restart(crash=True)
    await table.wait(MINUTE)
    assert table.query("SELECT kind FROM ledger WHERE actor_id = ?", table.ada.id) == [
        ("declared",)
    ]
    assert traces(table, table.ada) == 1


async def test_an_erasure_begun_under_format_2_carries_on(table):
    await table.exchange()
    stepped = "ledger contests sides treatments scenes tourneys entrants posts bouts"
    for name in (*stepped.split(), "revealed_throws"):
        table.query("INSERT INTO erasures VALUES (NULL, ?, '[]', ?, 1 << 40)", table.ada.id, name)
    await table.restart(crash=True)
    await table.wait(MINUTE)
    assert traces(table, table.ada) == 0


async def test_a_stopped_purge_carries_on_and_takes_no_play_meanwhile(table, small_steps):
    await table.exchange()
    table.query("UPDATE guilds SET purging = TRUE")
    assert "deleting this server's old game" in await table.ada.attack("Bob")
    await table.restart(crash=True)
    await table.wait(MINUTE)
    for name in ("guilds", "ledger", "contests", "sides", "characters", "sheets"):
        assert table.query(f"SELECT * FROM {name}") == []


async def test_a_long_read_holds_up_no_other_and_ends_with_the_bot(tmp_path):
    database, begun = Database(tmp_path / "game.sqlite3"), threading.Event()
    endless = "WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT count(*) FROM n"

    def read(store):
        begun.set()
        store.connection.execute(endless)

    await database.open()
    reading = database.read_long(read)
    await asyncio.to_thread(begun.wait)
    await database.write(lambda store: store.guilds.ensure(1))
    assert await database.read(lambda store: store.guilds.ids()) == {1}
    await database.close()
    with pytest.raises(Unavailable):
        await reading


async def test_an_undo_reads_only_what_happened_since(table, monkeypatch):
    for _ in range(3):
        await table.exchange()
        await table.nav.run("navigator heal", character="Bob")
    await table.exchange()
    read, of_character = [], Ledger.of_character

    def counting(*arguments):
        read.append(len(found := of_character(*arguments)))
        return found

    monkeypatch.setattr(Ledger, "of_character", counting)
    await table.nav.undo()
    assert (table.points("Bob"), max(read)) == (10, 1)


@pytest.mark.parametrize("pause", [0, DAY])
async def test_an_exchange_in_a_scene_takes_two_global_calls(table, pause):
    await table.nav.run("scene start", name="Deck", pace="none", characters="Ada, Bob")
    await table.wait(HOUR)
    before = len(table.env.http_requests)
    prompt = await table.ada.attack("Bob")
    card = table.last
    await table.ada.press(prompt, 1)
    await table.wait(pause)
    await table.bob.defend(card, "Dodge", 2)
    await table.wait(MINUTE)
    requests = table.env.http_requests[before:]
    assert [r.method for r in requests if r.path.startswith("/channels")] == ["POST", "PATCH"]
    assert card.deleted


async def test_what_an_erasure_posts_at_once_no_longer_names_the_character(table):
    await table.ada.attack("Bob")
    await table.ada.press(await table.ada.run("privacy delete"), "Delete my data")
    assert "Deleted character against Bob: void" in table.last
    assert not [post for post in table.posts() if "Ada" in post]


async def test_a_transcript_is_read_again_if_someone_is_erased_meanwhile(table, monkeypatch):
    await table.nav.run("scene start", name="Deck")
    await table.exchange()
    game, erasing = table.env.bot.runtime.game, [Actor(table.ada.id)]
    read_long = game.read_long

    async def overtaken(*terms):
        value = await read_long(*terms)
        if erasing:
            await game.write(erasing.pop(), privacy.erase)
        return value

    monkeypatch.setattr(game, "read_long", overtaken)
    told = await (await table.nav.run("scene transcript")).file()
    assert "Deleted character" in told
    assert "Ada" not in told


async def endless():
    await asyncio.Event().wait()


async def test_a_server_that_asks_for_many_long_reads_waits_alone():
    jobs, quick = LongJobs(), partial(asyncio.sleep, 0, "done")
    busy = [
        asyncio.create_task(jobs.read(Actor(user_id, guild_id=1), "transcript", endless))
        for user_id in range(READS_A_SERVER)
    ]
    queued = asyncio.create_task(jobs.read(Actor(99, guild_id=1), "recap", quick))
    assert await jobs.read(Actor(100, guild_id=2), "recap", partial(asyncio.sleep, 0.01, "done"))
    assert not queued.done()
    with pytest.raises(Refusal, match="still working"):
        await jobs.read(Actor(0, guild_id=1), "transcript", quick)
    busy.pop().cancel()
    assert await queued == "done"
    jobs.stop_at(0)
    for task in busy:
        with pytest.raises(Refusal, match="restarting, and could not finish"):
            await task


async def test_a_transcript_that_is_too_large_comes_compressed_and_says_so(table, monkeypatch):
    await table.nav.run("scene start", name="Deck")
    await table.exchange()
    whole = await table.nav.run("scene transcript")
    monkeypatch.setattr(downloads, "LARGEST_FILE", 100)
    packed = await table.nav.run("scene transcript")
    assert "compressed" in packed
    assert "compressed" not in whole
    assert gzip.decompress(await packed.data()) == await whole.data()


async def test_an_erasure_takes_no_steps_over_unused_ids(table, small_steps):
    await table.exchange()
    await table.ada.press(await table.ada.run("privacy delete"), "Delete my data")
    await table.wait(MINUTE)
    assert traces(table, table.ada) == 0

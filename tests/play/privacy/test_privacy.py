import gzip
import json
import sqlite3
from contextlib import closing

from tests.support.sheets import sheet
from tests.support.table import DAY


def dump(table):
    with closing(sqlite3.connect(table.settings.aester_database)) as connection:
        return "\n".join(connection.iterdump())


async def test_export_holds_your_data_and_nobody_elses(table):
    await table.exchange()
    export = await table.ada.run("privacy export")
    text = await export.file()
    data = json.loads(text)
    assert export.ephemeral
    assert [character["name"] for character in data["characters"]] == ["Ada"]
    assert [throw["fingers"] for throw in data["revealed_throws"]] == [1]
    assert data["sheets"][0]["body"]["vocation"] == "Engineer"
    assert str(table.bob.id) not in text


async def test_an_export_too_large_for_discord_is_compressed(table, monkeypatch):
    monkeypatch.setattr("bot.ui.downloads.LARGEST_FILE", 100)
    (attachment,) = (await table.ada.run("privacy export")).attachments
    assert attachment.filename == "aester.json.gz"
    assert json.loads(gzip.decompress(await attachment.read()))["user_id"] == table.ada.id


async def test_delete_leaves_no_trace_and_other_records_whole(table):
    zed = table.navigator("zedzedzed")
    await zed.register(
        sheet("Zanzibar").replace("Engineer", "Zookeeper").replace("Card Games", "Zither")
    )
    await zed.register("Name: Zzz draft")
    await zed.run("preferences", dms=True)
    await zed.run("scene start", name="Deck")
    await zed.press(await zed.attack("Bob", action="Zigzags"), 1)
    await table.bob.defend(table.last, "Dodge", 2)
    await zed.run("navigator wound", character="Cy", points=1)
    await zed.press(await zed.run("practice"), 1)
    await zed.run("drill")
    await table.ada.attack("Zanzibar")
    waiting = table.last
    await zed.pick(await zed.press(waiting, "Respond"), "Zither")

    await zed.press(await zed.run_in_dm("privacy delete"), "Cancel")
    assert "Zanzibar" in dump(table)
    await zed.press(await zed.run_in_dm("privacy delete"), "Delete my data")
    traces = (
        str(zed.id),
        "zedzedzed",
        "Zanzibar",
        "zanzibar",
        "Zookeeper",
        "Zither",
        "Zigzags",
        "Zzz",
    )
    assert [trace for trace in traces if trace in dump(table)] == []
    on_disk = b"".join(f.read_bytes() for f in table.settings.aester_database.parent.iterdir())
    assert [trace for trace in traces if trace.encode() in on_disk] == []
    assert waiting.deleted
    assert any("Ada against Deleted character: void" in post for post in table.posts())
    assert (table.points("Bob"), table.points("Cy")) == (5, 9)
    assert "0 won, 1 lost" in await table.bob.run("stats")
    assert (
        "**Deleted character** hits **Bob**"
        in await (await table.nav.run("scene transcript")).file()
    )
    assert "Saved Zanzibar" in await table.cy.register(sheet("Zanzibar"))


async def test_a_servers_data_goes_30_days_after_removal(table):
    other = table.new_server()
    stays = table.navigator("stays", other)
    stays.channel = other.create_text_channel("far")
    await stays.register(sheet("Stayer"))
    await table.nav.run("scene start", name="Deck")
    await table.exchange()
    await table.wait(60)
    table.env.backend.remove_guild(table.guild.id)
    await table.wait(29 * DAY)
    await table.restart()
    assert table.points("Bob") == 5
    await table.wait(DAY + 60)
    assert str(table.guild.id) not in dump(table)
    on_disk = b"".join(f.read_bytes() for f in table.settings.aester_database.parent.iterdir())
    assert b"Deck" not in on_disk
    assert table.query("SELECT name FROM characters") == [("Stayer",)]
    assert table.query("SELECT count(*) FROM sheets") == [(1,)]
    assert table.query("SELECT count(*) FROM sides") == [(0,)]


async def test_an_outage_of_a_server_is_no_removal(table):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})
    await table.wait(31 * DAY)
    assert table.points("Ada") == 10


async def test_a_return_while_the_bot_was_down_cancels_the_purge(table):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await table.env.settle()
    assert table.query("SELECT kind FROM deadlines") == [("purge",)]
    await table.restart(down_for=40 * DAY)
    await table.wait(DAY)
    assert table.points("Ada") == 10
    assert table.query("SELECT kind FROM deadlines") == []

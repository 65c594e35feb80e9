"""An export holds no secret, and an erasure leaves nothing behind."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from random import Random

import pytest

from bot.store import files, remnants
from bot.store.copies import Copies
from tests.support.sheets import sheet
from tests.support.table import DAY, MINUTE, Person


async def erase(person):
    return await person.press(await person.run("privacy delete"), "Delete my data")


async def exported(person):
    return await (await person.run("privacy export")).file()


async def restore(table, backup, *, damaged=False):
    with table.env.time_context():
        await table.env.bot.runtime.close()
    database = table.settings.aester_database
    if damaged:
        database.write_bytes(b"noise" * 1000)
    files.restore(backup, database, Copies(database, None).finished())
    await table.restart()


async def test_taking_a_hidden_npcs_name_leaves_no_trace_in_the_export(table):
    await table.nav.run("npc add", name="Moriarty", level="good", hidden=True)
    dan = Person(table, "dan")
    await dan.register(sheet("Moriarty"))
    assert json.loads(await exported(dan))["ledger"] == []


async def test_dying_with_a_secret_contest_open_leaves_no_trace_in_the_export(table):
    await table.ada.run("contest", target="Bob", skill="Haggling", secret=True)
    await table.nav.run("navigator wound", character="Bob", points=10)
    card = await table.cy.run("finish", target="Bob")
    await table.nav.press(card, "Close the window")
    await table.cy.press(card, "Strike the blow")
    await table.bob.press(table.last, "Allow the death")
    assert not [row for row in json.loads(await exported(table.bob))["ledger"] if row["result"]]


async def test_a_cancelled_preview_does_not_outlive_an_erasure(table):
    nav, jane = table.nav, Person(table, "jane")
    text = sheet("Isolde") + "\nPlayer: Jane Realname\nAllergies: penicillin\n"
    file = "club.txt", text.encode()
    await nav.press(await nav.run("dossier import", file=file, club=True), "Cancel")
    await nav.press(await nav.run("dossier import", file=file, club=True), "Save 1 character")
    await jane.run("dossier claim", character="Isolde")
    await nav.press(table.last, "Confirm")
    await erase(jane)
    assert "Jane Realname" not in await exported(nav)
    assert b"penicillin" not in table.settings.aester_database.read_bytes()


async def test_a_preview_that_has_lost_a_sheet_is_not_drawn_again(table):
    file = "club.txt", "\n".join(map(sheet, ["Ada", "Kit", "Jo", "Wren", "Mo", "Sal"])).encode()
    shown = await table.nav.run("dossier import", file=file, club=True)
    await erase(table.ada)
    assert "Import the file again" in await table.nav.press(shown, "See it all")


async def test_an_erasure_that_completes_a_turn_signs_nothing(table):
    await table.nav.run("scene start", name="Deck", turns=True, characters="Ada, Bob")
    await table.ada.press(table.last, "Pass")
    await erase(table.bob)
    assert table.query("SELECT turn FROM scenes") == [(2,)]
    assert not table.query("SELECT kind FROM ledger WHERE actor_id = ?", table.bob.id)


async def test_erased_names_leave_a_large_file_within_a_day(empty):
    database = empty.settings.aester_database
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.executescript(
            """CREATE TABLE filler AS SELECT zeroblob(18000000);
               PRAGMA wal_checkpoint(TRUNCATE)"""
        )
    rng, names = Random(2), {}
    for number in range(100):
        person = Person(empty, f"u{number}")
        names[person] = ["".join(rng.choices("bcdfghjklmnpqrstvwxz", k=16)) for _ in range(5)]
        text = "\n".join(map(sheet, names[person]))
        await person.run("dossier import", file=("sheets.txt", text.encode()))
    erased = list(names)[:40]
    for person in erased:
        assert "within a day" in await erase(person)
    await empty.wait(DAY)
    stored = database.read_bytes()
    assert not [name for person in erased for name in names[person] if name.encode() in stored]


async def test_a_large_file_that_is_never_quiet_is_rebuilt_within_a_day(table, monkeypatch):
    monkeypatch.setattr(remnants, "MOST_BYTES_IN_PLAY", 0)
    await erase(table.ada)
    waited = 0
    while table.query(remnants.EXPECTED):
        assert waited < DAY
        await table.bob.run("help")
        await table.wait(9 * MINUTE)
        waited += 9 * MINUTE
    assert waited > DAY / 2


async def test_a_restore_brings_back_nobody_who_was_erased(table, tmp_path):
    await table.ada.attack("Bob")
    files.back_up(table.settings.aester_database, tmp_path / "copy", checked=True)
    await erase(table.ada)
    await restore(table, tmp_path / "copy")
    assert not table.query("SELECT name FROM characters WHERE owner_id = ?", table.ada.id)


async def test_a_later_backup_tells_of_an_erasure_when_the_database_cannot(table, tmp_path):
    database = table.settings.aester_database
    files.back_up(database, tmp_path / "copy", checked=True)
    await erase(table.ada)
    Copies(database, None).back_up_if_due(datetime.now(UTC))
    await restore(table, tmp_path / "copy", damaged=True)
    assert table.query("SELECT name FROM characters WHERE name_key NOT NULL") == [("Bob",), ("Cy",)]
    assert not table.query("SELECT 1 FROM erased WHERE user_id NOT NULL")


async def test_a_restore_spares_one_who_came_back_before_the_backup(table, tmp_path):
    files.back_up(table.settings.aester_database, tmp_path / "too old", checked=True)
    await erase(table.ada)
    await table.ada.register(sheet("Anew"))
    files.back_up(table.settings.aester_database, tmp_path / "copy", checked=True)
    await restore(table, tmp_path / "too old")
    await restore(table, tmp_path / "copy")
    assert table.query("SELECT name FROM characters WHERE owner_id = ?", table.ada.id) == [
        ("Anew",)
    ]


async def test_the_hash_of_an_erased_id_goes_with_the_backups(table):
    await erase(table.ada)
    await table.wait(7 * DAY)
    assert len(table.query("SELECT digest FROM erased")) == 1
    await table.wait(DAY + 1)
    assert not table.query("SELECT digest FROM erased")


@pytest.mark.parametrize("damaged", [False, True])
async def test_a_button_from_one_restore_does_nothing_after_the_next(table, tmp_path, damaged):
    files.back_up(table.settings.aester_database, tmp_path / "copy", checked=True)
    openings = []
    for name in ("First", "Second"):
        await restore(table, tmp_path / "copy", damaged=damaged)
        await table.nav.run("scene start", name=name, turns=True, characters="Ada, Bob")
        openings.append(table.last)
    await table.ada.press(openings[0], "Pass")
    assert "Throw 0 to 5" in await table.ada.attack("Bob")

"""Notes, and a scene in brief."""

import re
import shutil
import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.core.context import Actor
from bot.core.engine import Game
from bot.features.story.actions.recap import recap as scene_recap
from bot.store.database import Database
from tests.support.released import resume
from tests.support.table import Person
from tests.tools.fixture import FIXTURES


@pytest.fixture
async def nav(table):
    await table.nav.run("scene start", name="Mutiny")
    return table.nav


async def end(nav, *choices):
    panel = await nav.run("scene end")
    if choices:
        await nav.pick(panel, *choices)
    await nav.press(panel, "End the scene")


def hide(table, name, hidden=True):
    table.query("UPDATE characters SET hidden = ? WHERE name = ?", hidden, name)


async def test_a_late_joiner_reads_one_screen(table, nav):
    await nav.run("npc add", name="Thug", level="fair", count=3)
    await nav.run("scene note", text="The mate seizes the helm.")
    await table.exchange()
    await nav.run("navigator wound", character="Cy", points=10)
    await nav.run("navigator heal", character="Cy", points=2)
    await nav.slay("Thug 2")
    await nav.run("scene note", text="The ship is theirs.")
    await end(nav, "Heal", "Clear")
    await nav.run("navigator wound", character="Ada", points=1)
    await table.restart()
    late = Person(table, "late")
    recap = await late.pick(await late.run("scene list"), "Mutiny")
    assert recap.ephemeral
    assert recap.text.splitlines()[2:] == [
        "Characters: Ada, Bob, Cy",
        "NPCs: Thug 1, Thug 2, Thug 3",
        "",
        "📝 The mate seizes the helm.",
        "💥 Ada hits Bob (Saber against Dodge).",
        "🩸 nav wounds Cy for 10. Cy is out cold.",
        "🩹 nav heals Cy for 2.",
        "💀 nav slays Thug 2.",
        "📝 The ship is theirs.",
        "",
        "Knocked out: Cy",
        "Killed: Thug 2",
        "Wounds at the end",
        "Bob · 5/10",
        "Cy · 2/10",
        "Thug 2 · 0/10 · dead",
    ]


async def test_a_note_is_posted_as_text_and_can_be_undone(table, nav):
    posted = await nav.run("scene note", text="@everyone **runs** {actor}")
    assert posted.text == "📝 nav notes: @everyone **runs** {actor}\n-# Record 1"
    assert not posted.ephemeral
    assert not posted.pinged
    assert "**runs**" in await table.ada.run("scene recap")
    await nav.undo()
    assert "runs" not in await table.ada.run("scene recap")
    assert "(record 1, undone)" in await (await nav.run("scene transcript")).file()
    assert "already undone" in await nav.run("navigator undo", record=1)


async def test_refusals_say_what_to_do(table):
    assert (await table.nav.run("scene note", text="Early")).labels == ["Act"]
    assert (await table.ada.run("scene recap")).labels == ["Act"]
    assert (await table.ada.run("scene list")).labels == ["Act"]
    await table.nav.run("scene start", name="Mutiny")
    assert "the limit is 300" in await table.nav.run("scene note", text="x" * 301)
    assert "blank" in await table.nav.run("scene note", text="\u200b")


@pytest.mark.parametrize("ended", [False, True])
async def test_undoing_an_earlier_wound_takes_back_the_fall(table, nav, ended):
    await nav.run("navigator wound", character="Bob", points=5)
    await table.exchange()
    if ended:
        await end(nav, "Heal")
    assert "Knocked out: Bob" in await table.cy.run("scene recap")
    await nav.undo(record=1)
    recap = await table.cy.run("scene recap")
    assert "Knocked out" not in recap
    assert recap.text.endswith("Bob · 5/10")


async def test_a_correction_after_the_end_can_fell_and_be_undone(table, nav):
    await nav.run("navigator wound", character="Bob", points=5)
    miss = await table.exchange(throws=(1, 3))
    await end(nav)
    await nav.run("navigator heal", character="Bob")
    await nav.rule(miss, "Ada wins")
    recap = await table.cy.run("scene recap")
    assert "Knocked out: Bob\nWounds at the end\nBob · 0/10 · unconscious" in recap
    await nav.rule(table.last, "Stalemate")
    recap = await table.cy.run("scene recap")
    assert recap.text.endswith("\n\nWounds at the end\nBob · 5/10")


async def test_an_undone_death_is_not_told(table, nav):
    await nav.slay("Bob")
    await end(nav)
    await nav.undo(record=1)
    assert (await table.cy.run("scene recap")).text.endswith("Bob\n\nWounds at the end: none")


@pytest.mark.parametrize("deleted", [False, True])
async def test_an_npc_hidden_at_the_end_stays_out_once_revealed(table, nav, deleted):
    await nav.run("npc add", name="Spy", level="good")
    hide(table, "Spy")
    await nav.slay("Spy")
    await table.exchange()
    assert "Spy" not in await table.ada.run("scene recap")
    elsewhere = table.guild.create_text_channel("hold")
    if deleted:
        table.env.backend.delete_channel(table.channel.id)
        await table.env.settle()
    else:
        await end(nav)
    hide(table, "Spy", hidden=False)
    recap = await table.ada.run("scene recap", where=elsewhere)
    assert "Wounds at the end\nBob · 5/10" in recap
    assert "Spy" not in recap


async def test_a_secret_fall_is_not_told(table, nav):
    await nav.run("npc add", name="Spy", level="good")
    hide(table, "Spy")
    await nav.run("navigator wound", character="Spy", points=10)
    await nav.run("navigator heal", character="Spy")
    hide(table, "Spy", hidden=False)
    assert (await table.ada.run("scene recap")).text.endswith("Spy\n\nWounds now: none")


async def test_names_are_those_of_the_time_unless_erased(table, nav):
    await nav.run("npc add", name="Stranger", level="good")
    await table.exchange()
    await end(nav)
    form = await nav.run("npc edit", name="Stranger")
    await nav.submit(form, form.text.replace("Stranger", "Duke"))
    asked = await table.bob.run("privacy delete")
    await table.bob.press(asked, asked.labels[0])
    assert "Ada, Deleted character\nNPCs: Stranger" in await table.cy.run("scene recap")


async def test_200_npcs_and_500_notes_fit_and_every_note_is_reached(table):
    nav = table.nav
    await nav.run("scene start", name="~" * 64)
    await nav.run("npc add", name="~" * 59 + "x", level="fair", count=200, points=100)
    for number in range(1, 20, 2):
        name = f"{'~' * 59}x {number}"
        await nav.run("navigator wound", character=name, points=number)
        await nav.run("navigator wound", character=f"{name}0", points=100)
        await nav.slay(f"{'~' * 59}x {number + 1}1"[:64])
    for letter in "abcd":
        await table.player("~" * 63 + letter)
        await nav.run("navigator wound", character="~" * 63 + letter, points=10)
    table.query(
        """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500)
           INSERT INTO ledger (guild_id, channel_id, scene_id, at, kind, amount, note)
           SELECT ?, ?, 1, 0, 'note', 0, 'N' || i || iif(i % 50, '', ?) FROM n""",
        table.guild.id,
        table.channel.id,
        "*" * 296,
    )
    recap = await table.ada.run("scene recap")
    every = [str(number) for number in range(1, 501)]
    read = re.findall(r"📝 N(\d+)", recap.text)
    while "Later" in recap.labels:
        read += re.findall(r"📝 N(\d+)", (await table.ada.press(recap, "Later")).text)
    assert (read, "Wounds now" in recap) == (every, True)
    recap = await table.ada.press(await table.ada.run("scene recap"), "The end")
    read = re.findall(r"📝 N(\d+)", recap.text)
    while "Earlier" in recap.labels:
        read = re.findall(r"📝 N(\d+)", (await table.ada.press(recap, "Earlier")).text) + read
    assert (read, "Characters" in recap) == (every, True)


async def test_the_list_pages(table):
    for number in range(9):
        await table.nav.run("scene start", name="~" * 63 + str(number))
        await end(table.nav)
    listing = await table.ada.run("scene list")
    assert "9 scenes · Page 1 of 2" in listing
    assert "~0\n" in await table.ada.press(listing, "Next")


async def test_a_scene_begun_in_format_1(empty):
    await resume(empty, 1)
    running = await empty.ada.run("scene recap")
    await end(empty.nav)
    ended = await empty.ada.run("scene recap")
    assert f"Bob · {empty.points('Bob')}/10" in ended
    assert ended.text.partition("Wounds at the end")[2] == running.text.partition("Wounds now")[2]


@pytest.mark.parametrize(("undone", "left"), [(False, 4), (True, 8)])
async def test_a_scene_ended_in_format_1_is_told_before_its_healing(tmp_path, undone, left):
    path = shutil.copy(FIXTURES / "format-1.db", tmp_path / "old.sqlite3")
    with closing(sqlite3.connect(path)) as old, old:
        sql = "SELECT guild_id, id FROM characters WHERE points = 10 AND NOT npc"
        guild_id, hurt = old.execute(sql).fetchone()
        old.execute("INSERT INTO scenes VALUES (99, ?, 7, 'Old', NULL, NULL, 1, 3)", (guild_id,))
        old.execute("INSERT INTO scene_cast VALUES (99, ?)", (hurt,))
        events = [
            (901, 1, "wound", hurt, 2, 8, None),
            (902, 2, "wound", hurt, 4, 4, None),
            (903, 3, "heal", hurt, 10, 10, None),
            (904, 3, "scene_ended", None, 0, None, None),
            *([(905, 4, "undo", hurt, 0, 10, 902)] if undone else []),
        ]
        old.executemany(
            f"""INSERT INTO ledger (id, at, kind, character_id, amount, points, refers_to, guild_id,
                    channel_id, scene_id, caused)
                VALUES (?, ?, ?, ?, ?, ?, ?, {guild_id}, 7, 99, 0)""",
            events,
        )
    game = Game(Database(path), lambda: 1_800_000_000)
    await game.database.open()
    try:
        seen = await game.read(Actor(5, "late", guild_id, 7), lambda c: scene_recap(c, {7: True}))
    finally:
        await game.database.close()
    assert [member.condition.points for member in seen.cast] == [left]


async def test_a_friend_felled_by_stepping_in_is_still_told_after_an_undo(table, nav):
    await nav.run("navigator wound", character="Cy", points=1)
    await nav.run("navigator wound", character="Cy", points=5)
    await nav.undo(record=1)
    await table.ada.attack("Bob")
    card = table.last
    await table.cy.more(card, "Step in")
    await table.bob.press(table.last, "Accept")
    await nav.rule(card, "Ada wins")
    assert "Knocked out: Cy" in await table.bob.run("scene recap")


async def test_a_player_sees_the_recap_of_a_channel_that_the_bot_can_no_longer_view(table, hold):
    await table.nav.run("scene start", name="Mutiny")
    await table.exchange()
    # As Discord describes such a channel, whatever its real overwrites are.
    hidden = Overwrite(table.guild.id, 0, 0, discord.Permissions(view_channel=True).value)
    table.env.backend.set_overwrite(table.channel.id, hidden)
    await table.env.settle()
    assert "Mutiny" in await table.ada.run("scene list", where=hold)
    assert "Mutiny" not in await table.cy.run("scene list", where=hold)

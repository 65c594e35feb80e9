"""NPCs who come back, who take many wounds, and who share a sheet."""

import pytest

from bot import limits
from bot.display.text import wounds
from bot.rules.wounds import Condition

GUARD = "Name: Guard\nHalberd - GREAT\nParry - GOOD\nStanding defence: Parry\nWound Points: 40"


@pytest.fixture
async def nav(table):
    await table.nav.run("scene start", name="Mutiny")
    return table.nav


async def remove(nav, name):
    answer = await nav.run("npc remove", name=name)
    if answer.labels:
        await nav.press(answer, "Remove")


def in_play(table, columns="name"):
    rows = table.query(f"SELECT {columns} FROM characters WHERE npc AND NOT retired ORDER BY id")
    return [row if len(row) > 1 else row[0] for row in rows]


async def test_a_villain_returns_as_it_was(table, nav):
    await nav.submit(await nav.run("npc import"), GUARD)
    await nav.run("navigator wound", character="Guard", points=33)
    before = in_play(table, "*")
    await remove(nav, "Guard")
    await nav.press(await nav.run("scene end"), "End the scene")
    await nav.run("scene start", name="Revenge")
    await table.restart()
    assert await nav.suggestions("npc restore", "name") == ["Guard"]
    assert await table.ada.suggestions("npc restore", "name") == []
    assert "Guard · 7/40" in await nav.run("npc restore", name="guard")
    assert in_play(table, "*") == before
    assert "Guard · 7/40" in await table.ada.run("scene status")
    assert "nav restores Guard." in await (await nav.run("scene transcript")).file()
    assert "is in play" in await nav.run("npc restore", name="Guard")
    assert "No removed NPC" in await nav.run("npc restore", name="Nobody")


async def test_a_band_is_the_latest_of_its_name_however_it_was_removed(table, nav):
    await nav.run("npc add", name="Thug", level="fair", count=5)
    await remove(nav, "Thug")
    await nav.run("npc add", name="Thug", level="good", count=3)
    latest = in_play(table, "id")
    await remove(nav, "Thug 2")
    await remove(nav, "Thug")
    assert (await nav.suggestions("npc restore", "name"))[0] == "Thug"
    await nav.run("npc restore", name="Thug")
    assert in_play(table, "id") == latest
    assert "returns as Thug 1 (2)" in await nav.run("npc restore", name="Thug 1")


async def test_a_removal_is_undoable_only_while_it_keeps_someone_out(table, nav):
    await nav.run("npc add", name="Thug", level="fair", count=2)
    await remove(nav, "Thug")
    removal = await nav.suggested("navigator undo", "record")
    await nav.run("npc restore", name="Thug 1")
    assert "Back in play: Thug 2." in await nav.run("navigator undo", record=removal)
    await nav.run("npc restore", name="Thug 2")
    assert "cannot be" in await nav.run("navigator undo", record=removal)
    await remove(nav, "Thug")
    (only,) = await nav.suggestions("navigator undo", "record")
    assert only.startswith("nav removes")


async def test_undoing_a_restoring_voids_its_contests(table, nav):
    await nav.run("npc add", name="Rat", level="good")
    await remove(nav, "Rat")
    await nav.run("npc restore", name="Rat")
    stale = await nav.run("navigator undo")
    await table.ada.attack("Rat")
    card = table.last
    asked = await nav.press(stale, "Undo")
    assert "Removed again: Rat.\n- Contest 1 becomes void." in asked
    await nav.press(asked, "Undo")
    assert in_play(table) == []
    assert card.deleted
    assert "void" in table.last
    assert "Restored Rat" in await nav.run("npc restore", name="Rat")


@pytest.mark.parametrize("hidden", [["Spy 1", "Spy 2"], ["Spy 2"]])
async def test_the_hidden_stay_hidden_through_restoring_and_its_undo(table, hidden):
    nav = table.nav
    await nav.run("npc add", name="Spy", level="good", count=2)
    for name in hidden:
        table.query("UPDATE characters SET hidden = TRUE WHERE name = ?", name)
    await remove(nav, "Spy")
    assert f"Still hidden: {', '.join(hidden)}." in await nav.run("npc restore", name="Spy")
    assert sum(in_play(table, "hidden")) == len(hidden)
    await nav.undo()
    assert in_play(table) == []
    assert not [post for post in table.posts() for name in hidden if name in post]


async def test_restoring_keeps_to_the_servers_limit(table, nav, monkeypatch):
    monkeypatch.setattr(limits, "NPCS", 2)
    await nav.run("npc add", name="Thug", level="fair", count=2)
    await remove(nav, "Thug")
    await nav.run("npc add", name="Rat", level="fair")
    assert "at most 2 NPCs" in await nav.run("npc restore", name="Thug")
    assert in_play(table) == ["Rat"]


async def test_a_hundred_wound_points(nav):
    await nav.run("npc add", name="Kraken", level="great", points=100)
    assert "▰▱▱▱▱▱▱▱▱▱ 1/100" in await nav.run("navigator wound", character="Kraken", points=99)
    assert "▰▰▰▰▰▰▰▰▰▱ 99/100" in await nav.run("navigator heal", character="Kraken", points=98)
    await nav.run("npc edit", name="Kraken", points=80)
    await nav.slay("Kraken")
    assert "▰▰▰▰▰▱▱▱▱▱ 40/80" in await nav.run("navigator revive", character="Kraken", points=40)
    assert "Wound Points: 80" in await (await nav.run("npc export")).file()
    assert "1 to 100" in await nav.submit(await nav.run("npc import"), GUARD.replace("40", "101"))
    await nav.run("navigator wound", character="Ada", points=100)
    assert " 10/10" in await nav.run("navigator heal", character="Ada", points=100)


def test_the_bar_is_never_misleading():
    for maximum in range(1, limits.NPC_POINTS + 1):
        for left in range(maximum + 1):
            bar = wounds(Condition(left, maximum)).split()[0]
            assert len(bar) == min(maximum, 10)
            assert ("▰" in bar, "▱" in bar) == (left > 0, left < maximum)


async def test_several_from_one_sheet(table, nav):
    await nav.submit(await nav.run("npc import"), GUARD)
    await nav.run("navigator wound", character="Guard", points=5)
    assert "Guard 1, Guard 2, like Guard" in await nav.run("npc add", name="Guard", count=2)
    assert "Added Guard 3," in await nav.run("npc add", name="Guard")
    await nav.run("npc add", name="Captain", like="Guard", level="good", points=60)
    assert in_play(table, "points, standing_defence")[1:] == [*[(40, "Parry")] * 3, (60, "Parry")]
    original, copy, captain = [
        (await nav.run("npc edit", name=name)).text for name in ("Guard", "Guard 2", "Captain")
    ]
    assert copy == original.replace("Guard", "Guard 2")
    assert "Halberd" in captain
    assert "Everything else - GOOD" in captain


async def test_a_band_is_reinforced_and_a_hidden_original_hides_its_copies(table, nav):
    await nav.run("npc add", name="Spy", level="none", count=2)
    table.query("UPDATE characters SET hidden = TRUE WHERE npc")
    assert "Added Spy 3, like Spy 1. They are hidden" in await nav.run("npc add", name="Spy")
    assert in_play(table, "hidden") == [1, 1, 1]


async def test_copying_needs_one_original(table, nav):
    for name in ("Old Rat", "Cat"):
        await nav.run("npc add", name=name, level="fair")
    assert "Give a level" in await nav.run("npc add", name="Rat")
    assert (await nav.run("npc add", name="Twin", like="Ada")).labels == ["List the NPCs"]
    assert "one sheet" in await nav.run("npc add", name="Twin", like="Old Rat, Cat")
    assert in_play(table) == ["Old Rat", "Cat"]

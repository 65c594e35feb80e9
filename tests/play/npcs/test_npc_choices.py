"""Which NPCs a name means, and what each attacks with."""

import pytest

BOSS = "Name: Boss\nAxe - GREAT\nParry - SUPERIOR\nKick - FAIR\nStanding defence: Parry\n"


def in_play(table):
    return [
        name for (name,) in table.query("SELECT name FROM characters WHERE npc AND NOT retired")
    ]


async def test_an_exact_name_wins_over_a_band(table):
    nav = table.nav
    await nav.run("npc add", name="Guard", level="fair", count=2)
    await nav.run("npc add", name="Guard", level="great")
    assert (await nav.suggestions("npc remove", "name"))[0] == "all Guard"
    assert "Remove 2 NPCs? Guard 1, Guard 2" in await nav.run("npc remove", name="all Guard")
    assert "Removed Guard." in await nav.run("npc remove", name="Guard")
    assert in_play(table) == ["Guard 1", "Guard 2"]


async def test_a_renamed_npc_leaves_its_band_and_a_confirmation_takes_only_those_named(table):
    nav = table.nav
    await nav.run("npc add", name="Thug", level="fair", count=3)
    form = await nav.run("npc edit", name="Thug 2")
    await nav.submit(form, form.text.replace("Thug 2", "Captain Rook"))
    question = await nav.run("npc remove", name="Thug")
    await nav.run("npc add", name="Thug", level="fair", count=2)
    assert "Removed Thug 1, Thug 3." in await nav.press(question, "Remove")
    assert in_play(table) == ["Captain Rook", "Thug 2", "Thug 4"]


@pytest.mark.parametrize("at_scenes_end", [False, True])
async def test_an_npc_renamed_since_a_confirmation_is_not_removed_unnamed(table, at_scenes_end):
    nav = table.nav
    await nav.run("scene start", name="Deck")
    await nav.run("npc add", name="Thug", level="fair", count=2)
    if at_scenes_end:
        question, label = await nav.pick(await nav.run("scene end"), "Clear"), "End the scene"
    else:
        question, label = await nav.run("npc remove", name="Thug"), "Remove"
    form = await nav.run("npc edit", name="Thug 2")
    await nav.submit(form, form.text.replace("Thug 2", "Captain Rook"))
    question = await nav.press(question, label)
    assert "Captain Rook" in question
    assert in_play(table) == ["Thug 1", "Captain Rook"]
    await nav.press(question, label)
    assert "Thug 1" not in in_play(table)


async def test_a_name_may_hold_a_comma(table):
    for name in ("Vane, the Elder", "Vane", "Boss"):
        await table.nav.run("npc add", name=name, level="fair")
    question = await table.nav.run("npc remove", name="Vane, the Elder, Boss")
    await table.nav.press(question, "Remove")
    assert in_play(table) == ["Vane"]


async def test_a_round_shows_and_offers_the_skills_of_an_npc_with_a_sheet(table):
    nav = table.nav
    await nav.submit(await nav.run("npc import"), BOSS + BOSS.replace("Boss", "Rival"))
    await nav.run("npc add", name="Thug", level="fair")
    panel = await nav.run("npc attack", weapon="deadly", skill="Clubs")
    assert "Boss, Rival: Axe GREAT\nThug: Clubs FAIR" in panel
    await nav.pick(await nav.press(panel, "Another NPC's skill"), "Kick", menu="Rival")
    assert "Boss: Axe GREAT\nRival: Kick FAIR" in panel
    await nav.press(await nav.pick(panel, "Ada", menu="targets"), "Send singly")
    sql = "SELECT skill, level FROM sides WHERE role = 'initiator'"
    assert table.query(sql) == [("Axe", 3), ("Kick", 1), ("Clubs", 1)]


async def test_a_scenes_end_keeps_npcs_with_a_sheet_unless_they_are_chosen(table):
    nav = table.nav
    await nav.run("scene start", name="Lair")
    await nav.submit(await nav.run("npc import"), BOSS + BOSS.replace("Boss", "Rival"))
    await nav.run("npc add", name="Thug", level="fair", count=2)
    await nav.slay("Ada")
    panel = await nav.pick(await nav.run("scene end"), "Heal", "Clear", "Remove Rival")
    assert "Still dead: Ada.\n- Removed: Rival, Thug 1, Thug 2.\n- NPCs who stay: Boss." in panel
    await nav.run("npc add", name="Latecomer", level="fair")
    await nav.press(panel, "End the scene")
    assert in_play(table) == ["Boss", "Latecomer"]
    await nav.undo()
    assert in_play(table) == ["Boss", "Rival", "Thug 1", "Thug 2", "Latecomer"]


async def test_everyone_to_be_removed_is_named_however_many(table):
    await table.nav.run("npc add", name="W" * 60, level="fair", count=200)
    assert "W 1 to 200" in await table.nav.run("npc remove", name="W" * 60)


async def test_a_group_plays_the_skills_that_the_panel_shows(table):
    nav = table.nav
    await nav.run("npc add", name="Thug", level="fair")
    await nav.run("npc import", file=("boss.txt", b"Name: Boss\nCutlass - GREAT\n"))
    panel = await nav.pick(await nav.run("npc attack", weapon="deadly"), "Bob", menu="targets")
    await nav.press(panel, "Send as a group")
    await table.bob.defend(table.last, "Dodge", 1)
    assert "Cutlass GREAT → SUPERIOR" in table.last


async def test_the_panel_says_who_lacks_the_skill_that_was_asked_for(table):
    await table.nav.run("npc import", file=("boss.txt", b"Name: Boss\nCutlass - GREAT\n"))
    panel = await table.nav.run("npc attack", weapon="deadly", skill="Pistol")
    assert "“Pistol” is not on the sheet of Boss" in panel

"""A character named by its player's display name."""

import json

from tests.support.sheets import sheet
from tests.support.table import Person


async def seat(table, player, character):
    person = Person(table, player)
    await person.register(sheet(character))
    return person


async def test_it_means_what_a_mention_would(table):
    zoe = await seat(table, "Zoë", "Odile")
    await zoe.register(sheet("Wren"))
    for attacker, character in ((table.ada, "Odile"), (table.bob, "Wren")):
        await zoe.run("dossier use", character=character)
        assert await table.ada.suggestions("attack", "target", "zo") == [character]
        assert character in await attacker.declare("@zoe")


async def test_a_characters_name_wins(table):
    await seat(table, "wren", "Odile")
    await seat(table, "zoe", "Wren Halloway")
    assert "Wren Halloway" in await table.ada.declare("wren")
    assert await table.ada.suggestions("attack", "target", "wren") == ["Wren Halloway", "Odile"]


async def test_a_shared_one_is_refused(table):
    await seat(table, "zoe", "Odile")
    await seat(table, "Zoe", "Wren")
    assert "fits the players of Odile, Wren" in await table.ada.attack("zoe")


async def test_a_hidden_namesake_changes_nothing_for_players(table):
    await seat(table, "zoe", "Odile")
    await table.nav.run("npc add", name="Zoe", level="good", hidden=True)
    assert await table.ada.suggestions("attack", "target", "zoe") == ["Odile"]
    assert "Odile" in await table.ada.declare("zoe")


async def test_it_follows_a_new_nickname(table):
    zoe = await seat(table, "zoe", "Odile")
    table.env.backend.edit_member(table.guild.id, zoe.id, {"nick": "Skipper"})
    await zoe.attack("Bob")
    assert "Nobody is called" in await table.ada.attack("zoe")
    assert "Odile" in await table.ada.declare("skipper")


async def test_it_does_not_pass_on_with_the_character(table):
    await seat(table, "zoe", "Odile")
    await table.nav.run("dossier transfer", character="Odile")
    assert "Nobody is called" in await table.ada.attack("zoe")


async def test_it_is_exported_and_erased(table):
    zoe = await seat(table, "zoe", "Odile")
    exported = json.loads(await (await zoe.run("privacy export")).file())
    assert [character["player_name"] for character in exported["characters"]] == ["zoe"]
    question = await zoe.run("privacy delete")
    await zoe.press(question, question.labels[0])
    assert not table.query("SELECT * FROM characters WHERE player_name = 'zoe'")


async def test_a_new_nickname_is_not_stored_by_the_press_that_erases(table):
    zoe = await seat(table, "zoe", "Odile")
    question = await zoe.run("privacy delete")
    table.env.backend.edit_member(table.guild.id, zoe.id, {"nick": "Skipper"})
    await zoe.press(question, question.labels[0])
    assert not table.query("SELECT * FROM characters WHERE player_name IN ('zoe', 'Skipper')")


async def test_a_word_of_it_will_do(table):
    await seat(table, "Zed Ö", "Odile")
    assert "Odile" in await table.ada.declare("zed")

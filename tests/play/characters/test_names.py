"""Names that pose as a mention, draw nothing or hold a server emoji."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.play.characters.test_dossiers import upload
from tests.play.characters.test_replacing import edit
from tests.support.sheets import sheet

EMOJI_ID = "123456789012345678"
SWORD = f"<:sword:{EMOJI_ID}>"


async def every_way_to_name(table, name):
    cy, nav = table.cy, table.nav
    await table.bob.run("dossier new", template="rogue")
    return [
        await cy.register(sheet(name)),
        await upload(cy, sheet(name)),
        await edit(cy, sheet(name)),
        await cy.submit(await cy.run("dossier new", template="rogue"), name),
        await nav.run("npc add", name=name, level="fair"),
        await upload(nav, f"Name: {name}\nAxe - GOOD", "npc import"),
    ]


def store_old_name(table, name, key):
    """Cy, as the first release would have saved that name."""
    with closing(sqlite3.connect(table.settings.aester_database)) as connection, connection:
        sql = "UPDATE characters SET name = ?, name_key = ? WHERE name = 'Cy' RETURNING sheet_id"
        ((sheet_id,),) = connection.execute(sql, (name, key)).fetchall()
        sql = "UPDATE sheets SET body = json_set(body, '$.name', ?) WHERE id = ?"
        connection.execute(sql, (name, sheet_id))


@pytest.mark.parametrize("name", ["<@123>", "<@!123>", "<@&123>", "<#123>", "＜@ 123＞"])
async def test_no_name_is_a_mention(table, name):
    answers = await every_way_to_name(table, name)
    answers.append(await table.nav.run("npc add", name=name, level="fair", count=2))
    assert all("cannot be a mention" in answer for answer in answers)
    assert len(table.query("SELECT * FROM characters")) == 4


@pytest.mark.parametrize("blank", [*"\u3164\u2800\u115f\uffa0\ufe00\U000e0100"], ids=ascii)
async def test_what_draws_nothing_makes_no_name_and_no_second_bob(table, blank):
    for answer in await every_way_to_name(table, blank):
        assert "needs a name" in answer or "is blank" in answer
    for answer in await every_way_to_name(table, f"B{blank}ob{blank}"):
        assert "is taken" in answer
    assert len(table.query("SELECT * FROM characters")) == 4


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("<@{}>", "<@{}>"),
        ("\u3164", "\u1160"),
        ("Bob\u2800", "bob\u2800"),
        ("Bob\ufe00", "bob\ufe00"),
        (f"Cy {SWORD}", f"cy{SWORD}"),
    ],
    ids=["mention", "blank", "padded", "selector", "emoji"],
)
async def test_an_old_name_stays_reachable_and_editable(table, name, key):
    cy, name = table.cy, name.format(table.bob.id)
    store_old_name(table, name, key.format(table.bob.id))
    form = await cy.run("dossier edit", character=name)
    assert "`GREAT` Axe" in await cy.submit(form, form.text.replace("Saber", "Axe"))
    await cy.run("dossier retire", character=name)
    assert "You now play" in await cy.run("dossier use", character=name)
    await table.nav.run("navigator wound", character="bob", points=1)
    await table.nav.slay(name)
    assert (table.points(name), table.points("Bob")) == (0, 9)
    assert "Saved Cyrus" in await edit(cy, sheet("Cyrus"))


async def test_an_old_name_is_taken_as_it_reads_today(table):
    store_old_name(table, "Eve\u2800", "eve\u2800")
    assert "is taken" in await table.ada.register(sheet("Eve"))


async def test_an_old_name_that_only_resembles_a_mention_does_not_catch_it(table):
    store_old_name(table, f"<@ {table.bob.id}>", f"<@{table.bob.id}>")
    await table.nav.slay(f"<@{table.bob.id}>")
    assert table.query("SELECT name FROM characters WHERE dead") == [("Bob",)]


@pytest.mark.parametrize("old", [False, True])
async def test_a_server_emoji_shows_as_its_name(table, old):
    cy, nav = table.cy, table.nav
    if old:
        store_old_name(table, f"Cy {SWORD}", f"cy{SWORD}")
    shown = await edit(cy, sheet(f"Cy {SWORD}").replace("Dodge", f"Dodge {SWORD}"))
    await cy.press(shown, "Save")
    await nav.run("scene start", name=f"Duel {SWORD}")
    await table.ada.press(await table.ada.attack("Cy :sword:", action=f"swings {SWORD}"), 1)
    assert "swings :sword:" in table.last
    prompt = await cy.press(table.last, "Respond")
    assert any(option["label"].startswith("Dodge :sword:") for option in prompt.options)
    await cy.press(await cy.pick(prompt, "Dodge"), 2)
    transcript = await (await nav.run("scene transcript")).file()
    assert "Cy :sword:" in transcript.replace("\\", "")
    shown = [await nav.run("navigator undo"), await cy.run("dossier retire"), *table.posts()]
    assert EMOJI_ID not in json.dumps([transcript, *([m.raw, m.components] for m in shown)])


async def test_a_new_name_is_suggested_without_an_emojis_id(table):
    await table.cy.press(await edit(table.cy, sheet(f"Cy {SWORD}")), "Save")
    await table.nav.run("npc add", name=f"<a:imp:{EMOJI_ID}> Imp", level="fair")
    assert await table.ada.suggestions("attack", "target", ":") == [":imp: Imp", "Cy :sword:"]


async def test_so_are_an_old_name_and_a_skill(table):
    store_old_name(table, f"Cy {SWORD}", f"cy{SWORD}")
    await edit(table.ada, sheet("Ada").replace("Saber", f"Saber {SWORD}"))
    assert await table.ada.suggestions("attack", "target", "sword") == ["Cy :sword:"]
    assert await table.ada.suggestions("attack", "skill", "sword") == ["Saber :sword:"]

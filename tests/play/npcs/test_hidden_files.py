"""Hidden NPCs in files."""

from tests.support.sheets import sheet


async def upload(table, text, **options):
    return await table.nav.run("npc import", file=("npcs.txt", text.encode()), **options)


async def test_an_import_says_who_is_hidden_and_who_cannot_be(table):
    await upload(table, sheet("Porter"))
    told = await upload(table, sheet("Porter") + sheet("Spy"), hidden=True)
    assert "Hidden until they act, or `/npc reveal`: Spy." in told
    assert "Already in plain view, so not hidden: Porter." in told


async def test_a_file_hides_only_those_that_it_marks(table):
    await upload(table, sheet("Spy") + "Hidden: yes\n" + sheet("Porter") + "Hidden: a knife\n")
    sql = """SELECT name, hidden, json_extract(body, '$.notes')
             FROM characters JOIN sheets ON sheets.id = sheet_id WHERE npc ORDER BY name"""
    assert table.query(sql) == [("Porter", 0, '{"Hidden":"a knife"}'), ("Spy", 1, "{}")]


async def test_the_line_does_not_hide_a_players_character(table):
    assert "Saved Eve" in await table.ada.register(sheet("Eve") + "Hidden: yes\n")
    assert "Eve" in await table.bob.suggestions("attack", "target")

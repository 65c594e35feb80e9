import pytest

from bot.features.characters.actions.choices import templates
from tests.support.sheets import ADA, SAMPLES, SUPERIOR, sheet


async def upload(person, text, command="dossier import"):
    data = text if isinstance(text, bytes) else text.encode()
    return await person.run(command, file=("sheet.txt", data))


async def test_every_template_plays_after_one_command(empty):
    for key, template in templates().items():
        assert f"Saved {template.name}" in await empty.ada.run("dossier new", template=key)
    skill = template.skills[0].name
    assert f"{template.name} attacks" in await empty.ada.declare("Lucan", skill)


async def test_a_taken_template_asks_for_another_name(empty):
    await empty.ada.run("dossier new", template="rogue")
    form = await empty.bob.run("dossier new", template="rogue")
    taken = await empty.bob.submit(form, "MAGPIE finch")
    assert "is taken" in taken
    form = await empty.bob.press(taken, "Choose another name")
    assert "Saved 喜鹊" in await empty.bob.submit(form, "喜鹊")


async def test_a_refused_sheet_reopens_intact_across_restarts(empty):
    typed = ADA.replace("Dodge - GOOD", "Dodge - GODD").replace("Climbing", "saber")
    form = await empty.ada.run("dossier new")
    await empty.restart()
    refused = await empty.ada.submit(form, typed)
    assert "2 problems" in refused
    assert "Line 11" in refused
    await empty.restart()
    form = await empty.ada.press(refused, "Fix the sheet")
    assert form.text == typed
    assert "Saved Ada Voss" in await empty.ada.submit(form, ADA)


async def test_import_then_export_gives_the_canonical_sheet(empty):
    await upload(empty.ada, (SAMPLES / "legal/ada-notepad-utf16.txt").read_bytes())
    assert await (await empty.ada.run("dossier export")).file() == ADA


async def test_a_file_is_saved_whole_or_not_at_all(table):
    assert "Bob is taken" in await upload(table.ada, sheet("Eve") + sheet("bob"))
    assert "Eve" not in await table.ada.run("dossier list")
    assert "Saved Eve, Flo" in await upload(table.ada, sheet("Eve") + sheet("Flo"))
    assert "Ada · 10/10 · active" in await table.ada.run("dossier list")


async def test_a_new_sheet_never_replaces_a_character_in_play(table):
    assert "Choose another name" in await table.ada.register(sheet("Ada"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"x" * 5_000_000, "limit of 4 MB"),
        (bytes(range(256)) * 8, "not plain text"),
        (ADA + "Weakness: " + "x" * 1025, "the limit is 500"),
        ("".join(sheet(f"N{n}") for n in range(50)), "at most 50 characters"),
        (ADA + "chatter\n" * 900, "Nothing is saved yet"),
    ],
    ids=["size", "binary", "weakness", "characters", "long"],
)
async def test_input_past_a_limit_is_refused(table, data, cause):
    assert cause in await upload(table.ada, data)
    assert len(table.query("SELECT * FROM characters")) == 3


async def test_wounds_survive_edit_rename_reimport_and_retiring(table):
    bob = table.bob
    await table.exchange()
    form = await bob.run("dossier edit")
    assert form.text == sheet("Bob")
    assert "5/10" in await bob.submit(form, sheet("Robert"))
    assert "5/10" in await upload(bob, sheet("robert").replace("Saber", "Axe"))
    await bob.run("dossier retire")
    assert "is retired" in await table.ada.attack("Robert")
    assert "is taken" in await table.cy.register(sheet("Robert"))
    assert "5/10" in await upload(bob, sheet("Robert"))
    assert "You now play Robert" in await bob.run("dossier use", character="rob ert")
    assert "5/10" in await bob.run("dossier show")


async def test_an_edit_changes_no_open_contest(table):
    prompt = await table.ada.attack("Bob")
    card = table.last
    swapped = "Saber - GOOD\nDodge - GREAT"
    for person, name in ((table.ada, "Ada"), (table.bob, "Bob")):
        assert "Saved" in await upload(
            person, sheet(name).replace("Saber - GREAT\nDodge - GOOD", swapped)
        )
    await table.ada.press(prompt, 1)
    await table.bob.defend(card, "Dodge", 2)
    assert "Saber GREAT" in table.last
    assert "Dodge GOOD" in table.last


async def test_nobody_touches_another_players_character(table):
    for command in ("edit", "export", "retire", "use"):
        assert "not your character" in await table.ada.run(f"dossier {command}", character="Bob")
    assert "is taken" in await table.ada.submit(await table.ada.run("dossier edit"), sheet("Bob"))
    assert table.query("SELECT name FROM characters") == [("Ada",), ("Bob",), ("Cy",)]


async def test_a_dossier_is_private_unless_its_owner_shows_it(table):
    assert "Saber" not in await table.ada.run("dossier show", character="Bob")
    assert "Saber" in await table.nav.run("dossier show", character="Bob")
    assert "Only Bob's player" in await table.nav.run("dossier show", character="Bob", public=True)
    assert table.posts() == []
    await table.bob.run("orders", defence="Dodge")
    await table.bob.run("dossier show", public=True)
    assert "`GREAT` Saber" in table.last
    assert "orders" not in table.last


async def test_names_are_per_server(table):
    guild = table.new_server()
    elsewhere = table.navigator("other", guild)
    elsewhere.channel = guild.create_text_channel("far")
    assert "Saved Ada" in await elsewhere.register(sheet("Ada"))
    assert "Nobody is called" in await elsewhere.attack("Bob")


async def superior_level(table):
    await table.cy.attack("Bob", "Aether Valves")
    await table.bob.defend(table.last, "No Skill", 0)
    await table.nav.run("navigator heal", character="Bob")
    return table.posts()[-2].text.split("Aether Valves ")[1].split()[0]


async def test_superior_is_approved_relegated_and_restored(table):
    nav = table.nav
    assert "plays as GREAT until approved" in await table.cy.register(SUPERIOR)
    assert await superior_level(table) == "GREAT"
    assert "1 dossier to review" in await nav.run("pending")
    for button, notice, level in (
        ("Approve", "nav approves the dossier of Silas Crane", "SUPERIOR"),
        ("Relegate to GREAT", "nav relegates", "GREAT"),
        ("Restore SUPERIOR", "nav restores", "SUPERIOR"),
    ):
        review = await nav.run("navigator review")
        await nav.press(
            review if button in review.labels else await nav.pick(review, "Silas"), button
        )
        assert notice in table.last
        assert ("suspended" in await table.cy.run("dossier show")) == (level == "GREAT")
        assert await superior_level(table) == level
    await upload(table.cy, SUPERIOR.replace("Etiquette", "Dancing"))
    assert await superior_level(table) == "SUPERIOR"
    await upload(table.cy, SUPERIOR.replace("Clumsiness", "Too handsome"))
    assert await superior_level(table) == "GREAT"


async def test_with_approval_on_only_approved_sheets_play(table):
    nav, ada = table.nav, table.ada
    assert "every dossier" in await nav.run("setup", approval=True)
    assert "must approve" in await nav.register(sheet("Newcomer"))
    assert "cannot play until" in await nav.attack("Bob")
    assert "cannot play until" in await ada.attack("Newcomer")
    await upload(ada, sheet("Ada").replace("Saber", "Axe"))
    assert await ada.suggestions("attack", "skill", "axe") == []

    queue = await nav.run("navigator review")
    assert "2 dossiers" in queue
    await nav.submit(await nav.press(queue, "Return"), "No axes aboard")
    assert table.last.pinged == {ada.id}
    assert "No axes aboard" in await ada.run("dossier show")
    assert "was returned" in await ada.run("pending")

    await upload(ada, sheet("Ada").replace("Saber", "Pike"))
    read = await nav.run("navigator review")
    await upload(ada, sheet("Ada").replace("Saber", "Cannon"))
    assert "has changed since" in await nav.press(read, "Approve")
    await nav.press(await nav.run("navigator review"), "Approve")
    assert await ada.suggestions("attack", "skill", "can") == ["Cannon"]
    await nav.run("setup", approval=False)
    assert "Newcomer attacks" in await nav.declare("Bob")


@pytest.mark.parametrize("count", [23, 197])
async def test_every_name_in_a_large_roster_is_reachable(table, count):
    stem = "_" * 60
    await table.nav.run("npc add", name=stem, level="fair", count=count)
    for command, options, expected in (
        ("dossier list", {"everyone": True}, count + 3),
        ("npc list", {}, count),
    ):
        page, rows = await table.nav.run(command, **options), set()
        while True:
            rows |= {line for line in page.text.split("\n") if "/10" in line}
            if "Next" not in page.labels:
                break
            await table.nav.press(page, "Next")
        assert len(rows) == expected
    assert len(await table.ada.suggestions("attack", "target")) == 25
    assert await table.ada.suggestions("attack", "target", f"_{count}") == [f"{stem} {count}"]

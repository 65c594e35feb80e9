"""Each Navigator action is refused to everyone else."""

import pytest

from tests.support.sheets import SUPERIOR
from tests.support.table import DAY, Person

REFUSED = "Only a Navigator"
COMMANDS = {
    "challenge": {"name": "Door", "level": "fair"},
    "check": {"skill": "Dodge", "level": "fair"},
    "npc reveal": {"name": "Thug"},
    "navigator edge": {"character": "Ada", "levels": 1},
    "scene turns": {"on": True},
    "scene next": {},
    "npc add": {"name": "Imp", "level": "fair"},
    "npc import": {},
    "npc edit": {"name": "Thug", "manual": True},
    "npc list": {},
    "npc export": {},
    "npc remove": {"name": "Thug"},
    "npc restore": {"name": "Thug"},
    "npc attack": {"weapon": "deadly"},
    "navigator heal": {"character": "Ada"},
    "navigator wound": {"character": "Ada", "points": 1},
    "navigator slay": {"character": "Ada"},
    "navigator revive": {"character": "Ada"},
    "navigator rule": {"contest": 1, "ruling": "void"},
    "navigator undo": {"record": 1},
    "navigator review": {},
    "scene start": {"name": "Mine"},
    "scene pace": {"pace": "live"},
    "scene end": {},
    "scene transcript": {},
    "scene note": {"text": "Mine"},
    "game load": {},
    "game run": {},
    "game save": {},
}


@pytest.fixture
async def busy(table):
    await table.nav.run("scene start", name="Deck")
    await table.nav.run("npc add", name="Thug", level="good")
    await table.ada.attack("Bob")
    return table


def ledger(table):
    return table.query("SELECT * FROM ledger")


async def test_every_navigator_command(busy):
    commands = busy.env.bot.tree.walk_commands()
    marked = [
        c for c in commands if c.description.startswith("Navigator:") and hasattr(c, "callback")
    ]
    assert {command.qualified_name for command in marked} == set(COMMANDS)
    before = ledger(busy)
    for command, options in COMMANDS.items():
        assert REFUSED in await busy.ada.run(command, **options), command
    assert "not your character" in await busy.cy.attack("Bob", character="Thug")
    assert await busy.ada.suggestions("navigator undo", "record") == []
    assert await busy.ada.suggestions("navigator rule", "contest") == []
    assert ledger(busy) == before


async def test_every_old_panel_after_the_role_is_lost(busy):
    role = busy.guild.create_role("Navigators")
    assert "Let anyone @mention" in await busy.nav.run("setup", navigator_role=role)
    former = Person(busy, "former", [role])
    card = busy.last
    await busy.wait(2 * DAY + 1)
    overdue = busy.last
    await busy.cy.register(SUPERIOR)
    await former.run("npc edit", name="Thug", manual=True)
    await former.run("navigator wound", character="Cy", points=10)
    intent = await busy.bob.run("finish", target="Cy")
    ruling_menu = await former.more(card, "Make a ruling")
    defence_menu = await former.press(overdue, "Name the defence")
    plan = await former.pick(await former.run("npc attack", weapon="deadly"), "Ada", menu="targets")
    prompt = await former.attack("Bob", character="Thug")
    review = await former.run("navigator review")
    forms = [await former.press(review, "Return"), await former.run("npc import")]
    presses = [
        (await former.working(card), "Make a ruling"),
        (overdue, "Name the defence"),
        (overdue, "No Skill"),
        (overdue, "Void"),
        (plan, "Send singly"),
        (review, "Approve"),
        (review, "Relegate to GREAT"),
        (review, "Return"),
        (intent, "Close the window"),
        (await former.run("challenge", name="Door", level="fair"), "Close"),
        (await former.run("navigator undo"), "Undo"),
        (await former.run("npc remove", name="Thug"), "Remove"),
        (await former.run("scene end"), "End the scene"),
    ]

    busy.env.backend.remove_member_role(busy.guild.id, former.id, role.id)
    before = ledger(busy)
    for message, label in presses:
        assert REFUSED in await former.press(message, label), label
    for message, option in (
        (ruling_menu, "Name the defence"),
        (defence_menu, "Dodge"),
        (ruling_menu, "Stalemate"),
        (plan, "Bob"),
    ):
        assert REFUSED in await former.pick(message, option), option
    for form in forms:
        refusal = await former.submit(form, "Name: Imp\nClaws - GOOD")
        assert REFUSED in refusal
        assert await refusal.file() == "Name: Imp\nClaws - GOOD"
    assert "not yours" in await former.press(prompt, 1)
    assert ledger(busy) == before


async def test_another_servers_ids_reach_nothing(busy):
    guild = busy.new_server()
    outsider = busy.navigator("outsider", guild)
    outsider.channel = guild.create_text_channel("far")
    before = ledger(busy)
    for name in ("contests", "ledger"):
        ((number,),) = busy.query(f"SELECT min(id) FROM {name}")
        ruled = await outsider.rule_by_command("void", contest=number)
        assert "not on this server" in ruled
        assert "not on this server" in await outsider.run("navigator undo", record=number)
    assert "No such scene" in await outsider.run("scene transcript", scene=1)
    assert "Nobody is called" in await outsider.slay("Ada")
    assert ledger(busy) == before


async def test_setup_needs_manage_server_even_where_an_admin_opens_the_command(table):
    command = table.env.backend.find_command("setup", None)
    table.guild.set_command_permissions(int(command["id"]), {table.ada.member: True})
    assert "Manage Server" in await table.ada.run("setup", approval=True)


async def test_choosing_everyone_as_the_role_makes_nobody_a_navigator(table):
    await table.nav.run("setup", navigator_role=table.guild.default_role)
    assert REFUSED in await table.ada.run("npc list")

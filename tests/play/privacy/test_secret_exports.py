"""An export tells its reader no more than the game does."""

import json

import discord

from tests.play.privacy.test_leftovers import exported
from tests.support.sheets import sheet
from tests.support.table import Person


async def test_a_declarer_learns_who_won_a_secret_and_nothing_of_the_other_side(table):
    liar = "Name: Liar\nDeception - GREAT\n"
    await table.nav.run("npc import", file=("liar.txt", liar.encode()))
    prompt = await table.ada.run(
        "contest", target="Liar", skill="Saber", action="Glares", secret=True
    )
    pending = await table.nav.run("pending")
    defence = await table.nav.press(pending, pending.labels[0])
    await table.nav.press(await table.nav.pick(defence, "Deception"), "Lock in")
    await table.ada.press(prompt, 1)
    text = await exported(table.ada)
    data = json.loads(text)
    assert "Deception" not in text
    assert [(entry["kind"], entry["result"]) for entry in data["ledger"]] == [("declared", None)]
    assert [(side["skill"], side["state"]) for side in data["contests"]] == [("Saber", "settled")]
    assert [one["action"] for one in data["actions"]] == ["Glares"]


async def test_a_navigators_secrets_are_exported_only_on_their_own_server(table):
    nav, other = table.nav, table.new_server()
    await nav.run("npc add", name="Moriarty", level="good", hidden=True)
    await nav.run("navigator wound", character="Moriarty", points=1)
    assert "Moriarty" in await exported(nav)
    role = [other.create_role("Admin", permissions=discord.Permissions(manage_guild=True))]
    nav.member, nav.channel = other.add_member(nav.user, roles=role), other.create_text_channel("a")
    assert "Only a Navigator" not in await nav.run("npc list")
    assert "Moriarty" not in await exported(nav)


async def test_secrets_between_the_same_moves_do_not_show(table):
    async def export_after_play(name, *, with_secrets):
        person = Person(table, "twin")
        if with_secrets:
            await table.nav.run("npc add", name="Spy", level="good", count=3, hidden=True)
        await person.register(sheet(name))
        if with_secrets:
            await table.cy.run("contest", target=name, skill="Haggling", secret=True)
            await table.nav.run("check", skill="Dodge", level="good", characters=name, secret=True)
        await table.nav.run("navigator edge", character=name, levels=-1)
        await table.nav.run("navigator heal", character="Bob")
        await person.press(await person.attack("Bob", action="Lunges"), 1)
        await table.bob.defend(table.last, "Dodge", 2)
        form = await person.run("dossier edit")
        await person.submit(form, form.text.replace("GOOD", "GREAT"))
        text = (await exported(person)).replace(name, "Twin").replace(str(person.id), "0")
        # The second twin comes later in the same game.
        later = dict.fromkeys(("at", "number", "contest"))
        return json.loads(text, object_hook=lambda record: record | later)

    plain = await export_after_play("Castor", with_secrets=False)
    assert await export_after_play("Pollux", with_secrets=True) == plain


async def test_a_drafts_button_does_not_count_secret_drafts(table):
    async def next_id():
        (button,) = (await table.ada.register("Name: Eve")).controls
        return int(button["custom_id"].rpartition(":")[2])

    first, second = await next_id(), await next_id()
    await table.cy.run("contest", target="Bob", skill="Lying", secret=True)
    await table.nav.submit(await table.nav.run("npc import", hidden=True), "Name: Spy\nA - GODD")
    assert len(table.query("SELECT id FROM drafts")) == 4
    assert await next_id() - second == second - first


async def test_a_secrets_typed_action_does_not_follow_a_transfer(table):
    await table.ada.run("contest", target="Bob", skill="Saber", action="Palms it", secret=True)
    await table.nav.run("dossier transfer", character="Ada", to=table.cy.member)
    pending = await table.cy.run("pending")
    prompt = await table.cy.press(pending, pending.labels[0])
    assert ("Saber" in prompt, "Palms" in prompt, "Palms" in pending) == (True, False, False)
    assert ["Palms" in await exported(one) for one in (table.ada, table.cy)] == [True, False]

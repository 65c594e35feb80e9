"""Whoever is awaited is told, and every message about it stays true."""

from tests.support.sheets import SUPERIOR
from tests.support.table import DAY, Person


async def test_a_late_defender_sees_the_levels_and_gets_a_fresh_deadline(table):
    await table.ada.attack("Bob")
    card = table.last
    await table.wait(2 * DAY + 1)
    overdue = table.last
    prompt = await table.bob.pick(await table.bob.press(card, "Respond"), "Dodge")
    assert "You win on an even total" in await table.bob.press(prompt, "Lock in")
    assert "Saber GREAT against Dodge GOOD" in card
    assert overdue.deleted
    assert "Bob to throw" in card
    await table.wait(2 * DAY - 60)
    table.chance.next_throws = [1]
    await table.bob.press(prompt, 2)
    assert "threw 1 (by the bot at the deadline), Dodge GOOD threw 2\n" in table.last


async def test_reminders_follow_the_contest(table):
    prompt = await table.ada.attack("Bob")
    card = table.last
    await table.wait(DAY + 1)
    reminder = table.last
    assert "Waiting on Ada, Bob" in reminder
    await table.ada.press(prompt, 1)
    assert "Waiting on Bob" in reminder
    await table.bob.defend(card, "Dodge", 2)
    assert reminder.deleted


async def test_a_second_attack_is_told_whom_the_first_waits_on(table):
    prompt = await table.ada.attack("Bob")
    assert "it waits on you" in await table.ada.attack("Cy")
    await table.ada.press(prompt, 1)
    assert "which waits on Bob" in await table.ada.attack("Cy")


async def test_a_changed_throw_shows_that_it_changed(table):
    prompt = await table.ada.press(await table.ada.attack("Bob"), 1)
    assert "is sealed (1 change made)" in await table.ada.press(prompt, 4)
    assert "is sealed (2 changes made)" in await table.ada.press(prompt, 4)


async def test_new_orders_meet_attacks_that_are_waiting(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    card = table.last
    await table.cy.run("contest", target="Bob", skill="Haggling")
    answer = await table.bob.run("orders", defence="Dodge")
    assert "met 1 attack" in answer
    assert "still awaited in 2 contests" in answer
    assert "Dodge GOOD (standing orders)" in card
    table.chance.next_throws = [2]
    assert "still awaited in 1 contest" in await table.bob.run("orders", auto_throw=True)
    assert table.points("Bob") == 5


async def test_with_no_role_or_scene_the_owner_and_then_the_latest_navigator_is_called(table):
    await table.ada.attack("Bob")
    await table.wait(2 * DAY + 1)
    assert table.last.pinged == {table.env.backend.get_guild(table.guild.id).owner_id}
    await table.nav.run("navigator wound", character="Cy", points=1)
    await table.cy.attack("Bob")
    await table.wait(2 * DAY + 1)
    assert table.last.pinged == {table.nav.id}


async def test_a_starter_who_no_longer_navigates_is_not_called(table):
    role = table.guild.create_role("Navigators")
    await table.nav.run("setup", navigator_role=role)
    former = Person(table, "former", [role])
    await former.run("scene start", name="Deck")
    table.env.backend.remove_member_role(table.guild.id, former.id, role.id)
    await former.run("dossier new", template="rogue")
    await table.ada.attack("Bob")
    await table.wait(2 * DAY + 1)
    assert table.nav.id in table.last.pinged
    assert former.id not in table.last.pinged


async def test_a_manual_npc_in_a_round_calls_a_navigator(table):
    await table.nav.run("npc add", name="Guard", level="good")
    await table.nav.run("npc edit", name="Guard", manual=True)
    panel = await table.nav.run("npc attack", weapon="deadly")
    await table.nav.press(await table.nav.pick(panel, "Ada", menu="targets"), "Send singly")
    assert table.last.pinged == {table.ada.id, table.nav.id}


async def test_a_dossier_that_needs_review_calls_a_navigator_once(table):
    await table.nav.run("setup")
    await table.cy.register(SUPERIOR)
    call = table.last
    assert "cy submits Silas Crane for review" in call
    assert call.pinged == {table.nav.id}
    form = await table.cy.run("dossier edit")
    await table.cy.submit(form, form.text.replace("Dodge", "Ducking"))
    assert table.last.id == call.id
    assert "Approve" in (await table.nav.press(call, "Review")).labels


async def test_the_killer_is_told_of_each_turn_of_events(table):
    knockout = await table.nav.run("navigator wound", character="Bob", points=10)
    assert "has Treat and Finish off" in knockout
    card = await table.ada.run("finish", target="Bob")
    assert "a Navigator can close it" in await table.ada.press(card, "Strike the blow")
    for label in ("Strike the blow", "Withdraw", "Intervene"):
        refusal = await table.bob.press(card, label)
        assert "cannot die unless you" in refusal
        assert "can Intervene" not in refusal
    await table.wait(DAY + 1)
    call = table.last
    assert call.pinged == {table.ada.id}
    await table.ada.press(call, "Strike the blow")
    assert call.deleted
    await table.bob.press(table.last, "Refuse")
    assert "The death of Bob is refused" in table.last
    assert table.last.pinged == {table.ada.id}

    await table.ada.run("finish", target="Bob")
    heal = await table.nav.run("navigator heal", character="Bob")
    assert "Bob wakes before Ada can strike" in heal
    assert heal.pinged == {table.ada.id, table.bob.id}

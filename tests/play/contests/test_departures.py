"""Contests whose characters die, are removed or are erased."""

import pytest

from tests.support.table import DAY


async def erase(person):
    await person.press(await person.run("privacy delete"), "Delete my data")


def states(table):
    return [state for (state,) in table.query("SELECT state FROM contests")]


@pytest.mark.parametrize("group", [False, True])
@pytest.mark.parametrize("who", ["ada", "bob"])
async def test_an_erased_players_contest_never_reopens(table, who, group):
    await table.ada.attack("Bob", group=group)
    await erase(getattr(table, who))
    void = table.last
    assert ("void" in void, void.labels) == (True, [])
    assert "cannot reopen" in await table.nav.run("navigator undo")
    assert "cannot reopen" in await table.nav.run("navigator undo", record=1)
    await table.wait(3 * DAY)
    assert states(table) == ["settled"]


@pytest.mark.parametrize("name", ["Ada", "Bob"])
async def test_a_death_voids_open_contests_and_its_undo_restores_them(table, name):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    card = table.last
    death = await table.nav.slay(name)
    assert "Ada against Bob is void" in death
    assert death.pinged == {table.ada.id, table.bob.id}
    assert card.deleted
    question = await table.nav.run("navigator undo")
    assert f"nav slays {name}" in question
    assert "Contest 1 opens again" in question
    await table.nav.press(question, "Undo")
    assert table.last.pinged == {table.bob.id}
    await table.bob.defend(table.card, "Dodge", 2)
    assert "1 + 2 is odd" in table.last


async def test_undoing_a_revival_voids_too(table):
    await table.nav.slay("Ada")
    await table.nav.run("navigator revive", character="Ada")
    await table.ada.attack("Bob")
    question = await table.nav.run("navigator undo", record=2)
    assert "Contest 3 becomes void" in question
    await table.nav.press(question, "Undo")
    assert states(table) == ["settled"]


async def test_a_knockout_or_retirement_voids_nothing(table):
    prompt = await table.ada.attack("Bob")
    card = table.last
    await table.nav.run("navigator wound", character="Ada", points=10)
    await table.bob.run("dossier retire")
    await table.ada.press(prompt, 1)
    await table.bob.defend(card, "Dodge", 2)
    assert "Ada hits Bob" in table.last
    assert table.last.labels == ["More"]


@pytest.mark.parametrize("why", ["is dead", "its scene has ended"])
async def test_no_ruling_reopens_what_cannot_be_played(table, why):
    await table.nav.run("scene start", name="Deck")
    await table.ada.attack("Bob")
    prompt = await table.bob.pick(await table.bob.press(table.last, "Respond"), "Brawling")
    await table.bob.press(prompt, "Lock in")
    outcome = table.last
    if why == "is dead":
        await table.nav.slay("Ada")
    else:
        await table.nav.press(await table.nav.run("scene end"), "End the scene")
    assert why in await table.nav.rule_by_command("defender_up", contest=1)
    offered = [
        option["value"] for option in (await table.nav.more(outcome, "Make a ruling")).options
    ]
    assert ("defender_up" in offered, "defender_down" in offered) == (False, True)
    assert states(table) == ["settled"]
    await table.nav.rule(outcome, "Stalemate")
    assert table.points("Bob") == 10


async def test_removing_an_npc_voids_its_contests_until_that_is_undone(table):
    nav = table.nav
    await nav.run("npc add", name="Guard", level="good")
    await nav.run("navigator wound", character="Guard", points=3)
    prompt = await table.ada.attack("Guard")
    question = await nav.run("npc remove", name="Guard")
    assert "voids 1 open contest" in question
    await nav.press(question, "Remove")
    assert "against Guard is void" in table.last
    assert table.last.pinged == {table.ada.id}
    await nav.run("npc add", name="Guard", level="fair")
    question = await nav.run("navigator undo")
    assert "returns as Guard (2)" in question
    await nav.press(question, "Undo")
    table.chance.next_throws = [2]
    assert prompt.closed
    await table.ada.press(await table.ada.press(table.last, "Respond"), 1)
    assert (table.points("Guard (2)"), table.points("Guard")) == (2, 10)


async def test_an_assistant_who_dies_before_the_defence_is_named_does_not_count(table):
    card = await table.ada.attack("Bob", group=True)
    await table.cy.press(card, "Join")
    await table.ada.press(card, "Lock in")
    await table.nav.slay("Cy")
    assert "Assisting" not in card
    await table.bob.defend(card, "Dodge", 1)
    assert "Saber GREAT against Dodge GOOD" in card


async def test_the_last_outcome_of_an_erased_player_offers_nothing_against_them(table):
    outcome = await table.exchange()
    await erase(table.bob)
    assert outcome.labels == ["More"]


async def test_a_scene_does_not_end_on_a_contest_that_its_panel_never_showed(table):
    await table.nav.run("scene start", name="Deck")
    panel = await table.nav.run("scene end")
    await table.bob.run("preferences", dms=True)
    await table.ada.attack("Bob")
    assert "1 open contest will be voided" in await table.nav.press(panel, "End the scene")
    assert states(table) == ["open"]
    await table.nav.press(panel, "End the scene")
    assert "void, because its scene has ended" in table.bob.dms()[-1]


async def test_an_intervention_becomes_a_plain_contest_when_the_intent_ends(table):
    await table.nav.run("navigator wound", character="Bob", points=10)
    intent = await table.ada.run("finish", target="Bob")
    await table.cy.pick(await table.cy.press(intent, "Intervene"), "Saber")
    card = table.last
    await table.ada.press(intent, "Withdraw")
    assert "Cy contests Ada" in card

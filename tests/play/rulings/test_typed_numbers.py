"""Whichever number a message shows leads to what the message is about."""

import pytest

from tests.support.sheets import sheet


def number(message):
    return int(message.text.rpartition(" ")[2])


async def test_no_number_stands_for_two_things(table):
    for _ in range(2):
        await table.nav.run("challenge", name="Hatch", level="good")
        await table.exchange()
    tables = "contests", "ledger", "challenges"
    numbers = [row for name in tables for row in table.query(f"SELECT id FROM {name}")]
    assert len(set(numbers)) == len(numbers) > 6


async def test_an_outcomes_number_rules_on_its_contest(table):
    first = await table.exchange()
    await table.cy.attack("Ada")
    await table.nav.run("navigator rule", contest=number(first), ruling="void")
    assert table.points("Bob") == 10
    assert table.query("SELECT state FROM contests") == [("settled",), ("open",)]


async def test_a_record_of_no_contest_is_refused_as_such(table):
    wound = number(await table.nav.run("navigator wound", character="Bob", points=1))
    assert "is not about a contest" in await table.nav.run("navigator rule", contest=wound)
    assert "Only a Navigator" in await table.ada.run("navigator rule", contest=wound)


@pytest.mark.parametrize("settled", [False, True])
async def test_a_cards_number_undoes_its_contest(table, settled):
    prompt = await table.ada.attack("Bob")
    card = table.last
    if settled:
        await table.ada.press(prompt, 1)
        await table.bob.defend(card, "Dodge", 2)
    await table.nav.undo(record=number(card))
    assert (table.points("Bob"), table.query("SELECT state FROM contests")) == (10, [("undone",)])
    again = await table.nav.run("navigator undo", record=number(card))
    assert f"Contest {number(card)} is already undone" in again


async def test_a_rounds_card_stands_for_all_of_it_whatever_has_happened_since(table):
    nav = table.nav
    await nav.run("npc add", name="Thug", level="good", count=2)
    panel = await nav.run("npc attack", weapon="deadly")
    await nav.press(await nav.pick(panel, "Ada", "Bob", menu="targets"), "Send singly")
    card = number(table.last)
    await nav.run("navigator rule", contest=card, ruling="stalemate")
    await nav.undo(record=card)
    assert table.query("SELECT state FROM contests") == [("undone",)] * 2


async def test_the_target_of_a_secret_finds_its_numbers_unused(table):
    await table.nav.register(sheet("Nell"))
    await table.ada.run("contest", target="Nell", skill="Saber", secret=True)
    numbers = table.query("SELECT id FROM contests UNION SELECT id FROM ledger UNION SELECT 999")
    told = {
        (await table.nav.run(f"navigator {command}", **{option: typed})).text
        for command, option in (("rule", "contest"), ("undo", "record"))
        for (typed,) in numbers
    }
    assert (len(numbers), len(told)) == (3, 1)


@pytest.mark.parametrize("hidden", [False, True])
async def test_an_endings_number_undoes_its_healing_and_then_its_clearing(table, hidden):
    nav = table.nav
    await nav.run("scene start", name="Mutiny")
    await nav.run("npc add", name="Thug", level="good")
    await nav.submit(await nav.run("npc import", hidden=hidden), "Name: Grell\nParry - GOOD")
    await nav.run("navigator wound", character="Grell, Ada, Bob", points=3)
    panel = await nav.pick(await nav.run("scene end"), "Heal everyone", "Clear the NPCs")
    await nav.press(panel, "End the scene")
    ending = table.last
    assert ("Ada" in ending, "Bob" in ending, "Grell" in ending) == (True, True, not hidden)
    await nav.undo(record=number(ending))
    assert [table.points(name) for name in ("Ada", "Bob", "Grell")] == [7, 7, 10 if hidden else 7]
    assert "Back in play: Thug." in await nav.run("navigator undo", record=number(ending))

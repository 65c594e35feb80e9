"""A contest has one number for life, counted on its own server, and a secret takes none."""

import pytest

from bot.store.catching_up import ID_SPACING
from tests.support.sheets import sheet


def number(message):
    return int(message.text.rpartition(" ")[2])


async def test_numbers_count_up_by_one_whatever_happens_in_secret_or_elsewhere(table):
    nav, guild = table.nav, table.new_server()
    stranger = table.navigator("stranger", guild)
    stranger.channel = guild.create_text_channel("far away")
    await nav.run("npc add", name="Rat", level="none")
    for _ in range(2):
        await nav.run("challenge", name="Hatch", level="good")
        await table.exchange()
        await nav.run("check", skill="Dodge", level="good", characters="Ada, Bob, Cy", secret=True)
        await table.cy.run("contest", target="Rat", skill="Saber", secret=True)
        elsewhere = await stranger.run("challenge", name="Gate", level="good")
        await nav.run("navigator heal", character="Bob")
    assert list(map(number, table.posts())) == [1, 2, 3, 4, 5, 6]
    assert number(elsewhere) == 2


async def test_each_message_of_a_contest_has_its_number_and_a_mark_of_its_own(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    card = table.last
    for ruling in ("initiator_up", "initiator_down"):
        await table.nav.rule_by_command(ruling)
    await table.bob.defend(card, "Dodge", 2)
    await table.nav.undo()
    assert [
        post.text.rpartition("\n")[2].rpartition(" · ")[2].removeprefix("-# ")
        for post in table.posts()
    ] == [
        "Ruling on contest 1",
        "2nd ruling on contest 1",
        "Outcome of contest 1",
        "Undo in contest 1",
    ]


async def test_a_secret_takes_its_number_when_it_is_revealed(table):
    await table.nav.run("npc add", name="Guard", level="none")
    await table.ada.run("contest", target="Guard", skill="Saber", secret=True)
    assert number(await table.exchange()) == 1
    await table.nav.press(
        await table.nav.press(await table.nav.run("pending"), "1. Secret"), "Reveal"
    )
    assert number(table.last) == 2


@pytest.mark.parametrize("secrets", [0, 3])
async def test_public_ids_are_the_same_with_and_without_secrets(table, secrets):
    await table.exchange()
    for count in range(secrets):
        await table.nav.run("npc add", name=f"Spy {count}", level="none", hidden=True)
        await table.nav.run("check", skill="Dodge", level="good", characters="Ada, Cy", secret=True)
        await table.nav.run(
            "contest", character=f"Spy {count}", target="Cy", skill="Dodge", secret=True
        )
    await table.cy.attack("Ada")
    assert table.last.controls[0]["custom_id"] == f"respond:{2 * ID_SPACING}"
    door = await table.nav.run("challenge", name="Door", level="good")
    assert door.controls[0]["custom_id"] == f"attempt:{ID_SPACING}"


async def test_an_outcomes_number_rules_on_its_contest(table):
    first = await table.exchange()
    await table.cy.attack("Ada")
    await table.nav.rule_by_command("void", contest=number(first))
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
    typed = number(card)
    if settled:
        await table.ada.press(prompt, 1)
        await table.bob.defend(card, "Dodge", 2)
    await table.nav.undo(record=typed)
    assert (table.points("Bob"), table.query("SELECT state FROM contests")) == (10, [("undone",)])
    again = await table.nav.run("navigator undo", record=typed)
    assert f"Contest {typed} is already undone" in again


async def test_a_rounds_card_asks_whether_it_means_the_round_or_its_first_attack(table):
    nav = table.nav
    await nav.run("npc add", name="Thug", level="good", count=2)
    panel = await nav.run("npc attack", weapon="deadly")
    await nav.press(await nav.pick(panel, "Ada", "Bob", menu="targets"), "Send singly")
    card = 1
    assert table.last.text.endswith("Contests 1 to 2")
    await nav.rule_by_command("stalemate", contest=card)
    asked = await nav.run("navigator undo", record=card)
    assert [option["label"] for option in asked.options] == [
        "1: Ruling by nav: stalemate, and nobody is harmed. "
        "It lasts until one is assisted or gets an edge.",
        "1: nav sends a round of 2 attacks.",
    ]
    await nav.press(await nav.pick(asked, "1: nav sends"), "Undo")
    assert table.query("SELECT state FROM contests") == [("undone",)] * 2


async def test_the_target_of_a_secret_finds_its_ids_unused(table):
    await table.nav.register(sheet("Nell"))
    await table.navigator("other").run("preferences")
    await table.ada.run("contest", target="Nell", skill="Saber", secret=True)
    numbers = table.query("SELECT -id FROM contests UNION SELECT -id FROM ledger UNION SELECT 999")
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

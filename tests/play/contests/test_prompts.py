"""A prompt takes its two answers in either order, and repeats nothing that is on show."""

from tests.support.sheets import GLOBAL
from tests.support.table import DAY


async def thrown_first(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    return await table.bob.press(await table.bob.press(table.card, "Respond"), 2)


async def test_a_throw_before_the_defence_is_kept(table):
    prompt = await thrown_first(table)
    await table.restart(crash=True)
    await table.bob.press(prompt, 4)
    assert table.points("Bob") == 10
    await table.bob.pick(prompt, "Dodge")
    assert "1 + 4 is odd" in table.last


async def test_it_counts_when_a_navigator_names_the_defence(table):
    await thrown_first(table)
    await table.wait(2 * DAY + 1)
    await table.nav.pick(await table.nav.press(table.last, "Name the defence"), "Dodge")
    assert "Dodge GOOD threw 2\n" in table.last


async def test_it_does_not_pass_to_a_friend_who_steps_in(table):
    await thrown_first(table)
    await table.cy.more(table.card, "Step in")
    await table.bob.press(table.last, "Accept")
    prompt = await table.cy.pick(await table.cy.press(table.card, "Respond"), "Dodge")
    await table.cy.press(prompt, 4)
    assert "1 + 4 is odd" in table.last


async def test_a_global_claim_waits_for_its_skill(table):
    await table.cy.register(GLOBAL)
    await table.ada.press(await table.ada.attack("Imogen", "Dodge"), 1)
    prompt = await table.cy.press(await table.cy.press(table.card, "Respond"), 2)
    form = await table.cy.press(await table.cy.pick(prompt, "Scholarship"), "Name the skill")
    await table.cy.submit(form, "Anatomy")
    assert "Anatomy (GLOBAL claim) FAIR threw 2" in table.last


async def test_it_repeats_its_card_only_away_from_it(table):
    card = await table.ada.declare("Bob")
    assert "attacks" not in await table.bob.press(card, "Respond")
    for listing in (await table.bob.run("pending"), await table.bob.run_in_dm("pending")):
        assert "Ada attacks Bob" in await table.bob.press(listing, "1. Respond")


async def test_an_unknown_skill_offers_the_characters_own(table):
    await table.ada.pick(await table.ada.attack("Bob", "sword"), "Saber GREAT")
    assert "attacks Bob with Saber" in table.card


async def test_strike_back_asks_rather_than_repeat_a_skill_that_is_not_on_the_sheet(table):
    await table.bob.press(await table.bob.attack("Cy", "Sabre"), "Play it at No Skill")
    await table.cy.pick(
        await table.cy.press(await table.cy.press(table.card, "Respond"), 1), "Dodge"
    )
    menu = await table.bob.press(await table.exchange(), "Strike back")
    await table.bob.pick(menu, "Saber")
    assert "Bob attacks Ada with Saber" in table.card


async def test_strike_back_outlasts_a_contest_that_was_in_its_way(table):
    await table.bob.press(await table.bob.attack("Cy"), 1)
    earlier = table.card
    outcome = await table.exchange()
    assert "already has contest 1 open" in await table.bob.press(outcome, "Strike back")
    await table.cy.defend(earlier, "Dodge", 2)
    await table.bob.press(outcome, "Strike back")
    assert "Bob attacks Ada" in table.card

"""Standing orders keep play going, and never let one player fight a whole duel alone."""

import pytest

from bot.core.pace import DAY


async def test_orders_answer_one_attack_from_each_player(table):
    await table.bob.run("orders", defence="Brawling", auto_throw=True)
    for _ in range(2):
        await table.ada.attack("Bob")
    assert table.points("Bob") == 5


@pytest.fixture
async def sleeper(table):
    """Bob's orders have answered Ada once, and her second attack waits."""
    await table.bob.run("orders", defence="Brawling", auto_throw=True)
    for _ in range(2):
        await table.ada.attack("Bob", weapon="incapacitating")
    assert (table.points("Bob"), table.last.pinged) == (7, {table.bob.id})
    return table


async def test_they_answer_the_waiting_attack_at_its_deadline(sleeper):
    await sleeper.wait(2 * DAY + 1)
    assert sleeper.points("Bob") == 4


async def test_they_still_answer_another_player_and_every_npc(sleeper):
    await sleeper.nav.run("navigator heal", character="Bob")
    await sleeper.nav.run("npc add", name="Brute", level="great")
    await sleeper.cy.attack("Bob", weapon="incapacitating")
    for _ in range(2):
        await sleeper.nav.attack("Bob", weapon="incapacitating", character="Brute")
    assert sleeper.points("Bob") == 1


async def test_any_move_by_the_sleeper_starts_the_count_afresh(sleeper):
    await sleeper.bob.defend(sleeper.last, "Brawling", 1)
    await sleeper.ada.attack("Bob", weapon="incapacitating")
    assert sleeper.points("Bob") == 1


async def test_in_turns_they_answer_every_attack(table):
    await table.bob.run("orders", defence="Brawling", auto_throw=True)
    await table.nav.run("scene start", name="Deck", turns=True, characters="Ada, Bob")
    for _ in range(2):
        await table.ada.attack("Bob")
        await table.nav.run("scene next")
    assert table.points("Bob") == 0


async def test_new_orders_do_not_claim_an_attack_that_the_old_ones_met(table):
    await table.bob.run("orders", defence="Dodge")
    await table.ada.attack("Bob")
    told = await table.bob.run("orders", defence="Saber", auto_throw=True)
    assert "also met" not in told
    assert "already named stands in 1 attack" in told

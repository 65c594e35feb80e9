"""Treating the wounded, and stepping in for a friend."""

import pytest


@pytest.fixture
async def asked(table):
    await table.nav.run("navigator wound", character="Bob", points=10)
    table.posted = await table.ada.run("treat", target="Bob", skill="Saber")
    return table


async def test_one_press_allows_it_and_one_undo_takes_it_back(asked):
    assert "Only a Navigator" in await asked.ada.pick(asked.posted, "All")
    await asked.nav.pick(asked.posted, "2 Wound")
    assert asked.points("Bob") == 2
    await asked.nav.undo()
    assert asked.points("Bob") == 0


@pytest.mark.parametrize(("fingers", "points"), [(1, 4), (0, 0)])
async def test_two_presses_set_a_level_to_beat(asked, fingers, points):
    await asked.nav.pick(await asked.nav.pick(asked.posted, "GOOD"), "4 Wound")
    assert asked.last.pinged == {asked.ada.id}
    asked.chance.next_throws = [2]
    await asked.ada.press(await asked.ada.press(asked.last, "Respond"), fingers)
    assert asked.points("Bob") == points
    assert ("Ada treats Bob" if points else "Ada fails to treat Bob") in asked.last


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("navigator slay", {"character": "Bob"}),
        ("navigator heal", {"character": "Bob"}),
        ("navigator wound", {"character": "Ada", "points": 10}),
    ],
)
async def test_it_lapses_when_it_cannot_be_done(asked, command, options):
    answer = await asked.nav.run(command, **options)
    if "Slay" in answer.labels:
        await asked.nav.press(answer, "Slay")
    assert "lapsed" in asked.posted


async def test_the_healer_withdraws_and_a_bystander_cannot(asked):
    assert "Only a Navigator" in await asked.cy.press(asked.posted, "Refuse or withdraw")
    await asked.ada.press(asked.posted, "Refuse or withdraw")
    assert "withdrawn" in asked.posted


@pytest.fixture
async def offered(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    table.posted = table.last
    await table.cy.more(table.posted, "Step in")
    return table


async def test_the_friend_takes_the_hit_with_the_targets_consent(offered):
    offer = offered.last
    assert "Only Bob's player" in await offered.cy.press(offer, "Accept")
    await offered.bob.press(offer, "Accept")
    assert offered.last.pinged == {offered.cy.id}
    await offered.cy.defend(offered.posted, "Dodge", 2)
    assert (offered.points("Bob"), offered.points("Cy")) == (10, 5)


async def test_an_offer_ends_when_the_defence_is_named(offered):
    offer = offered.last
    await offered.bob.defend(offered.posted, "Dodge", 2)
    assert offer.deleted
    assert offered.points("Bob") == 5


async def test_undo_offers_the_attack_that_was_stepped_into(offered):
    await offered.bob.press(offered.last, "Accept")
    assert "Cy steps in for Bob.\n- Contest 1 goes" in await offered.nav.run("navigator undo")


async def test_a_level_can_be_picked_again_after_cancel(asked):
    await asked.nav.press(await asked.nav.pick(asked.posted, "FAIR"), "Cancel")
    assert "beats FAIR" in await asked.nav.pick(asked.posted, "FAIR")

"""Nobody is asked to defend while out cold."""

import pytest


def states(table):
    return [state for (state,) in table.query("SELECT state FROM contests")]


@pytest.fixture
async def knockout(table):
    """Cy's attack on Bob waits for a defence, and Ada's knocks him out."""
    await table.nav.run("navigator wound", character="Bob", points=5)
    await table.cy.press(await table.cy.attack("Bob"), 1)
    return await table.exchange()


async def test_it_voids_the_attacks_that_have_no_defence_yet(table, knockout):
    assert "Cy against Bob is void" in knockout
    assert table.cy.id in knockout.pinged
    assert "Nothing waits" in await table.bob.run("pending")
    assert "while the defender is unconscious" in await table.nav.run("navigator undo", record=2)


@pytest.mark.parametrize("ruled", [False, True])
async def test_taking_it_back_brings_them_back_with_their_sealed_throws(table, knockout, ruled):
    if ruled:
        question = await table.nav.run("navigator rule", contest=3, ruling="stalemate")
    else:
        question = await table.nav.run("navigator undo", record=3)
    assert "Contest 2 opens again" in question
    await table.nav.press(question, question.labels[0])
    await table.bob.defend(table.last, "Dodge", 2)
    assert "Cy hits Bob" in table.last


async def test_a_defence_already_named_still_resolves(table):
    prompt = await table.cy.attack("Bob")
    await table.bob.defend(table.last, "Saber", 2)
    await table.nav.run("navigator wound", character="Bob", points=10)
    assert states(table) == ["open"]
    await table.cy.press(prompt, 2)
    assert "Bob fends off Cy" in table.last


async def test_a_round_stops_at_the_blow_that_fells_its_target(table):
    await table.bob.run("orders", defence="Brawling")
    await table.nav.run("npc add", name="Brute", level="great", count=3)
    panel = await table.nav.pick(
        await table.nav.run("npc attack", weapon="deadly"), "Bob", menu="targets"
    )
    await table.nav.press(panel, "Send singly")
    assert table.query("SELECT winner FROM contests") == [("initiator",), ("initiator",), (None,)]

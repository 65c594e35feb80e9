import pytest

from tests.support.sheets import sheet


@pytest.fixture
async def fencer(table):
    text = "Name: Fencer\nParry - GREAT\nStanding defence: Parry"
    await table.nav.submit(await table.nav.run("npc import"), text)


async def fight(table, skill, allies):
    card = await table.ada.attack("Fencer", skill, "incapacitating", group=True)
    for ally in allies:
        await ally.press(card, "Join")
    chain = card.text
    table.chance.next_throws = [4]
    prompt = await table.ada.press(card, "Lock in")
    if prompt.labels:
        await table.ada.press(prompt, 2)
    outcome = table.last
    await table.nav.run("navigator heal", character="Fencer")
    return chain, outcome


@pytest.mark.usefixtures("fencer")
async def test_the_rulebooks_climb_from_fair(table):
    allies = [table.bob, table.cy] + [await table.player(f"Ally {n}") for n in range(3)]
    for helpers, chain, reason in (
        (0, "Ada leads with Brawling.", "without a throw"),
        (1, "gives 1 step.", "the lower skill wins"),
        (2, "gives 1 step.", "the lower skill wins"),
        (3, "gives 2 steps.", "Equal levels"),
        (5, "gives 3 steps.", "the lower skill wins"),
    ):
        shown, outcome = await fight(table, "Brawling", allies[:helpers])
        assert chain in shown
        assert not [word for word in ("Parry", "FAIR", "GOOD", "GREAT") if word in shown]
        assert reason in outcome
        assert ("Ada hits" in outcome) == (helpers in (1, 2))


@pytest.mark.usefixtures("fencer")
async def test_the_rulebooks_descent_from_great(table):
    for helpers, levels, reason in (
        ([], ("Saber GREAT", "Parry GREAT"), "Equal levels"),
        ([table.bob], ("Saber GREAT → SUPERIOR", "Parry GREAT"), "the lower skill wins"),
        ([table.bob, table.cy], ("GREAT → SUPERIOR", "Parry GREAT → GOOD"), "without a throw"),
    ):
        _, outcome = await fight(table, "Saber", helpers)
        assert all(level in outcome for level in levels)
        assert reason in outcome
    assert "Takes 3" in await table.ada.working(outcome)


async def test_the_best_member_leads_and_is_called_with_the_defender(table):
    await table.cy.register(
        sheet("Boxer")
        .replace("Saber", "X")
        .replace("Brawling", "Saber")
        .replace("X -", "Brawling -")
    )
    card = await table.ada.attack("Bob", "Brawling", group=True)
    await table.cy.press(card, "Join")
    assert "Boxer leads with Brawling, and the chain gives 1 step" in card
    assert "Only Ada or a Navigator" in await table.cy.press(card, "Lock in")
    await table.nav.press(card, "Lock in")
    assert table.last.pinged == {table.bob.id, table.cy.id}
    await table.cy.press(await table.cy.press(table.last, "Respond"), 1)
    await table.bob.defend(card, "Saber", 2)
    assert "Boxer hits Bob" in table.last
    assert "Assisting: Ada" in table.last
    assert "Invited to join again: Boxer" in await table.ada.press(table.last, "Again")


async def test_who_may_join_and_leave(table):
    dee = await table.player("Dee")
    card = await table.ada.attack("Bob", group=True)
    assert "You defend once" in await table.bob.press(card, "Join")
    assert "Leave" not in card.labels
    await table.cy.press(card, "Join")
    assert "must resolve" in await table.ada.press(card, "Leave")
    assert "not in this group" in await dee.press(card, "Leave")
    assert "already in this contest" in await table.cy.press(card, "Join")
    other = await dee.attack("Bob", group=True)
    assert "in another group" in await table.cy.press(other, "Join")
    await table.cy.press(card, "Leave")
    await table.cy.press(other, "Join")

    await table.nav.run("navigator wound", character="Cy", points=10)
    assert "unconscious" in await table.cy.press(card, "Join")
    await dee.press(await dee.press(await dee.run("pending"), "1. Group"), "Lock in")
    assert "Assisting" not in other


async def test_again_keeps_the_skill_that_its_presser_brought(table):
    card = await table.ada.attack("Cy", "Brawling", "incapacitating", group=True)
    await table.bob.pick(await table.bob.press(card, "Join"), "Saber")
    await table.ada.press(card, "Lock in")
    await table.cy.defend(card, "Dodge", 1)
    assert "Bob leads with Saber" in await table.bob.press(table.last, "Again")


async def test_again_goes_on_without_a_member_who_was_erased(table):
    await table.nav.run("npc add", name="Rat", level="none", points=50)
    card = await table.ada.attack("Rat", group=True)
    await table.bob.press(card, "Join")
    await table.ada.press(card, "Lock in")
    outcome = table.last
    await table.bob.press(await table.bob.run("privacy delete"), "Delete my data")
    assert "Nobody assists" in await table.ada.press(outcome, "Again")


async def test_a_groups_card_names_only_the_skill_that_leads(table):
    card = await table.ada.attack("Bob", "Brawling", group=True)
    await table.cy.pick(await table.cy.press(card, "Join"), "Saber")
    assert "Cy leads with Saber" in card
    assert "Brawling" not in card

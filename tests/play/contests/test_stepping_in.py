"""A ruling or an objection is about a character, and stays theirs when a friend steps in."""

from tests.support.known import unfixed


@unfixed
async def test_the_friend_inherits_no_ruling_and_no_deed(table):
    await table.nav.run("scene start", name="Deck")
    await table.ada.press(await table.ada.attack("Bob"), 1)
    card = table.last
    await table.nav.rule(card, "A level down for Bob")
    await table.bob.press(await table.bob.press(card, "Respond"), "Object")
    await table.cy.press(card, "Step in")
    await table.bob.press(table.last, "Accept")
    await table.cy.defend(card, "Dodge", 3)
    assert table.points("Cy") == 10
    transcript = await (await table.nav.run("scene transcript")).file()
    assert "level down for Bob" in transcript
    assert "**Bob** objects" in transcript
    assert "level down for Cy" not in transcript

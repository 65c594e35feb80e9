"""A ruling or an objection is about a character, and stays theirs when a friend steps in."""

from tests.support.sheets import sheet


async def test_the_friend_inherits_no_ruling_and_no_deed(table):
    await table.nav.run("scene start", name="Deck")
    await table.ada.press(await table.ada.attack("Bob"), 1)
    card = table.last
    await table.nav.rule(card, "A level down for Bob")
    await table.bob.more(await table.bob.press(card, "Respond"), "Object")
    await table.cy.more(card, "Step in")
    await table.bob.press(table.last, "Accept")
    await table.cy.defend(card, "Dodge", 3)
    assert table.points("Cy") == 10
    transcript = await (await table.nav.run("scene transcript")).file()
    assert "level down for Bob" in transcript
    assert "**Bob** objects" in transcript
    assert "level down for Cy" not in transcript


async def test_a_shielded_players_dm_prompt_leads_to_the_outcome(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    card = table.last
    prompt = await table.bob.press(await table.bob.run_in_dm("pending"), "1. Respond")
    await table.cy.more(card, "Step in")
    await table.bob.press(table.last, "Accept")
    await table.cy.defend(card, "Dodge", 3)
    assert "Cy" in await table.bob.press(prompt, "Outcome")


async def test_an_offer_is_in_the_targets_pending(table):
    await table.ada.attack("Bob")
    await table.cy.more(table.last, "Step in")
    offer = await table.bob.press(await table.bob.run("pending"), "2. Offer")
    await table.bob.press(offer, "Accept")
    assert "Nothing waits" in await table.bob.run("pending")
    assert "Ada → Cy" in await table.cy.run("pending")


async def test_nobody_steps_into_their_own_attack(table):
    await table.ada.attack("Bob")
    card = table.last
    await table.ada.register(sheet("Zara"))
    assert "Step in" not in (await table.ada.working(card)).labels
    assert "attacking side" in await table.ada.press(
        (await table.cy.working(card)).frozen(), "Step in"
    )


async def test_an_offer_and_an_objection_each_have_a_line(table):
    await table.nav.register(sheet("Nell"))
    await table.ada.attack("Nell")
    card = table.last
    await table.nav.more(await table.nav.press(card, "Respond"), "Object")
    await table.cy.more(card, "Step in")
    assert (await table.nav.run("pending")).labels == [
        "1. Respond",
        "2. Offer",
        "3. Objection",
        "Act",
    ]


async def test_an_offer_lapses_when_its_player_is_handed_the_attacker(table):
    await table.ada.attack("Bob")
    await table.cy.more(table.last, "Step in")
    asked = await table.ada.run("dossier transfer", character="Ada", to=table.cy.member)
    assert not asked.labels
    assert not any("Accept" in post.labels for post in table.posts())
    assert (await table.bob.run("pending")).labels == ["1. Respond", "Act"]

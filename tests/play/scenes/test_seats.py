"""What is done to a character happens in the scene where it sits."""

from tests.support.known import unfixed


@unfixed
async def test_an_edge_from_the_office_goes_to_the_characters_scene(table, office, hold):
    nav = table.nav
    await table.exchange()
    await nav.run("scene start", name="Deck", turns=True, characters="Cy")
    await nav.run("scene start", where=hold, name="Hold", turns=True, characters="Ada, Bob")
    await nav.run("navigator edge", where=office, character="Bob", levels=2, reason="ambush")
    await nav.run("navigator edge", where=office, character="Ada", levels=1, reason="cover")
    assert "ambush" in await table.bob.run("scene status", where=hold)
    assert "Bob" not in await table.cy.run("scene status")
    await nav.press(await nav.run("scene end", where=hold), "End the scene")
    await nav.run("scene start", where=hold, name="Next week", characters="Ada")
    assert "cover" not in await table.ada.run("scene status", where=hold)


@unfixed
async def test_a_heal_from_the_office_does_not_follow_a_secret(table, office, hold):
    nav = table.nav
    await nav.run("navigator wound", character="Bob", points=3)
    prompt = await table.ada.run("contest", where=hold, target="Bob", skill="Saber", secret=True)
    await table.ada.press(prompt, 1)
    await nav.pick(await nav.press(await nav.run("pending"), "1. Defence"), "Dodge")
    await nav.run("navigator heal", where=office, character="Bob")
    assert table.posts(hold) == []
    assert "heals Bob" in table.last


@unfixed
async def test_a_scenes_closing_heal_spares_whoever_fights_elsewhere(table, hold):
    nav = table.nav
    await nav.run("scene start", name="Deck", characters="Ada, Cy")
    await nav.run("scene start", where=hold, name="Hold", characters="Ada, Bob")
    await nav.run("navigator wound", where=hold, character="Ada", points=9)
    await nav.run("navigator wound", character="Cy", points=9)
    panel = await nav.pick(await nav.run("scene end"), "Heal")
    assert "Ada" in panel
    await nav.press(panel, "End the scene")
    assert (table.points("Ada"), table.points("Cy")) == (1, 10)


@unfixed
async def test_an_ending_corrects_nothing_that_it_has_just_voided(table):
    nav = table.nav
    await nav.run("scene start", name="Deck")
    door = await nav.run("challenge", name="Door", level="great", one_try=True)
    for player in (table.ada, table.bob):
        await player.pick(await player.press(door, "Attempt"), "Saber")
    await nav.press(await nav.pick(await nav.run("scene end"), "Let the bot"), "End the scene")
    assert not table.query("SELECT id FROM ledger WHERE kind = 'correction'")

"""What a scene that begins means for play that is under way."""


async def test_joining_a_group_from_before_it_in_a_thread_costs_the_turn(table):
    thread = await table.thread()
    await table.ada.attack("Bob", group=True, where=thread)
    card = table.posts(thread)[-1]
    await table.nav.run("scene start", name="Deck", turns=True, characters="everyone")
    await table.cy.press(card, "Join")
    assert "has acted or passed" in await table.cy.attack("Bob")


async def test_no_form_is_offered_for_speech_that_could_be_in_either_scene(table, office):
    for channel in (table.channel, table.guild.create_text_channel("hold")):
        await table.nav.run("scene start", where=channel, name="Deck")
    assert "more than one scene" in await table.nav.run("say", where=office)

"""What is done to a character happens in the scene where it sits."""

from tests.support.sheets import sheet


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


async def test_a_heal_from_the_office_does_not_follow_a_secret(table, office, hold):
    nav = table.nav
    await nav.run("navigator wound", character="Bob", points=3)
    prompt = await table.ada.run("contest", where=hold, target="Bob", skill="Saber", secret=True)
    await table.ada.press(prompt, 1)
    await nav.pick(await nav.press(await nav.run("pending"), "1. Defence"), "Dodge")
    await nav.run("navigator heal", where=office, character="Bob")
    assert table.posts(hold) == []
    assert "heals Bob" in table.last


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


async def test_an_ending_corrects_nothing_that_it_has_just_voided(table):
    nav = table.nav
    await nav.run("scene start", name="Deck")
    door = await nav.run("challenge", name="Door", level="great", one_try=True)
    for player in (table.ada, table.bob):
        await player.pick(await player.press(door, "Attempt"), "Saber")
    await nav.press(await nav.pick(await nav.run("scene end"), "Let the bot"), "End the scene")
    assert not table.query("SELECT id FROM ledger WHERE kind = 'correction'")


async def test_with_two_seats_the_office_is_asked_which(table, office, hold):
    nav = table.nav
    await nav.run("scene start", name="Deck", characters="Ada")
    await nav.run("scene start", where=hold, name="Hold", characters="Ada, Bob")
    asked = await nav.run("navigator wound", where=office, character="Ada, Bob", points=2)
    assert table.points("Bob") == 10
    assert f"<#{table.channel.id}>" in await nav.pick(asked, "Deck")
    assert "nav wounds Ada for 2" in table.last
    assert "nav wounds Bob for 2" in table.posts(hold)[-1]


async def test_a_player_with_two_seats_is_asked_which(table, hold):
    for name in ("Zara", "Yara"):
        await table.ada.submit(await table.ada.run("dossier new", where=hold), sheet(name))
    await table.nav.run("scene start", name="Deck", characters="Ada, Zara")
    assert "You have Ada, Zara in this scene" in await table.ada.attack("Bob")
    door = await table.nav.run("challenge", name="Door", level="good")
    assert [one["label"] for one in (await table.ada.press(door, "Attempt")).options] == [
        "Ada",
        "Zara",
    ]


async def test_a_request_and_an_intent_from_before_the_scene_end_with_it(table):
    await table.nav.run("navigator wound", character="Bob", points=10)
    request, intent = (
        await table.ada.run("treat", target="Bob"),
        await table.cy.run("finish", target="Bob"),
    )
    await table.nav.run("scene start", name="Deck")
    await table.nav.press(await table.nav.run("scene end"), "End the scene")
    assert ("lapsed" in request, "lapses" in intent) == (True, True)


async def test_a_switch_is_posted_and_waits_for_the_end_of_a_contest(table, hold):
    await table.cy.submit(await table.cy.run("dossier new", where=hold), sheet("Zara"))
    await table.nav.run("scene start", name="Deck", characters="Ada, Cy")
    await table.ada.attack("Cy")
    assert "you still play Cy" in await table.cy.run("dossier use", character="Zara")
    await table.nav.rule_by_command("initiator_wins")
    assert "You now play Zara" in await table.cy.run("dossier use", character="Zara")
    assert "Zara comes into the scene in place of Cy" in table.last
    assert "Cy" not in await table.ada.run("scene status")
    await table.nav.press(
        await table.nav.pick(await table.nav.run("scene end"), "Heal"), "End the scene"
    )
    assert table.points("Cy") == 10


async def test_the_unconscious_stay_on_the_board_after_a_switch(table):
    await table.nav.run("scene start", name="Deck")
    await table.nav.run("navigator wound", character="Cy", points=10)
    assert "you still play Cy" in await table.cy.register(sheet("Zara"))
    await table.cy.run("dossier use", character="Zara")
    assert "Cy · 0/10 · unconscious\nZara · 10/10" in await table.ada.run("scene status")


async def test_play_from_the_office_happens_in_the_targets_scene(table, office, hold):
    nav = table.nav
    await nav.run("scene start", name="Deck", characters="Ada, Bob")
    await nav.run("npc add", where=office, name="Thug", level="good")
    await nav.attack("Bob", where=office, character="Thug")
    await nav.run("check", where=office, skill="Dodge", level="good", characters="Ada")
    assert table.query("SELECT DISTINCT channel_id, scene_id FROM contests") == [
        (table.channel.id, 1)
    ]
    await nav.run("scene start", where=hold, name="Hold", characters="Cy")
    for skill in ("Dodge", "Juggling"):
        refused = await nav.run(
            "check", where=office, skill=skill, level="good", characters="Ada, Cy"
        )
        assert ("more than one scene" in refused, table.posts(office)) == (True, [])


async def test_a_wound_in_another_scenes_channel_asks_which(table, hold):
    await table.nav.run("scene start", name="Deck", characters="Ada")
    await table.nav.run("scene start", where=hold, name="Hold", characters="Bob")
    await table.nav.pick(await table.nav.run("navigator wound", character="Bob", points=1), "Hold")
    assert "nav wounds Bob" in table.posts(hold)[-1]
    assert "Bob" not in await table.ada.run("scene status")


async def test_a_round_from_the_office_is_sent_in_the_only_scene(table, office, hold):
    nav = table.nav
    await nav.run("npc add", where=office, name="Thug", level="good", count=2)
    await nav.run("scene start", name="Deck", characters="Ada, Thug")
    await nav.attack("Bob", character="Thug 1")
    panel = await nav.run("npc attack", where=office, weapon="deadly")
    assert panel.selected == ["Thug 2"]
    await nav.press(await nav.pick(panel, "Ada", menu="targets"), "Send singly")
    assert table.query("SELECT channel_id FROM contests") == [(table.channel.id,)] * 2
    await nav.run("scene start", where=hold, name="Hold")
    assert "more than one scene" in await nav.run("npc attack", where=office, weapon="deadly")


async def test_an_open_question_of_scenes_keeps_no_erased_name(table, office, hold):
    await table.nav.run("scene start", name="Deck", characters="Bob")
    await table.nav.run("scene start", where=hold, name="Hold", characters="Bob")
    asked = await table.nav.run("navigator wound", where=office, character="Bob", points=1)
    assert "Bob" not in str(table.query("SELECT body FROM drafts"))
    await table.bob.press(await table.bob.run("privacy delete"), "Delete my data")
    await table.nav.pick(asked, "Deck")
    assert table.query("SELECT count(*) FROM ledger WHERE kind = 'wound'") == [(0,)]


async def test_taking_someone_out_of_an_ended_scene_leads_to_act_and_not_to_a_board(table):
    nav = table.nav
    await nav.run("scene start", name="Deck", characters="Ada, Bob")
    board = await nav.run("scene status")
    await nav.press(await nav.run("scene end"), "End the scene")
    assert (await nav.pick(board, "Ada", menu="Take out")).labels == ["Act"]

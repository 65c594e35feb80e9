"""What follows an outcome, a ruling or an undo, and whom it involves."""

import pytest

OPEN = """SELECT attacker.name, defender.name FROM contests
          JOIN characters AS attacker ON attacker.id = declarer_id
          JOIN sides ON contest_id = contests.id AND role = 'defender'
          JOIN characters AS defender ON defender.id = character_id
          WHERE state = 'open' ORDER BY contests.id"""


async def test_again_on_a_group_invites_the_other_players_helpers(table):
    await table.nav.run("npc add", name="Ogre", level="fair")
    await table.ada.attack("Ogre", weapon="incapacitating", group=True)
    card = table.last
    await table.bob.press(card, "Join")
    await table.ada.press(card, "Lock in")
    await table.ada.press(table.last, "Again")
    in_it = "SELECT count(*) FROM sides WHERE contest_id = (SELECT max(id) FROM contests)"
    assert (table.query(in_it), table.last.pinged) == ([(2,)], {table.bob.id})
    await table.bob.press(table.last, "Join")
    assert table.query(in_it) == [(3,)]


async def test_again_on_a_round_keeps_an_npc_on_its_target(table):
    await table.nav.run("npc attack", weapon="deadly", npcs="X, Y", level="good", target="Ada, Bob")
    card = table.card
    await table.bob.press(await table.bob.pick(await table.bob.press(card, "Respond"), "Dodge"), 1)
    await table.nav.press(card, "Again")
    assert table.query(OPEN) == [("X", "Ada"), ("Y", "Bob")]


async def test_a_target_with_no_attacker_is_named(table):
    options = {"weapon": "deadly", "npcs": "X, Y", "level": "good", "target": "Ada, Bob, Cy"}
    assert "Nobody is left to attack Cy" in await table.nav.run("npc attack", **options)


async def test_a_stalemate_holds_in_another_channel(table, hold):
    await table.nav.run("scene start", name="Deck", characters="everyone")
    await table.ada.attack("Bob")
    await table.nav.rule_by_command("stalemate")
    await table.ada.attack("Bob", where=hold)
    assert table.query(OPEN) == []


async def test_a_stalemate_outlasts_the_start_of_a_scene(table):
    await table.ada.attack("Bob")
    await table.nav.rule_by_command("stalemate")
    await table.nav.run("scene start", name="Deck", characters="everyone")
    await table.ada.attack("Bob")
    assert table.query(OPEN) == []


async def spoken_blow(table, panel):
    panel = await table.nav.press(await table.nav.pick(panel, "Dodge"), 2)
    await table.nav.press(panel, 3)


@pytest.mark.parametrize(("sequel", "hit"), [("Again", "Bob"), ("Strike back", "Ada")])
async def test_a_navigator_enters_both_throws_of_a_spoken_fight_and_follows_it_up(
    table, sequel, hit
):
    await table.bob.attack("Cy")
    await table.nav.rule_by_command("void")
    await table.nav.attack("Bob", character="Ada", weapon="incapacitating")
    await spoken_blow(table, await table.nav.press(table.card, "Respond"))
    assert (table.points("Bob"), "Entered for Ada and Bob" in table.last) == (7, True)
    await table.nav.press(table.last, sequel)
    assert [defender for _, defender in table.query(OPEN)] == [hit]
    assert table.query("SELECT * FROM revealed_throws") == []


async def test_a_players_sealed_throw_stands_against_a_half_entered_pair(table):
    prompt = await table.ada.attack("Bob")
    panel = await table.nav.press(table.card, "Respond")
    panel = await table.nav.press(await table.nav.pick(panel, "Dodge"), 2)
    await table.ada.press(prompt, 4)
    await table.nav.press(panel, 3)
    assert table.query("SELECT throw FROM sides ORDER BY id") == [(4,), (None,)]


async def test_a_navigator_does_not_follow_up_for_players_who_pressed_for_themselves(table):
    await table.ada.attack("Bob")
    await table.bob.press(
        await table.bob.press(await table.bob.press(table.card, "Respond"), "Yield"), "Yield"
    )
    outcome = table.last
    for sequel in ("Again", "Strike back"):
        await table.nav.press(outcome, sequel)
    assert table.query(OPEN) == []


async def test_an_undone_heal_is_struck_out(table):
    await table.nav.run("navigator wound", character="Ada", points=5)
    await table.nav.run("navigator heal", character="Ada")
    heal = table.last
    await table.nav.undo()
    assert "No longer stands" in heal


async def test_an_offer_to_step_in_ends_with_a_knockout(table):
    await table.ada.attack("Bob")
    await table.cy.press(await table.cy.press(table.card, "More"), "Step in")
    await table.nav.run("navigator wound", character="Cy", points=10)
    await table.nav.undo()
    assert table.query("SELECT shield_id FROM contests") == [(None,)]


async def test_an_objection_says_how_it_was_answered(table):
    await table.ada.attack("Bob")
    await table.bob.press(await table.bob.press(table.card, "Respond"), "Object")
    objection = table.last
    await table.nav.press(objection, "The skill stands")
    assert "the skill stands" in objection


@pytest.mark.parametrize(
    ("typed", "meant"), [("the alderman", "Alderman Thrale"), ("dredger", "Dredger 2")]
)
async def test_a_target_may_be_named_as_people_speak(table, typed, meant):
    await table.nav.run("npc add", name="Alderman Thrale", level="great")
    await table.nav.run("npc add", name="Dredger", level="great", count=3)
    await table.nav.run("navigator wound", character="Dredger 1", points=10)
    await table.ada.attack(typed)
    assert table.query(OPEN) == [("Ada", meant)]


async def test_unclaimed_characters_come_after_npcs_among_targets(table):
    await table.nav.run("dossier transfer", character="Bob")
    await table.nav.run("npc add", name="Thug", level="fair")
    assert await table.ada.suggestions("attack", "target") == ["Cy", "Thug", "Bob", "Ada"]


async def test_after_a_hit_on_an_npc_the_players_button_is_first(table):
    await table.nav.run("npc add", name="Thug", level="fair")
    await table.ada.attack("Thug")
    assert table.last.labels[:2] == ["Again", "Strike back"]


async def test_a_request_to_treat_oneself_can_be_withdrawn_from_pending(table):
    await table.nav.run("navigator wound", character="Ada", points=5)
    await table.ada.run("treat", target="Ada")
    assert "Ada asks to treat their own wounds" in table.last
    waiting = await table.ada.run("pending")
    await table.ada.press(waiting, next(label for label in waiting.labels if "Withdraw" in label))
    assert table.query("SELECT state FROM treatments") == [("withdrawn",)]


async def test_a_hidden_npcs_edge_is_told_to_the_navigator(table):
    await table.nav.run("npc add", name="Spy", level="fair", hidden=True)
    assert "ambush" in await table.nav.run(
        "navigator edge", character="Spy", levels=1, reason="ambush"
    )


async def test_a_ruling_that_would_end_an_intent_asks_first(table):
    await table.nav.run("navigator wound", character="Bob", points=10)
    await table.ada.run("finish", target="Bob")
    await table.cy.run("contest", target="Ada", skill="Saber")
    asked = await table.nav.run("navigator rule", ruling="initiator_wins")
    assert (table.query("SELECT state FROM intents"), "Cancel" in asked.labels) == (
        [("open",)],
        True,
    )


async def test_a_first_drill_gives_the_rule_and_begins_with_equal_levels(empty):
    first = await empty.ada.run("drill")
    assert "odd total" in first
    await empty.ada.press(first, "Initiator")
    assert empty.query("SELECT json_extract(state, '$.question.topic') FROM drills") == [("equal",)]


async def test_a_navigator_makes_a_first_strike_back_for_a_player_who_speaks(table):
    await table.nav.attack("Bob", character="Ada", weapon="incapacitating")
    await spoken_blow(table, await table.nav.press(table.card, "Respond"))
    await table.nav.pick(await table.nav.press(table.last, "Strike back"), "Saber", menu="Deadly")
    assert table.query(OPEN) == [("Bob", "Ada")]


async def test_old_buttons_bring_nobody_into_the_next_scene(table):
    await table.nav.run("npc add", name="Rat", level="fair", count=2)
    await table.nav.run("scene start", name="Cellar", characters="Ada, Bob, Rat")
    await table.nav.run("npc attack", npcs="Rat", target="Ada", weapon="incapacitating")
    card = table.last
    await table.nav.press(await table.nav.run("scene end"), "End the scene")
    await table.nav.run("scene start", name="Hall", characters="Ada, Bob")
    await table.exchange()
    outcome = table.last
    await table.nav.press(await table.nav.run("scene end"), "End the scene")
    await table.nav.run("scene start", name="Deck", characters="Ada")
    assert "Bob is not in this one" in await table.ada.press(outcome, "Again")
    assert "Bob is not in this one" in await table.bob.press(outcome, "Strike back")
    assert "Rat 1 is not in this one" in await table.nav.press(card, "Again")

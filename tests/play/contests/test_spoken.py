"""A Navigator keeps up with a game that is played aloud."""

from tests.support.sheets import sheet


async def test_a_guard_shoots_in_one_command_and_the_answer_takes_three_taps(table):
    nav = table.nav
    await nav.run(
        "npc attack", weapon="deadly", npcs="Guard", level="good", target="Ada", skill="Rifle"
    )
    table.chance.next_throws = [2]
    await nav.press(await nav.pick(await nav.press(table.card, "Respond"), "Dodge"), 3)
    (outcome,) = table.posts()
    assert all(
        words in outcome for words in ("Rifle GOOD threw 2, Dodge GOOD threw 3", "Entered for Ada")
    )
    assert nav.effort == {"commands": 1, "presses": 3}
    assert table.query("SELECT * FROM revealed_throws") == []


async def test_a_refused_ambush_makes_nobody_and_a_second_makes_nobody_twice(table):
    terms = {"weapon": "deadly", "npcs": "Guard, Hound", "level": "good"}
    await table.nav.run("npc attack", target="Nobody", **terms)
    assert table.query("SELECT name FROM characters WHERE npc") == []
    assert "Send singly" in (await table.nav.run("npc attack", target="everyone", **terms)).labels
    await table.nav.run("npc attack", target="Ada, Bob", **terms)
    assert table.query("SELECT name FROM characters WHERE npc") == [("Guard",), ("Hound",)]


async def test_in_a_round_any_players_answer_takes_three_taps(table):
    nav, terms = table.nav, {"weapon": "deadly", "npcs": "A, B, C", "level": "good"}
    await nav.run("npc attack", target="Ada, Bob, Cy", **terms)
    nav.effort.clear()
    panel = await nav.pick(await nav.press(table.card, "Respond"), "Dodge", menu="Cy")
    panel = await nav.press(panel, 1)
    assert "Entered for Cy" in table.last
    assert nav.effort == {"presses": 3}
    await nav.press(await nav.pick(panel, "Saber", menu="Bob"), 1)
    assert all(words in table.last for words in ("Entered for Bob", "Saber"))


async def test_a_navigator_declares_for_a_player_in_secret(table):
    nav = table.nav
    panel = await nav.run("contest", character="Ada", target="Bob", skill="Saber", secret=True)
    table.chance.next_throws = [2]
    await nav.pick(await nav.press(await nav.press(panel, 1), "Name the defence"), "Dodge")
    assert table.query("SELECT secret, winner FROM contests") == [(1, "initiator")]
    assert "Ada" in await table.ada.run("pending")
    assert ("Nothing waits" in await table.bob.run("pending"), table.posts()) == (True, [])


async def test_one_throw_alone_is_offered_only_once_the_other_throw_is_sealed_by_someone_else(
    table,
):
    prompt = await table.ada.attack("Bob")
    assert "both players" in await table.nav.press(table.card, "Respond")
    await table.ada.press(prompt, 1)
    assert "the player of Bob" in await table.nav.press(table.card, "Respond")
    assert "no throw" in await table.cy.press(table.card, "Respond")
    await table.nav.register(sheet("Nell"))
    await table.nav.press(await table.nav.attack("Cy"), 1)
    assert "is sealed" in await table.nav.press(table.card, "Respond")


async def test_the_players_own_throw_stands(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    panel = await table.nav.pick(await table.nav.press(table.card, "Respond"), "Saber")
    prompt = await table.bob.press(await table.bob.press(table.card, "Respond"), 2)
    assert "Nothing was entered" in await table.nav.press(panel, 5)
    await table.bob.pick(prompt, "Dodge")
    assert "Dodge GOOD threw 2" in table.last


async def test_a_navigator_declares_for_a_player_at_the_cost_of_their_action(table):
    await table.nav.run("npc add", name="Guard", level="good")
    await table.nav.run("scene start", name="Deck", turns=True, characters="everyone")
    panel = await table.nav.attack("Guard", character="Ada")
    assert table.card.pinged == {table.ada.id}
    table.chance.next_throws = [2]
    await table.nav.press(panel, 1)
    assert all(words in table.last for words in ("Ada hits Guard", "Entered for Ada"))
    assert "has acted" in await table.ada.attack("Guard")
    again = await table.nav.attack("Guard", character="Ada")
    assert "Ada has acted" in again
    assert "You are pinged" not in again
    assert "not your character" in await table.cy.attack("Guard", character="Bob")


async def test_everyone_is_the_scenes_players_or_else_the_active_ones(table, hold):
    await table.ada.register(sheet("Zed"))
    await table.nav.run("npc add", name="Guard", level="good")
    await table.nav.run("scene start", name="Deck", characters="Ada, Guard")
    await table.nav.run("navigator wound", character="everyone", points=1)
    await table.nav.run("navigator wound", character="Everyone", points=2, where=hold)
    assert [table.points(name) for name in ("Ada", "Bob", "Zed", "Guard")] == [9, 8, 8, 10]


async def test_slay_names_them_first_and_both_it_and_revive_take_lists(table):
    asked = await table.nav.run("navigator slay", character="Ada, Bob")
    assert ("Ada, Bob" in asked, table.query("SELECT * FROM characters WHERE dead")) == (True, [])
    await table.nav.press(asked, "Slay")
    assert ("slays Ada, Bob" in table.last, table.last.text.count("· dead")) == (True, 2)
    await table.nav.run("navigator revive", character="everyone", points=3)
    assert [table.points(name) for name in ("Ada", "Bob", "Cy")] == [3, 3, 10]
    await table.nav.undo()
    await table.nav.undo()
    assert table.query("SELECT * FROM characters WHERE dead") == []


async def test_from_the_navigators_channel_an_ambush_finds_its_targets_scene(table, hold, office):
    await table.nav.run("scene start", name="Deck", characters="Ada")
    await table.nav.run("scene start", name="Hold", characters="Bob", where=hold)
    await table.nav.run(
        "npc attack", weapon="deadly", npcs="Guard", level="good", target="Bob", where=office
    )
    assert "Guard attacks Bob" in table.posts(hold)[-1]


async def test_a_round_planned_in_the_navigators_channel_goes_to_its_targets(table, hold, office):
    nav = table.nav
    await nav.run("scene start", name="Deck")
    await nav.run("scene start", name="Hold", characters="Ada, Bob", where=hold)
    panel = await nav.run(
        "npc attack", weapon="deadly", npcs="Guard", level="good", target="Ada, Bob", where=office
    )
    await nav.press(panel, "Send singly")
    assert table.query("SELECT channel_id FROM contests") == [(hold.id,)]


async def test_both_throws_can_be_entered_after_the_defence_is_locked_in(table):
    card = await table.ada.declare("Bob")
    chosen = await table.bob.pick(await table.bob.press(card, "Respond"), "Dodge")
    await table.bob.press(chosen, "Lock in")
    await table.nav.press(await table.nav.press(await table.nav.press(card, "Respond"), 2), 1)
    assert table.query("SELECT throw FROM sides ORDER BY id") == [(1,), (2,)]
    assert "Ada hits Bob" in table.last

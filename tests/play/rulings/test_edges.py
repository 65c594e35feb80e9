"""Edges, and the rulings and objections that keep a contest fair both ways."""

from tests.support.sheets import SUPERIOR, sheet


async def test_an_edge_applies_against_standing_orders_and_once_is_once(table):
    await table.bob.run("orders", defence="Dodge", auto_throw=True)
    await table.nav.run("navigator edge", character="Ada", levels=1, reason="ambush", once=True)
    await table.ada.attack("Bob")
    assert "GREAT → SUPERIOR" in table.last
    assert "edge of +1 (ambush)" in table.last
    await table.bob.run("preferences")
    assert "Saber GREAT against" in await table.ada.declare("Bob")


async def test_undoing_the_contest_gives_a_used_edge_back(table):
    await table.nav.run("scene start", name="Deck")
    await table.nav.run("navigator edge", character="Bob", levels=2, once=True)
    await table.exchange()
    assert "↕️" not in await table.ada.run("scene status")
    await table.nav.undo()
    assert "+2 once" in await table.ada.run("scene status")


async def test_several_are_named_and_undone_together(table):
    told = await table.nav.run("navigator wound", character="Ada, Bob", points=4)
    assert "nav wounds Ada, Bob for 4" in told
    assert told.pinged == {table.ada.id, table.bob.id}
    await table.nav.undo()
    assert (table.points("Ada"), table.points("Bob")) == (10, 10)


async def test_one_wrong_name_changes_nobody(table):
    assert "Zed" in await table.nav.run("navigator wound", character="Ada, Zed", points=4)
    assert table.points("Ada") == 10


async def test_the_rule_panel_shows_a_weakness(table):
    await table.ada.register(SUPERIOR)
    await table.nav.press(await table.nav.run("navigator review"), "Approve")
    await table.bob.attack("Silas")
    assert "Weakness of Silas" in await table.nav.more(table.last, "Make a ruling")


async def test_a_defender_objects_and_the_skill_counts_for_nothing(table):
    await table.bob.more(await table.exchange(), "Object")
    assert "Bob objects to Ada using Saber" in table.last
    await table.nav.rule(table.last, "The skill of Ada")
    assert table.points("Bob") == 10


async def test_a_forbidden_retry_offers_no_again(table):
    outcome = await table.exchange(throws=(1, 3))
    stale = outcome.frozen()
    await table.nav.rule(outcome, "Ada cannot try")
    assert "Again" not in outcome.labels
    assert "Navigator" in await table.ada.press(stale, "Again")
    assert "cannot be tried again" in await table.ada.attack("Bob")
    await table.nav.undo()
    assert "Throw 0 to 5" in await table.ada.attack("Bob")


async def test_a_member_leads_with_a_skill_of_their_own(table):
    await table.cy.register(sheet("Zed").replace("Saber", "Shovel"))
    await table.ada.attack("Bob", skill="Brawling", group=True)
    card = table.last
    await table.cy.pick(await table.cy.press(card, "Join"), "Shovel")
    assert "Zed leads with Shovel" in card


async def test_a_forbidden_retry_does_not_stop_a_later_strike_back(table):
    await table.nav.rule(await table.exchange(throws=(1, 3)), "Ada cannot try")
    await table.bob.press(await table.bob.attack("Ada"), 1)
    await table.ada.defend(table.last, "Dodge", 3)
    assert "Throw 0 to 5" in await table.ada.press(table.last, "Strike back")


async def test_wounding_a_horde_is_the_last_thing_to_undo(table):
    await table.nav.run("npc add", name="Rat", level="fair", count=200)
    await table.nav.run("npc add", name="Rat", level="fair", count=10)
    await table.nav.run("navigator wound", character="Rat", points=1)
    await table.nav.undo()
    assert table.points("Rat 210") == 10


async def test_a_void_gives_back_no_edge_that_a_later_contest_has_used(table):
    nav = table.nav
    await nav.run("navigator edge", character="Ada", levels=-1, once=True)
    await table.exchange()
    await nav.rule_by_command("void", contest=2)
    assert "Ada has an edge" in await table.exchange()
    for ruling in ("stalemate", "void"):
        await nav.rule_by_command(ruling, contest=2)
    assert "has an edge" not in await table.exchange()


async def test_strike_back_offers_other_skills_than_one_that_is_forbidden(table):
    outcome = (await table.exchange(throws=(1, 3))).frozen()
    await table.bob.press(await table.bob.attack("Ada"), 1)
    await table.ada.defend(table.last, "Dodge", 3)
    await table.nav.rule(table.last, "Bob cannot try")
    menu = await table.bob.press(outcome, "Strike back")
    assert menu.options
    assert not any("Saber" in option for option in menu.options)


async def test_strike_back_offers_no_menu_for_an_outcome_that_was_followed_up(table):
    outcome = (await table.exchange(throws=(1, 3))).frozen()
    prompt = await table.bob.pick(await table.bob.press(outcome, "Strike back"), "Saber")
    await table.bob.press(prompt, 1)
    await table.ada.defend(table.last, "Dodge", 3)
    await table.nav.rule(table.last, "Bob cannot try")
    assert not (await table.bob.press(outcome, "Strike back")).options

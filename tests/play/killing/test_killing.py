import pytest

from tests.support.table import DAY, MINUTE


@pytest.fixture
async def card(table):
    """Ada means to kill Bob, with five minutes to intervene."""
    await table.nav.run("setup", kill_window=5)
    assert "is conscious" in await table.ada.run("finish", target="Bob")
    await table.nav.run("navigator wound", character="Bob", points=10)
    return await table.ada.run("finish", target="Bob")


def dead(table):
    return [name for (name,) in table.query("SELECT name FROM characters WHERE dead")]


async def intervene(table, card, throw):
    prompt = await table.cy.pick(await table.cy.press(card, "Intervene"), "Saber")
    contest = table.last
    await table.cy.press(prompt, throw)
    return contest


async def test_a_kill_that_is_stopped(table, card):
    assert card.pinged == {table.bob.id}
    assert "may still intervene" in await table.ada.press(card, "Strike the blow")
    contest = await intervene(table, card, 1)
    stale = card.frozen()
    await table.wait(6 * MINUTE)
    assert "Strike the blow" not in card.labels
    assert "Cy is intervening" in await table.ada.press(stale, "Strike the blow")
    await table.ada.defend(contest, "Saber", 2)
    assert "Cy stops Ada" in table.last
    assert "Ada is stopped from killing Bob" in table.last
    assert card.deleted
    assert dead(table) == []


@pytest.mark.parametrize("decider", ["bob", "nav"])
async def test_a_kill_that_is_not(table, card, decider):
    await table.ada.defend(await intervene(table, card, 2), "Saber", 2)
    assert "already tried" in await table.cy.press(card, "Intervene")
    await table.restart()
    await table.wait(3 * DAY)
    assert dead(table) == []
    assert "Only Ada" in await table.cy.press(card, "Strike the blow")
    await table.ada.press(card, "Strike the blow")
    request = table.last
    assert "Only Bob's player or a Navigator" in await table.ada.press(request, "Allow the death")
    assert dead(table) == []
    await getattr(table, decider).press(request, "Allow the death")
    assert "Ada kills Bob" in table.last
    assert dead(table) == ["Bob"]
    assert "is dead" in await table.nav.run("navigator heal", character="Bob")
    await table.nav.undo()
    assert (dead(table), table.points("Bob")) == ([], 0)


async def test_the_victims_player_can_refuse_from_a_dm(table, card):
    await table.nav.press(card, "Close the window")
    await table.ada.press(card, "Strike the blow")
    decision = await table.bob.press(await table.bob.run_in_dm("pending"), "1. Decide")
    await table.bob.press(decision, "Refuse")
    assert "is stopped" in table.last


async def test_waking_ends_the_intent(table, card):
    await table.nav.run("navigator heal", character="Bob", points=1)
    assert "Bob wakes before Ada can strike" in card


async def test_an_attack_on_the_killer_is_an_intervention(table, card):
    assert "Cy attacks Ada" in await table.cy.declare("Ada", where=await table.thread())
    assert "Cy intervenes against Ada" in await table.cy.declare("Ada")
    await table.ada.defend(table.last, "No Skill", 0)
    assert "is stopped" in table.last
    assert table.points("Ada") == 5


async def test_an_outage_does_not_use_up_the_window(table, card):
    await table.restart(down_for=DAY)
    assert "Intervene" in card.labels
    await table.wait(5 * MINUTE + 1)
    assert "Intervene" not in card.labels


async def test_an_npc_dies_without_consent(table):
    await table.nav.run("scene start", name="Alley", pace="live")
    await table.nav.run("npc add", name="Rat", level="none", points=1)
    await table.ada.attack("Rat")
    card = await table.ada.run("finish", target="Rat")
    await table.wait(2 * MINUTE + 1)
    await table.ada.press(card, "Strike the blow")
    assert dead(table) == ["Rat"]


async def test_slay_and_revive(table):
    assert "nav slays Bob" in await table.nav.slay("Bob")
    assert "is dead" in await table.bob.attack("Ada")
    assert "2/10" in await table.nav.run("navigator revive", character="Bob", points=2)
    await table.nav.undo()
    assert dead(table) == ["Bob"]


async def test_an_intent_is_stated_only_in_the_scene_where_its_victim_lies(table, hold):
    await table.nav.run("scene start", name="Deck", characters="Bob, Cy")
    await table.nav.run("navigator wound", character="Bob", points=10)
    assert not [it for it in (await table.ada.run("act", where=hold)).labels if "Finish" in it]
    await table.ada.run("finish", target="Bob", where=hold)
    assert table.query("SELECT 1 FROM intents") == []
    assert "means to kill" in await table.ada.run("finish", target="Bob")

"""What an unruly table meets."""

import pytest

from tests.support.sheets import sheet
from tests.support.table import HOUR

pytestmark = pytest.mark.xfail(strict=True, reason="a known fault")


async def test_lacking_a_skill_does_not_beat_having_it(empty):
    await empty.bob.run("dossier new", template="rogue")
    await empty.ada.run("dossier new", template="duellist")  # Observation GOOD: has to throw
    await empty.nav.run(
        "check", skill="Observation", level="fair", characters="everyone", clue="The traitor."
    )
    card = empty.last
    await empty.bob.pick(await empty.bob.press(card, "Respond"), "Dodge")
    assert "Read" not in card.labels or "The traitor" not in await empty.bob.press(card, "Read")


async def test_navigator_with_a_character_can_narrate(table):
    await table.nav.register(sheet("Magpie"))
    offered = await table.nav.suggestions("say", "character")
    await table.nav.run("say", text="The fog thickens.")
    assert "The Navigator" in table.last or any("avigator" in x or "arrat" in x for x in offered)


async def test_a_turn_reaches_a_player_by_dm(table):
    await table.cy.run("preferences", dms=True)
    await table.nav.run("scene start", name="T", turns=True, characters="everyone")
    await table.wait(47 * HOUR)
    assert table.cy.dms()


async def test_a_turn_reminds_before_it_passes(table):
    await table.nav.run("scene start", name="T", turns=True, characters="everyone")
    before = len(table.posts())
    await table.wait(47 * HOUR)
    assert any(table.cy.id in post.pinged for post in table.posts()[before:])


async def test_taking_out_a_player_stops_the_wait_for_them(table):
    await table.nav.run("scene start", name="T", turns=True, characters="everyone")
    await table.nav.run("npc attack", weapon="deadly", npcs="Guard", level="good", target="Cy")
    await table.nav.pick(await table.nav.run("scene status"), "Cy", menu="Take out")
    status = await table.nav.run("scene status")
    assert not any("Waiting on" in line and "Cy" in line for line in status.text.split("\n"))


async def test_drill_states_the_rule_before_the_first_question(empty):
    first = await empty.ada.run("drill")
    assert "odd" in first or len(first.labels) > 2, first

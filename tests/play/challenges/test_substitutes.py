"""A skill that is brought in place of the one that a check or challenge names."""

import pytest


@pytest.fixture
async def checked(empty):
    """A check of Observation at FAIR, which the rogue lacks. His Dodge is GREAT."""
    await empty.bob.run("dossier new", template="rogue")
    await empty.ada.run("dossier new", template="duellist")
    await empty.nav.run(
        "check", skill="Observation", level="fair", characters="everyone", clue="The traitor."
    )
    return empty.last


async def test_it_plays_at_fair_at_most(empty, checked):
    menu = await empty.bob.press(checked, "Respond")
    assert "Dodge GREAT → FAIR" in [option["label"] for option in menu.options]
    prompt = await empty.bob.pick(menu, "Dodge")
    assert ("Read" in checked.labels, "0" in prompt.labels) == (False, True)


async def test_a_navigator_may_count_it_in_full(empty, checked):
    await empty.bob.pick(await empty.bob.press(checked, "Respond"), "Dodge")
    ((contest_id,),) = empty.query("SELECT contest_id FROM sides WHERE skill = 'Dodge'")
    await empty.nav.run("navigator rule", contest=-contest_id, ruling="in_full")
    assert "The traitor" in await empty.bob.press(checked, "Read")


async def test_a_helper_who_has_the_substitute_does_not_lift_its_cap(table):
    asked = await table.nav.run("challenge", name="Safe", level="good", skill="Knitting")
    await table.nav.press(asked, "Keep it")
    card = table.last
    await table.bob.press(card, "Assist")
    prompt = await table.ada.pick(await table.ada.press(card, "Attempt"), "Saber")
    assert ("0" in prompt.labels, table.query("SELECT state FROM contests")) == (True, [("open",)])

"""A prompt says what wins, without telling a level that is still hidden."""

import pytest

from bot.features.contests.screens.wording import HOW_TO_WIN


async def test_until_the_defence_is_named_it_gives_the_general_rule(table):
    assert HOW_TO_WIN in await table.ada.attack("Bob")
    assert HOW_TO_WIN in await table.bob.press(table.last, "Respond")


@pytest.mark.parametrize(
    ("defence", "attackers", "defenders"),
    [
        ("Saber", "an odd total.", "an even total."),
        ("Dodge", "an odd total or a tie.", "an even total that is no tie."),
    ],
)
async def test_then_it_gives_each_sides_own(table, defence, attackers, defenders):
    await table.ada.attack("Bob")
    card = table.last
    prompt = await table.bob.pick(await table.bob.press(card, "Respond"), defence)
    assert f"You win on {defenders}" in await table.bob.press(prompt, "Lock in")
    assert f"You win on {attackers}" in await table.ada.press(card, "Respond")


async def test_a_check_is_not_told_of_as_a_character(table):
    await table.nav.run("scene start", name="Deck")
    tally = await table.nav.run("check", skill="Dodge", level="great", characters="Ada")
    prompt = await table.ada.press(tally, "Respond")
    assert "against a GREAT check.\nYou win on" in prompt
    await table.ada.press(prompt, 1)
    assert "**Dodge** ·" not in await (await table.nav.run("scene transcript")).file()

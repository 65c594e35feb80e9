"""Nobody fails a check for a spelling, or for a skill that is not on their sheet."""

from tests.support.sheets import sheet
from tests.support.table import DAY


async def test_a_misspelt_skill_is_asked_about_before_anything_is_posted(table):
    for command, terms in (("check", {"characters": "everyone"}), ("challenge", {"name": "Duel"})):
        before = len(table.posts())
        asked = await table.nav.run(command, skill="Sabre", level="good", **terms)
        assert len(table.posts()) == before
        await table.nav.press(asked, "Saber")
        assert "Saber" in table.last


async def test_whoever_lacks_it_brings_another_which_the_card_shows(table):
    asked = await table.nav.run("check", skill="Perception", level="good", characters="Ada, Bob")
    await table.nav.press(asked, "Keep it")
    (tally,) = table.posts()
    assert (tally.pinged, "fails" in tally) == ({table.ada.id, table.bob.id}, False)
    table.chance.next_throws = [3]
    await table.ada.press(await table.ada.pick(await table.ada.press(tally, "Respond"), "Dodge"), 1)
    assert "Ada succeeds\n-# Dodge GOOD → FAIR" in tally
    assert "Throw 0 to 5" in await table.bob.press(
        await table.bob.attack("Cy", group=True), "Lock in"
    )
    await table.wait(2 * DAY + 1)
    assert "Bob fails" in tally


async def test_only_those_who_lack_it_are_asked(table):
    await table.cy.register(sheet("Zed").replace("Dodge", "Perception"))
    tally = await table.nav.run("check", skill="Perception", level="good", characters="Ada, Zed")
    assert (await table.ada.press(tally, "Respond")).options
    assert "0" in (await table.cy.press(tally, "Respond")).labels


async def test_in_secret_the_navigator_chooses(table):
    terms = {"skill": "Perception", "level": "fair", "characters": "everyone", "secret": True}
    asked = await table.nav.press(await table.nav.run("check", **terms), "Keep it")
    tally = await table.nav.press(await table.nav.pick(asked, "Saber"), "No Skill for all 2")
    assert "Ada succeeds\n-# Saber GREAT" in tally
    assert (tally.text.count("No Skill"), table.posts()) == (2, [])

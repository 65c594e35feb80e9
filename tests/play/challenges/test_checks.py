"""Checks, and challenges that name their skill."""

from tests.support.sheets import GLOBAL, sheet
from tests.support.table import DAY


async def test_each_meets_it_alone_on_one_card(table):
    tally = await table.nav.run("check", skill="Saber", level="good", characters="Ada, Bob")
    assert tally.pinged == {table.ada.id, table.bob.id}
    table.chance.next_throws = [2]
    assert "2 is odd" in await table.ada.press(await table.ada.press(tally, "Respond"), 1)
    assert "Ada succeeds\n-# GREAT · 1 + 2" in tally
    assert "⏳ Bob" in tally
    assert len(table.posts()) == 1
    await table.wait(3 * DAY)
    assert "⏳" not in tally


async def test_a_whole_check_is_undone_at_once(table):
    tally = await table.nav.run("check", skill="Saber", level="none", characters="Ada, Bob")
    await table.nav.undo()
    assert tally.deleted


async def test_a_player_chooses_whether_to_claim_global(table):
    await table.ada.register(GLOBAL)
    asked = await table.nav.run("check", skill="Juggling", level="good", characters="Imogen")
    await table.nav.press(asked, "Keep it")
    prompt = await table.ada.press(table.last, "Respond")
    assert "Juggling (GLOBAL claim) FAIR against" in await table.ada.pick(prompt, "Juggling")


async def test_two_global_skills_offer_one_claim(table):
    form = await table.nav.run("dossier edit", character="Ada")
    await table.nav.submit(form, sheet("Ada") + "Lore - GLOBAL\nCraft - GLOBAL\n")
    assert "Craft" in await table.ada.run("dossier show")
    terms = {"skill": "Juggling", "level": "good", "characters": "Ada", "secret": True}
    asked = await table.nav.press(await table.nav.run("check", **terms), "Keep it")
    assert [option["value"] for option in asked.options].count("Juggling") == 1


async def test_a_named_skill_is_the_only_one_offered_to_whoever_has_it(table):
    await table.cy.register(sheet("Zed").replace("Dodge", "Cryptography"))
    card = await table.nav.run("challenge", name="Cipher", level="fair", skill="Cryptography")
    assert (await table.cy.press(card, "Attempt")).labels == ["Cryptography GOOD"]
    await table.ada.pick(await table.ada.press(card, "Attempt"), "Dodge")
    assert "attempts Cipher with Dodge" in table.last


async def test_a_sleepers_attempt_blocks_nobody(table):
    card = await table.nav.run("challenge", name="Door", level="good")
    await table.ada.pick(await table.ada.press(card, "Attempt"), "Saber")
    prompt = await table.bob.pick(await table.bob.press(card, "Attempt"), "Saber")
    table.chance.next_throws = [2]
    await table.bob.press(prompt, 1)
    assert "Bob overcomes Door" in table.last
    assert "Ada against Door is void" in table.last


async def test_the_fullest_check_shows_every_result(table):
    names = [(f"P{number}x" + "a_*" * 30)[:63] + "z" for number in range(25)]
    for name in names:
        await table.player(name)
    everyone, reason = ", ".join(names), ("a_*" * 20)[:59] + "z"
    await table.nav.run("navigator edge", character=everyone, levels=1, reason=reason)
    card = await table.nav.run(
        "check", skill="Dodge", level="good", characters=everyone, secret=True
    )
    assert card.text.count("succeeds") + card.text.count("fails") == 25


async def test_a_check_comes_by_dm_and_says_whose_throw_the_bot_made(table):
    await table.ada.run("preferences", dms=True)
    tally = await table.nav.run("check", skill="Saber", level="good", characters="Ada, Bob")
    await table.ada.press(table.ada.dms()[-1], 1)
    await table.wait(3 * DAY)
    assert tally.text.count("thrown by the bot") == 1


async def test_a_challenge_with_no_one_place_is_refused_before_any_question(table, office, hold):
    for channel in (table.channel, hold):
        await table.nav.run("scene start", where=channel, name="Deck")
    asked = await table.nav.run("challenge", where=office, name="Door", level="fair", skill="Zzz")
    assert "more than one scene" in asked


async def test_a_navigator_is_not_shown_their_own_characters_secret_check(table):
    await table.nav.register(sheet("Nell"))
    terms = {"skill": "Saber", "level": "good", "secret": True}
    card = await table.nav.run("check", characters="Nell, Ada", **terms)
    assert ("Ada" in card, "Nell" in card) == (True, False)
    assert "your own" in await table.nav.run("check", characters="Nell", **terms)


async def test_a_result_that_the_deadline_brings_is_posted(table):
    await table.nav.run("check", skill="Dodge", level="fair", characters="Ada, Bob")
    card = table.last
    await table.ada.press(await table.ada.press(card, "Respond"), 1)
    assert table.last.id == card.id
    await table.wait(3 * DAY)
    assert (table.last.id > card.id, table.last.pinged) == (True, {table.bob.id})
    assert "Bob" in table.last


async def test_undoing_one_result_names_only_that_one(table):
    await table.nav.run("check", skill="Dodge", level="fair", characters="Ada, Bob")
    card = table.last
    await table.ada.press(await table.ada.press(card, "Respond"), 1)
    assert "Ada's part in contest 1 goes" in await table.nav.run("navigator undo")
    assert "by name" in await table.cy.press(card, "Respond")

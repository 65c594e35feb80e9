"""A side's own words: on the card, with the outcome, and never before."""

import pytest

from bot.display.text import prose
from tests.support.sheets import sheet


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**bold** and *slanted* and _so_", "> **bold** and *slanted* and _so_"),
        ("***both***, **a *b* c**", "> ***both***, **a *b* c**"),
        ("**open\nclosed**", "> \\*\\*open\n> closed\\*\\*"),
        ("-# Outcome of contest 1", "> \\-# Outcome of contest 1"),
        ("*@everyone <@1>*", "> *\\@everyone \\<\\@1\\>*"),
        ("```\n>>> # x", "> \\`\\`\\`\n> \\>\\>\\> # x"),
        ("*[a](https://b.c)* snake_case_name", "> *\\[a\\](https\\://b\\.c)* snake\\_case\\_name"),
    ],
)
def test_only_bold_and_italics_act(typed, shown):
    assert prose(typed) == f"{shown}\n"


async def test_a_defenders_words_wait_for_the_outcome(table):
    first = await table.ada.attack("Bob")
    card = table.card
    prompt = await table.bob.describe(await table.bob.press(card, "Respond"), "He ducks.")
    await table.bob.press(await table.bob.pick(prompt, "Dodge"), 2)
    looks = card, await table.nav.working(card), await table.ada.press(card, "Respond")
    assert not any("ducks" in look for look in looks)
    await table.ada.press(first, 1)
    (outcome,) = table.posts()
    assert "Bob:\n> He ducks." in outcome


async def test_an_initiators_words_can_be_changed_and_removed(table):
    prompt = await table.ada.describe(await table.ada.attack("Bob"), "She lunges.")
    card = table.card
    form = await table.ada.press(prompt, "Describe")
    assert form.text == "She lunges."
    await table.ada.press(await table.ada.submit(form, "She feints."), 1)
    await table.bob.defend(card, "Dodge", 2)
    assert (card.text.splitlines()[1], card.labels) == ("> She feints.", [])
    await table.ada.submit(await table.ada.more(table.last, "Describe"), "")
    assert card.deleted


async def test_words_after_a_contest_that_needed_no_throw_are_posted(table):
    await table.nav.run("npc add", name="Rat", level="fair")
    outcome = await table.ada.attack("Rat")
    await table.ada.submit(await table.ada.more(outcome, "Describe"), "One stroke.")
    assert table.last.text.startswith("💬 Ada, in contest 1\n> One stroke.")


async def test_a_kept_card_takes_its_controls_back_when_it_reopens(table):
    await table.ada.describe(await table.ada.attack("Bob"), "She lunges.")
    card = table.card
    await table.nav.rule_by_command("void")
    await table.nav.undo()
    assert ("She lunges" in card, card.labels) == (True, ["Respond", "More"])


async def test_a_secrets_words_are_posted_only_when_it_is_revealed(table):
    await table.nav.run("npc add", name="Clerk", level="good")
    prompt = await table.ada.run("contest", target="Clerk", skill="Saber", secret=True)
    await table.ada.press(await table.ada.describe(prompt, "A palmed key."), 1)
    assert table.posts() == []
    await table.nav.press(
        await table.nav.press(await table.nav.run("pending"), "1. Secret"), "Reveal"
    )
    assert "A palmed key." in table.last


async def test_words_do_not_pass_to_a_friend_or_a_new_player(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    await table.bob.describe(await table.bob.press(table.card, "Respond"), "He ducks.")
    await table.nav.run("dossier transfer", character="Bob", to=table.nav.member)
    assert not (
        await table.nav.press(await table.nav.press(table.card, "Respond"), "Describe")
    ).text
    await table.cy.more(table.card, "Step in")
    await table.nav.press(table.last, "Accept")
    await table.cy.defend(table.card, "Dodge", 2)
    assert "ducks" not in table.last


@pytest.mark.parametrize("text", ["𝔄" * 1200, "*" * 1200, "x\n" * 600, "א1" * 600])
async def test_the_longest_words_of_both_sides_fit_and_can_all_be_read(table, text):
    await table.ada.register(sheet("W" * 64))
    await table.ada.press(await table.ada.describe(await table.ada.attack("Bob"), text), 1)
    card = table.card
    prompt = await table.bob.describe(await table.bob.press(card, "Respond"), text)
    await table.bob.press(await table.bob.pick(prompt, "Dodge"), 2)
    for message in (card, table.last):
        whole = (
            await table.cy.press(message, "Show all") if "Show all" in message.labels else message
        )
        assert whole.text.count(text[0]) >= text.count(text[0])


async def test_posted_words_stay_their_writers_after_a_transfer(table):
    await table.ada.press(
        await table.ada.describe(await table.ada.attack("Bob", action="Lunges"), "Mine."), 1
    )
    card = table.card
    await table.bob.defend(card, "Dodge", 2)
    outcome = table.last
    assert ("Lunges" in card, "Lunges" in outcome) == (True, False)
    await table.nav.run("dossier transfer", character="Ada", to=table.cy.member)
    assert "Describe" not in (await table.cy.working(outcome)).labels
    await table.ada.submit(await table.ada.more(outcome, "Describe"), "Still mine.")
    assert "Still mine." in card
    await table.nav.press(
        await table.nav.more(outcome, "Take back the words of Ada"), "Take it back"
    )
    assert card.deleted


async def test_a_secrets_words_do_not_go_with_its_character(table):
    await table.nav.run("npc add", name="Clerk", level="good")
    prompt = await table.ada.run("contest", target="Clerk", skill="Saber", secret=True)
    await table.ada.press(await table.ada.describe(prompt, "A palmed key."), 1)
    await table.nav.run("dossier transfer", character="Ada", to=table.cy.member)
    assert "palmed" not in await table.cy.press(await table.cy.run("pending"), "1. Outcome")
    assert "palmed" in await (await table.ada.run("privacy export")).file()


async def test_a_void_shows_no_defenders_words_and_ends_the_attempt_in_the_recap(table):
    await table.nav.run("scene start", name="Deck")
    await table.ada.describe(await table.ada.attack("Bob"), "She lunges.")
    await table.bob.describe(await table.bob.press(table.card, "Respond"), "A hidden pistol.")
    await table.nav.run("navigator wound", character="Bob", points=10)
    assert "pistol" not in await (await table.nav.run("scene transcript")).file()
    assert "It comes to nothing.\n> She lunges." in await table.cy.run("scene recap")


async def test_the_words_of_an_undone_yield_do_not_come_with_the_next_outcome(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    asked = await table.bob.press(await table.bob.press(table.card, "Respond"), "Yield")
    await table.bob.describe(asked, "Enough.", "Yield, with words")
    assert "Enough." in table.last
    await table.nav.undo()
    await table.bob.defend(table.card, "Dodge", 2)
    assert "Enough." not in table.last


async def test_words_written_afterwards_are_told_before_their_result(table):
    await table.nav.run("scene start", name="Deck")
    await table.nav.run("npc add", name="Rat", level="fair")
    await table.ada.submit(
        await table.ada.more(await table.ada.attack("Rat"), "Describe"), "One stroke."
    )
    recap = (await table.cy.run("scene recap")).text
    assert recap.rindex("One stroke.") < recap.index("Ada hits Rat")


async def test_the_longest_words_leave_the_whole_working_behind_more(table):
    longest = "𝔄" * 1200
    attack = await table.ada.describe(await table.ada.attack("Bob"), longest)
    await table.ada.press(attack, 2)
    defence = await table.bob.describe(await table.bob.press(table.card, "Respond"), longest)
    await table.bob.press(await table.bob.pick(defence, "Dodge"), 1)
    working = await table.cy.working(table.last)
    assert all(part in working for part in ("threw 2", "threw 1", "2 + 1", "/10"))


async def test_whoever_gathers_a_group_can_describe_it_whoever_comes_to_lead(table):
    await table.nav.run("scene start", name="Deck")
    await table.ada.attack("Bob", "Brawling", group=True)
    await table.ada.describe(await table.ada.press(table.last, "More"), "We rush him.")
    card = table.posts()[-2]
    await table.cy.pick(await table.cy.press(card, "Join"), "Saber")
    await table.ada.press(card, "Lock in")
    assert "Cy" in card.text.partition("attacks")[0]
    assert "We rush him." in await table.bob.run("scene recap")


async def test_the_menu_that_picks_a_skill_for_a_check_can_be_described(table):
    await table.ada.register(sheet("Zed").replace("Saber", "Juggling"))
    await table.nav.run("check", skill="Juggling", level="good", characters="Zed, Bob")
    menu = await table.bob.describe(await table.bob.press(table.card, "Respond"), "I improvise.")
    assert "I improvise." in table.last
    assert menu.options


async def test_a_revealed_secret_has_room_for_the_longest_words_of_both_sides(table):
    await table.nav.run("npc add", name="Guard", level="good")
    prompt = await table.ada.run("contest", target="Guard", skill="Saber", secret=True)
    await table.ada.press(await table.ada.describe(prompt, "|" * 1200), 1)
    await table.nav.press(
        await table.nav.press(await table.nav.run("pending"), "1. Secret"), "Reveal"
    )
    await table.nav.describe(await table.nav.press(table.last, "More"), "<" * 1200)
    whole = await table.bob.press(table.last, "Show all")
    assert ("Ada" in whole, "could not be shown" in whole) == (True, False)


async def test_a_second_navigator_is_not_offered_to_describe_over_the_first(table):
    await table.nav.run("npc add", name="Thug", level="good")
    await table.nav.run("npc edit", name="Thug", manual=True)
    await table.nav.attack("Bob", "Fighting", character="Thug")
    card = table.last
    prompt = await table.nav.press(card, "Respond")
    await table.nav.submit(await table.nav.press(prompt, "Describe"), "He swings.")
    assert "Describe" not in (await table.navigator("nav2").press(card, "Respond")).labels


async def test_a_groups_new_locker_is_not_offered_the_former_players_words(table):
    await table.ada.attack("Bob", group=True)
    own = await table.ada.press(await table.ada.run("pending"), "1. Group")
    await table.ada.describe(own, "Boarders away!")
    await table.ada.run("dossier transfer", character="Ada", to=table.cy.member)
    assert (await table.cy.press(await table.cy.run("pending"), "1. Group")).labels == ["Lock in"]


async def test_a_navigators_words_for_a_secrets_defender_wait_until_it_is_revealed(table):
    ada, nav = table.ada, table.nav
    await nav.run("scene start", name="Deck")
    await nav.run("npc add", name="Clerk", level="good")
    await nav.run("npc edit", name="Clerk", manual=True)
    await ada.press(await ada.run("contest", target="Clerk", skill="Saber", secret=True), 1)
    prompt = await nav.describe(await nav.press(await nav.run("pending"), "1. Respond"), "He lies.")
    await nav.press(await nav.pick(prompt, prompt.options[0]["label"]), 2)
    outcome = await ada.press(await ada.run("pending"), "1. Outcome")
    for seen in (outcome, await ada.run("scene recap")):
        assert ("Clerk" in seen, "He lies." in seen) == (True, False)
    assert "He lies." in await nav.run("scene recap")
    secret = await nav.suggested("navigator rule", "contest")
    await nav.press(await nav.run("navigator rule", contest=secret), "Reveal")
    assert "He lies." in await ada.run("scene recap")

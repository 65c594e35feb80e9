"""What an outcome looks like, and what becomes of the messages that led to it."""

import re

from bot.rules.contest import FINGERS


async def test_it_shows_the_hands_and_says_the_numbers(table):
    outcome = await table.exchange(throws=(0, 5))
    assert re.findall(r"<:(\w+):\d+>", outcome.content) == ["hand_0", "hand_5_grey"]
    assert "Saber GREAT threw 0, Dodge GOOD threw 5" in outcome
    assert not outcome.embeds
    assert not outcome.attachments


async def test_each_throw_button_has_its_hand(table):
    prompt = await table.ada.attack("Bob")
    worn = {c["label"]: c["emoji"]["name"] for c in prompt.controls if c.get("emoji")}
    assert worn == {str(fingers): f"hand_{fingers}" for fingers in FINGERS}


async def test_the_hands_are_uploaded_once_and_all_differ(table):
    await table.restart()
    sent = (r for r in table.env.http_requests if r.path.endswith("/emojis"))
    images = [request.json["image"] for request in sent if request.method == "POST"]
    assert len(images) == len(set(images)) == 15


async def test_without_the_hands_play_goes_on_with_digits(table):
    table.env.inject_error("GET", "/applications/*/emojis", status=403, code=50001, times=1)
    await table.restart()
    outcome = await table.exchange()
    assert ("threw **2**" in outcome.content, "<:" in outcome.content) == (True, False)


async def test_what_overflows_a_message_is_behind_a_button(table):
    nav, target = table.nav, await table.player("~~" + "*" * 50 + "x")
    await nav.run("npc add", name="~" * 57, level="good", count=25)
    panel = await nav.run("npc attack", weapon="incapacitating")
    await nav.press(await nav.pick(panel, "~~", menu="targets"), "Send singly")
    card = table.last
    assert (card.pinged, card.content.endswith("Contests 1 to 25")) == ({target.id}, True)
    assert card.text.count("→") < 25
    assert (await table.bob.press(card, "Show all")).text.count("→") == 25


async def test_a_result_is_told_once_and_every_prompt_closes(table):
    first = await table.ada.attack("Bob")
    card = table.last
    assert first.text.startswith("Throw 0 to 5 fingers for Ada.")
    second = await table.ada.press(await table.ada.press(card, "Respond"), 1)
    defence = await table.bob.defend(card, "Dodge", 2)
    assert card.deleted
    assert all(prompt.closed for prompt in (first, second, defence))
    assert "Ada hits Bob" in table.last


async def test_a_prompt_that_has_moved_on_in_a_round_stays_open(table):
    await table.nav.run("npc add", name="Thug", level="good", count=2)
    panel = await table.nav.run("npc attack", weapon="deadly", npcs="Thug", skill="Saber")
    await table.nav.press(await table.nav.pick(panel, "Bob", menu="targets"), "Send singly")
    prompt = await table.bob.defend(table.last, "Dodge", 2)
    assert "Thug 2 attacks" in prompt
    assert "0" in prompt.labels


async def test_no_message_has_two_numbers(table):
    await table.bob.more(await table.exchange(), "Object")
    await table.nav.rule(table.last, "A level down for Ada")
    await table.nav.undo()
    await table.ada.attack("Cy")
    await table.nav.slay("Cy")
    for post in table.posts():
        assert len(re.findall(r"(?i)(?:contest|record) \d", post.text)) == 1, post

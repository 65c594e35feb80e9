"""An exchange leaves one short message, and whatever is no longer true goes."""

import pytest

from tests.support.table import DAY, MINUTE

DELETES = ("/webhooks/*/*/messages/*", "/channels/*/messages/*")


@pytest.mark.parametrize("pause", [0, 20 * MINUTE, DAY + 1])
async def test_an_exchange_leaves_one_message(table, pause):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    await table.wait(pause)
    await table.restart()
    await table.bob.defend(table.last, "Dodge", 2)
    (outcome,) = table.posts()
    assert outcome.text.splitlines() == [
        f"💥 Ada hits Bob, now at ▰▰▰▰▰▱▱▱▱▱ 5/10. <@{table.ada.id}>",
        "Saber GREAT threw 1, Dodge GOOD threw 2",
        "-# 1 + 2 is odd, so the higher skill wins · Outcome of contest 1",
    ]
    assert outcome.labels == ["Strike back", "Again", "More"]


async def test_a_card_that_cannot_be_deleted_shrinks(table):
    for path in DELETES:
        table.env.inject_error("DELETE", path, status=403, code=50013)
    await table.exchange()
    card, _ = table.posts()
    assert (card.text, card.labels) == ("-# Ada against Bob · Contest 1", [])


async def test_a_card_that_is_out_of_reach_is_not_edited_in_vain(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    card = table.card
    prompt = await table.bob.pick(await table.bob.press(card, "Respond"), "Dodge")
    for path in DELETES:
        table.env.inject_error("DELETE", path, status=403, code=50001)
    edits = table.edits[card.id]
    await table.bob.press(prompt, 2)
    assert table.edits[card.id] == edits


async def test_a_delete_that_fails_for_now_is_tried_again(table):
    table.env.inject_error("DELETE", DELETES[0], status=503, times=1)
    await table.exchange()
    await table.wait(MINUTE)
    assert len(table.posts()) == 1


async def test_a_card_that_a_moderator_deleted_counts_as_deleted(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    card = table.last
    prompt = await table.bob.pick(await table.bob.press(card, "Respond"), "Dodge")
    table.env.backend.delete_message(card.channel_id, card.id)
    await table.bob.press(prompt, 2)
    await table.wait(MINUTE)
    assert table.query("SELECT DISTINCT state FROM posts") == [("shown",)]


async def test_a_void_that_is_told_in_another_channel_leaves_a_line(table, hold):
    card = await table.ada.declare("Bob")
    await table.nav.slay("Bob", where=hold)
    assert card.text == "-# Ada against Bob: void · Contest 1"


async def test_turns_leave_only_their_outcomes_and_the_current_opening(table):
    await table.nav.run("scene start", name="Deck", turns=True, characters="Ada, Bob")
    for _ in range(2):
        await table.exchange(weapon="incapacitating")
        await table.bob.press(await table.bob.run("pending"), "1. Pass")
    board, *outcomes, opening = table.posts()
    assert ("Deck" in board, "Turn 3" in opening) == (True, True)
    assert ["Ada hits Bob" in outcome for outcome in outcomes] == [True, True]


async def test_the_first_line_of_a_ping_says_who_what_and_what_is_wanted(table):
    card = await table.ada.declare("Bob", action="Lunges")
    first = card.text.partition("\n")[0]
    assert all(words in first for words in ("Ada attacks Bob", "defend", f"<@{table.bob.id}>"))


async def test_what_overflows_is_behind_a_button_that_outlives_a_restart(table):
    names = [f"{letter}{'_x' * 13}" for letter in "abcdefghijklmnopqrstuvwxy"]
    for name in names:
        await table.player(name)
    await table.nav.run(
        "navigator edge", character=", ".join(names), levels=1, reason="high ground"
    )
    tally = await table.nav.run("check", skill="Saber", level="none", characters=", ".join(names))
    assert names[-1] not in tally
    await table.restart()
    whole = await table.cy.press(tally, "Show all")
    assert whole.ephemeral
    assert all(name in whole for name in names)


async def test_a_new_call_replaces_the_last_and_its_pointer(table, office):
    await table.nav.run("npc add", name="Guard", level="good")
    await table.nav.run("npc edit", name="Guard", manual=True)
    await table.ada.press(await table.ada.attack("Guard"), 1)
    await table.nav.rule_by_command("void")
    await table.nav.undo()
    await table.bob.more(table.card, "Step in")
    await table.nav.press(table.last, "Accept")
    assert "Waiting on Bob" in table.last
    assert [post.pinged for post in table.posts()[-2:]] == [set(), {table.bob.id}]
    await table.wait(DAY + 1)
    (call,) = (post for post in table.posts() if "Waiting on" in post)
    assert ("Reminder" in call, table.posts(office)) == (True, [])


async def test_a_pointer_and_a_dm_say_what_is_wanted_in_their_first_line(table, office):
    await table.bob.run("preferences", dms=True)
    await table.ada.attack("Bob")
    assert "Ada attacks Bob" in table.bob.dms()[0].text.partition("\n")[0]
    await table.wait(2 * DAY + 1)
    assert "A defence is overdue" in table.posts(office)[0]


async def test_a_ruling_that_reopens_and_settles_at_once_is_told_by_the_outcome(table):
    await table.nav.run("npc add", name="Rat", level="fair")
    await table.nav.attack("Ada", "Bite", character="Rat")
    await table.ada.defend(table.card, "Saber", 1)
    await table.nav.rule(table.last, "A level down for Ada")
    _, outcome = table.posts()[-2:]
    assert "a level down for Ada" in outcome
    assert not any("open again" in post for post in table.posts())


async def test_only_the_latest_round_of_some_npcs_keeps_a_line_with_again(table):
    await table.nav.run("npc add", name="Thug", level="good", count=2)
    for _ in range(2):
        panel = await table.nav.run("npc attack", weapon="incapacitating")
        await table.nav.press(
            await table.nav.pick(panel, "Ada", "Bob", menu="targets"), "Send singly"
        )
        for person in (table.ada, table.bob):
            await person.defend(table.card, "Dodge", 1)
    assert sum("Again" in post.labels for post in table.posts()) == 1


async def test_a_pressed_prompt_and_card_are_changed_by_their_tokens(table):
    prompt = await table.ada.attack("Bob")
    card = table.card
    await table.wait(20 * MINUTE)
    await table.ada.press(prompt, 1)
    before = len(table.env.http_requests)
    await table.bob.defend(card, "Dodge", 2)
    assert prompt.closed
    assert card.deleted
    changes = (r for r in table.env.http_requests[before:] if r.method in ("PATCH", "DELETE"))
    assert {request.path.rpartition("/")[2] for request in changes} == {"@original"}


@pytest.mark.parametrize(("code", "logged"), [(50013, True), (10008, False)])
async def test_a_prompt_that_cannot_be_closed_is_logged_unless_it_is_gone(
    table, caplog, code, logged
):
    table.env.inject_error("PATCH", "/webhooks/*", status=403, code=code, times=None)
    await table.exchange()
    assert ("by its token" in caplog.text) == logged

import pytest

from tests.support.table import DAY, HOUR, MINUTE


def saying(table, words):
    return [post for post in table.posts() if words in post]


def deadline(card):
    return int(card.text.split("<t:")[1].split(":")[0])


async def test_a_three_day_duel(table):
    ada, bob, nav = table.ada, table.bob, table.nav
    role = table.guild.create_role("Navigators", mentionable=True)
    await nav.run("setup", navigator_role=role)

    # Bob is asleep, and his orders answer for him.
    await bob.run("orders", defence="dodge", auto_throw=True)
    table.chance.next_throws = [2]
    await ada.press(await ada.attack("Bob"), 1)
    assert "Dodge GOOD threw 2 (by standing orders)" in table.last
    assert table.last.pinged == {bob.id}

    # He strikes back and Ada names her defence, but neither throws.
    await table.wait(9 * HOUR)
    await table.restart()
    await bob.pick(await bob.press(table.last, "Strike back"), "Saber")
    card = table.last
    assert deadline(card) == pytest.approx(table.env.now().timestamp() + 2 * DAY, abs=2)
    await ada.press(await ada.pick(await ada.press(card, "Respond"), "Saber"), "Lock in")
    await table.wait(DAY - MINUTE)
    assert saying(table, "Reminder") == []
    await table.restart(crash=True)
    await table.wait(2 * HOUR)
    (reminder,) = saying(table, "Reminder")
    assert reminder.pinged == {ada.id, bob.id}
    await bob.press(await bob.press(reminder, "Respond"), 3)
    table.chance.next_throws = [0]
    await table.wait(DAY)
    assert "threw 0 (by the bot at the deadline)" in table.last
    assert table.points("Ada") == 5

    # Ada has vanished. The bot picks no defence for her, and tells the Navigators once.
    await bob.press(await bob.press(table.last, "Again"), 1)
    await table.wait(2 * DAY + MINUTE)
    await table.restart()
    await table.wait(3 * DAY)
    (overdue,) = saying(table, "deadline passed")
    assert overdue.pinged == {role.id}
    assert len(saying(table, "Reminder")) == 1
    assert table.points("Ada") == 5
    assert "past its deadline" in await nav.run("pending")
    table.chance.next_throws = [2]
    await nav.pick(await nav.press(overdue, "Name the defence"), "Dodge")
    assert table.points("Ada") == 0
    assert overdue.labels == []


async def test_a_chosen_defence_is_not_committed_by_the_deadline(table):
    await table.ada.attack("Bob")
    await table.bob.pick(await table.bob.press(table.last, "Respond"), "Dodge")
    await table.wait(2 * DAY + 1)
    await table.nav.press(table.last, "No Skill")
    assert "Saber GREAT against No Skill" in table.last


@pytest.mark.parametrize(("crash", "slack"), [(False, 2), (True, 15 * MINUTE)])
async def test_an_outage_is_given_back_with_no_flood(table, crash, slack):
    await table.ada.attack("Bob")
    card = table.last
    await table.cy.attack("Bob")
    due = deadline(card)
    await table.wait(10 * HOUR + 20 * MINUTE)
    await table.restart(down_for=5 * DAY, crash=crash)
    assert len(table.posts()) == 2
    assert -2 <= deadline(card) - (due + 5 * DAY) <= slack


async def test_each_pace(table):
    await table.nav.run("setup", pace="none")
    await table.ada.attack("Bob")
    card = table.last
    assert "Deadline" not in card
    await table.wait(30 * DAY)
    assert len(table.posts()) == 1
    await table.nav.run("scene start", name="Now")
    await table.nav.run("scene pace", pace="live")
    assert deadline(card) == pytest.approx(table.env.now().timestamp() + 10 * MINUTE, abs=2)
    await table.wait(10 * MINUTE + 1)
    assert table.last.pinged == {table.nav.id}


async def test_a_round_has_one_reminder_and_one_call_to_the_navigators(table):
    await table.nav.run("npc add", name="Thug", level="good", count=8)
    panel = await table.nav.run("npc attack", weapon="deadly")
    await table.nav.press(await table.nav.pick(panel, "Ada", "Bob", menu="targets"), "Send singly")
    await table.wait(2 * DAY + 1)
    assert len(table.posts()) == 3
    assert "no defence from Ada, Bob" in table.last


async def test_a_group_that_nobody_locks_is_locked_at_the_deadline(table):
    card = await table.ada.attack("Bob", group=True)
    await table.wait(2 * DAY + 1)
    assert "Respond" in card.labels


async def test_orders(table):
    bob = table.bob
    assert "never picks a defence" in await bob.run("orders", auto_throw=True)
    assert "Did you mean Dodge?" in await bob.run("orders", defence="Doge")
    assert "you still throw" in await bob.run("orders", defence="Dodge")
    await table.ada.attack("Bob")
    assert "Bob to throw" in table.last
    await table.cy.run("contest", target="Bob", skill="Haggling")
    assert "Bob to defend" in table.last
    assert "None" in await bob.run("orders", defence="Ask me each time")

    await bob.run("orders", defence="Dodge", auto_throw=True)
    form = await bob.run("dossier edit")
    await bob.submit(form, form.text.replace("Dodge", "Block"))
    assert "None" in await bob.run("orders")


async def test_pending_is_the_way_in_when_the_card_is_gone(table):
    assert "Nothing waits" in await table.bob.run_in_dm("pending")
    await table.ada.press(await table.ada.attack("Bob"), 1)
    table.env.backend.delete_message(table.channel.id, table.last.id)
    assert "you have thrown" in await table.ada.run("pending")
    prompt = await table.bob.press(await table.bob.run_in_dm("pending"), "1. Respond")
    await table.bob.press(await table.bob.pick(prompt, "Dodge"), 2)
    assert "5/10" in prompt
    assert "Ada hits Bob" in table.last


async def test_an_outcome_for_a_locked_thread_is_kept_and_not_retried(table):
    thread = await table.thread()
    await table.ada.press(await table.ada.attack("Bob", where=thread), 1)
    path = f"/channels/{thread.id}/messages"
    table.env.inject_error("*", f"{path}*", status=403, code=160005, times=None)
    prompt = await table.bob.press(await table.bob.run("pending"), "1. Respond")
    await table.bob.press(await table.bob.pick(prompt, "Dodge"), 2)
    await table.restart()
    await table.wait(DAY)
    assert sum(request.path == path for request in table.env.http_requests) == 1
    assert "1 + 2 is odd" in await table.ada.press(
        await table.ada.run_in_dm("pending"), "1. Outcome"
    )


async def test_a_failed_outcome_is_retried_until_it_arrives(table):
    table.env.inject_error("POST", "/channels/*/messages", status=503, times=3)
    await table.ada.press(await table.ada.attack("Bob"), 1)
    await table.bob.defend(table.card, "Dodge", 2)
    assert saying(table, "5/10") == []
    await table.wait(MINUTE)
    assert len(saying(table, "5/10")) == 1


async def test_a_message_that_automod_blocks_still_gets_an_answer(table):
    table.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    assert "Throw 0 to 5" in await table.ada.attack("Bob")
    table.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    assert "AutoMod" in await table.ada.run("dossier show", public=True)


async def test_undoing_a_stand_in_past_the_deadline_leaves_nobody_awaited_for_a_throw(table):
    await table.ada.attack("Bob")
    await table.nav.rule(table.last, "The bot throws for Ada")
    await table.wait(2 * DAY + 1)
    overdue = table.last
    await table.nav.undo()
    await table.nav.pick(await table.nav.press(overdue, "Name the defence"), "Dodge")
    assert table.last.text.count("by the bot at the deadline") == 2


async def test_a_card_whose_answer_was_lost_is_posted_anyway(table):
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await table.ada.member.slash(
        table.channel, "attack", target="Bob", skill="Saber", weapon="deadly"
    )
    await table.wait(MINUTE)
    (card,) = table.posts()
    assert card.pinged == {table.bob.id}


async def test_a_deadline_set_after_the_host_slept_falls_on_time(table, hold):
    await table.cy.attack("Bob", where=hold)
    game = table.env.bot.runtime.game
    awake = game.clock
    game.clock = lambda: awake() + HOUR
    await table.nav.run("scene start", name="Deck", pace="live")
    await table.ada.attack("Bob")
    await table.wait(10 * MINUTE - 5)
    assert saying(table, "The deadline passed") == []
    await table.wait(10)
    assert len(saying(table, "The deadline passed")) == 1

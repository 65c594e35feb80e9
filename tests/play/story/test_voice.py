"""Words are held to the rules of the channel that would show them."""

from datetime import timedelta

import discord
import pytest

MUTED = "may not send messages"


async def mute(table, person):
    await table.deny(table.channel, person, send_messages=True)


async def time_out(table, person):
    with table.env.time_context():
        until = discord.utils.utcnow() + timedelta(hours=1)
    table.env.backend.get_member(table.guild.id, person.id).timed_out_until = until.isoformat()


@pytest.mark.parametrize("silence", [mute, time_out])
async def test_a_silenced_player_posts_no_words_but_still_defends(table, hold, silence):
    bob = table.bob
    await table.ada.press(await table.ada.attack("Bob"), 1)
    prompt = await bob.press(table.card, "Respond")
    description, speech = await bob.press(prompt, "Describe"), await bob.run("say")
    elsewhere = await bob.run("pending", where=hold)
    await silence(table, bob)
    assert MUTED in await bob.submit(description, "Rude.")
    assert MUTED in await bob.submit(speech, "Rude.")
    for listing in (await bob.run_in_dm("pending"), elsewhere):
        assert MUTED in await bob.press(await bob.press(listing, "1. Respond"), "Describe")
    await bob.press(await bob.pick(prompt, "Dodge"), 2)
    assert table.points("Bob") == 5
    assert not any("Rude" in post for post in table.posts())


async def test_words_come_from_a_dm_for_a_player_who_may_send_them(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    prompt = await table.bob.press(await table.bob.run_in_dm("pending"), "1. Respond")
    await table.bob.describe(prompt, "He ducks.")
    await table.bob.defend(table.card, "Dodge", 2)
    assert "He ducks." in table.last


async def test_a_muted_player_can_remove_their_words(table):
    prompt = await table.ada.describe(await table.ada.attack("Bob"), "Rude.")
    await mute(table, table.ada)
    await table.ada.describe(prompt, "")
    assert "Rude" not in table.card


async def test_commands_carry_no_words_of_the_muted(table):
    ada, nav = table.ada, table.nav
    await nav.run("scene start", name="Deck")
    for person in (ada, nav):
        await mute(table, person)
    answers = [
        await ada.run("say", text="Rude."),
        await ada.run("say", text="Rude.", to="Navigators"),
        await ada.attack("Bob", action="Rude."),
        await ada.run("contest", target="Bob", skill="Saber", action="Rude."),
        await nav.run("scene note", text="Rude."),
    ]
    assert [MUTED in answer for answer in answers] == [True] * 5


async def test_a_clue_is_not_shared_into_a_channel_from_outside_it(table, hold):
    await table.nav.run("scene start", name="Deck")
    await table.nav.run("check", skill="Saber", level="none", characters="Ada", clue="Mud.")
    await mute(table, table.ada)
    clue = await table.ada.press(await table.ada.run("pending", where=hold), "1. Read")
    assert MUTED in await table.ada.press(clue, "Share")


async def test_a_thread_goes_by_the_permission_for_threads(table):
    thread = await table.thread()
    await mute(table, table.ada)
    assert "Ahoy." in await table.ada.run("say", text="Ahoy.", where=thread)
    await table.deny(table.channel, table.ada, send_messages_in_threads=True)
    assert MUTED in await table.ada.run("say", text="Ahoy.", where=thread)

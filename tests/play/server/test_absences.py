"""People, channels and roles that go, and places where the bot cannot post."""

import json

import discord
import pytest

from bot.ui.incoming import INVITE_PERMISSIONS
from tests.play.privacy.test_leftovers import erase
from tests.support.sheets import sheet
from tests.support.table import DAY, HOUR, Person


async def test_a_leavers_character_goes_to_the_navigators_until_they_are_back(table):
    await table.nav.run("setup")
    table.leave(table.bob)
    await table.wait(2 * HOUR)
    await table.ada.press(await table.ada.attack("Bob"), 1)
    card, call = table.posts()
    assert "since their player is not here" in card
    assert call.pinged == {table.nav.id}
    await table.nav.defend(call, "Dodge", 2)
    assert table.points("Bob") == 5
    assert table.last.pinged == {table.ada.id}

    table.bob.member = table.guild.add_member(table.bob.user)
    await table.ada.attack("Bob")
    assert table.bob.id in table.last.pinged
    assert table.nav.id not in table.last.pinged


async def test_a_leaver_neither_plays_nor_reads_clues_by_dm(table):
    await table.nav.run("setup")
    await table.ada.press(await table.ada.attack("Bob"), 1)
    waiting = await table.bob.run_in_dm("pending")
    table.leave(table.bob)
    await table.wait(DAY + 1)
    assert not (await table.bob.press(waiting, waiting.labels[0])).options
    await table.nav.run(
        "check", skill="Saber", level="fair", characters="Bob", clue="A key", secret=True
    )
    assert table.query("SELECT winner FROM contests WHERE secret") == [("initiator",)]
    assert (await table.bob.run_in_dm("pending")).labels == []
    assert "A key" not in await (await table.bob.run_in_dm("privacy export")).file()


@pytest.mark.parametrize("dms", [False, True])
@pytest.mark.parametrize("handed_on", [False, True])
@pytest.mark.parametrize("way", ["export", "pending", "button"])
async def test_an_unnoticed_leavers_whispers_wait_for_their_return(table, way, handed_on, dms):
    await table.nav.run("say", text="A key", to="Bob")
    listed = await table.bob.run_in_dm("pending")
    await table.bob.run("preferences", dms=dms)
    table.leave(table.bob)
    await table.wait(HOUR)
    await table.nav.run("say", text="A key", to="Bob")
    if handed_on:
        await table.nav.run("dossier transfer", character="Bob", to=table.cy.member)
    assert not table.query("SELECT 1 FROM posts WHERE kind = 'dm_words' AND message_id")

    async def reads():
        if way == "export":
            return "A key" in await (await table.bob.run_in_dm("privacy export")).file()
        if way == "pending":
            return bool((await table.bob.run_in_dm("pending")).labels)
        return "A key" in await table.bob.press(listed, listed.labels[0])

    assert not await reads()
    table.bob.member = table.guild.add_member(table.bob.user)
    assert await reads()
    assert not table.query("SELECT 1 FROM characters WHERE absent")


async def test_a_leaver_with_dms_gets_no_prompt_and_the_navigator_is_called_once(table):
    await table.nav.run("setup")
    await table.bob.run("preferences", dms=True)
    table.leave(table.bob)
    await table.wait(2 * HOUR)
    await table.ada.attack("Bob")
    assert not table.query("SELECT 1 FROM posts WHERE kind = 'dm_prompt' AND message_id")
    _, call = table.posts()
    assert table.nav.id in call.pinged


async def test_an_unnoticed_leavers_dm_is_not_edited_into_the_outcome(table):
    await table.bob.run("preferences", dms=True)
    prompt = await table.ada.attack("Bob")
    await table.bob.defend(table.last, "Dodge", 2)
    (sent,) = table.bob.dms()
    table.leave(table.bob)
    await table.wait(2 * HOUR)
    await table.ada.press(prompt, 1)
    assert (table.points("Bob"), sent.deleted) == (5, True)


@pytest.mark.parametrize("leaves", [False, True])
async def test_a_former_players_dm_keeps_no_words_that_an_erasure_would_miss(table, leaves):
    await table.bob.run("preferences", dms=True)
    await table.ada.attack("Bob", action="Mine")
    (sent,) = table.bob.dms()
    if leaves:
        table.leave(table.bob)
        await table.wait(HOUR)
        await table.bob.run_in_dm("pending")
    else:
        await table.nav.run("dossier transfer", character="Bob", to=table.cy.member)
    await erase(table.ada)
    assert sent.deleted


async def test_a_player_who_has_rejoined_goes_on_from_their_dm(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    waiting = await table.bob.run_in_dm("pending")
    prompt = await table.bob.press(waiting, waiting.labels[0])
    table.leave(table.bob)
    await table.wait(DAY + 1)
    table.bob.member = table.guild.add_member(table.bob.user)
    await table.bob.press(await table.bob.pick(prompt, "Dodge"), 2)
    assert table.points("Bob") == 5


async def test_a_leavers_export_has_no_secret_that_a_navigator_played_for_them(table):
    table.leave(table.bob)
    await table.wait(HOUR)
    await table.bob.run_in_dm("pending")
    await table.nav.run("contest", target="Cy", skill="Haggling", secret=True, character="Bob")
    assert table.query("SELECT count(*) FROM contests WHERE secret") == [(1,)]
    held = json.loads(await (await table.bob.run_in_dm("privacy export")).file())
    assert "declared" not in str(held["ledger"])


async def test_a_player_who_leaves_meanwhile_is_missed_at_the_reminder(table):
    await table.nav.run("setup")
    await table.ada.press(await table.ada.attack("Bob"), 1)
    table.leave(table.bob)
    await table.wait(DAY + 1)
    _, reminder = table.posts()
    assert "is not on the server" in reminder
    assert reminder.pinged == {table.nav.id}


@pytest.mark.parametrize("loss", ["starter", "role"])
async def test_a_call_reaches_a_navigator_who_is_there(table, loss):
    role = table.guild.create_role("Navigators", mentionable=True)
    await table.nav.run("setup", navigator_role=role)
    await table.wait(1)
    starter = Person(table, "starter", [role])
    await starter.run("scene start", name="Deck")
    await table.ada.attack("Bob")
    if loss == "starter":
        table.leave(starter)
    else:
        table.env.backend.delete_role(table.guild.id, role.id)
    await table.wait(2 * DAY + 1)
    assert table.last.pinged == {role.id if loss == "starter" else table.nav.id}
    await table.nav.press(await table.nav.run("scene end"), "End the scene")
    assert "ends the scene" in table.last


async def test_a_starter_who_is_also_awaited_is_mentioned_once(table):
    await table.nav.run("scene start", name="Deck")
    await table.nav.register(sheet("Mine"))
    await table.nav.run("npc add", name="Guard", level="good")
    await table.nav.run("npc edit", name="Guard", manual=True)
    panel = await table.nav.run("npc attack", weapon="deadly")
    await table.nav.press(await table.nav.pick(panel, "Mine", menu="targets"), "Send singly")
    assert table.last.raw.count(f"<@{table.nav.id}>") == 1


@pytest.mark.parametrize("while_away", [False, True])
async def test_a_deleted_channels_scene_ends_and_its_contests_are_handed_over(table, while_away):
    room = table.guild.create_text_channel("old")
    await table.env.settle()
    await table.nav.run("scene start", where=room, name="Old")
    await table.nav.run("npc add", where=room, name="Thug", level="fair")
    await table.ada.press(await table.ada.attack("Bob", where=room), 1)
    if while_away:
        table.env.bot.runtime.closing = True
    table.env.backend.delete_channel(room.id)
    await table.env.settle()
    table.env.bot.runtime.closing = False
    await table.restart()
    await table.restart()
    (notice,) = table.posts()
    assert notice.pinged == {table.nav.id}
    listed = await table.nav.press(notice, "See 1 contest left open")
    assert "its channel has been deleted" in listed
    prompt = await table.bob.press(await table.bob.run("pending"), "1. Respond")
    await table.bob.press(await table.bob.pick(prompt, "Dodge"), 2)
    assert "could not be posted: the channel has been deleted" in prompt
    ruled = await table.nav.rule_by_command("stalemate", contest=1)
    assert all(words in ruled for words in ("could not be posted", "Ada against Bob: stalemate"))
    transcript = await table.nav.run("scene transcript", scene=1)
    assert transcript.ephemeral
    assert "ends the scene" in await transcript.file()


async def test_a_scene_can_be_ended_from_elsewhere(table):
    await table.nav.run("scene start", where=await table.thread(), name="Aside")
    assert await table.nav.suggestions("scene end", "scene") == ["1: Aside"]
    assert "has ended" in await table.nav.press(
        await table.nav.run("scene end", scene=1), "End the scene"
    )


async def test_a_private_thread_needs_the_bot_in_it(table):
    thread = await table.thread(type=12, joined=False)
    table.env.inject_error("GET", f"/channels/{thread.id}/messages", status=403, code=50001)
    assert "@mention it" in await table.ada.attack("Bob", where=thread)
    table.env.backend.add_thread_member(thread.id, table.env.backend.bot_user.id)
    assert "Throw 0 to 5" in await table.ada.attack("Bob", where=thread)


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (403, 50001, "View Channel"),
        (400, 200000, "AutoMod"),
        (400, 50035, "a fault"),
        (503, 0, "keeps trying"),
    ],
)
async def test_whoever_pressed_gets_an_outcome_that_cannot_be_posted(table, status, code, cause):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    table.env.inject_error("POST", "/channels/*/messages", status=status, code=code)
    prompt = await table.bob.defend(table.last, "Dodge", 2)
    assert all(words in prompt for words in (cause, "1 + 2 is odd", "5/10"))


async def test_setup_says_what_would_go_wrong(table):
    nav = table.nav
    assert "no Navigator role to call" in await nav.run("setup")
    silent = table.guild.create_role("Silent")
    assert "cannot be pinged" in await nav.run("setup", navigator_role=silent)
    table.env.backend.delete_role(table.guild.id, silent.id)
    await table.env.settle()
    assert "role has been deleted" in await nav.run("setup")
    role = table.guild.create_role("Navigators", mentionable=True)
    assert "Nothing is in the way" in await nav.run("setup", navigator_role=role)
    lost = discord.Permissions(attach_files=True, send_messages_in_threads=True)
    table.close_threads()
    table.grant(table.guild, INVITE_PERMISSIONS & ~lost)
    checkup = await nav.run("setup")
    assert "lacks Attach Files" in checkup
    assert "lacks Send Messages in Threads" in checkup


async def test_a_server_where_people_play_is_not_purged(table):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await table.wait(20 * DAY)
    await table.ada.run("orders")
    await table.wait(20 * DAY)
    assert table.points("Ada") == 10


async def test_server_commands_are_not_offered_in_dms(empty):
    contexts = {
        name: empty.env.backend.find_command(name, None)["contexts"]
        for name in ("attack", "npc", "pending")
    }
    assert contexts == {"attack": [0], "npc": [0], "pending": [0, 1]}


async def test_a_player_who_is_back_is_called_to_what_waits(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    table.query("UPDATE characters SET absent = TRUE WHERE name = 'Bob'")
    await table.bob.run("preferences")
    assert ("Waiting on Bob" in table.last, table.last.pinged) == (True, {table.bob.id})


async def test_a_player_who_is_back_after_the_deadline_is_called_and_the_navigator_is_not(table):
    await table.nav.run("setup")
    table.leave(table.bob)
    await table.wait(2 * HOUR)
    await table.ada.press(await table.ada.attack("Bob"), 1)
    await table.wait(3 * DAY)
    table.bob.member = table.guild.add_member(table.bob.user)
    await table.bob.run("preferences", dms=False)
    assert table.last.pinged == {table.bob.id}


async def test_a_player_who_is_back_in_the_npcs_half_can_pass_from_pending(table):
    await table.nav.run("setup")
    table.leave(table.bob)
    await table.wait(2 * HOUR)
    await table.nav.run("scene start", name="Deck", turns=True, characters="Ada, Bob")
    await table.ada.press(table.last, "Pass")
    table.bob.member = table.guild.add_member(table.bob.user)
    await table.bob.press(await table.bob.run("pending"), "1. Pass")
    assert table.query("SELECT turn FROM scenes") == [(2,)]


async def test_a_player_who_is_back_and_has_only_looked_is_called_on(table):
    await table.nav.run("setup")
    table.leave(table.bob)
    await table.wait(2 * HOUR)
    await table.ada.attack("Bob")
    await table.nav.rule_by_command("void", contest=1)
    table.bob.member = table.guild.add_member(table.bob.user)
    await table.bob.run("pending")
    await table.ada.attack("Bob")
    assert table.last.pinged == {table.bob.id}

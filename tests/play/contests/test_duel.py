import json
import logging
import re

import discord
import pytest

from bot.store.database import _Worker
from bot.ui.incoming import INVITE_PERMISSIONS
from bot.ui.runtime import LATER_SECONDS
from tests.support.sheets import GLOBAL, sheet
from tests.support.table import DAY, Person


async def test_a_duel_by_buttons_to_a_knockout(table):
    ada, bob = table.ada, table.bob
    prompt = await ada.attack("bob", action="Lunges across the table")
    card = table.last
    assert "Ada attacks Bob with Saber, deadly." in card
    assert card.pinged == {bob.id}
    assert "GREAT" not in card
    assert prompt.ephemeral
    assert prompt.labels[:6] == list("012345")

    assert "is sealed" in await ada.press(prompt, 2)
    assert "Ada has thrown" in card
    defence = await bob.press(card, "Respond")
    assert defence.selected == []
    assert len(defence.options) == 13
    await bob.pick(defence, "Dodge")
    assert "Dodge" not in card
    await bob.press(defence, 4)

    outcome = table.last
    assert card.deleted
    assert "Saber GREAT threw 2, Dodge GOOD threw 4" in outcome
    assert "2 + 4 is even and no tie, so the lower skill wins" in outcome
    assert table.points("Bob") == 10
    assert outcome.pinged == {ada.id}

    for left in ("▰▰▰▰▰▱▱▱▱▱ 5/10", "▱▱▱▱▱▱▱▱▱▱ 0/10 · unconscious"):
        await ada.press(await ada.press(table.last, "Again"), 3)
        defence = await bob.press(table.last, "Respond")
        assert defence.selected == ["Dodge GOOD"]
        await bob.press(defence, 3)
        assert "3 + 3 is a tie, so the higher skill wins" in table.last
        assert left in table.last
    assert table.last.labels == ["More"]
    assert "Bob is unconscious" in await bob.attack("Ada")
    assert "Finish off" in (await ada.press(await ada.attack("Bob"), "Act")).labels
    assert len(table.posts()) == 3


async def test_a_duel_by_dm_to_a_knockout(table):
    ada, bob = table.ada, table.bob
    for person in (ada, bob):
        await person.run("preferences", dms=True)
    await ada.attack("Bob")
    await bob.pick(bob.dms()[-1], "Dodge")
    for points in (5, 0):
        await ada.press(ada.dms()[-1], 1)
        await bob.press(bob.dms()[-1], 2)
        assert f"{points}/10" in table.last
        assert f"{points}/10" in ada.dms()[-1]
        assert bob.dms()[-1].labels == ["Describe", "What waits on me"]
        if points:
            await ada.press(table.last, "Again")
    assert table.points("Bob") == 0


async def test_nobody_gets_a_dm_unasked(table):
    await table.exchange()
    assert not [r for r in table.env.http_requests if r.path == "/users/@me/channels"]


async def test_a_closed_dm_changes_nothing_else_and_is_told_once(table):
    bob = table.bob
    await bob.run("preferences", dms=True)
    path = f"/channels/{bob.user.dm_channel.id}/messages"
    table.env.inject_error("POST", path, status=403, code=50007, times=None)
    await table.ada.press(await table.ada.attack("Bob"), 1)
    card = table.last
    assert "DM could not be delivered" in await bob.press(card, "Respond")
    assert "DM could not" not in await bob.press(card, "Respond")
    await bob.defend(card, "Dodge", 2)
    await table.exchange()
    assert table.points("Bob") == 0
    assert sum(request.path == path for request in table.env.http_requests) == 1


@pytest.mark.parametrize("crash", [False, True])
async def test_a_throw_of_zero_survives_a_restart(table, crash):
    await table.ada.press(await table.ada.attack("Bob"), 0)
    card = table.last
    prompt = await table.bob.pick(await table.bob.press(card, "Respond"), "Dodge")
    await table.restart(crash=crash)
    await table.bob.press(prompt, 3)
    assert "0 + 3 is odd" in table.last
    assert card.deleted
    assert table.points("Bob") == 5


async def test_a_throw_can_be_changed_and_nothing_public_moves(table):
    prompt = await table.ada.press(await table.ada.attack("Bob"), 1)
    before = len(table.env.http_requests)
    await table.ada.press(prompt, 4)
    assert len(table.env.http_requests) == before + 1
    await table.bob.defend(table.last, "Dodge", 0)
    assert "4 + 0 is even" in table.last


async def test_every_sealed_throw_looks_the_same_to_everyone(table, caplog):
    """Whichever number is pressed, all that the bot sends and logs is identical."""
    caplog.set_level(logging.DEBUG, "bot")
    prompt = await table.ada.attack("Bob")
    card, seen = table.last, set()
    for fingers in range(6):
        await table.ada.press(prompt, fingers)
        views = [
            card,
            prompt,
            await table.ada.press(card, "Respond"),
            await table.bob.press(card, "Respond"),
            await table.nav.more(card, "Make a ruling"),
            await table.ada.run("pending"),
            await table.ada.run("stats"),
            await table.nav.run("navigator undo"),
        ]
        export = await (await table.ada.run("privacy export")).file()
        shown = json.dumps([(view.raw, view.components) for view in views] + [export])
        seen.add(re.sub(r" \(\d changes? made\)", "", shown))
    assert len(seen) == 1
    assert not [record for record in caplog.records if record.name.startswith("bot")]


async def test_a_wide_gap_resolves_on_the_defence_and_shows_no_throw(table):
    await table.ada.press(await table.ada.attack("Bob"), 4)
    await table.bob.defend(table.last, "Brawling", 2)
    assert "without a throw" in table.last
    assert "threw" not in table.last
    assert table.points("Bob") == 5
    assert table.query("SELECT * FROM revealed_throws") == []


async def test_lock_in_reveals_the_levels_and_fixes_the_defence(table):
    await table.ada.attack("Bob")
    card = table.last
    first, second = [await table.bob.press(card, "Respond") for _ in range(2)]
    await table.bob.press(await table.bob.pick(first, "Saber"), "Lock in")
    assert "Saber GREAT against Saber GREAT.\nEQUAL: Ada wins on an odd total." in card
    assert "already locked in as Saber" in await table.bob.pick(second, "Dodge")


async def test_an_old_prompt_commits_the_defence_that_it_shows(table):
    await table.exchange((2, 4))
    await table.ada.attack("Bob")
    showing_dodge = await table.bob.press(table.last, "Respond")
    card = table.last
    await table.cy.attack("Bob")
    await table.bob.defend(table.last, "Saber", 1)
    await table.bob.press(showing_dodge, 1)
    assert "against Dodge GOOD" in card


async def test_a_press_on_a_finished_contest_leaves_the_next_one_alone(table):
    await table.ada.attack("Bob")
    card = table.last
    stale = await table.ada.press(card, "Respond")
    await table.restart()
    await table.ada.press(await table.ada.press(card, "Respond"), 1)
    await table.bob.defend(card, "Dodge", 2)
    await table.ada.attack("Bob")
    answer = await table.ada.press(stale, 3)
    assert answer.ephemeral
    assert "already settled" in answer
    assert stale.labels == ["What waits on me"]
    assert "Ada to throw" in table.last
    assert table.points("Bob") == 5


async def test_wrong_and_double_presses_change_nothing(table):
    await table.ada.attack("Bob")
    assert "no throw in this contest" in await table.cy.press(table.last, "Respond")
    assert "already has contest 1 open" in await table.ada.attack("Cy")
    await table.bob.defend(table.last, "No Skill", 0)
    outcome = table.last
    assert "Again is for the side that began it" in await table.bob.press(outcome, "Again")
    assert "for the defender" in await table.ada.press(outcome, "Strike back")
    await table.ada.press(outcome, "Again")
    await table.bob.defend(table.last, "Dodge", 1)
    await table.nav.rule_by_command("stalemate")
    assert "already followed that up" in await table.ada.press(outcome, "Again")
    assert table.points("Bob") == 5


async def test_strike_back_asks_once_and_then_reuses_the_attack(table):
    menu = await table.bob.press(await table.exchange(), "Strike back")
    prompt = await table.bob.pick(menu, "Brawling", menu="Incapacitating")
    assert "Bob attacks Ada with Brawling, incapacitating" in table.last
    assert table.last.pinged == {table.ada.id}
    await table.bob.press(prompt, 1)
    await table.ada.defend(table.last, "Brawling", 2)
    assert table.points("Ada") == 7
    await table.ada.press(await table.ada.press(table.last, "Strike back"), 2)
    assert "Ada attacks Bob with Saber, deadly" in table.last


async def test_a_contest_wounds_nobody(table):
    await table.ada.press(await table.ada.run("contest", target="Bob", skill="haggling"), 1)
    await table.bob.defend(table.last, "Haggling", 2)
    assert "Ada beats Bob" in table.last
    assert "/10" not in table.last
    assert table.points("Bob") == 10


async def test_a_near_miss_is_suggested_and_never_played_silently(table):
    question = await table.ada.attack("Bob", "Sabre")
    assert "Did you mean Saber?" in question
    assert table.posts() == []
    await table.ada.press(question, "Saber GREAT")
    assert "with Saber" in table.last


async def test_an_unlisted_skill_takes_one_confirmation(table):
    question = await table.ada.attack("Bob", "Harpoon")
    await table.restart()
    await table.ada.press(await table.ada.press(question, "Play it at No Skill"), 2)
    await table.bob.defend(table.last, "Brawling", 0)
    assert "Harpoon No Skill" in table.last
    assert "0" in (await table.ada.press(table.last, "Again")).labels


async def test_global_is_claimed_by_either_side_and_shown(table):
    await table.cy.register(GLOBAL)
    question = await table.cy.run("contest", target="Bob", skill="Astronomy")
    await table.cy.press(question, "Claim GLOBAL (FAIR)")
    assert "Astronomy (GLOBAL claim)" in table.last

    await table.ada.run("contest", target="Imogen", skill="Cartography")
    card = table.last
    prompt = await table.cy.pick(await table.cy.press(card, "Respond"), "Scholarship (GLOBAL")
    await table.cy.submit(await table.cy.press(prompt, "Name the skill"), "Geography")
    await table.cy.press(prompt, 1)
    assert "against Geography (GLOBAL claim) FAIR" in card


@pytest.mark.parametrize("typed", ["O'Malley", "o’malley", " OMALLEY ", "Seán", "sean  o`malley"])
async def test_a_target_is_found_however_it_is_typed(table, typed):
    await table.player("Seán O’Malley")
    assert "attacks Seán O’Malley" in await table.ada.declare(typed)


async def test_a_target_can_be_a_mention_and_a_wrong_one_says_what_to_do(table):
    assert "Did you mean Bob?" in await table.ada.attack("Bobb")
    assert (await table.ada.attack("Zebedee")).labels == ["Who is here?"]
    assert "both sides" in await table.ada.attack("Ada")
    assert "no character yet" in await table.ada.attack(f"<@{table.nav.id}>")
    assert "/dossier new" in await table.nav.attack("Ada")
    assert "not your character" in await table.ada.attack("Cy", character="Bob")
    assert "the limit is 200" in await table.ada.attack("Bob", action="x" * 201)
    assert "attacks Bob" in await table.ada.declare(f"<@{table.bob.id}>")


@pytest.mark.parametrize(
    ("name", "raw"),
    [
        ("Lexi _the_ Red", r"Lexi \_the\_ Red"),
        ("||Spy||", r"\|\|Spy\|\|"),
        ("@everyone", r"\@everyone"),
        ("[a](http://b.example)", r"\[a\](http\://b\.example)"),
        ("<@1234> :x:", r"\<\@1234\> \:x:"),
    ],
)
async def test_names_stay_text_and_ping_nobody(table, name, raw):
    owner = await table.player(name)
    await table.ada.attack(name, action=name)
    assert table.last.raw.count(raw) == 3
    assert table.last.pinged == {owner.id}
    await owner.defend(table.last, "No Skill", 0)
    assert f"Ada hits {name}" in table.last
    assert raw in table.last.raw


async def test_the_bot_throws_for_the_defender_when_one_person_has_both_sides(table):
    await table.ada.register(sheet("Twin"))
    table.chance.next_throws = [2]
    prompt = await table.ada.press(await table.ada.attack("Ada"), 1)
    assert "0" not in prompt.labels
    await table.ada.press(await table.ada.pick(prompt, "Dodge"), "Lock in")
    assert "threw 2 (by the bot: one person has both sides)" in table.last


async def test_a_declared_attack_lands_though_its_maker_fell_meanwhile(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    card = table.last
    await table.nav.run("navigator wound", character="Ada", points=10)
    await table.bob.defend(card, "Dodge", 2)
    assert table.points("Bob") == 5


@pytest.mark.parametrize("forum", [False, True])
async def test_the_second_throw_comes_a_day_later_in_an_archived_thread(table, forum):
    thread = await table.thread(table.guild.create_forum_channel("tales") if forum else None)
    prompt = await table.ada.attack("Bob", where=thread)
    (card,) = table.posts(thread)
    await table.wait(DAY - 60)
    edit = f"/channels/{thread.id}/messages/*"
    table.env.inject_error("PATCH", edit, status=400, code=50083)
    await table.ada.press(prompt, 1)
    before = len(table.env.http_requests)
    await table.bob.defend(card, "Dodge", 2)
    calls = [r.method for r in table.env.http_requests[before:] if r.path.startswith("/channels")]
    assert calls == ["POST"], "Respond took a token for the card"
    assert "Ada hits Bob" in table.posts(thread)[-1]
    assert card.deleted


async def test_a_thread_that_the_bot_cannot_post_in_is_refused_up_front(table):
    thread = await table.thread()
    table.close_threads()
    table.grant(table.guild, discord.Permissions(INVITE_PERMISSIONS.value & ~(1 << 38)))
    assert "lacks Send Messages in Threads" in await table.ada.attack("Bob", where=thread)
    assert table.query("SELECT * FROM contests") == []


async def test_an_exchange_costs_one_call_against_the_global_limit(table):
    before = len(table.env.http_requests)
    await table.exchange()
    paths = [request.path for request in table.env.http_requests[before:]]
    assert len([path for path in paths if not path.startswith(("/interactions", "/webhooks"))]) == 1


async def test_autocomplete_offers_targets_and_only_your_own_skills(table):
    assert await table.ada.suggestions("attack", "target") == ["Bob", "Cy", "Ada"]
    assert await table.ada.suggestions("attack", "skill", "sab") == ["Saber"]
    assert await table.ada.suggestions("attack", "skill", character="Bob") == []
    assert await table.ada.suggestions("attack", "character") == ["Ada"]
    stranger = Person(table, "stranger")
    assert await stranger.suggestions("attack", "skill") == []


async def test_the_longest_of_everything_fits_discords_limits(table):
    """The table checks every request against them when it closes."""
    skill, names = "@" * 60, [f"{'@' * 63}{letter}" for letter in "abcdefgh"]
    people = [Person(table, "@" * 31 + name[-1]) for name in names]
    for person, name in zip(people, names, strict=True):
        await person.register(sheet(name).replace("Dodge", skill) + "Weakness: " + "@" * 500)
    leader, defender, *allies = people
    for ally in allies:
        await ally.attack(names[1], skill, action="@" * 200)
    card = await leader.attack(names[1], skill, action="@" * 200, group=True)
    for ally in allies:
        await ally.press(card, "Join")
    await leader.press(card, "Lock in")
    number = int(card.text.rpartition(" ")[2])
    for ruling in ("initiator_down", "defender_up") * 2 + ("defender_up", "defender_down"):
        await table.nav.rule_by_command(ruling, contest=number)
    assert "Page 1 of 2" in await defender.run("pending")
    await table.nav.name_defence(card, skill)
    assert "to throw" in card
    await leader.press(await leader.press(card, "Respond"), 1)
    await table.nav.rule(card, "The bot throws for")
    assert "earlier rulings" in table.last
    assert "Undo" in (await table.nav.run("navigator undo")).labels


async def test_an_exchange_takes_five_transactions(table, monkeypatch):
    commits, run = [], _Worker._run

    def counted(worker, connection):
        commits.extend([1] * ("IMMEDIATE" in worker._begin))
        run(worker, connection)

    monkeypatch.setattr(_Worker, "_run", counted)
    await table.exchange()
    # One more chooses the defence, which later exchanges remember.
    assert len(commits) == 5 + 1
    await table.wait(LATER_SECONDS)
    assert table.query("SELECT DISTINCT state FROM posts") == [("shown",)]


async def test_a_deletion_whose_record_is_lost_is_made_again_and_posts_nothing(table, monkeypatch):
    monkeypatch.setattr(table.env.bot.runtime.sender, "_act_later", lambda _: None)
    await table.exchange()
    before = [post.id for post in table.posts()]
    assert ("due",) in table.query("SELECT state FROM posts")
    await table.restart()
    await table.wait(LATER_SECONDS)
    assert [post.id for post in table.posts()] == before
    assert table.query("SELECT DISTINCT state FROM posts") == [("shown",)]

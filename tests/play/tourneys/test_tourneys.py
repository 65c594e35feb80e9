import json
import re

import pytest
from pydantic import TypeAdapter

from bot.core import personal
from bot.features.practice.actions.drills import solution
from bot.features.practice.tables import Question
from tests.support.table import DAY, Person


async def begun(table, *people, **options):
    """The card, and each player's private message."""
    card = await table.ada.run("tourney start", **options)
    screens = {person: await person.press(card, "Join") for person in people}
    await table.ada.press(card, "Begin")
    return card, screens


async def end(table, card):
    await table.ada.press(await table.ada.press(card, "End"), "End the tourney")


async def forfeit(person, card):
    await person.press(await person.press(card, "Drop out"), "Forfeit and drop out")


async def beat(winner, loser, screens):
    """Between equals, an odd total hits."""
    title = re.search(r"Round \d+ against", screens[winner].text)[0]
    while title in screens[winner]:
        attacks = "to attack" in screens[winner]
        await winner.press(screens[winner], 1 if attacks else 2)
        await loser.press(screens[loser], 2)


async def race(table, person, screen, seconds, calls=range(10), wrong=()):
    ((stored,),) = table.query("SELECT questions FROM tourneys WHERE NOT ended")
    questions = TypeAdapter(list[Question]).validate_json(stored)
    for call in calls:
        await table.wait(seconds)
        ending = f":{solution(questions[call])}"
        fitting = (c for c in screen.controls if c["custom_id"].endswith(ending) != (call in wrong))
        await person.press(screen, next(fitting)["label"])


async def test_25_people_get_one_card_and_one_message_a_round(empty):
    people = [Person(empty, f"player{number}") for number in range(25)]
    card, screens = await begun(empty, *people)
    for number in (1, 2, 3):
        assert empty.last.pinged == {person.id for person in people}
        by_id = {str(person.id): person for person in people}
        for first, second in re.findall(r"<@(\d+)> v <@(\d+)>", empty.last.raw):
            assert f"Round {number}:" in card
            await beat(by_id[first], by_id[second], screens)
    await end(empty, card)
    assert len(empty.posts()) == 2
    assert "is over" in empty.last
    assert not any(post.controls for post in empty.posts())
    met = empty.query("SELECT first_id, second_id FROM pairings")
    assert len(set(map(frozenset, met))) == len(met) == 4 * 13
    assert empty.query("SELECT sum(wins), sum(losses), sum(byes) FROM entrants") == [(36, 36, 3)]
    # Join, and then nothing but throws.
    assert max(person.effort["presses"] for person in people) == 1 + 3 * 3
    page = await empty.ada.run("tourney standings")
    assert (await empty.ada.press(page, "Next")).text.count("of 1 night") == 10


async def test_throws_are_sealed_and_the_opponent_sees_without_a_press(table):
    ada, bob = table.ada, table.bob
    ledger = table.query("SELECT * FROM ledger")
    card, screens = await begun(table, ada, bob)
    assert "Ada (you) · GREAT" in screens[ada]
    stale, looks = screens[ada].frozen(), set()
    await ada.press(screens[ada], 4)
    for fingers in (5, 1):
        export = await (await ada.run("privacy export")).file()
        looks.add((card.raw, screens[bob].raw, export))
        screens[ada] = await ada.press(stale, fingers)
    assert len(looks) == 1
    assert "ada has thrown" in screens[bob]
    await bob.press(screens[bob], 2)
    assert "1 + 2" in screens[ada] or "2 + 1" in screens[ada]
    assert "Sealed" not in await ada.press(stale, 0)
    assert "not in this tourney" in await table.cy.press(stale, 0)
    assert table.query("SELECT * FROM ledger") == ledger
    assert table.points("Ada") == table.points("Bob") == 10


async def test_only_the_starter_or_a_navigator_runs_it(empty):
    card = await empty.ada.run("tourney start")
    for _ in range(2):
        await empty.bob.press(card, "Join")
    assert "Begin" not in card.labels
    await empty.cy.press(card, "Join")
    stale = card.frozen()
    await empty.cy.press(card, "Drop out")
    assert "Begin" not in card.labels
    assert "needs two players" in await empty.ada.press(stale, "Begin")
    await empty.cy.press(card, "Join")
    assert "Only whoever started" in await empty.bob.press(card, "Begin")
    assert "has begun" in await empty.nav.press(card, "Begin")
    assert "moved on" in await empty.ada.press(stale, "Begin")
    for label in ("Next round", "End"):
        assert "Only whoever started" in await empty.bob.press(card, label)
    assert "has a tourney already" in await empty.bob.run("tourney start")
    await end(empty, card)
    assert "no result" in card
    assert "is over" in await empty.bob.press(stale, "Join")


async def test_a_sleeper_is_dropped_and_a_latecomer_plays_after_a_restart(empty):
    ada, bob, cy = empty.ada, empty.bob, empty.cy
    card, screens = await begun(empty, ada, bob)
    await ada.press(screens[ada], 3)
    assert "from the next round" in await cy.press(card, "Join")
    await empty.restart()
    question = await ada.press(card, "Next round")
    assert "Yet to throw: bob." in question
    again = question.frozen()
    await ada.press(question, "Move on")
    assert empty.last.pinged == {ada.id, cy.id}
    assert "moved on" in await ada.press(again, "Move on")
    assert "1. ada 1–0\n2. bob 0–1 · out" in card
    assert "against cy" in await ada.press(screens[ada], "Refresh")
    await ada.press(screens[ada], 3)
    await forfeit(cy, card)
    assert "You beat cy by forfeit" in screens[ada]
    assert "waits for two players" in card
    assert "Round 3 against ada" in await bob.press(card, "Join")


async def test_a_retired_character_finishes_its_bout_and_the_next_is_plain(table):
    ada, bob = table.ada, table.bob
    card, screens = await begun(table, ada, bob)
    await bob.run("dossier retire", character="Bob")
    assert "Bob (you) · GREAT" in await bob.press(card, "Play")
    screens[bob] = await bob.press(card, "Play")
    await beat(ada, bob, screens)
    assert "bob (you) · GREAT" in screens[bob]
    assert "Last round: You lost to ada" in screens[bob]


async def test_an_erased_player_forfeits_and_is_named_nowhere(table):
    ada, bob = table.ada, table.bob
    card, screens = await begun(table, ada, bob)
    await beat(ada, bob, screens)
    await bob.press(screens[bob], 1)
    export = json.loads(await (await ada.run("privacy export")).file())
    assert [(night["name"], night["wins"]) for night in export["tourneys"]] == [("ada", 1)]
    assert [bout["won"] for bout in export["tourney_bouts"]] == [1, None]
    question = await ada.run("privacy delete")
    await ada.press(question, question.labels[0])
    assert "Deleted user 1–1" in card
    assert "ada" not in await bob.run("tourney standings")
    stored = str([table.query(f"SELECT * FROM {t}") for t in ("tourneys", "entrants", "pairings")])
    assert not re.search(f"(?i)ada|{ada.id}", stored)


async def test_a_deleted_channel_ends_it_and_a_purge_takes_it(empty):
    _, screens = await begun(empty, empty.ada, empty.bob)
    await beat(empty.bob, empty.ada, screens)
    other = empty.guild.create_text_channel("hold")
    empty.env.backend.delete_channel(empty.channel.id)
    await empty.env.settle()
    assert "1. bob won 1 of 1 night" in await empty.ada.run("tourney standings", where=other)
    empty.query("INSERT INTO deadlines VALUES (99, ?1, 'purge', ?1, 0, 0, 0)", empty.guild.id)
    empty.env.backend.remove_guild(empty.guild.id)
    await empty.restart()
    await empty.wait(DAY)
    assert empty.query("SELECT id FROM entrants UNION SELECT id FROM pairings") == []


async def test_the_race_ranks_by_accuracy_then_time_and_forgives_a_restart(empty):
    ada, bob, cy = empty.ada, empty.bob, empty.cy
    card, screens = await begun(empty, ada, bob, cy, event="race")
    assert len({screen.text for screen in screens.values()}) == 1
    first_call = screens[cy].frozen()
    await race(empty, cy, screens[cy], 1, wrong=[4])
    await race(empty, bob, screens[bob], 3)
    await race(empty, ada, screens[ada], 2, range(5))
    await empty.restart(down_for=300)
    await race(empty, ada, screens[ada], 2, range(5, 10))
    await cy.press(card, "Drop out")
    assert "Finished: 9/10" in await cy.press(card, "Join")
    assert "Finished: 9/10" in await cy.press(first_call, first_call.labels[0])
    await end(empty, card)
    rows = re.findall(r"\d\. (\w+) (\d+)/10 in (\d+)\.", card.text)
    assert rows == [("ada", "10", "18"), ("bob", "10", "27"), ("cy", "9", "9")]
    await end(empty, (await begun(empty, ada, bob))[0])
    standings = await bob.run("tourney standings")
    assert "1. ada won 1 of 2 nights" in standings
    assert "nav" not in standings


async def test_a_call_ends_with_its_round(empty):
    ada, bob = empty.ada, empty.bob
    card, screens = await begun(empty, ada, bob)
    first = empty.last
    stale = first.frozen()
    await beat(ada, bob, screens)
    second = empty.last
    assert first.deleted
    for label in ("Play", "Next round", "End"):
        assert "has moved on" in await ada.press(stale, label)
    assert "Close round 2" in await ada.press(second, "Next round")
    await bob.press(card, "Drop out")
    assert not second.controls


async def test_a_bye_counts_at_once_unless_its_round_goes_unplayed(empty):
    card, _ = await begun(empty, empty.ada, empty.bob, empty.cy)
    assert re.search(r"1\. \w+ 0–0 · 1 bye", card.text)
    standings = await empty.ada.run("tourney standings")
    assert "1 bye" in standings
    assert len(re.findall(r"1\. \w+ 1 night under way", standings.text)) == 3
    assert "won" not in standings
    await end(empty, card)
    assert "It ended with no result" in card


async def test_sleepers_are_told_why_and_stay_on_the_card(empty):
    ada, bob = empty.ada, empty.bob
    card, screens = await begun(empty, ada, bob)
    await ada.press(await ada.press(card, "Next round"), "Move on")
    assert "round 1 closed before you threw. Join to play from the next round" in screens[bob]
    assert re.search("Out: ada.+bob", card.text)


async def test_every_private_message_follows_a_drop_out_and_the_end(empty):
    card, screens = await begun(empty, empty.ada, empty.bob)
    both = screens[empty.bob], await empty.bob.press(card, "Drop out")
    assert all("You dropped out" in one and one.labels == ["Join"] for one in both)
    await end(empty, card)
    assert all("is over" in one and not one.controls for one in both)


async def test_private_messages_follow_an_erasure(empty):
    ada, bob = empty.ada, empty.bob
    _, screens = await begun(empty, ada, bob)
    await ada.press(screens[ada], 1)
    question = await ada.run("privacy delete")
    await ada.press(question, question.labels[0])
    assert "not in this tourney" in screens[ada]
    assert "You beat Deleted user by forfeit" in screens[bob]


async def test_a_finished_race_stands_and_its_review_gives_both_answers(empty):
    ada = empty.ada
    card, screens = await begun(empty, ada, empty.bob, event="race")
    await race(empty, ada, screens[ada], 1, wrong=range(10))
    assert "Finished: 0/10" in await ada.press(card, "Drop out")
    await end(empty, card)
    ((stored,),) = empty.query("SELECT questions FROM tourneys")
    first = TypeAdapter(list[Question]).validate_json(stored)[0]
    sides = ["Initiator", "Defender"]
    right, said = sides[solution(first)], sides[1 - solution(first)]
    assert f"Call 1 ❌ You said {said}. Right answer: {right}." in screens[ada]
    assert screens[ada].text.count("You said") == 10


async def test_ending_before_it_begins_promises_no_standings(empty):
    question = await empty.ada.press(await empty.ada.run("tourney start"), "End")
    assert "there are no standings" in await empty.ada.press(question, "End the tourney")


async def test_pending_leads_to_a_bout_only_while_it_waits_for_your_throw(empty):
    ada, bob, cy = empty.ada, empty.bob, empty.cy
    card, screens = await begun(empty, ada, bob)
    await cy.press(card, "Join")
    assert "Nothing waits" in await cy.run("pending")
    waiting = await ada.run("pending")
    assert f"Practice night in <#{empty.channel.id}>: your throw in round 1" in waiting
    screen = await ada.press(waiting, "1. Play")
    assert "Sealed" in await ada.press(screen, 2)
    assert "Nothing waits" in await ada.run("pending")
    await bob.press(screens[bob], 2)
    assert "Throw 0 to 5" in screen
    assert (await ada.run("pending")).labels == ["1. Play", "Act"]
    await cy.press(card, "Drop out")
    await forfeit(bob, card)
    for person in (ada, bob):
        assert "Nothing waits" in await person.run("pending")


async def test_pending_lists_a_race_from_its_beginning_until_you_are_done(empty):
    ada, bob, cy = empty.ada, empty.bob, empty.cy
    card = await ada.run("tourney start", event="race")
    for person in (ada, bob, cy):
        await person.press(card, "Join")
    assert "Nothing waits" in await ada.run("pending")
    await ada.press(card, "Begin")
    await race(empty, ada, await ada.press(await ada.run("pending"), "1. Play"), 1)
    await cy.press(card, "Drop out")
    for person in (ada, cy, empty.nav):
        assert "Nothing waits" in await person.run("pending")
    assert "you have calls to answer" in await bob.run("pending")
    await end(empty, card)
    assert "Nothing waits" in await bob.run("pending")


async def test_pending_keeps_a_tourney_to_its_server_and_a_bye_waits_for_nothing(empty):
    people = empty.ada, empty.bob, empty.cy
    await begun(empty, *people)
    assert sum(["1. Play" in (await one.run("pending")).labels for one in people]) == 2
    other = empty.new_server()
    channel = other.create_text_channel("hold")
    for person in people:
        person.member = other.add_member(person.user)
        assert "Nothing waits" in await person.run("pending", where=channel)


async def test_a_bout_played_from_a_dm_belongs_to_its_server(empty):
    ada, bob = empty.ada, empty.bob
    card, _ = await begun(empty, ada, bob)
    screens = {p: await p.press(await p.run_in_dm("pending"), "1. Play") for p in (ada, bob)}
    await beat(ada, bob, screens)
    assert "1. ada 1–0" in card
    assert empty.last.pinged == {ada.id, bob.id}
    assert empty.query("SELECT DISTINCT guild_id FROM revealed_throws") == [(empty.guild.id,)]
    await ada.press(await ada.run("privacy delete"), "Delete my data")
    assert "in its server" in await ada.press(screens[ada], "Join")


async def test_a_sleeper_who_comes_back_and_leaves_is_not_said_to_have_been_dropped(empty):
    ada, bob = empty.ada, empty.bob
    card, screens = await begun(empty, ada, bob)
    await ada.press(await ada.press(card, "Next round"), "Move on")
    await bob.press(card, "Join")
    await bob.press(card, "Drop out")
    assert screens[bob].text.startswith("You are out, with no bout since round 1 closed")
    for person in (ada, bob):
        await person.press(card, "Join")
    await bob.press(screens[bob], 1)
    await forfeit(bob, card)
    assert screens[bob].text.startswith("You dropped out of this tourney.")


@pytest.mark.parametrize("stage", ["gathering", "running", "ended"])
async def test_a_long_erasure_leaves_no_name_on_a_card(empty, monkeypatch, stage):
    ada, bob = empty.ada, empty.bob
    if stage == "gathering":
        await ada.run("tourney start")
    else:
        card, screens = await begun(empty, ada, bob)
        await beat(ada, bob, screens)
    if stage == "ended":
        await end(empty, card)
    # The cards are redrawn before its steps reach the tourneys.
    monkeypatch.setattr(personal, "erase_more", lambda *_, **__: False)
    await ada.press(await ada.run("privacy delete"), "Delete my data")
    assert not re.search(f"ada|{ada.id}", " ".join(post.raw for post in empty.posts()))


async def test_a_second_start_offers_end_only_to_those_who_may(table):
    await table.ada.run("tourney start")
    assert (await table.bob.run("tourney start")).labels == ["Join", "Drop out"]
    assert "End" in (await table.ada.run("tourney start")).labels


async def test_a_race_says_that_it_is_over_and_keeps_its_misses(empty):
    ada, bob = empty.ada, empty.bob
    card, screens = await begun(empty, ada, bob, event="race")
    await race(empty, ada, screens[ada], 1, wrong=[2])
    await race(empty, bob, screens[bob], 1)
    assert "Everyone has finished" in card
    await end(empty, card)
    await empty.restart(DAY)
    assert ("is over" in empty.last, empty.last.pinged) == (True, {ada.id, bob.id})
    assert "You said" in await ada.press(empty.last, "My misses")

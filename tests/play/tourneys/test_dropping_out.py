"""Leaving a tourney costs nobody a bout unawares."""

from tests.play.tourneys.test_tourneys import beat, begun, end


async def test_leaving_as_a_round_starts_by_itself_changes_no_result(empty):
    ada, bob = empty.ada, empty.bob
    card, screens = await begun(empty, ada, bob)
    await beat(ada, bob, screens)
    stale = screens[bob].frozen()
    assert "You dropped out" in await ada.press(card, "Drop out")
    assert "Wait for the next round" in await bob.press(stale, 1)
    await end(empty, card)
    assert "ada wins.\n1. ada 1–0 · out\n2. bob 0–1" in card


async def test_the_opponent_has_a_bye_if_the_rest_of_the_round_is_played(empty):
    people = {one.id: one for one in (empty.ada, empty.bob, empty.cy, empty.nav)}
    card, screens = await begun(empty, *people.values())
    sql = """SELECT user_id FROM pairings JOIN entrants ON entrants.id IN (first_id, second_id)
             ORDER BY pairings.id"""
    leaver, left, winner, loser = (people[user_id] for (user_id,) in empty.query(sql))
    await leaver.press(card, "Drop out")
    await beat(winner, loser, screens)
    sql = "SELECT losses, byes > 0 FROM entrants WHERE user_id = ?"
    assert [empty.query(sql, one.id) for one in (leaver, left)] == [[(0, 0)], [(0, 1)]]


async def test_a_bout_that_has_begun_is_forfeited_only_once_that_is_agreed(empty):
    ada, bob = empty.ada, empty.bob
    card, screens = await begun(empty, ada, bob)
    await bob.press(screens[bob], 1)
    question = await ada.press(card, "Drop out")
    assert "counts as a loss" in question
    assert "1 bout to go" in card
    await ada.press(screens[ada], 1)
    await beat(ada, bob, screens)
    await bob.press(screens[bob], 1)
    again = await ada.press(question, "Forfeit and drop out")
    assert "in round 2?" in again
    await ada.press(again, "Forfeit and drop out")
    assert "ada 1–1 · out" in card

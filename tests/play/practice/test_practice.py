import json
import re

import pytest

from tests.support.table import Shown


async def test_a_bout_in_a_dm_is_one_message_and_one_press_an_exchange(empty):
    ada = empty.ada
    empty.chance.next_throws = [0] * 9
    bout = await ada.run_in_dm("practice", weapon="deadly")
    for fingers in (1, 2, 3):
        await ada.press(bout, fingers)
    assert "ada threw 3 against 0 and hits Steady Automaton" in bout
    assert "ada wins the bout" in bout
    assert len(ada.dms()) == 1
    assert (await ada.press(bout, "Rematch")).text.count("10/10") == 2
    assert "3 won, 0 lost" in await ada.run_in_dm("stats")
    assert empty.query("SELECT * FROM ledger") == empty.query("SELECT * FROM characters") == []


async def test_a_bout_with_a_friend_seals_throws_and_spares_real_wounds(table):
    bout = await table.ada.run("practice", friend=table.bob.member, character="Ada", skill="dodge")
    assert bout.pinged == {table.bob.id}
    assert "Ada (Dodge) · GOOD" in bout
    looks = set()
    for fingers in (4, 1):
        await table.ada.press(bout, fingers)
        looks.add(json.dumps([bout.raw, bout.components]))
    assert len(looks) == 1
    assert "None of your throws" in await table.ada.run("stats")
    assert "not yours" in await table.cy.press(bout, 1)
    await table.restart()
    await table.bob.press(bout, 2)
    assert "7/10" in bout
    assert table.points("Bob") == 10
    assert len(table.posts()) == 1


async def test_a_bout_whose_message_fell_behind_catches_up(empty):
    empty.chance.next_throws = [0, 0]
    bout = await empty.ada.run("practice")
    empty.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await empty.ada.member.click(bout, label="1")
    assert "7/10" not in bout
    result = await empty.ada.member.click(bout, label="5")
    assert "nothing changed" in Shown(empty.env, result.followups[0]._message)
    assert "ada threw 1 against 0" in bout


async def test_a_bout_needs_a_throw_to_practise(empty):
    assert "at most one apart" in await empty.ada.run(
        "practice", level="none", opponent_level="good"
    )
    assert "no character" in await empty.ada.run("practice", skill="Saber")
    assert "someone else" in await empty.ada.run("practice", friend=empty.ada.member)


async def test_the_reader_says_what_gave_you_away_and_stats_agree_in_time(empty):
    ada = empty.ada
    bout = await ada.run_in_dm("practice", bot="reader")
    for number in range(34):
        if "Rematch" in bout.labels:
            await ada.press(bout, "Rematch")
        await ada.press(bout, number % 6)
        if number == 10:
            assert "What gave you away: you switch between odd and even" in bout
            assert "Too few throws" in await ada.run_in_dm("stats")
    stats = await ada.run_in_dm("stats")
    assert "you switch between odd and even 100% of the time" in stats
    assert "`0` 18%" in stats


async def test_stats_count_only_your_own_revealed_throws(table):
    await table.exchange((5, 2))
    await table.bob.run("orders", defence="Dodge", auto_throw=True)
    await table.ada.press(await table.ada.attack("Bob", weapon="incapacitating"), 5)
    await table.ada.press(await table.ada.attack("Cy"), 0)
    ada, bob = await table.ada.run("stats"), await table.bob.run("stats")
    assert ada.ephemeral
    assert "Your 2 throws" in ada
    assert "`5` 100%" in ada
    assert "Your 1 throw\n" in bob


def call(drill):
    """The right button, worked out from the message alone, as a player must."""
    text = drill.text.partition("Drill")[2]
    order = ["No Skill", "FAIR", "GOOD", "GREAT", "SUPERIOR"]
    sides = re.findall(rf": ({'|'.join(order)})(?: with (\d+) assistants?)?\n(.+)", text)
    mine, theirs = (order.index(side[0]) for side in sides)
    a, b = (
        0 if "alone" in hand else ("thumb" in hand) + int(re.search(r"\d", hand)[0])
        for _, _, hand in sides
    )
    count = 0
    for _ in range(int(sides[0][1] or 0)):
        count += 1
        if count % 2 and mine < 4:
            mine += 1
            count = 0 if mine == 4 else count
        elif count % 2:
            theirs = max(theirs - 1, 0)
    higher_wins = abs(mine - theirs) > 1 or (a + b) % 2 == 1 or (a == b and mine != theirs)
    wins = higher_wins == (mine >= theirs)
    if wounds := re.search(r"weapon is (\w+), and the defender has (\d+)", text):
        return f"{max(int(wounds[2]) - wins * (5 if wounds[1] == 'deadly' else 3), 0)}/10"
    return "Initiator" if wins else "Defender"


async def test_a_drill_in_a_dm_explains_a_miss_and_goes_on_to_groups_and_wounds(empty):
    ada = empty.ada
    drill, stale = await ada.run_in_dm("drill"), await ada.run_in_dm("drill")
    await ada.press(drill, next(label for label in drill.labels if label != call(drill)))
    assert re.search(r"No: .*Equal levels and \d \+ \d is", drill.text, re.DOTALL)
    assert "already answered" in await ada.press(stale, "Initiator")
    asked = []
    for _ in range(45):
        asked.append(drill.text)
        assert "Right" in await ada.press(drill, call(drill))
    for later in ("assistant", "What is left"):
        assert not any(later in text for text in asked[:10])
        assert any(later in text for text in asked)


@pytest.mark.parametrize(
    ("initiator", "defender", "assistants", "expected"),
    [
        ("good", "good", 0, ["50%", "18 of 36", "1 more assisting: 66.7%"]),
        ("fair", "great", 1, ["33.3%", "2 more assisting: 50%"]),
        ("none", "superior", 0, ["wins 0%", "5 more assisting: 33.3%"]),
        ("great", "great", 2, ["100%", "SUPERIOR against GOOD", "cannot improve"]),
    ],
)
async def test_odds(empty, initiator, defender, assistants, expected):
    options = {"initiator": initiator, "defender": defender, "assistants": assistants}
    answer = await empty.ada.run_in_dm("odds", **options)
    assert [words for words in expected if words not in answer] == []

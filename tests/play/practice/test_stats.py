import json
import re
from datetime import UTC, datetime

from tests.play.practice.test_practice import call
from tests.play.tourneys.test_tourneys import begun, end, race
from tests.support.table import DAY


async def drills(person, stats):
    return await person.press(stats, "Drills and races")


async def answer(person, *rightly):
    drill = await person.run("drill")
    for right in rightly:
        correct = str(call(drill))
        await person.press(drill, next(x for x in drill.labels if (x == correct) is right))


async def test_there_is_no_chart_of_nothing(table):
    assert (await table.ada.run("stats")).pictures == []


async def test_the_spread_is_charted_and_told(table):
    await table.exchange((5, 2))
    await table.exchange((1, 2))
    stats = await table.ada.run("stats")
    assert stats.pictures == [
        "Spread of throws, a bar chart. 0: 0%, 1: 50%, 2: 0%, 3: 0%, 4: 0%, 5: 50%."
    ]
    assert "`0` 0% · `1` 50% · `2` 0%\n`3` 0% · `4` 0% · `5` 50%" in stats


async def test_drills_are_totalled_by_week_exported_and_erased(table):
    ada = table.ada
    await answer(ada, False)
    await table.wait(14 * DAY)
    await answer(ada, True, True, False, True)
    await answer(table.bob, True)
    stats = await drills(ada, await ada.run("stats"))
    assert re.findall(r": (\d of \d) right", stats.text) == ["0 of 1", "3 of 4"]
    assert re.findall(r"\d+%", stats.pictures[0]) == ["0%", "75%"]
    weeks = json.loads(await (await ada.run("privacy export")).file())["drill_weeks"]
    began = [f"{datetime.fromtimestamp(week['began_at'], UTC):%a %T}" for week in weeks]
    assert began == ["Mon 00:00:00"] * 2
    await ada.press(await ada.run("privacy delete"), "Delete my data")
    assert table.query("SELECT user_id FROM drill_weeks") == [(table.bob.id,)]


async def test_only_the_latest_six_weeks_are_shown(table):
    for week in range(7):
        await answer(table.ada, week > 0)
        await table.wait(7 * DAY)
    stats = await drills(table.ada, await table.ada.run("stats"))
    assert re.findall(r"(\d) of 1 right", stats.text) == ["1"] * 6


async def test_finished_races_are_totalled_in_their_server_exported_and_erased(empty):
    ada, bob = empty.ada, empty.bob
    for seconds, wrong in ((2, [0]), (1, [1, 2, 3])):
        card, screens = await begun(empty, ada, bob, event="race")
        await race(empty, ada, screens[ada], seconds, wrong=wrong)
        await race(empty, bob, screens[bob], 1, range(9))
        assert "race" not in await bob.run("stats")
        await end(empty, card)
    for stats in (await ada.run("stats"), await ada.run_in_dm("stats")):
        assert "Your 2 drill races\n16 of 20 right (80%)\nBest: 9/10 in 18." in await drills(
            ada, stats
        )
    other = empty.new_server()
    ada.member, ada.channel = other.add_member(ada.user), other.create_text_channel("hold")
    assert "race" not in await ada.run("stats")
    nights = json.loads(await (await ada.run("privacy export")).file())["tourneys"]
    assert [sum(call["right"] for call in night["answers"]) for night in nights] == [9, 7]
    await ada.press(await ada.run("privacy delete"), "Delete my data")
    assert "race" not in await ada.run_in_dm("stats")

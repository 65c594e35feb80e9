import json
import re
from datetime import UTC, datetime

from tests.play.practice.test_practice import call
from tests.support.table import DAY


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
    stats = await ada.run("stats")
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
    stats = await table.ada.run("stats")
    assert re.findall(r"(\d) of 1 right", stats.text) == ["1"] * 6

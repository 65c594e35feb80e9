"""One person's record and throws, or races and drills. It draws a chart, so it runs in a thread."""

from datetime import UTC, datetime

from bot.display.message import Button, Message, Panel, Picture
from bot.display.presses import Press
from bot.display.text import counted, lines
from bot.features.practice.tables import DrillWeek
from bot.features.server.actions.stats import Stats
from bot.features.server.screens.charts import Bar, Chart, draw_chart
from bot.features.tourneys.actions import race
from bot.features.tourneys.screens.cards import race_result
from bot.features.tourneys.tables import Entrant
from bot.rules.contest import FINGERS


def statistics(seen: Stats, *, of_drills: bool) -> Message:
    if of_drills:
        told = lines(_races(seen.races), _drills(seen.drill_weeks)) or "`/drill` starts one."
        panel = Panel(told, "**Your drills**", gallery=_accuracy(seen.drill_weeks))
        return Message(rows=[[Button("Record and throws", Press.STATS())]], panel=panel)
    records = (("Contests", seen.contests), ("Practice exchanges", seen.practice))
    body = lines(
        *(f"**{label}:** {won} won, {lost} lost" for label, (won, lost) in records), _throws(seen)
    )
    drills = (
        [Button("Drills and races", Press.STATS(True))] if seen.races or seen.drill_weeks else []
    )
    return Message(rows=[drills], panel=Panel(body, "**Your record**", gallery=_spread_chart(seen)))


def _spread(seen: Stats) -> list[Bar]:
    total = sum(seen.spread.values())
    return [Bar(str(fingers), seen.spread.get(fingers, 0) / total) for fingers in FINGERS]


def _monday(week: DrillWeek) -> str:
    day = datetime.fromtimestamp(week.began_at, UTC)
    return f"{day.day} {day:%b}"


def _throws(seen: Stats) -> str:
    if not seen.spread:
        return "None of your throws has been revealed yet. `/practice` is the quickest start."
    readable = "No habit stands out from chance."
    if seen.throws_short:
        readable = f"Too few throws to tell. Come back after {seen.throws_short} more."
    elif seen.habit:
        reading = seen.habit
        readable = (
            f"You have a habit: {reading.habit.description} {reading.times / reading.out_of:.0%} "
            f"of the time, where chance gives {reading.by_chance:.0%}."
        )
    shares = [f"`{bar.label}` {bar.share:.0%}" for bar in _spread(seen)]
    return lines(
        f"**Your {counted(sum(seen.spread.values()), 'throw')}**",
        " · ".join(shares[:3]),
        " · ".join(shares[3:]),
        f"**How readable:** {readable}",
    )


def _races(races: list[Entrant]) -> str | None:
    best = race.best(races)
    if best is None:
        return None
    right, asked = sum(one.right for one in races), race.CALLS * len(races)
    return lines(
        f"**Your {counted(len(races), 'drill race')}**",
        f"{right} of {asked} right ({right / asked:.0%})",
        f"Best: {race_result(best)}",
    )


def _drills(weeks: list[DrillWeek]) -> str | None:
    told = (f"{_monday(w)}: {w.correct} of {w.asked} right ({w.accuracy:.0%})" for w in weeks)
    return lines("**Drill accuracy by week**", *told) if weeks else None


def _spread_chart(seen: Stats) -> list[Picture]:
    if not seen.spread:
        return []
    bars = _spread(seen)
    tallest, even = max(bar.share for bar in bars), Bar("even", 1 / len(FINGERS))
    return [_picture(Chart("Spread of throws", bars, tallest, even))]


def _accuracy(weeks: list[DrillWeek]) -> list[Picture]:
    bars = [Bar(_monday(week), week.accuracy) for week in weeks]
    return [_picture(Chart("Drill accuracy by week", bars, scale=1))] if bars else []


def _picture(chart: Chart) -> Picture:
    bars = ", ".join(f"{bar.label}: {bar.share:.0%}" for bar in chart.bars)
    return Picture("stats.png", draw_chart(chart), f"{chart.title}, a bar chart. {bars}.")

"""/stats: a person's record, throws, races and drills, with a chart. Drawn in a thread."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from io import BytesIO
from typing import NamedTuple

from bot.display.message import Button, Message, Panel, Picture
from bot.display.presses import Press
from bot.display.text import counted, lines
from bot.features.practice.tables import DrillWeek
from bot.features.server.actions.stats import Stats
from bot.features.tourneys.actions import standings
from bot.features.tourneys.screens import race_result
from bot.features.tourneys.tables import Entrant
from bot.rules.contest import FINGERS

# A phone shows the picture at a little under half this size.
_WIDTH, _HEIGHT, _MARGIN, _TEXT_SIZE = 640, 300, 24, 28
# Down from a chart's top: where its tallest bar can reach, and where the bars stand.
_CEILING, _FLOOR = 96, 248
_WIDEST_BAR = 64
# A chart has its own background, so it reads alike on a light and on a dark theme.
_BACKGROUND, _TEXT, _BAR, _LINE = "#26282D", "#F2F3F5", "#E2B455", "#A3A9B3"


class _Bar(NamedTuple):
    label: str
    share: float


@dataclass(frozen=True)
class _Chart:
    title: str
    bars: Sequence[_Bar]
    # The share of a bar of full height.
    scale: float
    # A share to compare with, drawn as a dashed line, and its name.
    guide: _Bar | None = None


def statistics(seen: Stats, *, of_drills: bool) -> Message:
    if of_drills:
        told = lines(_races(seen.races), _drills(seen.drill_weeks)) or "`/drill` starts one."
        panel = Panel(told, "**Your drills**", gallery=_accuracy(seen.drill_weeks))
        return Message(rows=[[Button("Record and throws", Press.STATS())]], panel=panel)
    records = (("Contests", seen.contests), ("Practice exchanges", seen.practice))
    body = lines(
        *(f"**{label}:** {won} won, {lost} lost" for label, (won, lost) in records), _throws(seen)
    )
    has_drilled = seen.races or seen.drill_weeks
    drills = [Button("Drills and races", Press.STATS(True))] if has_drilled else []
    return Message(rows=[drills], panel=Panel(body, "**Your record**", gallery=_spread_chart(seen)))


def _spread(seen: Stats) -> list[_Bar]:
    total = sum(seen.spread.values())
    return [_Bar(str(fingers), seen.spread.get(fingers, 0) / total) for fingers in FINGERS]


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
    best = standings.best(races)
    if best is None:
        return None
    right, asked = sum(one.right for one in races), standings.QUESTIONS * len(races)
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
    tallest, even = max(bar.share for bar in bars), _Bar("even", 1 / len(FINGERS))
    return [_picture(_Chart("Spread of throws", bars, tallest, even))]


def _accuracy(weeks: list[DrillWeek]) -> list[Picture]:
    bars = [_Bar(_monday(week), week.accuracy) for week in weeks]
    return [_picture(_Chart("Drill accuracy by week", bars, scale=1))] if bars else []


def _picture(chart: _Chart) -> Picture:
    bars = ", ".join(f"{bar.label}: {bar.share:.0%}" for bar in chart.bars)
    return Picture("stats.png", _draw_chart(chart), f"{chart.title}, a bar chart. {bars}.")


def _draw_chart(chart: _Chart) -> bytes:
    """Draw a bar chart as a PNG. This blocks, so it belongs in a thread."""
    # Pillow is large, and many bots are never asked for a chart.
    from PIL import Image, ImageDraw, ImageFont  # noqa: PLC0415

    image = Image.new("RGB", (_WIDTH, _HEIGHT), _BACKGROUND)
    draw, right = ImageDraw.Draw(image), _WIDTH - _MARGIN
    write = partial(draw.text, font=ImageFont.load_default(_TEXT_SIZE), fill=_TEXT)

    def top(share: float) -> float:
        return _FLOOR - (_FLOOR - _CEILING) * share / chart.scale

    def dashes(start: int, end: int, y: float) -> None:
        for x in range(start, end, 16):
            draw.line((x, y, x + 8, y), _LINE, 2)

    write((_MARGIN, 44), chart.title, anchor="ls")
    if chart.guide:
        dashes(_MARGIN, right, top(chart.guide.share))
        dashes(right - 40, right, 35)
        write((right - 52, 44), chart.guide.label, anchor="rs", fill=_LINE)
    step = (right - _MARGIN) / len(chart.bars)
    for place, (label, share) in enumerate(chart.bars):
        x, half = _MARGIN + step * (place + 0.5), _WIDEST_BAR / 2
        draw.rectangle((x - half, top(share), x + half, _FLOOR), _BAR)
        # The outline keeps the guide from running through the number.
        outlined = partial(write, stroke_width=4, stroke_fill=_BACKGROUND)
        outlined((x, top(share) - 10), f"{share:.0%}", anchor="ms")
        write((x, _FLOOR + 34), label, anchor="ms")
    draw.line((_MARGIN, _FLOOR, right, _FLOOR), _LINE, 2)
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()

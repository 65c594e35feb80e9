"""One person's record and throws."""

from bot.game.practice.stats import Stats
from bot.rules.contest import FINGERS
from bot.ui.core.message import Message, Panel
from bot.ui.core.text import counted, lines

CHART_WIDTH = 14


def statistics(seen: Stats) -> Message:
    total = sum(seen.spread.values())
    records = (("Contests", seen.contests), ("Practice exchanges", seen.practice))
    record = [f"**{label}:** {won} won, {lost} lost" for label, (won, lost) in records]
    if not total:
        empty = "None of your throws has been revealed yet. `/practice` is the quickest start."
        return Message(panel=Panel(lines(*record, empty), "**Your record**"))
    tallest = max(seen.spread.values())
    counts = [seen.spread.get(fingers, 0) for fingers in FINGERS]
    bars = [("█" * round(CHART_WIDTH * count / tallest)).ljust(CHART_WIDTH) for count in counts]
    chart = [f"{fingers} {bars[fingers]} {counts[fingers] / total:>4.0%}" for fingers in FINGERS]
    readable = "No habit stands out from chance."
    if seen.throws_short:
        readable = f"Too few throws to tell. Come back after {seen.throws_short} more."
    elif seen.habit:
        readable = f"You have a habit: {seen.habit}."
    spread = f"**Your {counted(total, 'throw')}**\n```\n{lines(*chart)}\n```"
    return Message(
        panel=Panel(lines(*record, spread, f"**How readable:** {readable}"), "**Your record**")
    )

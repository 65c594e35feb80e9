"""The exact chance of a contest."""

from bot.display.message import Message
from bot.display.text import lines
from bot.features.contests.screens.wording import versus
from bot.rules.chain import assisted
from bot.rules.contest import Mode, mode, odds
from bot.rules.levels import Levels

# Fifteen take No Skill against SUPERIOR to SUPERIOR against No Skill.
LONGEST_CHAIN = 15


def _percent(levels: Levels) -> str:
    return f"{float(odds(levels)) * 100:.1f}".removesuffix(".0") + "%"


def chances(base: Levels, assistants: int) -> Message:
    levels = assisted(base, assistants)
    played = mode(levels)
    how = "no throw" if played is Mode.AUTOMATIC else f"{odds(levels) * 36} of 36 throws"
    steps = ((more, assisted(base, assistants + more)) for more in range(1, LONGEST_CHAIN + 1))
    better = next(((more, then) for more, then in steps if odds(then) != odds(levels)), None)
    outlook = "More assistants cannot improve on that."
    if better:
        more, then = better
        outlook = f"With {more} more assisting: {_percent(then)}, {versus(then)}."
    return Message(
        lines(
            f"The initiator wins **{_percent(levels)}** of the time.",
            f"{versus(levels)}{' after the chain' if assistants else ''}: {played.name}, {how}.",
            outlook,
        )
    )

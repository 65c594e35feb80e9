"""What an undo or a ruling would do, in words."""

from collections.abc import Iterator, Sequence

from bot.display.text import band_names, counted, first_lines, names, points, short, wounds
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import wording
from bot.features.rulings.actions.rehearsal import Effects
from bot.ui.notices import sentence

MOVED_ON = "Play has moved on since you looked, so nothing is done yet."


def listed(effects: Effects, *first: str) -> str | None:
    """List the effects, a line each, after any that are given."""
    return first_lines([f"- {line}" for line in (*first, *_lines(effects))], room=1100) or None


def _contests(views: Sequence[ContestView]) -> str:
    numbers = sorted({view.contest.number for view in views if view.contest.number})
    secrets = sum(view.contest.number is None for view in views)
    if len(numbers) + secrets == 1:
        return views[0].contest.title.capitalize()
    public = f"contest{'s' if numbers[1:] else ''} {names(map(str, numbers), room=200)}"
    told = [public] * bool(numbers) + [counted(secrets, "secret contest")] * bool(secrets)
    return f"Each of {' and '.join(told)}"


def _lines(effects: Effects) -> Iterator[str]:
    if effects.erased:
        yield f"{_contests(effects.erased)} goes for good, with any throws and rulings."
    for contest, verdict in effects.decided:
        yield f"The outcome becomes: {wording.headline(contest, verdict, short)}."
    if effects.returning:
        yield f"Back in play: {band_names([name for name, _ in effects.returning], 400)}."
    for name, new in effects.returning:
        if new != name:
            yield f"The name {short(name)} has been taken, so that NPC returns as {short(new)}."
    if effects.leaving:
        yield f"Removed again: {band_names(effects.leaving, 400)}."
    if effects.by_throws:
        yield "Throws that nobody has seen then decide the contest, and any wound from it."
    for line in _aftermath(effects):
        yield f"After a hit, {line}" if effects.by_throws else line


def _aftermath(effects: Effects) -> Iterator[str]:
    if effects.reopened:
        yield f"{_contests(effects.reopened)} opens again, to be played out."
    if effects.voided:
        yield f"{_contests(effects.voided)} becomes void."
    for character, condition in effects.wounds:
        same = condition == character.condition
        change = "unchanged" if same else f"now {points(character.condition)}"
        yield f"{short(character.name)} will be at {wounds(condition)} ({change})"
    yield from map(sentence, effects.ended_intents)

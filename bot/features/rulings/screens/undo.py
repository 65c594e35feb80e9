"""The confirmation of an undo, which names all that it would do."""

from collections.abc import Iterator, Sequence

from bot.features.contests.actions.entries import EntryView
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import entries, wording
from bot.features.rulings.actions.undoable import Undoing
from bot.store.ledger import Kind
from bot.ui.message import CANCEL, DANGER, Button, Menu, Message, Option, Row
from bot.ui.presses import Press
from bot.ui.text import (
    ago,
    band_names,
    clip,
    first_lines,
    lines,
    names,
    plain,
    points,
    short,
    size,
    wounds,
)

_LIMITS = {
    Kind.RULING: "Only this ruling goes.",
    Kind.EDGE: "Contests that it has already touched keep it.",
}


def _label(view: EntryView) -> str:
    return f"{view.entry.id}: {plain(entries.sentence(view))}"


def _details(view: EntryView, now: int) -> str:
    entry = view.entry
    details = [f"contest {entry.contest_id}"] if entry.contest_id else []
    verb = "heals" if entry.healing else "takes"
    details += [f"{verb} {entry.amount}"] if entry.result and entry.amount else []
    if entry.condition and entry.amount and not view.consequences:
        details.append(f"left {points(entry.condition)}")
    return " · ".join([*details, ago(now - entry.at)])


def suggestion(view: EntryView, now: int) -> str:
    details = f" ({_details(view, now)})"
    return clip(_label(view), 100 - size(details)) + details


def _contests(views: Sequence[ContestView]) -> str:
    numbers = names((map(str, sorted(view.contest.id for view in views))), room=200)
    return f"Contest {numbers}" if len(views) == 1 else f"Each of contests {numbers}"


def _effects(plan: Undoing) -> Iterator[str]:
    contest = plan.chosen.contest
    if plan.erased:
        yield f"{_contests(plan.erased)} goes for good, with any throws and rulings."
    if plan.chosen.entry.kind in _LIMITS:
        yield _LIMITS[plan.chosen.entry.kind]
    if plan.verdict and contest:
        yield f"The outcome becomes: {wording.headline(contest, plan.verdict, short)}."
    if plan.by_sealed_throws:
        yield "The sealed throws are then revealed, and decide the contest."
    if plan.returning:
        yield f"Back in play: {band_names([name for name, _ in plan.returning], 400)}."
    for name, new in plan.returning:
        if new != name:
            yield f"The name {short(name)} has been taken, so that NPC returns as {short(new)}."
    if plan.leaving:
        yield f"Removed again: {band_names(plan.leaving, 400)}."
    if plan.reopened:
        yield f"{_contests(plan.reopened)} opens again, to be played out."
    if plan.voided:
        yield f"{_contests(plan.voided)} becomes void."
    for character, condition in plan.wounds:
        same = condition == character.condition
        change = "unchanged" if same else f"now {points(character.condition)}"
        told = f"{short(character.name)} will be at {wounds(condition)} ({change})"
        yield f"After a hit, {told}" if plan.by_sealed_throws else told


def confirmation(plan: Undoing, others: Sequence[EntryView], now: int, *, changed: bool) -> Message:
    entry = plan.chosen.entry
    options = [
        Option(_label(view), view.entry.id, _details(view, now))
        for view in others
        if view.entry.id != entry.id
    ]
    content = lines(
        "Play has moved on since you looked, so nothing is undone yet." if changed else None,
        f"Undo this? {entries.sentence(plan.chosen)}",
        first_lines([f"- {effect}" for effect in _effects(plan)], room=1100) or None,
        f"-# Later events keep their effect · {ago(now - entry.at)} · Record {entry.id}",
    )
    rows: list[Row] = [
        [Button("Undo", Press.UNDO(entry.id, plan.version), DANGER), CANCEL],
        Menu("Or choose another event", Press.PICK_UNDO(), options),
    ]
    return Message(content, rows)


def sentence(view: EntryView) -> str:
    return f"{wording.who(view.entry)} undoes this: {view.undone and entries.sentence(view.undone)}"

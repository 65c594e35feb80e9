"""The confirmation of an undo, which names all that it would do."""

from collections.abc import Sequence

from bot.core.feature import EntryView
from bot.display.message import CANCEL, DANGER, Button, Menu, Message, Option, Row
from bot.display.paging import MENU_OPTIONS
from bot.display.presses import Press
from bot.display.text import ago, clip, lines, plain, points, size
from bot.features.contests.actions.entries import contest_of
from bot.features.contests.screens import wording
from bot.features.rulings.actions.undo import Undoing, WhichEntry
from bot.features.rulings.screens import effects
from bot.store.ledger import Kind
from bot.ui.notices import sentence

_LIMITS = {
    Kind.IMPORTED: "Players and retirements go back too. Sheets stay, and deleted notes stay lost.",
    Kind.RULING: "Only this ruling goes.",
    Kind.EDGE: "Contests that it has already touched keep it.",
}


def _label(view: EntryView) -> str:
    contest = contest_of(view)
    number = view.entry.number or (contest and contest.contest.number)
    return f"{f'{number}: ' if number else ''}{plain(sentence(view))}"


def _details(view: EntryView, now: int) -> str:
    entry, contest = view.entry, contest_of(view)
    details = ["secret"] if contest and not contest.contest.number else []
    verb = "heals" if entry.healing else "takes"
    details += [f"{verb} {entry.amount}"] if entry.result and entry.amount else []
    if entry.condition and entry.amount and not view.consequences:
        details.append(f"left {points(entry.condition)}")
    return " · ".join([*details, ago(now - entry.at)])


def suggestion(view: EntryView, now: int) -> str:
    details = f" ({_details(view, now)})"
    return clip(_label(view), 100 - size(details)) + details


def _menu(placeholder: str, views: Sequence[EntryView], now: int) -> Menu:
    options = [Option(_label(view), view.entry.id, _details(view, now)) for view in views]
    return Menu(placeholder, Press.PICK_UNDO(), options[:MENU_OPTIONS])


def which(asked: WhichEntry) -> Message:
    question = f"More than one thing has the number {asked.number}. Which do you undo?"
    return Message(question, [_menu("Choose one", asked.meanings, asked.now)])


def confirmation(plan: Undoing, *, changed: bool = False) -> Message:
    entry = plan.chosen.entry
    when = ago(plan.now - entry.at)
    mark = (contest_of(plan.chosen) or plan.chosen).mark
    content = lines(
        effects.MOVED_ON if changed else None,
        f"Undo this? {sentence(plan.chosen)}",
        effects.listed(plan.effects, *filter(None, [_LIMITS.get(entry.kind)])),
        " · ".join(filter(None, ("-# Later events keep their effect", when, mark))),
    )
    others = [view for view in plan.others if view.entry.id != entry.id]
    rows: list[Row] = [
        [Button("Undo", Press.UNDO(entry.id, plan.effects.version), DANGER), CANCEL],
        _menu("Or choose another event", others, plan.now),
    ]
    return Message(content, rows)


def undo_sentence(view: EntryView) -> str:
    return f"{wording.who(view.entry)} undoes this: {view.undone and sentence(view.undone)}"

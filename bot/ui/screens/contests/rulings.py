"""A Navigator's private panels for ruling and undoing."""

from collections.abc import Sequence

from bot.game.contests.rulings import RulingMenu
from bot.game.contests.views import ContestView, EntryView
from bot.rules.rulings import Ruling
from bot.ui.core.message import DANGER, Button, Menu, Message, Option, Row
from bot.ui.core.paging import Page
from bot.ui.core.presses import Press
from bot.ui.core.text import clip, lines, plain, short
from bot.ui.screens.contests import entries, wording
from bot.ui.screens.contests.prompts import CANCEL, defence_options


def contest_label(view: ContestView) -> str:
    return f"{view.contest.id}: {plain(wording.summary(view, short))}"


def entry_label(view: EntryView) -> str:
    return clip(f"{view.entry.id}: {plain(entries.sentence(view))}", 100)


def ruling_menu(seen: RulingMenu) -> Message:
    view, contest_id = seen.view, seen.view.contest.id
    sides = clip(view.initiator.name, 40), clip(view.defender.name, 40)
    rulings = [
        Option(wording.ruling_phrase(ruling, *sides), ruling)
        for ruling in seen.rulings
        if ruling is not Ruling.NAME_DEFENCE
    ]
    content = lines(
        f"⚖️ {wording.declared(view)}",
        f"{wording.summary(view)}." if view.outcome else wording.matchup(view),
        f"-# A ruling is public, names you, and can be undone · Contest {contest_id}",
    )
    defence_id = Press.NAME_DEFENCE(contest_id, seen.version)
    rows = [
        Menu("Name the defence", defence_id, defence_options(seen.defences)),
        Menu("Choose a ruling", Press.RULING(contest_id, seen.version), rulings),
    ]
    return Message(content, rows)


def rulable_contests(views: Sequence[ContestView], number: int = 0) -> Message:
    page = Page(views, number)
    options = [Option(contest_label(view), view.contest.id) for view in page.items]
    rows: list[Row] = [
        Menu("Choose a contest", Press.RULE_ON(), options),
        page.buttons(Press.RULABLE_PAGE),
    ]
    return Message(lines("Which contest do you rule on?", page.place), rows)


def confirm_undo(chosen: EntryView, others: Sequence[EntryView]) -> Message:
    options = [Option(entry_label(v), v.entry.id) for v in others if v.entry.id != chosen.entry.id]
    content = lines(
        f"Undo this? {entries.sentence(chosen)}",
        f"-# Later events keep their effect · Record {chosen.entry.id}",
    )
    rows: list[Row] = [
        [Button("Undo", Press.UNDO(chosen.entry.id), DANGER), CANCEL],
        Menu("Or choose another event", Press.PICK_UNDO(), options),
    ]
    return Message(content, rows)

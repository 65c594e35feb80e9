"""The public message of a ledger entry."""

from bot.features.contests.actions.entries import EntryView
from bot.features.contests.screens import entries, outcomes, wording
from bot.features.contests.screens.cards import ruling_button
from bot.ui.message import Button, Frame, Message
from bot.ui.pings import NOBODY
from bot.ui.presses import Press
from bot.ui.text import lines, size

ROOM = 1800


def notice(view: EntryView, frame: Frame) -> Message:
    entry = view.entry
    if view.contest and entry.result:
        return outcomes.public(view, view.contest, entry.result)
    if view.taken_back:
        return Message(f"-# No longer stands: ~~{entries.sentence(view)}~~ · {frame.mark}")
    pings = (NOBODY if entry.only_for_navigators else entries.concerned(view)) | frame.navigators
    told = lines(
        f"{view.type.icon} {entries.sentence(view)} {pings}".strip(),
        view.type.advice(view),
        entries.afterwards(view),
        entries.knockout_advice(entry),
    )
    content = lines(told, entries.aftermath(view, ROOM - size(told)), f"-# {frame.mark}")
    return Message(content, [view.type.buttons(view)], pings=pings)


def objection_answer(view: EntryView) -> str | None:
    if view.answer and view.contest:
        return f"-# {wording.ruled(view.answer, view.contest)}"
    return None if view.tasks else "-# It no longer waits for a Navigator."


def objection_buttons(view: EntryView) -> list[Button]:
    contest_id = view.entry.contest_id
    rule = ruling_button(Press.RULE_ON(contest_id))
    return [rule, Button("The skill stands", Press.SKILL_STANDS(contest_id))] if view.tasks else []

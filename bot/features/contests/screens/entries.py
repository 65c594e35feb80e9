"""The sentences and buttons of a contest's entries in the ledger."""

from collections.abc import Callable
from typing import TypeVar

from bot.core.feature import EntryView
from bot.display.message import Button, Message
from bot.display.presses import Press
from bot.display.text import bold, counted, escape, short
from bot.features.contests.actions.entries import ContestEntry
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import outcomes, wording
from bot.features.contests.screens.wording import ruling_button
from bot.rules.rulings import Ruling

T = TypeVar("T")


def about_contest(tell: Callable[[ContestEntry, ContestView], T]) -> Callable[[EntryView], T]:
    """Adapt a function to `EntryType`, for a kind of entry that always has a contest."""

    def told(view: EntryView) -> T:
        if not isinstance(view, ContestEntry):
            raise TypeError(f"entry {view.entry.id} has no contest")
        return tell(view, view.contest)

    return told


@about_contest
def outcome(view: ContestEntry, contest: ContestView) -> Message:
    """Draw the public message of a result."""
    if view.entry.result is None:
        raise ValueError(f"entry {view.entry.id} is no result")
    return outcomes.public(view, contest, view.entry.result)


@about_contest
def result(view: EntryView, contest: ContestView) -> str:
    played = view.entry.result
    return f"{wording.headline(contest, played.verdict)}." if played else wording.declared(contest)


@about_contest
def ruling(view: EntryView, contest: ContestView) -> str:
    return wording.ruled(view.entry, contest)


@about_contest
def objection(view: EntryView, contest: ContestView) -> str:
    entry, initiator = view.entry, contest.initiator
    if entry.ruling:
        skill = escape(entry.note) if entry.note else wording.skill(initiator.stance)
        return f"{bold(contest.defender.name)} objects to {bold(initiator.name)} using {skill}."
    defence = escape(entry.note) if entry.note else wording.skill(contest.defender.stance)
    against = f"against {wording.skill(initiator.stance)}"
    return f"{bold(initiator.name)} objects to {defence} as a defence {against}."


@about_contest
def round_sent(view: EntryView, contest: ContestView) -> str:
    if contest.contest.is_check:
        title = contest.terms.title
        called = f": {bold(title)}" if title else ""
        return f"{wording.who(view.entry)} calls a check of {bold(contest.defender.name)}{called}."
    return f"{wording.who(view.entry)} sends a round of {counted(view.entry.amount, 'attack')}."


@about_contest
def reopened(_: EntryView, contest: ContestView) -> str:
    return f"{wording.sides(contest, short)} is open again."


@about_contest
def reopened_by_cause(view: EntryView, contest: ContestView) -> str | None:
    """Tell of a reopening, unless the contest needed nobody and so was never seen open."""
    at_once = contest.outcome and contest.outcome.cause_id == view.entry.cause_id
    return None if at_once else reopened(view)


@about_contest
def voided_by_cause(view: EntryView, contest: ContestView) -> str | None:
    return f"{wording.sides(contest, short)} is void." if view.entry.ruling is Ruling.VOID else None


@about_contest
def objection_answer(view: ContestEntry, contest: ContestView) -> str | None:
    if view.answer:
        return f"-# {wording.ruled(view.answer, contest)}"
    return None if view.tasks else "-# It no longer waits for a Navigator."


def objection_buttons(view: EntryView) -> list[Button]:
    contest_id = view.entry.contest_id
    rule = ruling_button(Press.RULE_ON(contest_id))
    return [rule, Button("The skill stands", Press.SKILL_STANDS(contest_id))] if view.tasks else []

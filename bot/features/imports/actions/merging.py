"""Telling which answers in a row of a club's file are new, and which of those may be saved."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import pairwise
from typing import Any, NamedTuple

from bot.rules.sheet import Sheet
from bot.sheets.results import Found
from bot.sheets.vocabulary import names_player
from bot.store.characters import SheetVersion, Source

_FIELDS = [one.name for one in fields(Sheet) if one.name != "notes"]
_WORDED = {"labels": "the traits"}


class Question(NamedTuple):
    """A field of a sheet, such as its skills, or one of its notes."""

    name: str
    is_note: bool

    def answer(self, sheet: Sheet) -> Any:
        return sheet.notes.get(self.name) if self.is_note else getattr(sheet, self.name)


@dataclass(frozen=True)
class Merged:
    sheet: Sheet
    # The row's new answers that are not taken.
    conflicts: list[str]


def source_of(found: Found) -> Source:
    return Source.EXPORT if found.state.stamp or found.state.lost_stamp else Source.FORM


def merge(row: Sheet, source: Source, since: Sequence[SheetVersion], present: Sheet) -> Merged:
    """Give the `present` sheet with the answers in a `row` that match no version `since` its file.

    An answer stays if a person, or another kind of file than the row's `source`, changed it.
    """
    asked = _questions(row, since)
    new = [q for q in asked if all(q.answer(one.body) != q.answer(row) for one in since)]
    kept = [q for q in asked if _is_wiped(q, since) or not _may_replace(q, source, since, present)]
    taken = [q for q in new if q not in kept]
    if taken and source is Source.FORM:
        # So it is no old copy, and an answer that has changed back counts too.
        taken = [q for q in asked if q not in kept]
    if any(q.is_note and q.name not in row.notes for q in kept):
        # The form's question may have been reworded, and would bring its old answer back.
        shared = row.notes.keys() & present.notes.keys()
        taken = [q for q in taken if not q.is_note or q.name in shared]
    if taken:
        # Whose answers they are decides who may read them.
        signature = (Question(label, True) for label in row.notes if names_player(label))
        taken += [q for q in signature if q in new or q not in kept]
    notes = present.notes | {q.name: q.answer(row) for q in taken if q.is_note}
    sheet = replace(present, **{q.name: q.answer(row) for q in taken if not q.is_note})
    # A wiped answer may be the very one that the row still has.
    both = (q for q in new if q not in taken and all(q.answer(one.body) != "" for one in since))
    return Merged(
        replace(sheet, notes={label: text for label, text in notes.items() if text}),
        [q.name if q.is_note else _WORDED.get(q.name, f"the {q.name}") for q in both],
    )


def _questions(row: Sheet, since: Sequence[SheetVersion]) -> list[Question]:
    """List a sheet's fields, the row's notes, and the notes that its file may have had before."""
    added_by = {label: one for one in reversed(since) for label in one.body.notes}
    earlier = (label for label, one in added_by.items() if one is since[0] or one.source)
    notes = (Question(label, True) for label in dict.fromkeys([*row.notes, *earlier]))
    return [*(Question(name, False) for name in _FIELDS), *notes]


def _is_wiped(question: Question, since: Sequence[SheetVersion]) -> bool:
    return question.is_note and any(question.answer(one.body) == "" for one in since)


def _may_replace(
    question: Question, source: Source, since: Sequence[SheetVersion], present: Sheet
) -> bool:
    """Say whether a kind of file gave the `present` answer, or may replace the first version's."""
    now, answer = question.answer(present), question.answer
    if wrote := {
        new.source for old, new in pairwise(since) if answer(old.body) != now == answer(new.body)
    }:
        return wrote == {source}
    # A character that an export made has a past on another server, which no form knows of.
    return source is Source.EXPORT or since[0].source is not Source.EXPORT


def as_read(read: Sheet, corrected: Sheet) -> Sheet:
    """Give a corrected row as its file has it, with the texts that were corrected wiped."""
    notes = {k: text * (corrected.notes.get(k) == text) for k, text in read.notes.items()}
    return replace(
        read,
        notes=notes,
        vocation=read.vocation * (read.vocation == corrected.vocation),
        weakness=read.weakness * (read.weakness == corrected.weakness),
    )

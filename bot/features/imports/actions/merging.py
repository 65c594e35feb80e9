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


class Item(NamedTuple):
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
    asked = _items(row, since)
    new = [it for it in asked if all(it.answer(one.body) != it.answer(row) for one in since)]
    kept = [
        it for it in asked if _is_wiped(it, since) or not _may_replace(it, source, since, present)
    ]
    # The traits' labels head the skills.
    kept += [Item("labels", False)] * (Item("skills", False) in kept)
    taken = [it for it in new if it not in kept]
    if taken and source is Source.FORM:
        # So it is no old copy, and an answer that has changed back counts too.
        taken = [it for it in asked if it not in kept]
    if any(it.is_note and it.name not in row.notes for it in kept):
        # The form's question may have been reworded, and would bring its old answer back.
        shared = row.notes.keys() & present.notes.keys()
        taken = [it for it in taken if not it.is_note or it.name in shared]
    if taken:
        # Whose answers they are decides who may read them.
        signature = (Item(label, True) for label in row.notes if names_player(label))
        taken += [it for it in signature if it in new or it not in kept]
    notes = present.notes | {it.name: it.answer(row) for it in taken if it.is_note}
    sheet = replace(present, **{it.name: it.answer(row) for it in taken if not it.is_note})
    left = (it for it in new if it not in taken)
    return Merged(
        replace(sheet, notes={label: text for label, text in notes.items() if text}),
        [it.name if it.is_note else _WORDED.get(it.name, f"the {it.name}") for it in left],
    )


def _items(row: Sheet, since: Sequence[SheetVersion]) -> list[Item]:
    """List a sheet's fields, the row's notes, and the notes that its file may have had before."""
    added_by = {label: one for one in reversed(since) for label in one.body.notes}
    earlier = (label for label, one in added_by.items() if one is since[0] or one.source)
    notes = (Item(label, True) for label in dict.fromkeys([*row.notes, *earlier]))
    return [*(Item(name, False) for name in _FIELDS), *notes]


def _is_wiped(item: Item, since: Sequence[SheetVersion]) -> bool:
    return item.is_note and any(item.answer(one.body) == "" for one in since)


def _may_replace(item: Item, source: Source, since: Sequence[SheetVersion], present: Sheet) -> bool:
    """Say whether a kind of file gave the `present` answer, or may replace the first version's."""
    now, answer = item.answer(present), item.answer
    if wrote := {
        new.source for old, new in pairwise(since) if answer(old.body) != now == answer(new.body)
    }:
        return wrote == {source}
    # A character that an export made has a past on another server, which no form knows of.
    return source is Source.EXPORT or since[0].source is not Source.EXPORT


def as_read(read: Sheet, corrected: Sheet) -> Sheet:
    """Give a corrected row as its file has it, with the texts that were corrected wiped."""
    # The player's name stays, to tell their next response from somebody else's.
    notes = {k: v * (names_player(k) or corrected.notes.get(k) == v) for k, v in read.notes.items()}
    return replace(
        read,
        notes=notes,
        vocation=read.vocation * (read.vocation == corrected.vocation),
        weakness=read.weakness * (read.weakness == corrected.weakness),
    )

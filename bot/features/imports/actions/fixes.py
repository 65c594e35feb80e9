"""A correction to one row of a table, which outlasts a change in how the columns are read."""

from dataclasses import dataclass, fields, replace
from typing import Any

from bot.rules.sheet import Sheet
from bot.sheets.reader import read_sheets
from bot.sheets.results import Found
from bot.sheets.states import State, Status
from bot.sheets.writer import write_found

_TEXTS = ("name", "vocation", "weakness")


@dataclass(frozen=True)
class Fix:
    read: Found
    # Empty where the row is left out.
    corrected: list[Found]

    def carried_to(self, now: Found | None, npc: bool) -> "Fix":
        """Change the corrected sheets in whatever the row's new reading differs from its last."""
        if now is None or now == self.read:
            return self
        # A sheet that was split off the row may lose notes, and gains nothing.
        kept = {k: v for k, v in self.read.sheet.notes.items() if now.sheet.notes.get(k) == v}
        less = replace(self.read, sheet=replace(self.read.sheet, notes=kept))
        merged = [_merged(one, self.read, less) for one in self.corrected[1:]]
        for first in self.corrected[:1]:
            was, new = (_retyped(one, self.read.sheet, first.sheet) for one in (self.read, now))
            merged.insert(0, _merged(first, was, new))
        return Fix(now, [_checked(one, npc) for one in merged])


def in_place_of(old: Found, typed: Found) -> Found:
    """Give a typed sheet the row's origin, and its wounds, status and player unless it has them."""
    notes, state = dict(typed.sheet.notes), old.state
    if typed.state.points is not None:
        state = replace(state, points=typed.state.points)
    # Typed, a status is a note, unless it corrects the row's cell.
    asked = any(problem.text.startswith("Status: ") for problem in old.problems)
    if asked and (status := Status.read(notes.get("Status", ""))):
        state = replace(state, status=status)
        del notes["Status"]
    sheet = replace(typed.sheet, notes=notes)
    return replace(typed, sheet=sheet, line=old.line, tab=old.tab, nth=old.nth, state=state)


def _retyped(found: Found, read: Sheet, corrected: Sheet) -> Found:
    """Put the corrected words for a cell's own, wherever in the sheet that cell now goes."""
    pairs = [(text, corrected.notes.get(label)) for label, text in read.notes.items()]
    pairs += ((getattr(read, name), getattr(corrected, name)) for name in _TEXTS)
    words, sheet = {was: now for was, now in pairs if was and now}, found.sheet
    texts: dict[str, Any] = {n: words.get(getattr(sheet, n), getattr(sheet, n)) for n in _TEXTS}
    notes = {label: words.get(text, text) for label, text in sheet.notes.items()}
    return replace(found, sheet=replace(sheet, notes=notes, **texts))


def _merged(corrected: Any, was: Any, now: Any) -> Any:
    """Make to a corrected value the change that turned `was` into `now`."""
    if was == now:
        return corrected
    if isinstance(corrected, Found | Sheet | State):
        names = (one.name for one in fields(corrected))
        parts = {n: _merged(*(getattr(one, n) for one in (corrected, was, now))) for n in names}
        return replace(corrected, **parts)
    if isinstance(corrected, dict):
        lost = {key: value for key, value in was.items() if now.get(key) != value}
        # A note may have been given another label.
        renamed = [value for value in lost.values() if value not in now.values()]
        kept = {
            k: v for k, v in corrected.items() if k not in lost and (k in now or v not in renamed)
        }
        return kept | {key: value for key, value in now.items() if was.get(key) != value}
    if isinstance(corrected, tuple):
        stay = [one for one in corrected if one in now or one not in was]
        return (*stay, *(one for one in now if one not in was and one not in stay))
    return now


def _checked(merged: Found, npc: bool) -> Found:
    """Read a merged sheet back, which finds a skill that it has twice or a limit that it passes."""
    again = read_sheets(write_found(merged), npc=npc, check=False).found
    if len(again) != 1:
        return merged
    problems = {one.message: one for one in (*merged.problems, *again[0].problems)}
    return replace(merged, sheet=again[0].sheet, problems=tuple(problems.values()))

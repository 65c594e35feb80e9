"""An upload and its corrections, stored for a day while it is previewed."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

from pydantic import TypeAdapter

from bot import limits
from bot.core import drafts
from bot.core.context import Context, Refusal
from bot.features.characters.actions import registering
from bot.features.characters.actions.registering import SavesAs
from bot.names import fold
from bot.rules.sheet import Sheet
from bot.sheets.columns import Column, Use
from bot.sheets.reader import read_sheets
from bot.sheets.results import Found, Problem, Reading, Tab, Weight
from bot.sheets.states import State, Status
from bot.sheets.writer import write_found
from bot.store.characters import Character

_TEXTS = ("name", "vocation", "weakness")
_DROPPED = (
    "A character has changed hands or gone, so its row is left out. "
    "Import the file again, without the row of anyone who has erased their data."
)
CHANGED = "That preview has changed. Import the file again."


@dataclass(frozen=True)
class Fix:
    """One row as it was read, and the sheets that the uploader corrected it to."""

    read: Found
    # Empty where the row is left out.
    corrected: list[Found]

    def carried_to(self, now: Found | None, npc: bool) -> "Fix":
        """Carry the correction over to a new reading of the row, as after a change of columns."""
        if now is None or now == self.read:
            return self
        # A sheet that was split off the row may lose notes, and gains nothing.
        kept = {k: v for k, v in self.read.sheet.notes.items() if now.sheet.notes.get(k) == v}
        less = replace(self.read, sheet=replace(self.read.sheet, notes=kept))
        carried = [merged(one, self.read, less) for one in self.corrected[1:]]
        for first in self.corrected[:1]:
            was, new = (_retyped(one, self.read.sheet, first.sheet) for one in (self.read, now))
            carried.insert(0, merged(first, was, new))
        return Fix(now, [_checked(one, npc) for one in carried])


@dataclass(frozen=True)
class Upload:
    """The sheets read from a file or a typed text, with the uploader's corrections."""

    sheets: list[Found]
    # For each sheet, the id of the stored sheet that the preview said it would replace.
    replaces: list[int | None] = field(default_factory=list)
    saves_as: SavesAs = SavesAs.CLUB
    # Set for an edit.
    character_id: int | None = None
    general: list[Problem] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    chosen: dict[str, Use] = field(default_factory=dict)
    # The names of the file's players who are on this server, by their ids.
    players: dict[int, str] = field(default_factory=dict)
    # The fingerprint of what the preview said of wounds, status and players.
    updates: int = 0
    # The fingerprint of the file's table headers.
    headers: int = 0
    fixes: list[Fix] = field(default_factory=list)
    # The origins of the exported rows that count whole, and not only their changed cells.
    overwriting: list[tuple[str, int, int]] = field(default_factory=list)
    tabs: list[Tab] = field(default_factory=list)
    # What never reached the tabs, such as a hidden row.
    unopened: list[Problem] = field(default_factory=list)

    @property
    def remarks(self) -> list[Problem]:
        return [*self.unopened, *self.general]

    @property
    def columns_to_check(self) -> list[Column]:
        """The columns whose use is a guess, and the filled columns that are set to be ignored."""
        ignored = {title for title, use in self.chosen.items() if use is Use.IGNORE}
        return [one for one in self.columns if one.guessed or (one.sample and one.title in ignored)]

    def read_as(self, reading: Reading) -> "Upload":
        """Replace the sheets with a new reading of the tabs, keeping the corrections."""
        now = {found.origin: found for found in reading.found}
        fixes = [fix.carried_to(now.get(fix.read.origin), self.saves_as.npc) for fix in self.fixes]
        fixed = {fix.read.origin: fix.corrected for fix in fixes}
        return replace(
            self,
            sheets=[one for found in reading.found for one in fixed.get(found.origin, [found])],
            fixes=fixes,
            general=reading.general,
            unopened=self.unopened or reading.unopened,
            columns=reading.columns,
            tabs=reading.tabs,
        )

    def with_fix(self, place: int, typed: list[Found]) -> "Upload":
        """Replace the sheet at index `place` with the `typed` sheets. With none, drop it."""
        old, before, after = self.sheets[place], self.sheets[:place], self.sheets[place + 1 :]
        sheets = [*before, *(_in_place_of(old, found) for found in typed), *after]
        fixes = {fix.read.origin: fix for fix in self.fixes}
        read = fixes[old.origin].read if old.origin in fixes else old
        fixes[old.origin] = Fix(read, [one for one in sheets if one.origin == old.origin])
        kept = [fix for fix in fixes.values() if self.tabs or fix.corrected]
        return replace(self, sheets=sheets, fixes=kept)

    def with_only(self, sheets: list[Found]) -> "Upload":
        """Keep only the given sheets, and drop the file's tabs, columns and remarks."""
        return replace(self, sheets=sheets, fixes=[], tabs=[], columns=[], general=[], unopened=[])

    def choosing(self, place: int, use: Use) -> dict[str, Use]:
        """Give the column choices with the column at index `place` set to `use`.

        Choosing a column for the names drops any earlier choice for them.
        """
        kept = {title: was for title, was in self.chosen.items() if not was is use is Use.NAME}
        return kept | {self.columns[place].title: use}


_UPLOAD = TypeAdapter(Upload)


def keep(ctx: Context, upload: Upload) -> int:
    """Store the actor's upload for a day, and give its draft's id."""
    return drafts.keep_for_a_day(ctx, upload, _UPLOAD)


def peek(ctx: Context, draft_id: int) -> Upload:
    """Load the actor's upload, leaving it stored."""
    return drafts.peek(ctx, draft_id, _UPLOAD)


def with_tabs(ctx: Context, draft_id: int) -> Upload:
    """Load the actor's upload, or refuse if its columns can no longer be changed."""
    if not (upload := peek(ctx, draft_id)).tabs:
        raise Refusal(CHANGED)
    return upload


def take(ctx: Context, draft_id: int) -> Upload:
    """Load the actor's upload, and delete its draft."""
    return drafts.take(ctx, draft_id, _UPLOAD)


def forget_copies(ctx: Context, character: Character) -> None:
    """Delete a character's sheet from Navigators' previews and others' unsaved edits of it.

    A preview that holds other sheets too keeps those, but loses the file's cells.
    """
    store, guild_id = ctx.store, character.guild_id
    names = {fold(version.body.name) for version in store.sheets.of(character.id)}
    navigators = store.navigators.latest_first(guild_id)
    for draft in store.drafts.with_field(guild_id, "sheets"):
        upload = _UPLOAD.validate_json(draft.body)
        edits_it = upload.character_id == character.id and draft.user_id != character.owner_id
        of_others = upload.saves_as is SavesAs.CLUB or draft.user_id in navigators
        others = [found for found in upload.sheets if not _is_of(found, character, names)]
        if not (edits_it or (of_others and (others != upload.sheets or _in_cells(upload, names)))):
            continue
        if edits_it or not others:
            store.drafts.delete(draft)
        else:
            # `replaces` no longer fits, so Save shows a fresh preview.
            rest = replace(upload.with_only(others), general=[Problem(0, _DROPPED, Weight.GUESS)])
            draft.body = _UPLOAD.dump_json(rest).decode()
            store.drafts.save(draft)
    registering.forget_drafts(ctx, character, names)


def _is_of(found: Found, character: Character, names: set[str]) -> bool:
    stamp = found.state.stamp
    exported = stamp and (stamp.guild_id, stamp.character_id) == (character.guild_id, character.id)
    return bool(exported) or fold(found.sheet.name) in names


def _in_cells(upload: Upload, names: set[str]) -> bool:
    rows = (row for tab in upload.tabs for table in tab.tables for row in table.rows)
    cells = (cell for row in rows for cell in row.cells if len(cell) <= limits.NAME)
    return any(fold(cell) in names for cell in cells)


def _in_place_of(old: Found, typed: Found) -> Found:
    """Give a retyped sheet its row's origin and player, and by default its wounds and status."""
    notes, state = dict(typed.sheet.notes), old.state
    if typed.state.points is not None:
        state = replace(state, points=typed.state.points)
    # A typed status is only a note, unless it corrects the row's unreadable Status cell.
    asked = any(problem.text.startswith("Status: ") for problem in old.problems)
    if asked and (status := Status.read(notes.get("Status", ""))):
        state = replace(state, status=status)
        del notes["Status"]
    sheet = replace(typed.sheet, notes=notes)
    return replace(typed, sheet=sheet, line=old.line, tab=old.tab, nth=old.nth, state=state)


def _retyped(found: Found, read: Sheet, corrected: Sheet) -> Found:
    """Repeat in `found` the uploader's changes of wording between `read` and `corrected`.

    This covers the name, vocation, weakness and notes, in whichever field a text now is.
    """
    pairs = [(text, corrected.notes.get(label)) for label, text in read.notes.items()]
    pairs += ((getattr(read, name), getattr(corrected, name)) for name in _TEXTS)
    words, sheet = {was: now for was, now in pairs if was and now}, found.sheet
    texts: dict[str, Any] = {n: words.get(getattr(sheet, n), getattr(sheet, n)) for n in _TEXTS}
    notes = {label: words.get(text, text) for label, text in sheet.notes.items()}
    return replace(found, sheet=replace(sheet, notes=notes, **texts))


def merged(corrected: Any, was: Any, now: Any) -> Any:
    """Apply the change from `was` to `now` to a corrected sheet, or any part of one.

    It goes field by field. Where both have changed a value, `now` wins.
    """
    if was == now:
        return corrected
    if was == corrected:
        return now
    if isinstance(corrected, Found | Sheet | State):
        names = (one.name for one in fields(corrected))
        parts = {n: merged(*(getattr(one, n) for one in (corrected, was, now))) for n in names}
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


def _checked(found: Found, npc: bool) -> Found:
    """Write a merged sheet and read it back, adding problems such as a repeated skill."""
    again = read_sheets(write_found(found), npc=npc, check=False).found
    if len(again) != 1:
        return found
    problems = {one.message: one for one in (*found.problems, *again[0].problems)}
    return replace(found, sheet=again[0].sheet, problems=tuple(problems.values()))

"""The preview of an upload, the menus for its columns, and the message after saving."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bot import limits
from bot.display.message import PRIMARY, Button, Menu, Message, Option, Panel, Row
from bot.display.paging import MENU_OPTIONS, Page
from bot.display.presses import Press
from bot.display.text import bold, clip, counted, escape, first_lines, lines, names, points, size
from bot.features.characters.actions.registering import Saved, SavesAs, Submission
from bot.features.characters.screens import registering
from bot.features.characters.screens.dossiers import skill_lines
from bot.features.characters.screens.registering import each_change
from bot.features.club.screens import losses
from bot.features.imports.actions.comparing import Compared
from bot.features.imports.actions.previews import Done, Imported, Preview
from bot.features.imports.actions.uploads import Upload
from bot.sheets.columns import Column, Use
from bot.sheets.statements import quoted
from bot.sheets.writer import MARK, write_found
from bot.ui.views import Form

# Together these three fit one message.
_ROOM_FOR_COLUMNS, _ROOM_FOR_SHEETS, _ROOM_FOR_REST = 700, 1600, 350
# A page stops at whichever comes first.
_SHEETS_A_PAGE, _LINES_A_PAGE = 4, 18
_FIX_HELP = (
    f"One skill a line, like `Saber - GREAT`. A `{MARK}` line is dropped unless you correct it. "
    "Empty the form to leave the character out."
)
_MEANINGS = {
    Use.NAME: "The character's. Everyone sees it",
    Use.VOCATION: "The character's. It is printed",
    Use.WEAKNESS: "The character's. It is printed",
    Use.SKILLS: "Such as “Saber - Great”, or beside a column of levels",
    Use.NOTE: "Its player reads it. It stays with the character",
    Use.PLAYER: "Deleted if the character changes hands",
    Use.IGNORE: "Not stored",
    Use.LINES: "A sheet, or a part of one, pasted into a cell",
}
_NOT_FOR_CHARACTERS = (Use.DEFENCE, Use.EVERYTHING_ELSE, Use.STAMP)
_NOT_FOR_NPCS = (Use.STATUS, Use.PLAYED_BY, Use.STAMP)


def preview(seen: Preview, page: int = 0, column_page: int | None = None) -> Message:
    """Draw a page of an import's preview, with its buttons to fix and save.

    With `column_page`, every column is listed and the menu is at that page. Without it, only the
    columns in doubt are, unless no sheet was found.
    """
    upload, pages = seen.upload, _pages(seen)
    shown = Page(pages, page, size=1)
    places = shown.items[0] if pages else []
    asked = column_page is not None or not seen.rows
    listed = upload.columns if asked else [] if shown.number else upload.columns_to_check
    columns = list(map(escape, _column_lines(listed, 32)))
    general = [escape(str(one)) for one in (upload.remarks if seen.rows else upload.unopened)]
    parts = (
        ("", [line for at in places for line in _as_read(seen.rows[at])], _ROOM_FOR_SHEETS),
        ("Columns" if asked else "Columns to check", columns, _ROOM_FOR_COLUMNS),
        ("Also", general, _ROOM_FOR_REST),
    )
    body = "\n\n".join(
        lines(f"**{title}**" if title else None, first_lines(told, room))
        for title, told, room in parts
        if told
    )
    panel = Panel(body, footer=shown.place) if body else None
    if (draft_id := seen.draft_id) is None:
        return Message(_summary(seen), panel=panel)
    more, menu = shown.buttons(lambda number: Press.PREVIEW(draft_id, number)), list[Row]()
    if shown.last or any(size(lines(*told)) >= room for _, told, room in parts):
        more.append(Button("See it all", Press.PREVIEW_FILE(draft_id)))
    if upload.tabs and not asked:
        more.append(Button("Columns", Press.PREVIEW(draft_id, shown.number, 0)))
    if upload.tabs and listed:
        picker, turns = _column_controls(upload, draft_id, shown.number, column_page or 0)
        menu, more = [picker], more + turns
    return Message(_summary(seen), _control_rows(seen, draft_id, places, [more, *menu]), panel)


def _pages(seen: Preview) -> list[list[int]]:
    """Split the indexes of the rows with changes or problems into pages.

    Faults and broken rules come first, then deletions and guesses, then changes.
    """
    rows, pages, filled = seen.rows, list[list[int]](), list[str]()

    def urgency(at: int) -> tuple[bool, ...]:
        row = rows[at]
        urgent = row.faults or row.broken, _losses(row), row.guesses, row.changes, row.existing
        return tuple(not one for one in urgent)

    for at in sorted((at for at, row in enumerate(rows) if row.needs_a_look), key=urgency):
        told = _as_read(rows[at])
        filled += told
        full = len(filled) > _LINES_A_PAGE or size(lines(*filled)) >= _ROOM_FOR_SHEETS
        if not pages or full or len(pages[-1]) == _SHEETS_A_PAGE:
            pages, filled = [*pages, []], told
        pages[-1].append(at)
    return pages


def _name(row: Compared) -> str:
    return clip(row.found.sheet.name, 2 * limits.NAME) or f"No name, {row.found.place}"


def _shared_names(seen: Preview) -> set[str]:
    return {name for name, rows in Counter(map(_name, seen.rows)).items() if rows > 1}


def _losses(row: Compared) -> str:
    return losses(row.update.loses) if row.update else ""


def _as_read(row: Compared) -> list[str]:
    found, sheet = row.found, row.found.sheet
    facts = {
        "Weakness": sheet.weakness,
        "Wound Points": found.wound_points,
        "Standing defence": found.defence,
        "Hidden": found.hidden and "yes",
    }
    chatter = [
        one for one in row.guesses if one.message.startswith(f"{quoted(one.text)} is left out.")
    ]
    vocation = escape(clip(sheet.vocation, 100))
    title = " · ".join(filter(None, (f"### {escape(_name(row))}", vocation)))
    changes = list(_changes(row))
    updates = [f"✏️ {escape(clip(one, 300))}" for one in changes]
    updates += (f"⏸️ {escape(clip(one, 300))}" for one in _not_applied(row))
    doubts = [f"⚠️ {escape(clip(one.message, 250))}" for one in row.guesses if one not in chatter]
    # An exported row was read as it was written, so only its changes need showing.
    exported = found.state.stamp and row.present and all(len(one) <= 300 for one in changes)
    if (exported or not row.new_sheet) and not (row.faults or row.broken or chatter):
        return [title, *updates, *doubts]
    notes = " · ".join(f"{label}: {clip(text, 40)}" for label, text in sheet.notes.items())
    return [
        title,
        *(f"⛔ {escape(clip(str(one), 250))}" for one in (*row.faults, *row.broken)),
        *updates,
        *(skill_lines(sheet, None) if sheet.skills or sheet.everything_else is not None else ()),
        *(f"**{label}:** {escape(clip(str(fact), 200))}" for label, fact in facts.items() if fact),
        *([f"-# For its player and Navigators: {escape(clip(notes, 200))}"] if notes else ()),
        *doubts,
        *([f"⚠️ Left out: {names((quoted(one.text) for one in chatter), 500)}"] if chatter else ()),
    ]


def _replacement(row: Compared) -> str:
    old, existing = row.present, row.existing
    changed = list(each_change(old, row.found.sheet)) if old else []
    if existing and existing.proposed_sheet_id and not row.waiting:
        state = "was returned" if existing.returned_because else "awaits approval"
        changed.insert(0, f"The sheet that {state} is dropped")
    played = " (somebody plays them)" if existing and existing.owner_id and not row.own else ""
    return f"Replaces the present sheet{played}: {'; '.join(changed) or 'its skills stay'}"


def _not_applied(row: Compared) -> Iterator[str]:
    """Word in one line how an exported row's unedited cells differ from the server, if they do."""
    if whole := row.whole:
        applied = list(_updated(row))
        sheet = each_change(row.found.sheet, whole.found.sheet) if whole.new_sheet else ()
        rest = [*sheet, *(one for one in _updated(whole) if one not in applied)]
        yield f"Differs from the server, and is not applied: {'; '.join(rest) or 'its sheet'}"


def _changes(row: Compared) -> Iterator[str]:
    yield from _updated(row)
    if row.existing and row.new_sheet:
        yield _replacement(row)


def _updated(row: Compared) -> Iterator[str]:
    if (update := row.update) is None:
        return
    if update.before != update.condition:
        yield f"{points(update.before)} → {points(update.condition)}"
    if update.retired is not None:
        yield "Retired" if update.retired else "Back in play"
    if update.changes_hands:
        handed = f"Handed to {update.to.name}" if update.to else "Left unclaimed"
        yield handed + " (not on this server)" * update.to_absent + _losses(row)


def _groups(seen: Preview) -> dict[str, list[str]]:
    sound = [row for row in seen.rows if not (row.faults or row.broken or row.sent_again)]
    handed = any(row.update and row.update.to and not row.existing for row in sound)
    unclaimed = seen.upload.saves_as is SavesAs.CLUB and not handed
    groups = {
        "New, and unclaimed" if unclaimed else "New": [row for row in sound if not row.existing],
        "Replacing a present sheet": [row for row in sound if row.existing and row.new_sheet],
        "Wounds, status or player": [row for row in sound if row.existing and row.update],
        "Losing notes or a portrait for good": [row for row in seen.rows if _losses(row)],
        "Differing, and not applied": [row for row in sound if row.whole],
        "Unchanged": [row for row in sound if not (row.changes or row.whole)],
        "Sent again further down": [row for row in seen.rows if row.sent_again],
        "Beyond the creation rules": [row for row in seen.rows if row.broken and not row.faults],
        "Cannot be saved as it is": [row for row in seen.rows if row.faults],
    }
    shared = _shared_names(seen)

    def named(row: Compared) -> str:
        renamed = row.existing and row.new_sheet and row.existing.name != _name(row)
        now = f"{row.existing.name} → " if row.existing and renamed else ""
        return now + _name(row) + f" ({row.found.place})" * (_name(row) in shared)

    return {title: list(map(named, rows)) for title, rows in groups.items() if rows}


def _summary(seen: Preview) -> str:
    if not seen.rows:
        has_names = any(one.use is Use.NAME for one in seen.upload.columns)
        lacking = "their skills" if has_names else "the characters' names"
        return f"Nothing is saved yet. Pick the column that holds {lacking} from the menu."
    several = len(seen.rows) > 1 or seen.upload.saves_as is SavesAs.CLUB
    groups = _groups(seen) if several else {}
    return lines(
        "Sheets have changed since that preview, so here is a fresh one."
        if seen.outdated
        else None,
        f"The file holds {counted(len(seen.rows), 'character')}. Nothing is saved yet."
        if several
        else "Here is what was read. Nothing is saved yet.",
        *(f"**{title}** ({len(some)}): {names(some, 150)}" for title, some in groups.items()),
        "For other people's characters, press **These are the club's**."
        if _may_be_the_clubs(seen)
        else None,
        seen.no_room,
    )


def _may_be_the_clubs(seen: Preview) -> bool:
    return seen.navigates and seen.upload.saves_as is SavesAs.IMPORT and len(seen.rows) > 1


def as_file(seen: Preview) -> Message:
    groups = (f"{title} ({len(some)}): {', '.join(some)}" for title, some in _groups(seen).items())
    columns = (line for one in seen.upload.columns for line in _column_lines([one], 200))
    parts = [lines(*groups), lines(*columns), lines(*map(str, seen.upload.remarks))]
    for row in seen.rows:
        remarks = (f"{MARK} {one}" for one in (*_changes(row), *_not_applied(row), *row.problems))
        parts.append(lines(write_found(row.found).rstrip(), *remarks))
    text = "\n\n".join(filter(None, parts)) + "\n"
    return Message("All that was read.", files={"preview.txt": text})


def _control_rows(seen: Preview, draft_id: int, places: list[int], more: list[Row]) -> list[Row]:
    alone, shared = len(seen.rows) == 1, _shared_names(seen)

    def button(verb: str, press: Press, at: int) -> Button:
        name, line = _name(seen.rows[at]), seen.rows[at].found.line
        label = f"{verb} {clip(name, 24)}" + f" (line {line})" * (name in shared)
        return Button(verb if alone else label, press(draft_id, at))

    fixes = [button("Fix", Press.FIX_READING, at) for at in places]
    applies = [button("Apply", Press.OVERWRITE, at) for at in places if seen.rows[at].whole]
    saves, cancel = _saves(seen, draft_id), Button("Cancel", Press.CANCEL_IMPORT(draft_id))
    if alone:
        return [applies, *more, [*saves, *fixes, cancel]]
    return [applies, fixes, *more, [*saves, cancel]]


def _saves(seen: Preview, draft_id: int) -> Sequence[Button]:
    purpose, rows = seen.upload.saves_as, [row for row in seen.rows if not row.faults]
    legal = [row for row in rows if row.changes and not row.broken]
    broken = any(row.broken for row in rows)
    buttons = []
    if len({bool(row.existing) for row in legal}) > 1:
        buttons.append(Button("Save only the new", Press.SAVE_IMPORT(draft_id, False, True)))
    if legal:
        several = len(seen.rows) > 1 or purpose is SavesAs.CLUB
        label = f"Save {counted(len(legal), 'character')}" if several else "Save"
        label += " within the rules" * broken
        buttons.append(Button(label, Press.SAVE_IMPORT(draft_id, False)))
    if seen.no_room:
        buttons, broken = [], False
    buttons[:1] = (replace(first, style=PRIMARY) for first in buttons[:1])
    if broken and seen.navigates:
        buttons.append(Button("Save all, beyond the rules", Press.SAVE_IMPORT(draft_id, True)))
    if _may_be_the_clubs(seen):
        buttons.append(Button("These are the club's", Press.AS_CLUB(draft_id)))
    return buttons


def fix_form(purpose: SavesAs, text: str, custom_id: str) -> Form:
    form = registering.sheet_form(Submission(text, purpose))
    return replace(form, custom_id=custom_id, help=_FIX_HELP, required=False)


def done(result: Done) -> Message:
    saved, rest = result.saved, result.rest
    told = registering.answer(saved) if isinstance(saved, Saved) else _imported(saved)
    if not (rest and rest.draft_id):
        return told
    left_out = f"Left out: {names(map(_name, rest.rows), 200)}."
    button = Button("See why, and fix", Press.PREVIEW(rest.draft_id))
    return replace(told, content=lines(told.content, left_out), rows=[*told.rows, [button]])


def _imported(result: Imported) -> Message:
    new, updated = (names((c.name for c in some), 500) for some in (result.new, result.updated))
    review = f"`/navigator review` has {counted(result.to_review, 'dossier')} to approve."
    free = [one for one in result.new if one.claimable and not one.absent]
    where = f" in {', '.join(f'<#{one}>' for one in result.posted_in[:20])}" * result.in_office
    kind = "character" if any(one.owner_id for one in result.new) else "unclaimed character"
    content = lines(
        f"Saved {counted(len(result.new), kind)}: {new}." if new else None,
        f"Updated {updated}{'.' if result.posted_in else '; wounds stay.'}" if updated else None,
        f"`/navigator undo`{where} can take back the wounds, status and players."
        if result.posted_in
        else None,
        f"Left as they were: {names(result.kept, 200)}." if result.kept else None,
        "Members take theirs from a card or with `/dossier claim`, and you confirm."
        if free
        else None,
        "Players who are not here yet get theirs with `/act`, once they join."
        if any(one.absent for one in result.new)
        else None,
        review if result.to_review else None,
    )
    post_card = Button("Post the card", Press.POST_CAST(True))
    return Message(content, [[post_card] if free and not result.in_office else []])


def _column_line(run: Sequence[Column], room: int) -> str:
    titles = clip(run[0].title, room) + (f" to {clip(run[-1].title, room)}" if run[1:] else "")
    sample = next((f": {clip(one.sample, room)}" for one in run if one.sample), "")
    return f"{titles} → {run[0].use}{sample}"


def _column_lines(columns: Sequence[Column], room: int) -> list[str]:
    """Write a line on how each column is read, with one line for a run of like skill columns."""

    def run_of(column: Column) -> object:
        return column.use if column.use.holds_skills or column.use is Use.ONE_SKILL else column

    shown = (one for one in columns if one.use is not Use.STAMP)
    return [_column_line(list(run), room) for _, run in groupby(shown, run_of)]


def _column_controls(
    upload: Upload, draft_id: int, page: int, column_page: int
) -> tuple[Menu, list[Button]]:
    """Draw the menu of the upload's columns, and its paging buttons."""
    shown = Page(list(enumerate(upload.columns)), column_page)
    options = [
        Option(one.title, at, f"{one.use}: {clip(one.sample, 60)}".removesuffix(": "))
        for at, one in shown.items
    ]
    return (
        Menu("Change how a column is read", Press.COLUMN(draft_id), options),
        shown.buttons(lambda number: Press.PREVIEW(draft_id, page, number), "columns"),
    )


def column_uses(upload: Upload, draft_id: int, place: int) -> Message:
    column = upload.columns[place]
    options = [
        Option(use[0].upper() + use[1:], use.name, _MEANINGS.get(use), use is column.use)
        for use in Use
        if use not in (_NOT_FOR_NPCS if upload.saves_as.npc else _NOT_FOR_CHARACTERS)
        and (column.trait or use is not Use.LABEL)
    ]
    content = lines(
        f"What is in the column {bold(clip(column.title, 200))}?",
        f"For example: {escape(clip(column.sample, 200))}" if column.sample else "It is empty.",
        "-# Once you save, your choice is remembered for the next file with these headers.",
    )
    menu = Menu("Read it as", Press.COLUMN_USE(draft_id, place), options)
    back = Button("Back", Press.PREVIEW(draft_id, 0, place // MENU_OPTIONS))
    return Message(content, [menu, [back]])

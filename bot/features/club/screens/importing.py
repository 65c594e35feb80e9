"""The preview of a club's file, and what came of saving it."""

from bot.features.characters.screens.changes import each_change
from bot.features.club.actions.importing import Imported, Preview, SheetPreview
from bot.ui.message import PRIMARY, Button, Message
from bot.ui.presses import Press
from bot.ui.text import clip, counted, escape, first_lines, lines, names, size

ROOM = 1700
REPLACING = "Replacing a present sheet"


def preview(seen: Preview) -> Message:
    legal = [row for row in seen.rows if row.changes and not row.broken]
    broken = [row for row in seen.rows if row.broken]
    groups = {
        "New, and unclaimed": [row for row in legal if not row.existing],
        REPLACING: [row for row in seen.rows if row.existing and row.changes],
        "Unchanged": [row for row in seen.rows if not row.changes],
    }
    listed = {
        title: [row.found.sheet.name for row in rows] for title, rows in groups.items() if rows
    }
    problems = [f"{row.found.sheet.name}, {problem}" for row in broken for problem in row.broken]
    replacing = [_replacement(row) for row in groups[REPLACING]]
    whole = [
        *(f"{title} ({len(some)}): {', '.join(some)}" for title, some in listed.items()),
        *replacing,
        *problems,
    ]
    told = [f"**{title}** ({len(some)}): {names(some, ROOM)}" for title, some in listed.items()]
    if replacing:
        told += ["**What would change**", *(f"- {escape(clip(one, 300))}" for one in replacing)]
    if problems:
        told += ["**Beyond the creation rules**", *(f"- {escape(problem)}" for problem in problems)]
    cut_short = size(lines(*told)) > ROOM or any(clip(one, 300) != one for one in replacing)
    content = lines(
        "Sheets have changed since that preview, so here is a fresh one."
        if seen.outdated
        else None,
        f"The file holds {counted(len(seen.rows), 'character')}. Nothing is saved yet.",
        first_lines(told, ROOM),
        "The attached list is complete." if cut_short else None,
    )
    buttons = []
    if replacing and any(not row.existing for row in legal):
        only_new = Press.SAVE_CLUB(seen.draft_id, False, True)
        buttons.append(Button("Save only the new", only_new, PRIMARY))
    if legal:
        label = f"Save {counted(len(legal), 'character')}{' within the rules' if broken else ''}"
        within = Press.SAVE_CLUB(seen.draft_id, False)
        buttons.append(Button(label, within) if buttons else Button(label, within, PRIMARY))
    if broken:
        buttons.append(Button("Save all, beyond the rules", Press.SAVE_CLUB(seen.draft_id, True)))
    files = {"preview.txt": lines(*whole)} if cut_short else {}
    cancel = Button("Cancel", Press.CANCEL_CLUB(seen.draft_id))
    return Message(content, [[*buttons, cancel] if buttons else []], files=files)


def _replacement(row: SheetPreview) -> str:
    old, new = row.present, row.found.sheet
    played = row.existing is not None and row.existing.owner_id is not None
    changed = list(each_change(old, new)) if old else []
    if row.existing and row.existing.proposed_sheet_id:
        state = "was returned" if row.existing.returned_because else "awaits approval"
        changed.insert(0, f"The sheet that {state} is dropped, and the file's goes into play")
    what = "; ".join(changed) or "Only the order of its lines"
    return f"{new.name} ({'somebody plays them' if played else 'unclaimed'}): {what}"


def imported(result: Imported) -> str:
    new, updated = (names((c.name for c in some), 500) for some in (result.new, result.updated))
    review = f"`/navigator review` has {counted(result.to_review, 'SUPERIOR skill')} to approve."
    return lines(
        f"Saved {counted(len(result.new), 'unclaimed character')}: {new}." if new else None,
        f"Updated {updated}; wounds stay." if updated else None,
        f"Left out, as beyond the creation rules: {names(result.left_out, 400)}."
        if result.left_out
        else None,
        f"Left as they were: {names(result.kept, 200)}." if result.kept else None,
        "Members take theirs with `/dossier claim`, and you confirm." if new else None,
        review if result.to_review else None,
    )

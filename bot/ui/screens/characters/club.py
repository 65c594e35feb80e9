"""The preview of a club's file, and what came of saving it."""

from bot.game.characters.club import Imported, Preview
from bot.ui.core.message import CANCEL, PRIMARY, Button, Message
from bot.ui.core.presses import Press
from bot.ui.core.text import counted, escape, first_lines, lines, names, size

ROOM = 1700


def preview(seen: Preview) -> Message:
    legal = [row for row in seen.rows if row.changes and not row.broken]
    broken = [row for row in seen.rows if row.broken]
    groups = {
        "New, and unclaimed": [row for row in legal if not row.existing],
        "Replacing a present sheet": [row for row in seen.rows if row.existing and row.changes],
        "Unchanged": [row for row in seen.rows if not row.changes],
    }
    listed = {
        title: [row.found.sheet.name for row in rows] for title, rows in groups.items() if rows
    }
    problems = [f"{row.found.sheet.name}, {problem}" for row in broken for problem in row.broken]
    whole = [
        *(f"{title} ({len(some)}): {', '.join(some)}" for title, some in listed.items()),
        *problems,
    ]
    told = [f"**{title}** ({len(some)}): {names(some, ROOM)}" for title, some in listed.items()]
    if problems:
        told += ["**Beyond the creation rules**", *(f"- {escape(problem)}" for problem in problems)]
    cut_short = size(lines(*told)) > ROOM
    content = lines(
        "Sheets have changed since that preview, so here is a fresh one."
        if seen.outdated
        else None,
        f"The file holds {counted(len(seen.rows), 'character')}. Nothing is saved yet.",
        first_lines(told, ROOM),
        "The attached list is complete." if cut_short else None,
    )
    buttons = []
    if legal:
        label = f"Save {counted(len(legal), 'character')}{' within the rules' if broken else ''}"
        buttons.append(Button(label, Press.SAVE_CLUB(seen.draft_id, False), PRIMARY))
    if broken:
        buttons.append(Button("Save all, beyond the rules", Press.SAVE_CLUB(seen.draft_id, True)))
    files = {"preview.txt": lines(*whole)} if cut_short else {}
    return Message(content, [[*buttons, CANCEL] if buttons else []], files=files)


def imported(result: Imported) -> str:
    new, updated = (names((c.name for c in some), 700) for some in (result.new, result.updated))
    review = f"`/navigator review` has {counted(result.to_review, 'SUPERIOR skill')} to approve."
    return lines(
        f"Saved {counted(len(result.new), 'unclaimed character')}: {new}." if new else None,
        f"Updated {updated}; wounds stay." if updated else None,
        "Members take theirs with `/dossier claim`, and you confirm." if new else None,
        review if result.to_review else None,
    )

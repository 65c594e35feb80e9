"""Edits and exports of dossiers, in words."""

from bot.core.feature import EntryView
from bot.display.message import PRIMARY, Button
from bot.display.presses import Press
from bot.ui.notices import fill


def exported(view: EntryView) -> str:
    what = "the dossier of {character}" if view.character else "every player's dossier"
    return fill(f"{{actor}} exports {what}.", view)


def edit_buttons(view: EntryView) -> list[Button]:
    button = Button("See what changed", Press.SHOW_EDIT(view.entry.id), PRIMARY)
    return [button] if view.entry.sheet_id else []

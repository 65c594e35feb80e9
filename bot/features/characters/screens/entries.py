"""Edits and exports of dossiers, in words."""

from bot.features.contests.actions.entries import EntryView
from bot.features.contests.screens import entries
from bot.ui.message import PRIMARY, Button
from bot.ui.presses import Press


def exported(view: EntryView) -> str:
    what = "the dossier of {character}" if view.character else "every player's dossier"
    return entries.fill(f"{{actor}} exports {what}.", view)


def edit_buttons(view: EntryView) -> list[Button]:
    button = Button("See what changed", Press.SHOW_EDIT(view.entry.id), PRIMARY)
    return [button] if view.entry.sheet_id else []

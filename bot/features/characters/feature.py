"""Declares the notices, controls and data policies of dossiers and portraits."""

from bot.core.feature import EntryType, Feature
from bot.features.characters import handlers
from bot.features.characters.screens import registering
from bot.features.characters.tables import POLICIES
from bot.store.ledger import Kind

FEATURE = Feature(
    policies=POLICIES,
    entries={
        Kind.EDITED: EntryType(
            "{actor} edits the dossier of {character}.",
            buttons=registering.edit_buttons,
            told_by_cause=True,
            awaits_navigator=lambda _, entry: entry.sheet_id is not None,
        ),
        Kind.SWITCHED: EntryType("{character} comes into the scene in place of {other}.", "🎬"),
        Kind.EXPORTED: EntryType(registering.exported),
        Kind.RENAMED: EntryType(
            "{note} is now called {character}.", told_by_cause=True, in_transcript=False
        ),
        Kind.PORTRAIT_REMOVED: EntryType(
            "{actor} removes the portrait of {character}.", told_by_cause=True
        ),
    },
    routes=handlers.handles,
)

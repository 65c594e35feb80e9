"""What dossiers add to the game."""

from bot.core.feature import EntryType, Feature
from bot.features.characters.handlers import building, dossiers, portraits
from bot.features.characters.screens import entries
from bot.features.characters.tables import POLICIES
from bot.store.ledger import Kind

FEATURE = Feature(
    policies=POLICIES,
    entries={
        Kind.EDITED: EntryType(
            "{actor} edits the dossier of {character}.",
            buttons=entries.edit_buttons,
            told_by_cause=True,
            awaits_navigator=lambda _, entry: entry.sheet_id is not None,
        ),
        Kind.SWITCHED: EntryType("{character} comes into the scene in place of {other}.", "🎬"),
        Kind.EXPORTED: EntryType(entries.exported),
        Kind.RENAMED: EntryType(
            "{note} is now called {character}.", told_by_cause=True, in_transcript=False
        ),
        Kind.PORTRAIT_REMOVED: EntryType(
            "{actor} removes the portrait of {character}.", told_by_cause=True
        ),
    },
    routes=[building.handles, dossiers.handles, portraits.handles],
)

"""What notes, recaps and transcripts add to the game."""

from bot.core.feature import EntryType, Feature, Undo
from bot.features.story import handlers
from bot.store.ledger import Kind

FEATURE = Feature(
    entries={Kind.NOTE: EntryType("{actor} notes: {note}", "📝", undo=Undo())},
    routes=[handlers.handles],
)

"""What notes, recaps and transcripts add to the game."""

from bot.core.feature import EntryType, Feature
from bot.features.story import handlers
from bot.store.ledger import Kind

FEATURE = Feature(
    entries={Kind.NOTE: EntryType("{actor} notes: {note}", "📝")}, routes=[handlers.handles]
)

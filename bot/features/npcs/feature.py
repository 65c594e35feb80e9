"""Declares the NPCs' controls, and the notices and undo of revealing, removing and restoring."""

from bot.core.feature import EntryType, Feature
from bot.features.npcs import handlers
from bot.features.npcs.actions import removal
from bot.store.ledger import Kind

FEATURE = Feature(
    entries={
        Kind.UNHIDDEN: EntryType("{actor} reveals {character}.", "👁️", names_several=True),
        Kind.CLEARED: EntryType(
            "{actor} removes {removed}.", told_by_cause=True, undo=removal.REMOVAL
        ),
        Kind.REMOVED: EntryType("{actor} removes {character}.", in_transcript=False),
        Kind.NPCS_RESTORED: EntryType("{actor} restores {removed}.", undo=removal.RESTORING),
        Kind.REINSTATED: EntryType("{actor} restores {character}.", in_transcript=False),
    },
    routes=handlers.handles,
)

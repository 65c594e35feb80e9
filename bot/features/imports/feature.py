"""Declares the notices, undo, controls and data policies of imports, and a preview's expiry."""

from bot.core import drafts
from bot.core.feature import EntryType, Feature, Timer, Undo
from bot.features.imports import handlers
from bot.features.imports.actions import states, uploads
from bot.features.imports.tables import POLICIES
from bot.store.deadlines import Due
from bot.store.ledger import Kind

FEATURE = Feature(
    policies=POLICIES,
    entries={
        Kind.IMPORTED: EntryType(
            "{actor} applies the club's spreadsheet.",
            undo=Undo(apply=states.take_back),
        ),
        Kind.UNRETIRED: EntryType("{actor} brings {character} back into play.", told_by_cause=True),
    },
    deadlines={Due.PREVIEW: Timer(drafts.discard)},
    routes=handlers.handles,
    forget_copies=uploads.forget_copies,
)

"""Declares the controls of rulings, and the notices of undo and of direct wounds and edges."""

from bot.core.feature import EntryType, Feature, Undo
from bot.features.contests.actions.circumstances import take_back
from bot.features.contests.actions.entries import with_contest
from bot.features.rulings import handlers, screens
from bot.store.ledger import Kind

FEATURE = Feature(
    entries={
        Kind.WOUND: EntryType(
            "{actor} wounds {character} for {amount}.", "🩸", names_several=True, undo=Undo()
        ),
        Kind.HEAL: EntryType(screens.heal, "🩹", names_several=True, undo=Undo()),
        Kind.DEATH: EntryType(screens.death, "💀", names_several=True, undo=Undo()),
        Kind.REVIVAL: EntryType(
            "{actor} revives {character}.", "✨", names_several=True, undo=Undo()
        ),
        Kind.EDGE: EntryType(screens.edge, "↕️", names_several=True, undo=Undo(apply=take_back)),
        Kind.UNDO: EntryType(screens.undo_sentence, "↩️", lead="Undo in", extend=with_contest),
    },
    routes=handlers.handles,
)

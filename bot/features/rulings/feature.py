"""What a Navigator's rulings, undo, wounds and edges add to the game."""

from bot.core.feature import EntryType, Feature
from bot.features.rulings.handlers import direct, rulings, undo
from bot.features.rulings.screens import wounds
from bot.features.rulings.screens.undo import sentence
from bot.store.ledger import Kind

FEATURE = Feature(
    entries={
        Kind.WOUND: EntryType("{actor} wounds {character} for {amount}.", "🩸", names_several=True),
        Kind.HEAL: EntryType(wounds.heal, "🩹", names_several=True),
        Kind.DEATH: EntryType(wounds.death, "💀"),
        Kind.REVIVAL: EntryType("{actor} revives {character}.", "✨"),
        Kind.EDGE: EntryType(wounds.edge, "↕️", names_several=True),
        Kind.UNDO: EntryType(sentence, "↩️", lead="Undo in"),
    },
    routes=[direct.handles, rulings.handles, undo.handles],
)

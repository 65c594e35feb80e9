"""A character's wounds step by step, as they stand after every correction and undo."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.game.core.conditions import EFFECTS
from bot.rules.wounds import Change, Condition, Effect
from bot.store.ledger import Entry, Kind


class Step(NamedTuple):
    entry: Entry
    before: Condition
    after: Condition


def steps(history: Sequence[Entry], maximum: int) -> Iterator[Step]:
    """A contest's latest wound falls where its first outcome did, as in `core.conditions`."""
    undone = {entry.refers_to for entry in history if entry.kind is Kind.UNDO}
    entries = [entry for entry in history if entry.kind is not Kind.STEPPED_IN]
    amounts = {entry.contest_id: entry.amount for entry in entries if entry.contest_id}
    before = Condition(maximum, maximum)
    for entry in entries:
        if entry.contest_id in amounts:
            effect = Effect.HEAL if entry.healing else Effect.WOUND
            change = Change(effect, amounts.pop(entry.contest_id))
        elif entry.kind in EFFECTS and not entry.contest_id and entry.id not in undone:
            in_full = entry.kind in (Kind.HEAL, Kind.REVIVAL) and entry.amount == entry.maximum
            change = Change(EFFECTS[entry.kind], maximum if in_full else entry.amount)
        else:
            continue
        step = Step(entry, before, before.after(change))
        yield step
        before = step.after

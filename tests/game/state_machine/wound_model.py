"""Wounds as the rules give them, worked out without the ledger's own replay.

The model is told only that things happened. It keeps its own history, knows the damage itself,
and never reads the points in an entry or the entries that correct an outcome.
"""

from collections import defaultdict
from typing import NamedTuple

DAMAGE = {"deadly": 5, "incapacitating": 3}


class Event(NamedTuple):
    kind: str
    amount: int


class WoundModel:
    def __init__(self, query):
        self._query = query
        self._seen = 0
        # Each character's events in order. A contest has one place, however often it is decided.
        self._histories = defaultdict(dict)

    def differences(self):
        """For each character who differs: the (points, dead) that are stored, and the model's."""
        self._observe()
        won = """SELECT id, weapon, heals FROM contests
                 WHERE state = 'settled' AND winner = 'initiator'"""
        hits = {
            contest_id: Event("wound", DAMAGE[weapon]) if weapon else Event("heal", heals)
            for contest_id, weapon, heals in self._query(won)
        }
        found = {}
        for character_id, maximum, points, dead in self._query(
            "SELECT id, max_points, points, dead FROM characters"
        ):
            expected = _condition(maximum, self._histories[character_id], hits)
            if (points, bool(dead)) != expected:
                found[character_id] = {"stored": (points, bool(dead)), "model": expected}
        return found

    def _observe(self):
        rows = self._query(
            """SELECT id, kind, character_id, amount, maximum, refers_to, contest_id, coalesce(
                   (SELECT patient_id FROM contests WHERE id = ledger.contest_id),
                   (SELECT character_id FROM sides
                    WHERE contest_id = ledger.contest_id AND role = 'defender'))
               FROM ledger WHERE id > ? ORDER BY id""",
            self._seen,
        )
        for entry_id, kind, character_id, amount, maximum, refers_to, contest_id, hit_id in rows:
            self._seen = entry_id
            if maximum:
                self._histories[character_id]["maximum", entry_id] = Event("maximum", maximum)
            if kind == "outcome":
                self._histories[hit_id].setdefault(("contest", contest_id), None)
            elif kind in ("wound", "heal", "death", "revival"):
                self._histories[character_id]["record", entry_id] = Event(kind, amount)
            elif kind == "undo":
                for history in self._histories.values():
                    history.pop(("record", refers_to), None)


def _condition(present_maximum, history, hits):
    maximum, lost, dead = present_maximum, 0, False
    for (_, subject_id), event in history.items():
        match event or hits.get(subject_id):
            case Event("maximum", maximum):
                lost = min(lost, maximum)
            case Event("wound", amount):
                lost = min(lost + amount, maximum)
            case Event("heal", amount):
                lost = max(lost - amount, 0)
            case Event("death"):
                dead = True
            case Event("revival", amount):
                # If the death has since been undone, coming back cannot leave them worse off.
                lost, dead = min(maximum if dead else lost, max(maximum - amount, 0)), False
    return 0 if dead else max(present_maximum - lost, 0), dead

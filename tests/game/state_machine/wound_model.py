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
        # Each event in order, with whom it befell. A contest has one place, however often it is
        # decided, and whom it hits is read afresh: a friend may step in once it is reopened.
        self._history = {}

    def differences(self):
        """For each character who differs: the (points, dead) that are stored, and the model's."""
        self._observe()
        won = """SELECT contests.id, coalesce(patient_id, character_id), weapon, heals
                 FROM contests JOIN sides ON contest_id = contests.id AND role = 'defender'
                 WHERE state = 'settled' AND winner = 'initiator'"""
        hits = {
            contest_id: (hit_id, Event("wound", DAMAGE[weapon]) if weapon else Event("heal", heals))
            for contest_id, hit_id, weapon, heals in self._query(won)
        }
        events = defaultdict(list)
        for (_, subject_id), recorded in self._history.items():
            if befell := recorded or hits.get(subject_id):
                events[befell[0]].append(befell[1])
        found = {}
        for character_id, maximum, points, dead in self._query(
            "SELECT id, max_points, points, dead FROM characters"
        ):
            expected = _condition(maximum, events[character_id])
            if (points, bool(dead)) != expected:
                found[character_id] = {"stored": (points, bool(dead)), "model": expected}
        return found

    def _observe(self):
        rows = self._query(
            """SELECT id, kind, character_id, amount, maximum, refers_to, contest_id
               FROM ledger WHERE id > ? ORDER BY id""",
            self._seen,
        )
        history = self._history
        for entry_id, kind, character_id, amount, maximum, refers_to, contest_id in rows:
            self._seen = entry_id
            if maximum:
                history["maximum", entry_id] = character_id, Event("maximum", maximum)
            if kind == "outcome":
                history.setdefault(("contest", contest_id), None)
            elif kind in ("wound", "heal", "death", "revival"):
                history["record", entry_id] = character_id, Event(kind, amount)
            elif kind == "undo":
                history.pop(("record", refers_to), None)


def _condition(present_maximum, events):
    maximum, lost, dead = present_maximum, 0, False
    for event in events:
        match event:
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

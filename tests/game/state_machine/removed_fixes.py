"""Two faults put back into the bot, to show that the random tests would notice them."""

from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.transitions import TRANSITIONS, Move


def let_anything_reopen(monkeypatch):
    """Even a contest with an erased, dead or removed side."""
    for move in (Move.REOPEN, Move.REGATHER):
        monkeypatch.setitem(TRANSITIONS, move, TRANSITIONS[move]._replace(needs_both_sides=False))


def move_reopened_wounds(monkeypatch):
    """The outcome of a reopened contest takes a new place in history."""

    def latest_outcome(loaded):
        outcomes = [entry for entry in loaded.history if entry.kind == "outcome"]
        return outcomes[-1] if loaded.contest.result_id else None

    monkeypatch.setattr(LoadedContest, "first_outcome", property(latest_outcome))

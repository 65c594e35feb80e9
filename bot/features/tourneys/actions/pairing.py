"""Who meets whom: neighbours in the standings, with as few rematches as can be found."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from bot.features.tourneys.tables import Entrant

Pair = tuple[Entrant, Entrant]
# How often each two entrants have met, by their ids.
Meetings = Counter[frozenset[int]]
# Proving that a rematch is unavoidable can take very long, and every other action would wait.
SEARCH_STEPS = 2000


def pair_up(
    entrants: Sequence[Entrant], met: Meetings, rng: Random
) -> tuple[list[Pair], Entrant | None]:
    """Pair the entrants for a round, and say who has the bye."""
    ranked = sorted(rng.sample(entrants, len(entrants)), key=lambda one: -one.score)
    # Everyone meets once before anyone meets twice, and twice before anyone meets again.
    most_meetings, rematches = min(_meetings(ranked, met), default=0), 0
    while True:
        steps = iter(range(SEARCH_STEPS))
        for bye in _due_a_bye(ranked):
            playing = [one for one in ranked if one is not bye]
            pairs = _search(playing, met, most_meetings, rematches, steps)
            if pairs is not None:
                return pairs, bye
        rematches += 1
        if rematches > len(ranked) // 2:
            most_meetings, rematches = most_meetings + 1, 0


def _meetings(ranked: list[Entrant], met: Meetings) -> Iterator[int]:
    return (met[frozenset((a.id, b.id))] for a, b in combinations(ranked, 2))


def _due_a_bye(ranked: list[Entrant]) -> Sequence[Entrant | None]:
    """List those with the fewest byes, lowest first. A latecomer has waited, so comes last."""
    if len(ranked) % 2 == 0:
        return [None]
    fewest = min(one.byes for one in ranked)
    due = [one for one in reversed(ranked) if one.byes == fewest]
    return sorted(due, key=lambda one: one.wins + one.losses == 0)


def _search(
    ranked: list[Entrant], met: Meetings, most_meetings: int, rematches: int, steps: Iterator[int]
) -> list[Pair] | None:
    """Look for pairs of which only `rematches` have met once more than `most_meetings`."""
    if not ranked:
        return []
    if next(steps, None) is None:
        return None
    first, *others = ranked
    excess = {o.id: max(met[frozenset((first.id, o.id))] - most_meetings, 0) for o in others}
    for other in sorted(others, key=lambda one: excess[one.id]):
        if excess[other.id] > min(rematches, 1):
            break
        rest = [one for one in others if one is not other]
        pairs = _search(rest, met, most_meetings, rematches - excess[other.id], steps)
        if pairs is not None:
            return [(first, other), *pairs]
    return None

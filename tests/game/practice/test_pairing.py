from collections import Counter
from random import Random

import pytest

from bot.features.tourneys.actions.rounds import pair_up
from bot.features.tourneys.tables import Entrant


def field(size):
    return [Entrant(id=n, tourney_id=1, user_id=n, name="") for n in range(1, size + 1)]


@pytest.mark.parametrize("size", [2, 3, 4, 7, 12, 25, 50])
def test_everyone_plays_byes_are_shared_and_rematches_come_late(size):
    rng, entrants, met = Random(size), field(size), Counter()
    for number in range(1, 31):
        pairs, bye = pair_up(entrants, met, rng)
        seated = [one.id for pair in pairs for one in pair] + ([bye.id] if bye else [])
        assert sorted(seated) == [one.id for one in entrants]
        for first, second in pairs:
            met[frozenset((first.id, second.id))] += 1
            rng.choice((first, second)).wins += 1
        if bye:
            bye.byes += 1
        assert max(one.byes for one in entrants) - min(one.byes for one in entrants) <= 1
        # Beyond some twenty rounds of a full field, the search gives up before it finds a way.
        assert number > min(size // 2, 20) or max(met.values()) == 1


def test_like_scores_meet_and_a_latecomer_is_spared_the_bye():
    entrants = field(5)
    for entrant, wins in zip(entrants, (3, 1, 3, 2, 0), strict=True):
        entrant.wins = wins
    pairs, bye = pair_up(entrants, Counter(), Random(1))
    assert [{first.id, second.id} for first, second in pairs] == [{1, 3}, {4, 5}]
    assert bye.id == 2

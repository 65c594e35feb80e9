from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.wounds import Change, Condition, Effect, Weapon, left_after_hit

WOUND, HEAL, DEATH, REVIVAL = Effect


def replay(maximum, changes):
    return reduce(Condition.after, changes, Condition.unhurt(maximum))


@pytest.mark.parametrize(
    ("weapon", "points"), [(Weapon.DEADLY, [5, 0, 0]), (Weapon.INCAPACITATING, [7, 4, 1, 0])]
)
def test_hits_to_a_knockout(weapon, points):
    hit = Change(WOUND, weapon.damage)
    assert [replay(10, [hit] * n).points for n in range(1, len(points) + 1)] == points
    assert [left_after_hit(before, weapon) for before in [10, *points[:-1]]] == points


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([], Condition(6, 6)),
        ([(WOUND, 9), (HEAL, 1)], Condition(1, 6)),
        ([(WOUND, 1), (HEAL, 9)], Condition(6, 6)),
        ([(DEATH, 0), (HEAL, 3)], Condition(0, 6, dead=True)),
        ([(DEATH, 0), (REVIVAL, 2)], Condition(2, 6)),
        ([(WOUND, 1), (REVIVAL, 2)], Condition(5, 6)),
    ],
)
def test_replay(changes, expected):
    assert replay(6, [Change(*change) for change in changes]) == expected


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (Condition(35, 40), Condition(15, 20)),
        (Condition(18, 30), Condition(0, 10)),
        (Condition(0, 10), Condition(20, 30)),
        (Condition(0, 10, dead=True), Condition(0, 30, dead=True)),
    ],
)
def test_wounds_stay_under_a_new_maximum(before, after):
    assert before.with_maximum(after.maximum) == after


def test_one_point_is_conscious():
    assert [Condition(points, 10).conscious for points in (0, 1)] == [False, True]


@given(st.lists(st.builds(Change, st.sampled_from(Effect), st.integers(0, 12))), st.integers(1, 10))
def test_points_stay_in_range(changes, maximum):
    condition = replay(maximum, changes)
    assert 0 <= condition.points <= (0 if condition.dead else maximum)

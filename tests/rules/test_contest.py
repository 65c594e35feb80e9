import csv
from fractions import Fraction

import pytest

from bot.rules.chain import Member, assisted, lineup, story_minutes
from bot.rules.contest import FINGERS, Mode, Role, Throws, mode, odds, winner
from bot.rules.levels import Level, Levels
from tests.support.sheets import SAMPLES

NONE, FAIR, GOOD, GREAT, SUPERIOR = Level


def rows(name):
    with (SAMPLES / "vectors" / name).open() as file:
        return list(csv.DictReader(file))


def levels(*names):
    return Levels(*(Level[name.upper()] for name in names))


def test_every_contest_vector():
    vectors = rows("contests.csv")
    assert len(vectors) == 5 * 5 * 36
    for row in vectors:
        pair = levels(row["initiator"], row["defender"])
        throws = Throws(int(row["initiator_throw"]), int(row["defender_throw"]))
        assert (mode(pair), winner(pair, throws)) == (row["mode"], row["winner"]), row


def test_every_chain_vector():
    vectors = rows("chain.csv")
    assert len(vectors) > 400
    for row in vectors:
        result = assisted(levels(row["leader"], row["opposition"]), int(row["assistants"]))
        assert result == levels(row["effective_leader"], row["effective_opposition"]), row


@pytest.mark.parametrize(
    ("leader", "assistants", "expected", "played"),
    [
        (FAIR, 0, (FAIR, GREAT), Mode.AUTOMATIC),
        (FAIR, 1, (GOOD, GREAT), Mode.UNEQUAL),
        (FAIR, 2, (GOOD, GREAT), Mode.UNEQUAL),
        (FAIR, 3, (GREAT, GREAT), Mode.EQUAL),
        (FAIR, 5, (SUPERIOR, GREAT), Mode.UNEQUAL),
        (GREAT, 0, (GREAT, GREAT), Mode.EQUAL),
        (GREAT, 1, (SUPERIOR, GREAT), Mode.UNEQUAL),
        (GREAT, 2, (SUPERIOR, GOOD), Mode.AUTOMATIC),
    ],
)
def test_the_rulebooks_two_fights_against_a_great_parry(leader, assistants, expected, played):
    result = assisted(Levels(leader, GREAT), assistants)
    assert (result, mode(result)) == (expected, played)


def test_odds():
    chances = [odds(Levels(level, GOOD)) for level in Level]
    assert chances == [0, Fraction(1, 3), Fraction(1, 2), Fraction(2, 3), 1]


@pytest.mark.parametrize("initiator", [FAIR, GOOD, GREAT])
def test_no_throw_does_better_than_another_against_a_uniform_one(initiator):
    pair = Levels(initiator, GOOD)
    wins = {
        sum(winner(pair, Throws(mine, theirs)) is Role.INITIATOR for theirs in FINGERS)
        for mine in FINGERS
    }
    assert wins == {odds(pair) * 6}


@pytest.mark.parametrize(
    ("members", "leader", "assistants"),
    [
        ([(1, True), (3, True), (3, True)], 1, [0, 2]),
        ([(2, True), (2, True)], 0, [1]),
        ([(1, False), (3, True)], 1, []),
        ([(3, False), (1, True)], 0, [1]),
        ([(1, True), (3, False), (0, True)], 0, [2]),
    ],
)
def test_the_best_who_is_able_leads_and_the_fallen_never_assist(members, leader, assistants):
    assert lineup([Member(Level(level), able) for level, able in members]) == (leader, assistants)


def test_story_time_falls_with_the_level():
    assert [story_minutes(60, GREAT, level) for level in Level] == [15, 30, 45, 60, 75]
    assert story_minutes(10, GOOD, NONE) == Fraction(10, 3)


def test_labels_and_roles():
    assert [level.label for level in Level] == ["No Skill", "FAIR", "GOOD", "GREAT", "SUPERIOR"]
    assert [role.other for role in Role] == [Role.DEFENDER, Role.INITIATOR]

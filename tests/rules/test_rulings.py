import pytest

from bot.rules.contest import Role, Throws
from bot.rules.levels import Level, Levels
from bot.rules.rulings import Ruling, Verdict, adjudicate, effective_levels

NONE, FAIR, GOOD, GREAT, SUPERIOR = Level


@pytest.mark.parametrize(
    ("assistants", "rulings", "expected"),
    [
        (0, [], (FAIR, GOOD)),
        (0, [Ruling.NO_SKILL], (FAIR, NONE)),
        (0, [Ruling.DENY_DEFENDER_GLOBAL], (FAIR, NONE)),
        (3, [Ruling.DENY_INITIATOR_GLOBAL], (GOOD, GOOD)),
        (0, [Ruling.INITIATOR_UP] * 2 + [Ruling.DEFENDER_DOWN], (GREAT, FAIR)),
        (0, [Ruling.INITIATOR_DOWN] * 2 + [Ruling.DEFENDER_UP] * 3, (NONE, SUPERIOR)),
        (6, [Ruling.INITIATOR_DOWN, Ruling.DEFENDER_UP], (GREAT, GOOD)),
    ],
)
def test_effective_levels(assistants, rulings, expected):
    assert effective_levels(Levels(FAIR, GOOD), assistants, rulings) == expected


@pytest.mark.parametrize(
    ("ruling", "winner"),
    [
        (Ruling.NONSENSICAL, Role.INITIATOR),
        (Ruling.INITIATOR_WINS, Role.INITIATOR),
        (Ruling.DEFENDER_YIELDS, Role.INITIATOR),
        (Ruling.DEFENDER_WINS, Role.DEFENDER),
        (Ruling.INITIATOR_YIELDS, Role.DEFENDER),
        (Ruling.STALEMATE, None),
        (Ruling.VOID, None),
    ],
)
def test_the_latest_decisive_ruling_stands_and_shows_no_throw(ruling, winner):
    rulings = [Ruling.STALEMATE, ruling, Ruling.INITIATOR_UP]
    assert adjudicate(Levels(GOOD, GOOD), Throws(1, 2), rulings) == Verdict(winner, ruling=ruling)


def test_a_verdict_needs_only_what_decides_it():
    wide, close, throws = Levels(NONE, GOOD), Levels(FAIR, GOOD), Throws(2, 4)
    assert adjudicate(None, throws, []) is None
    assert adjudicate(close, None, []) is None
    assert adjudicate(wide, throws, []) == Verdict(Role.DEFENDER, wide)
    assert adjudicate(close, throws, []) == Verdict(Role.INITIATOR, close, throws)

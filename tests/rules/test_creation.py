import pytest

from bot.rules.creation import breaches
from bot.rules.levels import Level
from bot.rules.sheet import Basis, Rank, Sheet, Skill, Stance, Trait

RANKS = {"S": Rank.SUPERIOR, "*": Rank.GLOBAL, "G": Rank.GREAT, "g": Rank.GOOD, "f": Rank.FAIR}


def build(layout, weakness=""):
    """Ranks by trait, as “loose|Primary|Secondary|Tertiary”. Skills are named a, b, c..."""
    groups = zip((None, *Trait), layout.split("|"), strict=False)
    placed = [(RANKS[letter], trait) for trait, letters in groups for letter in letters]
    skills = (Skill(chr(97 + i), rank, trait) for i, (rank, trait) in enumerate(placed))
    return Sheet("X", tuple(skills), weakness=weakness)


@pytest.mark.parametrize(
    "layout",
    [
        "GGggggffffff",
        "|GGgg|gff|gffff",
        "|Gggffff|Ggf|gf",
        "|*ggf|gff|gfff",
        "|Sggf|gff|gfff",
        "Sggggffffff",
    ],
)
def test_legal(layout):
    assert breaches(build(layout, "Vain")) == []


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("GGGggggffffff", [("Too many GREAT skills: 3 (a, b, c). Keep exactly 2.", "c")]),
        ("GGggggfffff", [("Too few FAIR skills: 5. You need exactly 6.", None)]),
        ("|Ggg|Ggfff|gfff", [("Primary needs at least 4 skills and has 3.", None)]),
        ("|GGggfff|gf|gff", [("Secondary needs at least 3 skills and has 2.", None)]),
        ("|GGggfff|gfff|g", [("Tertiary needs at least 2 skills and has 1.", None)]),
        ("|ggff|GGgf|gfff", [("Primary needs at least one GREAT skill.", None)]),
        ("|Gggf|ggff|Gfff", [("Tertiary cannot hold a GREAT skill: move i.", "i")]),
        ("|GGgf|gfff|ggff", [("Tertiary can hold only one GOOD skill: move j.", "j")]),
        ("f|GGgg|gff|gfff", [("Put a under Primary, Secondary or Tertiary.", "a")]),
        ("|ggff|*gf|gfff", [("e is GLOBAL, so it belongs in Primary.", "e")]),
        ("|ggff|gff|Sgff", [("h is SUPERIOR, so it belongs in Primary.", "h")]),
        ("|*Gggf|gff|gfff", [("GLOBAL replaces both GREATs, so b cannot be one.", "b")]),
        (
            "|*Sggf|gff|gfff",
            [("Take one GLOBAL or one SUPERIOR skill, never both and never two.", "b")],
        ),
        (
            "*ggggffffff",
            [("GLOBAL needs traits: add the headings Primary, Secondary and Tertiary.", "a")],
        ),
    ],
)
def test_each_rule_alone(layout, expected):
    found = breaches(build(layout, "Vain"))
    assert [(message, skill and skill.name) for message, skill, _ in found] == expected


def test_superior_needs_a_weakness():
    ((message, skill, _),) = breaches(build("Sggggffffff"))
    assert message == "SUPERIOR needs a weakness: add a line such as “Weakness: Vain”."
    assert skill.name == "a"


def test_the_level_that_each_rank_plays_at():
    sheet = build("S*Ggf")
    rest = [
        Stance("b", Level.FAIR, Basis.GLOBAL),
        Stance("c", Level.GREAT),
        Stance("d", Level.GOOD),
        Stance("e", Level.FAIR),
    ]
    assert sheet.stances(superior_approved=True) == [Stance("a", Level.SUPERIOR), *rest]
    assert sheet.stances(superior_approved=False) == [Stance("a", Level.GREAT), *rest]


@pytest.mark.parametrize(
    ("layout", "floor", "claims", "expected"),
    [
        ("*", None, True, (Level.FAIR, Basis.GLOBAL)),
        ("*", None, False, (Level.NONE, Basis.UNLISTED)),
        ("G", None, True, (Level.NONE, Basis.UNLISTED)),
        ("*", Level.FAIR, True, (Level.FAIR, Basis.UNLISTED)),
        ("*", Level.GOOD, True, (Level.GOOD, Basis.UNLISTED)),
    ],
)
def test_global_is_a_floor_for_whoever_has_and_claims_it(layout, floor, claims, expected):
    sheet = Sheet("X", build(layout).skills, everything_else=floor)
    assert sheet.unlisted("Darts", claims_global=claims) == Stance("Darts", *expected)

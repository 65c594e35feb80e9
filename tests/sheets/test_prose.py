import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import limits
from bot.features.characters.actions.choices import templates
from bot.names import fold
from bot.sheets.reader import read_file, read_sheets
from bot.sheets.results import Unreadable
from bot.sheets.writer import write_sheet
from tests.sheets.support import LISTS, canonical, problems
from tests.support.sheets import ADA, SAMPLES, SUPERIOR, sheet

SKILL_LINE = re.compile(r"^(.+) - ([A-Z]+)$", re.MULTILINE)


@pytest.mark.parametrize("path", sorted((SAMPLES / "legal").iterdir()), ids=lambda path: path.name)
def test_legal_samples_load_and_survive_export(path):
    written = canonical(read_file(path.read_bytes()).text)
    assert canonical(written) == written
    assert (written == ADA) == path.name.startswith("ada")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("great-in-tertiary", "Line 16: Tertiary cannot hold a GREAT"),
        ("misspelt-level", "Line 11: “GODD” is not a level. Did you mean GOOD?"),
        ("same-skill-twice", "Line 12: saber is listed twice"),
        ("superior-without-weakness", "Line 4: SUPERIOR needs a weakness"),
        ("three-greats", "Line 10: Too many GREAT skills: 3"),
        ("two-goods-in-tertiary", "Line 16: Tertiary can hold only one GOOD"),
    ],
)
def test_refused_samples_name_their_cause(name, cause):
    found = problems((SAMPLES / "refused" / f"{name}.txt").read_text())
    assert any(problem.startswith(cause) for problem in found)


def test_the_rulebooks_doctor():
    skills = {
        "GREAT": ["Medicine", "Surgery"],
        "GOOD": ["Compassion – Bedside Manner", "French", "Oratory", "Science: Biology"],
        "FAIR": ["Gambling", "Shooting: Pistol", "Writing"]
        + [f"Knowledge: {field}" for field in ("Latin", "Chemistry", "Entomology")],
    }
    pairs = [(name, rank) for rank, names in skills.items() for name in names]
    printed = "Name: Doctor\nSkills:\n" + "".join(f"{name} – {rank}\n" for name, rank in pairs)
    assert SKILL_LINE.findall(canonical(printed)) == pairs


@pytest.mark.parametrize(
    "spelling",
    [
        r"\1 — \2",
        r"\1-\2",
        r"\1 = \2",
        r"\1,\2,,",
        r'"\1";"\2"',
        r"\1 [\2]",
        r"\1 ..... \2",
        r"| \1 | \2 |",
        r"* **\1**: _\2_",
        r"> -\1 \2.",
        "\uf0b7\t\\1\u00a0-\u00a0\\2\u200b",
        "1.\t\\1:\t\\2\t\t",
        r"\2 - \1",
        r"(\2) \1",
        r"\2 \1",
        "\\2:\n- \\1",
    ],
)
def test_spellings_of_a_skill(spelling):
    assert canonical(SKILL_LINE.sub(spelling, ADA)) == ADA


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Name: Ada Voss", "# Saturday is great\n\n**Name: Ada Voss**"),
        ("Name: Ada Voss", "```\nCHARACTER NAME - Ada   Voss"),
        ("Name: Ada Voss", "Name\tAda Voss\t"),
        ("Name: Ada Voss", "Name:\nAda Voss"),
        ("Name: Ada Voss\nVocation: Engineer", "Vocation: Engineer\nName：Ada Voss"),
        ("Primary: Mind", "---\nWound Points: 10\n## PRIMARY TRAIT (Mind)\nSkill, Level"),
        ("Saber - GREAT\nDodge - GOOD", "Saber great, Dodge (Good)"),
        ("Card Games - FAIR", "Card Games - FAIR\nWeakness: none\n```"),
        ("\n", "\r\n\r\n"),
    ],
)
def test_spellings_of_a_sheet(old, new):
    assert canonical(ADA.replace(old, new)) == ADA


@pytest.mark.parametrize(
    "skill",
    ["Great Sword", "Fair Trade", "Looking Good", "Primary School", "Lore (Sea, Sky)", "C++"],
)
def test_a_skill_may_contain_the_formats_own_words(skill):
    text = ADA.replace("Etiquette", skill)
    assert canonical(text) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    text = sheet("Æster Señor Müller the Great")
    assert canonical(read_file(text.encode(encoding)).text) == text


def test_all_problems_come_at_once():
    text = SUPERIOR.replace("Dodge - GOOD", "Dodge - goood").replace("Brawling - FAIR", "Brawling")
    assert [problem[:32] for problem in problems(text.replace("Clumsiness", "n/a"))] == [
        "Line 1: Secondary needs at least",
        "Line 1: Too few FAIR skills: 5. ",
        "Line 4: SUPERIOR needs a weaknes",
        "Line 10: “goood” is not a level.",
        "Line 12: “Brawling” is left out:",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Name: Ada"),
        (ADA.replace("Name: Ada Voss\n", ""), "needs a name"),
        (sheet("\u200b'"), "needs a name"),
        (sheet("x" * 65), "65 characters; the limit is 64"),
        (ADA + "Weakness: " + "x" * 1025, "1,025 characters; the limit is 500"),
        (ADA + "x" * 4001, "at most 4,000 characters"),
        (ADA + "Wound Points: 12", "Wound Points are 0 to 10"),
        (ADA + "Vocation: Spy", "vocation twice"),
        (ADA + sheet("ADA VÖSS"), "Two sheets are named"),
        (ADA.replace("Etiquette", "No Skill"), "Reword that skill"),
        ("".join(sheet(f"N{n}") for n in range(201)), "at most 200 sheets"),
        (ADA + "".join(f"Knot {n} - FAIR\n" for n in range(99)), "the limit is 12"),
        ("\n" * 12_000 + "x", "at most 12,000 lines"),
    ],
    ids=lambda value: value[-20:],
)
def test_refusals_name_the_cause_or_the_limit(text, cause):
    assert cause in problems(text)[0]


@pytest.mark.parametrize(
    "data", [b"x" * (limits.FILE_BYTES + 1), b"PK\x03\x04" + bytes(range(256)) * 9], ids=len
)
def test_an_upload_that_is_no_sheet(data):
    with pytest.raises(Unreadable):
        read_file(data)


def test_an_npc_is_free_of_the_creation_rules():
    text = (
        "Name: Boss\nAxe - SUPERIOR\nParry - SUPERIOR\nEverything else - FAIR\n"
        "Wound Points: 6\nStanding defence: Parry\n"
    )
    assert canonical(text, npc=True) == text
    assert canonical("Axe - GOOD\nName: Boss", npc=True) == "Name: Boss\nAxe - GOOD\n"
    unlisted = text.replace(": Parry", ": Dodge")
    assert canonical(unlisted, npc=True) == unlisted
    without = unlisted.replace("Everything else - FAIR\n", "")
    assert "not one of the skills" in problems(without, npc=True)[0]


def test_templates_are_legal_and_distinct():
    sheets = templates().values()
    assert len({sheet.name for sheet in sheets}) >= 6
    assert [problems(write_sheet(sheet)) for sheet in sheets] == [[]] * len(sheets)


def test_folding_ignores_accents_but_keeps_other_scripts_apart():
    assert fold("  ÆSTER  O’Señor") == fold("aester o'senor")
    assert len({fold(name) for name in ("かき", "がき", "कल", "काल", "Ада", "Ada")}) == 6


PIECES = st.sampled_from(
    [*"ab é火-–:,;|*_`\"'()[]#>.1\t", "good", "GREAT", "Name", "Primary", "Skills"]
)
ODD_TEXT = st.lists(PIECES, min_size=1, max_size=6).map("".join)


@settings(max_examples=500)
@given(ODD_TEXT, ODD_TEXT, ODD_TEXT, st.sampled_from(["{} - FAIR", "Fair: {}", "{} fair"]))
def test_whatever_loads_is_the_same_after_export_and_import(name, label, skill, spelling):
    for text in (
        f"Name: {name}\nWeakness: {label}",
        f"Name: A\nPrimary: {label}\nAxe - GOOD",
        f"Name: A\n{spelling.format(skill)}",
    ):
        first = read_sheets(text, npc=True)
        if not first.problems:
            again = read_sheets(canonical(text, npc=True), npc=True)
            assert again.problems == []
            assert [f.sheet for f in again.found] == [f.sheet for f in first.found]


@pytest.mark.parametrize("more", [" (pilot)", ", pilot (retired)"])
def test_a_vocation_in_a_heading_keeps_its_brackets_in_pairs(more):
    vocation = read_sheets(f"# Ada{more}\n{LISTS}").found[0].sheet.vocation
    assert vocation in ("pilot", "pilot (retired)")

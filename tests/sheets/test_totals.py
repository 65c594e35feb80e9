import pytest

from bot.sheets.reader import read_sheets
from tests.sheets.support import ADA, CELLS, HEADER, SKILLS, read, workbook

ROWS = "".join(f"{name},{level}\n" for name, level in SKILLS)


@pytest.mark.parametrize(
    "foot",
    [
        "Total:,2,4,6",
        "Total:,,,",
        "TOTALS,2,4,6\nAverage,2.0,4.0,#DIV/0!\nMax,2,4,6",
        "Sum,2,-,n/a",
        "Count,2,4,6",
        "Count:,,,",
        "Subtotal,2 skills,4 skills,6 skills",
        "**Total**,2,4,6",
        "Total: 1 character",
        "Total characters:,1,,",
        "Number of players,1,,",
        ",,Total,12",
        ",2,4,6",
    ],
)
def test_totals_are_no_character(foot):
    assert read(f"Name,{HEADER}\nAda,{CELLS}\n{foot}") == read(ADA)


@pytest.mark.parametrize(
    "data",
    [
        f"Name,Ada\nSkill,Level\n{ROWS}Count,12",
        f"Name: Ada\nSkill,Level\n{ROWS}Total: 12",
        f"Name,Ada\n{ROWS}Total:,12",
        f"Name: Ada\n{HEADER}\n{CELLS}\nTotal: 2,Total: 4,Total: 6",
        f"Name: Ada\n{HEADER}\n{CELLS}\n2,4,6",
        workbook(Ada=[("Skill", "Level"), *SKILLS, ("Sum:", 12)]),
    ],
    ids=range(6),
)
def test_totals_are_no_skill(data):
    assert read(data) == read(ADA)


def test_totals_below_characters_in_columns():
    rows = [("Skill", "Ada", "Bea"), *((*skill, skill[1]) for skill in SKILLS), ("Sum", 12, 12)]
    assert [(s.name, s.notes) for s in read(workbook(Club=rows))] == [("Ada", {}), ("Bea", {})]


@pytest.mark.parametrize("row", ["Count,,6", "Max,,6", "Count Orlok,,6", "Total,Axe - Good,6"])
def test_a_character_may_have_such_a_name(row):
    reading = read_sheets(f"Name,Skills,Wound Points\n{row}", npc=True)
    assert reading.problems == []
    assert [(f.sheet.name, f.wound_points) for f in reading.found] == [(row.split(",")[0], 6)]

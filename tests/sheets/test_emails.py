"""Sheets pasted from an e-mail, with its greeting and its wrapped lines."""

import textwrap

import pytest

from bot.sheets.reader import read_sheets
from tests.sheets.support import LISTS, canonical, problems
from tests.support.sheets import ADA

GREAT = "Name: Ada\nGreat: Saber, Steam Engines\n"
GOOD = "Good: Dodge, Small Boats, Haggling, Cooking\n"
FAIR = "Rock Climbing, Sleight of Hand, Lore (Sea, Sky), Science: Physics, Card Games, Latin"
CLEAN = f"{GREAT}{GOOD}Fair: {FAIR}\n"
LEVEL_LAST = "Name: Ada\n" + ", ".join(
    f"{skill.name} ({skill.rank.title()})" for skill in read_sheets(CLEAN).found[0].sheet.skills
)


@pytest.mark.parametrize("sheet", [ADA, f"Name: Ada Voss\n{LISTS}"], ids=["canonical", "lists"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "greeting",
    [
        "Hi Sam, here's my character!",
        "Hey Sam",
        "Dear Sam,\n\nHere is my character:",
        "Good Morning Sam,",
        "From: Jo <jo@example.org>\nDate: Monday\nSubject: Saturday\n\nHi Sam,",
        "Hi Sam, here's my character!\nThanks,\nJo",
    ],
)
def test_a_bare_name_under_a_greeting(greeting, gap, sheet):
    assert canonical(greeting + gap + sheet.removeprefix("Name: ")) == canonical(sheet)


@pytest.mark.parametrize("top", ["Dear Sam,", "Hey Sam", "Hi Sam!\nCheers,\nJo"])
def test_neither_reader_nor_sender_is_the_character(top):
    (problem,) = problems(f"{top}\n{LISTS}")
    assert "needs a name" in problem


def test_two_lines_that_could_be_the_name():
    (problem,) = problems(f"Hi Sam!\nAda Voss\nEngineer\n{LISTS}")
    assert problem.startswith("Line 2: “Ada Voss” is read as the name, and “Engineer”")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("Card Games", "Card\nGames"),
        CLEAN.replace("Dodge, Small ", "Dodge, Small\n"),
        CLEAN.replace("Science: ", "Science:\n"),
        CLEAN.replace(" Science", "\nScience"),
        CLEAN.replace("Sleight of ", "Sleight of\n"),
        CLEAN.replace("Sea, ", "Sea,\n"),
        CLEAN.replace("Fair: ", "Fair:\n").replace("Card ", "Card\n"),
        LEVEL_LAST.replace("Card ", "Card\n"),
    ],
)
def test_a_wrapped_list_reads_as_the_clean_one(text):
    assert canonical(text) == canonical(CLEAN)


@pytest.mark.parametrize("npc", [False, True])
@pytest.mark.parametrize("text", [CLEAN, LEVEL_LAST], ids=["level first", "level last"])
def test_no_width_gives_another_sheet(text, npc):
    for width in range(40, 81):
        wrapped = "\n".join(textwrap.fill(line, width) for line in text.splitlines())
        if found := problems(wrapped, npc):
            assert any("wrapped" in one or "left out" in one for one in found), wrapped
        else:
            assert canonical(wrapped, npc) == canonical(CLEAN), wrapped


@pytest.mark.parametrize(
    ("text", "npc", "between"),
    [
        (CLEAN.replace("Card ", "Card\n"), True, "“Card” and “Games”"),
        (CLEAN.replace("Fair: ", "Fair:\n").replace("Card ", "Card\n"), True, "“Card” and “Games”"),
        (f"{CLEAN}Jo", False, "“Latin” and “Jo”"),
    ],
)
def test_a_break_that_may_be_a_missing_comma_is_refused(text, npc, between):
    (problem,) = problems(text, npc)
    assert f"wrapped between {between}" in problem


def test_a_signature_never_fills_a_list():
    assert problems(CLEAN.replace(", Latin", "") + "Thanks, Jo")


def test_under_a_heading_a_new_line_may_stand_for_a_comma():
    text = CLEAN.replace("Fair: ", "Fair:\n").replace("Games, ", "Games\n")
    assert canonical(text) == canonical(CLEAN)

"""Sign-up forms and hand-typed sheets: whose name is whose, and what is no skill."""

from dataclasses import replace

import pytest

from bot.sheets.export import write_workbook
from bot.sheets.reader import read_file, read_sheets
from bot.sheets.writer import write_sheet
from tests.sheets.support import ADA, CELLS, HEADER, LISTS, SKILLS, read, workbook


@pytest.mark.parametrize(
    "names",
    [
        "Name,Name of your character",
        "Name (OOC),Name (IC)",
        "Name,In-game name",
        "Name,Persona",
        "Name,Who will you play?",
        "Name (real),Name",
    ],
)
def test_the_players_name_is_not_the_characters(names):
    (sheet,) = read(f"{names},{HEADER}\nSam Smith,Ada,{CELLS}")
    assert (sheet.name, list(sheet.notes.values())) == ("Ada", ["Sam Smith"])


@pytest.mark.parametrize(
    ("first", "second"),
    [("Full name", "Role"), ("Name", "Name2"), ("Name", "Name"), ("Name", "Name used in the game")],
)
def test_two_columns_that_could_be_the_name_are_both_named(first, second):
    reading = read_sheets(f"{first},{second},{HEADER}\nSam Smith,Ada,{CELLS}")
    (problem,) = reading.problems
    assert f"Either “{first}” or “{second}”" in problem.message


def test_a_column_for_the_player_settles_it():
    (sheet,) = read(f"Player,Name,Role,Persona,{HEADER}\nSam,Ada,Cook,Gruff,{CELLS}")
    assert sheet.name == "Ada"
    assert sheet.notes == {"Player": "Sam", "Role": "Cook", "Persona": "Gruff"}


@pytest.mark.parametrize(
    ("text", "name", "notes"),
    [
        (f"Name: Ada Voss (played by Sam)\n{LISTS}", "Ada Voss", {"Player": "Sam"}),
        (f"Name,{HEADER}\nAda - played by Sam,{CELLS}", "Ada", {"Player": "Sam"}),
        (f"Name: Ada (the Bold)\n{LISTS}", "Ada (the Bold)", {}),
        (f"Name (OOC): Sam\nName (IC): Ada\n{LISTS}", "Ada", {"Name (OOC)": "Sam"}),
        (f"Name: Sam\nIn-game name: Ada\n{LISTS}", "Ada", {"Player": "Sam"}),
        (f"First name: Ada\nSurname: Voss\n{LISTS}", "Ada Voss", {}),
        (f"{ADA}Player: Sam <sam@example.com>", "Ada", {"Player": "Sam"}),
        (f"Player,Name,{HEADER}\nSam (s@example.com),Ada,{CELLS}", "Ada", {"Player": "Sam"}),
        (f"Name,{HEADER},LARP experience\nAda,{CELLS},Fair", "Ada", {"LARP experience": "Fair"}),
        (f"Name,{HEADER},How fit are you?\nAda,{CELLS},Good", "Ada", {"How fit are you?": "Good"}),
    ],
)
def test_names_and_notes(text, name, notes):
    (sheet,) = read(text)
    assert (sheet.name, sheet.notes) == (name, notes)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "Name: Ada\n" + "".join(f"{bullet}{name} - {level}\n" for name, level in SKILLS)
            for bullet in ("🔹 ", "⚔️", "▶️ ", "- ⭐ ", "1️⃣ ", "<:dot:123> ")
        ),
        ADA.replace(", ", ", 🔹 "),
        ADA.replace("Swimming", "~~Piano~~ Swimming"),
        f"{ADA}~~Piano - Fair~~",
        ADA.replace(", ", " / "),
        ADA.replace(", ", "/"),
        ADA.replace("Dice, ", "Dice,\n").replace("Singing, ", "Singing,\n"),
        f"{ADA}Vocation: -",
    ],
)
def test_it_reads_as_the_clean_sheet_does(text):
    assert read(text) == read(ADA)


def test_weaknesses_in_a_list():
    (sheet,) = read(f"{ADA}Weaknesses:\n- Afraid of heights\n- Drink")
    assert sheet.weakness == "Afraid of heights; Drink"


@pytest.mark.parametrize(
    "data",
    [
        workbook(Ada=[("Skill", "Level"), *SKILLS], Bea=[("Skill", "Level"), *SKILLS]),
        workbook(Club=[("Skill", "Ada", "Bea"), *((*skill, skill[1]) for skill in SKILLS)]),
        "Skill,Ada,Bea\n" + "".join(f"{name},{level},{level}\n" for name, level in SKILLS),
    ],
    ids=["tabs", "columns", "csv"],
)
def test_names_on_tabs_or_above_levels(data):
    assert [sheet.name for sheet in read(data)] == ["Ada", "Bea"]


def test_a_default_tab_is_no_name():
    (problem,) = read_file(workbook(Sheet1=[("Skill", "Level"), *SKILLS])).problems
    assert "needs a name" in problem.message


def test_the_last_header_may_be_merged():
    header = ("Name", "Great", None, "Good", None, None, None, "Fair")
    rows = [header, ("Ada", *(name for name, _ in SKILLS))]
    assert read(workbook(["B1:C1", "D1:G1", "H1:M1"], Club=rows)) == read(ADA)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"# Ada Voss - Engineer\n{LISTS}", "and “Engineer” as the vocation"),
        (f"Name,{HEADER}\nAda,{CELLS}\nAda,{CELLS}", "line 2 and line 3. If one was sent twice"),
        (f"First name,Surname,{HEADER}\nSam,Smith,{CELLS}", "no column of names"),
    ],
)
def test_the_real_cause_is_the_only_problem(text, cause):
    (problem,) = read_sheets(text).problems
    assert cause in problem.message


def test_what_is_already_stored_is_exported_and_read_back_unchanged():
    (found,) = read_sheets(ADA).found
    notes = {"Role": "Cook", "Persona": "Gruff", "Notes": "Write to a@example.com"}
    sheet = replace(found.sheet, name="Ada (played by Sam)", notes=notes)
    assert read(write_sheet(sheet)) == [sheet]
    assert read(write_workbook([replace(found, sheet=sheet)])) == [sheet]

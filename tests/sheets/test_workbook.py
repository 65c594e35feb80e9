import csv
from dataclasses import replace
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from bot import limits
from bot.names import tidy
from bot.rules.levels import Level
from bot.rules.sheet import Rank, Sheet, Skill, Trait
from bot.sheets.export import write_workbook
from bot.sheets.reader import read_file, read_sheets
from bot.sheets.results import Found, Unreadable
from bot.sheets.states import Status
from bot.sheets.vocabulary import is_blank
from bot.sheets.writer import write_sheet
from tests.sheets.support import workbook
from tests.support.sheets import ADA, SUPERIOR


def contents(found):
    return [(f.sheet, f.wound_points, f.defence) for f in found]


def assert_round_trips(found):
    book = write_workbook(found)
    rows = list(load_workbook(BytesIO(book)).active.values)
    assert not [cell for row in rows for cell in row if cell and cell[0] in "=+-@"]
    resaved = StringIO()
    csv.writer(resaved).writerows(rows)
    text = "\n".join(write_sheet(f.sheet, f.wound_points, f.defence) for f in found)
    for data in (text.encode(), book, resaved.getvalue().encode()):
        reading = read_file(data, npc=True)
        assert reading.problems == []
        assert contents(reading.found) == contents(found)


def test_characters_and_npcs_round_trip():
    notes = {"Age": "34", "Health": "good", "Sanity": "good", "Notes": "=1+1", "Name": "x"}
    notes["History"] = "long,good"
    skills = (Skill("+cmd()", Rank.GOOD), Skill("Lore (Sea, Sky)", Rank.FAIR))
    assert_round_trips(
        [
            *read_sheets(ADA + SUPERIOR).found,
            Found(Sheet("=SUM(A1)", skills, "@home", weakness="-1", notes=notes), 1),
            *(Found(Sheet(f"**{x.name}**", everything_else=x), 1, 3, "Parry") for x in Level),
        ]
    )


@pytest.mark.parametrize(
    "name", ["Total", "Name", "Great", "Notes", "Good, Fair", "#N/A", "Name[b]a"]
)
def test_a_name_may_be_one_of_the_formats_words(name):
    assert_round_trips([Found(Sheet(name), 1), Found(Sheet("Bo"), 1)])


@pytest.mark.parametrize(
    "sheet",
    [
        *(Sheet(name) for name in ("Character", ",Name", "_", "Name: Bo", "Count:", "a_x000D_")),
        Sheet(
            "Ada",
            vocation="Skills",
            skills=(Skill("Skills (Sea)", Rank.FAIR, Trait.PRIMARY),),
            labels={Trait.PRIMARY: "Skills"},
        ),
        Sheet("+", vocation="Name"),
        Sheet("Great", labels={Trait.PRIMARY: "Character"}),
        Sheet("Ada", labels={Trait.PRIMARY: "*Mind* [b]"}),
        Sheet("Ada", notes={"[b]Oath": "none given"}),
    ],
    ids=repr,
)
def test_no_value_is_taken_for_a_header_or_formatting(sheet):
    assert_round_trips([Found(sheet, 1), Found(Sheet("Bo"), 1)])
    assert_round_trips([Found(Sheet("Bo"), 1), Found(sheet, 1)])


def test_a_note_without_a_label_comes_back_under_notes():
    book = write_workbook([Found(Sheet("Ada", notes={"": "shy"}), 1)])
    for reading in (read_file(book, npc=True), read_sheets("Name: Ada\nNote ( ): shy", npc=True)):
        assert [found.sheet.notes for found in reading.found] == [{"Notes": "shy"}]


PIECES = [*"ab é火-=+@:,;|*_`\"'()[]#>.1", "good", " - GREAT", "Name", "Primary", "Age", "[b]"]
TEXT = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join).map(tidy).filter(bool)
LABELS = st.sampled_from(["Age", "Health", "History", "Sanity", "Great", "Skills", "Q (1)"])


@settings(max_examples=100, deadline=None)
@given(TEXT, st.dictionaries(LABELS, TEXT, max_size=3))
def test_whatever_a_name_or_note_says_round_trips(text, notes):
    vocation = "" if is_blank(text) else text
    assert_round_trips([Found(Sheet(f"{text}a", vocation=vocation, notes=notes), 1)])


def test_a_full_file_of_the_largest_sheets_is_within_the_limits():
    wide = "\U00020000"
    skills = tuple(
        Skill(f"{n:02}".ljust(limits.SKILL, wide), Rank.SUPERIOR, list(Trait)[n // 8])
        for n in range(limits.NPC_SKILLS)
    )
    notes = {f"Fact {n}": wide for n in range(limits.NOTES)}
    base = Sheet(wide * limits.NAME, skills, wide * limits.VOCATION, {}, wide, Level.FAIR, notes)
    room = limits.FORM - len(write_sheet(base, 3, skills[0].name))
    base = replace(base, notes=notes | {"Fact 0": wide * (room + 1)})
    names = (f"{n:03}".ljust(limits.NAME, wide) for n in range(limits.SHEETS_PER_FILE))
    assert_round_trips([Found(replace(base, name=name), 1, 3, skills[0].name) for name in names])


def archive(name, size):
    saved = BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as file:
        file.writestr(name, " " * size)
    return saved.getvalue()


def test_each_tab_is_read_and_a_problem_names_its_tab_and_row():
    reading = read_file(
        workbook(
            Help=[["Fill in a tab each"]],
            One=[["Name", "Pike"], ["Axe", "Good"], ["Wound Points", 6.0]],
            Two=[["Name", "Bo"], [], ["Axe", "Godd"]],
        ),
        npc=True,
    )
    assert [(f.sheet.name, f.wound_points) for f in reading.found] == [("Pike", 6), ("Bo", None)]
    assert [(p.line, p.message[-20:]) for p in reading.problems] == [(3, " (On the tab “Two”.)")]
    assert reading.text is None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (archive("word/document.xml", 1), "damaged"),
        (archive("content.xml", 1), "damaged"),
        (archive("Index/Document.iwa", 1), "Pages or Numbers"),
        (archive("xl/workbook.xml", 1), "damaged"),
        (archive("xl/workbook.xml", limits.UNPACKED_BYTES + 1), "unpacks to more than"),
        (workbook(One=[["Name", "=A2"]]), "B1 has a formula"),
        (ADA.encode("utf-16-le"), "UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_file(data)


def test_each_note_is_in_its_column_whatever_another_row_left_out():
    ada = read_sheets(ADA).found[0]
    notes = {"Ada": {"Paid": "Yes"}, "Bea": {"Diet": "Nuts", "Paid": "No"}}
    found = [replace(ada, sheet=replace(ada.sheet, name=n, notes=it)) for n, it in notes.items()]
    headers, *rows = load_workbook(BytesIO(write_workbook(found))).active.values
    assert [row[headers.index("Note (Paid)")] for row in rows] == ["Yes", "No"]
    assert "More notes" not in headers
    assert_round_trips(found)


def test_a_status_can_be_deceased():
    assert Status.read("Deceased") == Status(dead=True)

"""Many more layouts of each kind. An NPC has no creation rules to catch a misread."""

import re

import pytest

from bot.sheets.reader import read_file, read_sheets
from bot.sheets.writer import marked, unmarked
from tests.sheets.support import canonical
from tests.support.sheets import ADA, SAMPLES, sheet

PIKE = "Name: Pike\nAxe - GREAT\nParry - GOOD\nDodge - GOOD\n"
TRAITS = "Name: Pike\nPrimary\nAxe - GREAT\nParry - GOOD\nSecondary\nDodge - GOOD\n"
TWO = f"{PIKE}\nName: Bo\nAxe - FAIR\n"


def read(text, npc=True):
    return canonical(text, npc)


@pytest.mark.parametrize(
    "text",
    [
        "Name: Pike\nLevel;Skill\nGreat;Axe\nGood;Parry\nGood;Dodge",
        "Name,Pike,,\n,,,\n#,Skill,,Level\n1,Axe,,Great\n2,Parry,,Good\n3,Dodge,,Good\nTotal,3,,",
        ",Name,Pike\n,Axe,Great\n,Parry,Good\n,Dodge,Good",
        "Name:,Pike\nAxe,Great,4\nParry,Good,3\nDodge,Good,3",
        "sep=;\nOur club;;\n\nGreat;Name;Good\nAxe;Pike;Parry, Dodge",
        'Name,Great,Good\nPike,Axe,"Parry\nDodge"',
        "```csv\nName,Great,Good,\nPike,Axe,Parry,Dodge\n```",
        "Name,Great,Good,\nPike,Axe,Parry,Dodge",
        "Name,Great,Good\nPike,Axe,Parry and Dodge",
        "Name,Skill 1,Level 1,Skill 2,Level 2,Skill 3,Level 3\n"
        "Pike,Axe,Great,Parry,Good,Dodge,Good",
        "Name,Skill 1,Skill 2,Skill 3\nPike,Axe (Great),Parry - good,Dodge: Good",
        'Name,Skills\nPike,"Axe (Great), Parry (Good), Dodge (Good)"',
        'Name,Skills\nPike,"Great: Axe; Good: Parry, Dodge"',
        "Name,Skills [Axe],Skills [Parry],Skills [Dodge],Skills [Bow]\nPike,Great,Good,Good,",
        "Name,Axe,Parry,Dodge,Bow\nPike,Great (+4),Good,Good,-",
        "Timestamp,Username,What is your character's name?,Pick a GREAT skill,Pick GOOD skills\n"
        "1/2/2026 10:00,a@example.org,Pike,Axe,Parry;Dodge",
        "Zeitstempel,Adresse,Name,Great,Good\n1.2.2026 10:00,a@example.org,Pike,Axe,Parry;Dodge",
        ",Great,Good,\nName,Skill 1,Skill 1,Skill 2\nPike,Axe,Parry,Dodge",
        "Name: Pike\nSkill,Great,Good,Fair\nAxe,x,,\nParry,,X,\nDodge,,✓,",
        "Name: Pike\n| Name | Level |\n|:-|-:|\n"
        "| **Axe** | Great |\n| Parry | Good |\n|Dodge|Good|",
        "Name: Pike\nSkill | Level\n--- | ---\nAxe | Great\nParry | Good\nDodge | Good",
        "Name: Pike\nLevel\tSkills\nGreat\tAxe\nGood\tParry, Dodge",
        "Name: Pike\nLevel\tSkill\nGreat\tAxe\nGood\tParry\n\tDodge",
        "Name\tPike\nAxe\tGreat\tParry\tGood\nDodge\tGood",
        "| Name | Pike |\n|---|---|\n| Great | Axe |\n| Good | Parry, Dodge |",
        "Field,Value\nName,Pike\nGreat 1,Axe\nGood 1,Parry\nGood 2,Dodge",
        "Name: Pike\nAxe - Great +4\nParry: Good (3)\nDodge - Good +3",
        "Name: Pike\nAxe (Great, +4)\nParry (Good +3)\nDodge [Good] (3)",
        "Name: Pike\n+4 Great: Axe\n+3 Good: Parry and Dodge.",
        "Name: Pike\nGreat: Axe Good: Parry, Dodge",
        "Name: Pike\nGREAT (choose 1): Axe\nThings he is good at\n- Parry\n- Dodge",
        "Name: Pike\n━━ ✦ GREAT ✦ ━━\n❖ Axe\n━━ ✦ GOOD ✦ ━━\n❖ Parry   ❖ Dodge",
        "Name,Two Great skills or one Superior?,Great,Good\nPike,,Axe,Parry;Dodge",
        "Name of your character,Great,Good\nPike,Axe,Parry;Dodge",
        "Name: Pike\nGreat at Axe.\nGood at Parry and Dodge.",
        "Name: Pike\nAxe (Great), Parry (Good) and Dodge (Good).",
        "Name: Pike\nGreat: Axe. Good: Parry, Dodge.",
        "Name: Pike\n**Great skills (2):**\n- Axe\n\n### Good\n- Parry\n- Dodge\nFair: none",
        "**Pike**\nAxe - Great\nParry - Good\nDodge - Good",
        "Pike\n====\nAxe great\nParry good\nDodge good",
        "# Our club\n## Pike\nGreat: Axe\nGood: Parry, Dodge",
        "Name: “Pike”\nEmail: a@example.org\nE-mail: b\n"
        'Axe: "Great"\nParry: `Good`\nDodge: **Good**',
        "<b>Name:</b> Pike<br>\n=== Skills ===\nAxe → Great\nParry = Good\nDodge...Good",
    ],
)
def test_one_character(text):
    assert read(text) == PIKE


@pytest.mark.parametrize(
    "text",
    [
        "Name: Pike\nTrait,Skill,Level\nPrimary,Axe,Great\n,Parry,Good\nSecondary,Dodge,Good",
        "Name: Pike\nSkill,Level\nPrimary,\nAxe,Great\nParry,Good\nSecondary,\nDodge,Good",
        "Name: Pike\nPrimary,Axe,Great\nPrimary,Parry,Good\nSecondary,Dodge,Good",
        "Name: Pike\nPrimary|Secondary\nAxe - Great|Dodge - Good\nParry - Good|",
        "Name: Pike\nTrait,Great,Good\nPrimary,Axe,Parry\nSecondary,,Dodge",
        "Name: Pike\nPrimary,Level,Secondary,Level\nAxe,Great,Dodge,Good\nParry,Good,,",
        "Name,Primary Great,Primary Good,Secondary Good\nPike,Axe,Parry,Dodge",
        "Name: Pike\nAxe - Great (Primary)\nParry (Good, Primary)\nDodge - Secondary - Good",
        "Name: Pike\nPrimary: Axe (Great), Parry (Good)\nSecondary: Good: Dodge",
        "Name: Pike\nPrimary - Axe - Great\nPrimary - Parry - Good\nSecondary - Dodge - Good",
    ],
)
def test_traits(text):
    assert read(text) == TRAITS


@pytest.mark.parametrize(
    "text",
    [
        "Character,Skill,Level\nPike,Axe,Great\nBo,Axe,Fair\nPike,Parry,Good\n,Dodge,Good",
        "Name,Axe,Parry,Dodge\nPike,Great,Good,Good\nBo,Fair,,",
        "Name,Pike,Bo\nGreat,Axe,\nGood 1,Parry,\nGood 2,Dodge,\nFair,,Axe",
        "Name,Pike,Bo\nVocation,,\nAxe,Great,Fair\nParry,Good,\nDodge,Good,",
        "# Pike\nGreat: Axe\nGood:\nParry\nDodge\n# Bo\nAxe - Fair",
        "## Pike\nGreat: Axe\nGood: Parry, Dodge\n## Bo\nAxe - Fair",
        "Pike\nGreat:\nAxe\nGood:\nParry\nDodge\n\nBo\nFair:\nAxe",
        f"# Pike\n{PIKE}# Bo\nName: Bo\nAxe - Fair",
    ],
)
def test_several_characters(text):
    assert read(text) == TWO


@pytest.mark.parametrize(
    ("lines", "notes"),
    [
        ("Health: good\nReputation: very good", {"Health": "good", "Reputation": "very good"}),
        ("Motto: do good\nLife goal: be great", {"Motto": "do good", "Life goal": "be great"}),
        ("Equipment:\n- rope\n- Lamp", {"Equipment": "rope; Lamp"}),
        (
            "## Background\nBorn at sea.\nLife was good.",
            {"Background": "Born at sea. Life was good."},
        ),
        ("Age: 34, Pronouns: he/him", {"Age": "34", "Pronouns": "he/him"}),
        ("Favourite drink: gin\nHistory: at sea", {"Favourite drink": "gin", "History": "at sea"}),
        ("Equipment: rope (good), lamp (fair)", {"Equipment": "rope (good), lamp (fair)"}),
        ("Background: Born at sea.\nShe is fair", {"Background": "Born at sea. She is fair"}),
        ("Notes: likes food", {"Notes": "likes food"}),
        ("Character: shy and kind", {"Character": "shy and kind"}),
    ],
)
def test_notes_never_become_skills(lines, notes):
    reading = read_sheets(PIKE + lines, npc=True)
    assert reading.problems == []
    (found,) = reading.found
    assert found.sheet.notes == notes
    assert found.skill_lines == {"Axe": 2, "Parry": 3, "Dodge": 4}


@pytest.mark.parametrize("skill", ["Class", "Health", "Character", "History", "Email Forgery"])
def test_a_skill_under_a_level_may_look_like_a_label(skill):
    assert read(f"Name: A\nGood:\n{skill}\nAxe") == f"Name: A\n{skill} - GOOD\nAxe - GOOD\n"


def test_a_note_above_a_name_is_that_sheets():
    reading = read_sheets(f"Player: Sam\n{sheet('A')}Player: Jo\n{sheet('B')}")
    assert [f.sheet.notes for f in reading.found] == [{"Player": "Sam"}, {"Player": "Jo"}]


@pytest.mark.parametrize(
    "skill", ["Hide and Seek", "Rope and Rigging", "History", "Class", "Email"]
)
def test_a_full_level_keeps_its_skills_whole(skill):
    text = (SAMPLES / "legal/ada-grouped.txt").read_text().replace("Card Games", skill)
    assert read(text, npc=False) == ADA.replace("Card Games", skill)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PIKE + "Bow: Average", "Line 5: “Bow: Average” has no level"),
        (PIKE + "Bow - Very Good", "Line 5: “Bow - Very Good” is read as"),
        (PIKE + "Fair:\nBow - Godd", "Line 6: “Godd” is not a level"),
        (PIKE + "Bow: 3", "Line 5: “Bow: 3” has no level"),
        (PIKE + "Bow: Godd", "Line 5: “Godd” is not a level. Did you mean GOOD?"),
        (PIKE + "Science: Physics", "Line 5: “Science: Physics” has no level"),
        (PIKE + "Bow - Good Sling - Fair", "Line 5: “Bow - Good Sling” reads as"),
        (PIKE + "Equipment:\n- Rope (good)", "Line 6: “Rope (good)” is read as part"),
        (PIKE + "Fair:\nBow\nNemesis: Captain Grell", "Line 7: “Nemesis: Captain Grell” is read"),
        (PIKE + "Background: " + "sea " * 990, "Line 1: The sheet with its notes has 4,0"),
        ("Name,Great,Good\nPike,Axe,Parry\n,Bow,Sling", "Line 3: A row with no name"),
        ("Name,Great,Vocation\nPike,Axe,Bow,Guard", "Line 2: “Guard” is left out: column 4"),
        ('Name,Great,Good\n"Pike,Axe,Parry\nBo,Axe,Bow', "Line 2: A quotation mark opens"),
        ("Name,Great,Good\nPike,#REF!,Parry", "Line 2: “Great” shows the spreadsheet error"),
        ("Name,Axe,Bow,Club\nPike,Good,Fair,Graet", "Line 2: “Graet” is not a level"),
        ("Name,Axe,Bow,Club\nPike,Good,Fair,Fair\nBo,Good,Fair,3", "Line 3: “3” is not a level"),
        ("Name: Pike\nSkill,Level\nAxe,", "Line 3: “Axe” is left out: it has no level"),
        (
            "Name: Pike\nSkill,Level,Trait\nAxe,Good,Body",
            "Line 3: “Body” is left out: it is not Primary",
        ),
        ("Timestamp,Great,Good\n1/2/2026,Axe,Bow", "Line 1: The table has no column of names"),
        ("My character for Saturday\nAxe - GOOD", "Line 2: The sheet needs a name"),
    ],
    ids=lambda value: value[-24:],
)
def test_what_is_not_certain_is_refused_with_its_cause(text, cause):
    assert str(read_sheets(text, npc=True).problems[0]).startswith(cause)


def test_without_check_only_the_rules_are_skipped():
    assert read_sheets(PIKE.replace("Pike", "<@1>"), check=False).problems == []
    assert "not a level" in read_sheets(PIKE + "Bow - GODD", check=False).problems[0].message


@pytest.mark.parametrize(
    ("name", "encoding"), [("Ada™", "utf-8"), ("Иван ★", "utf-16"), ("Müller", "cp1252")]
)
def test_only_a_file_that_was_not_unicode_says_so(name, encoding):
    reading = read_file(sheet(name).encode(encoding))
    assert (reading.text, reading.canonical) == (sheet(name), encoding != "cp1252")


@pytest.mark.parametrize(
    "line",
    [
        "great Axe, good Parry and good Dodge",
        "Primray",
        "Mind (Primary): Axe (Great), Bow (Good)",
        "Fiar: Bow, Sling",
        "- Bo: Axe fair, Bow fair. WP 6",
    ],
)
def test_a_line_that_is_not_understood_is_in_the_form_to_be_corrected(line):
    (found,) = read_sheets(f"Name: Pike\nKnife - GOOD\n{line}\nRope - FAIR", npc=True).found
    words = re.findall(r"\w+", line)
    assert all(word.lower() in marked(found, found.problems).lower() for word in words)


@pytest.mark.parametrize(
    "text",
    [
        "Name: Pike\nPrimary\nAxe - GREAT\nSecondary\nChess - Wow\nTertiary\nRope - FAIR",
        "Name,Primary skills,Secondary skills,Tertiary skills\n"
        "Pike,Axe - GREAT,Chess - Wow,Rope - FAIR",
        "Name,Primary skill,Level,Secondary skill,Level,Tertiary skill,Level\n"
        "Pike,Axe,GREAT,Chess,Wow,Rope,FAIR",
        "Name,Trait,Skill,Level\nPike,Primary,Axe,GREAT\nPike,Secondary,Chess,Wow\n"
        "Pike,Tertiary,Rope,FAIR",
        "Name,Trait,Skill,Level\nPike,Primary,Axe,GREAT\n,Secondary,Chess,Wow\n,Tertiary,Rope,FAIR",
    ],
)
@pytest.mark.parametrize(("typed", "meant"), [("Wow", "GOOD"), ("Godo", "Godo")])
def test_a_skill_whose_level_is_corrected_in_the_form_keeps_its_trait(text, typed, meant):
    (found,) = read_sheets(text.replace("Wow", typed), npc=True).found
    form = marked(found, found.problems)
    (fixed,) = read_sheets(unmarked(form.replace(typed, meant), form), npc=True).found
    assert [(one.name, one.rank, one.trait) for one in fixed.sheet.skills] == [
        ("Axe", "GREAT", "Primary"),
        ("Chess", "GOOD", "Secondary"),
        ("Rope", "FAIR", "Tertiary"),
    ]


@pytest.mark.parametrize("bad", ["Chess (Wow)", "Chess"])
@pytest.mark.parametrize("at", range(3))
def test_one_skill_without_a_level_leaves_the_rest_of_its_cell_whole(bad, at):
    listed = ["Axe (Great)", "Rope (Fair)"]
    listed.insert(at, bad)
    (found,) = read_sheets(f'Name,Skills\nPike,"{", ".join(listed)}"', npc=True).found
    assert [one.name for one in found.sheet.skills] == ["Axe", "Rope"]
    assert [one.text for one in found.problems] == [bad]


@pytest.mark.parametrize(
    "text",
    [
        'Name,Great\nPike,"Axe, n/a"',
        'Name,Great\nPike,"none, Axe"',
        "Character,Skill,Level,Points\nPike,Axe,Great,4\nPike,Total Great,,4",
    ],
)
def test_filler_is_no_skill(text):
    (found,) = read_sheets(text, npc=True).found
    assert [one.name for one in found.sheet.skills] == ["Axe"]


@pytest.mark.parametrize("line", ["WP 6", "Wound Points 6", "HP: 6"])
def test_an_npcs_wound_points_need_no_colon(line):
    (found,) = read_sheets(f"Pike\n{line}\nGood: Axe", npc=True).found
    assert (found.sheet.name, found.wound_points) == ("Pike", 6)


def test_two_labels_on_a_line_need_only_a_space():
    assert (
        read("Name: Pike Vocation: Guard\nAxe - FAIR")
        == "Name: Pike\nVocation: Guard\nAxe - FAIR\n"
    )

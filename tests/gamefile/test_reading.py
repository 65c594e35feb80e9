"""A game file reads back as it was written, and a mistake is named with its line."""

from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from bot.features.games.screens.files import read
from bot.gamefile.game import UNPACKED_BYTES
from bot.gamefile.writing import write_game
from bot.sheets.results import Unreadable
from tests.gamefile.random_games import random_game
from tests.support.games import GAME
from tests.support.pictures import face


def zipped(**files):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def test_random_games_read_back_as_they_were_written():
    for seed in range(200):
        game = random_game(Random(seed))
        assert read(write_game(game)[0].encode()) == game, seed


def test_an_editors_habits_change_nothing():
    windows = "\ufeff" + GAME.replace("\n", "  \r\n").replace("- Level", "- level").replace(
        "```", "~~~"
    )
    assert read(windows.encode()) == read(GAME.encode())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("# The Key", "The Key", "starts with its title"),
        ("## NPCs", "## Monsters", "“Monsters” does not belong"),
        ("### Kit", "### Kat", "The heading says “Kat”"),
        ("- NPC: Shadow", "- NPC: Shade", "It must be Shadow"),
        ("- NPC: Shadow", "- NPCs: Shadow", "no setting “NPCs”"),
        ("- Level: FAIR", "- Level: easy", "Level cannot be “easy”"),
        ("- To: Wren", "- To: Shadow", "It must be Wren or Kit"),
        ("#### Clue: A cough", "#### Hint: A cough", "does not belong"),
        ("### The Yard", "### the hall", "Rename one"),
        ("Dodge - GOOD\nHidden", "Dodge - GODD\nHidden", "Did you mean GOOD"),
        ("Dodge - GOOD\nHidden", "Dodge and so on\nHidden", "canonical form"),
        ("A locksmith.", "x" * 241, "the limit is 240"),
        ("A locksmith.", "- Portrait: wren.png", "in a ZIP"),
        ("A locksmith.", "- Wounds: 11", "from 0 to 10"),
        ("#### Brief", "####Brief", "not a heading"),
        ("#### Brief", "**Brief**", "not a heading"),
        ("### The Yard", "### Notes", "a scene of its own"),
        ("#### Clue: A cough", "### Clue: A cough", "a scene of its own"),
        ("- To: Wren", "To: Wren", "As a setting"),
        ("- To: Wren", "-To: Wren", "As a setting"),
        ("- To: Wren", "- **To:** Wren", "As a setting"),
        ("Behind the curtain.", "To: Wren", "As a setting"),
        ("Behind the curtain.", "<!-- It was Kit -->", "comment"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_line(old, new, cause):
    line = GAME[: GAME.index(old)].count("\n") + 1
    problems = read(GAME.replace(old, new).encode())
    assert any(one.line == line and cause in one.message for one in problems), problems


def test_an_unclosed_sheet_is_the_only_mistake_named():
    (problem,) = read(GAME.replace("```\n\n#### Brief", "\n#### Brief", 1).encode())
    assert "needs a line of ```" in problem.message


def test_the_cast_keeps_the_creation_rules_unless_it_says_otherwise():
    strong = GAME.replace("Dodge - GOOD", "Dodge - GREAT", 1)
    assert "Too few GOOD" in read(strong.encode())[0].message
    assert read(strong.replace("A locksmith.", "- Beyond the rules: yes").encode()).title


def test_a_zip_adds_portraits():
    text = GAME.replace("A locksmith.", "- Portrait: art/wren.png")
    game = read(
        zipped(**{"key/game.md": text, "key/art/wren.png": face()[1], "__MACOSX/._game.md": ""})
    )
    assert [bool(one.portrait) for one in game.people] == [True, False, False]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(**{"game.md": " " * (UNPACKED_BYTES + 1)}), "unpacks to more"),
        (zipped(**{"a.md": "", "b.md": ""}), "exactly one"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
    ids=range(3),
)
def test_a_zip_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)


def test_the_manuals_example_is_a_game():
    manual = (Path(__file__).parents[2] / "docs/games.md").read_text("utf-8")
    game = read(manual.partition("````markdown\n")[2].partition("````")[0].encode())
    assert [thing.title for thing in game.scenes[0].things] == ["Look around", "A cough"]

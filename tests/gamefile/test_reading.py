"""A game file reads back as it was written, and a mistake is named with its line."""

import tracemalloc
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from bot.features.games.screens.files import read
from bot.gamefile.game import UNPACKED_BYTES, split_pictures
from bot.gamefile.writing import write_game
from bot.sheets.results import Unreadable
from tests.gamefile.random_games import random_game
from tests.support.games import GAME, zipped
from tests.support.sheets import SAMPLES, sheet

ROOT, GAMES = Path(__file__).parents[2], SAMPLES / "games"
REFUSED = {
    "word-document.docx": "a Word document",
    "gdocs-typed-markdown.md": "typed with # in Google Docs",
    "zip-windows-cyrillic.zip": "named with A to Z",
    "own-notes-obsidian.md": "“Pirates (x3)” has no sheet",
}
PICTURED = {path.name for path in GAMES.glob("zip-*")} | {"clean.zip", "gdocs-picture.md"}


def test_random_games_read_back_as_they_were_written():
    for seed in range(200):
        game = random_game(Random(seed))
        again = read(write_game(game, {})[0].encode())
        assert (again.game, again.withheld) == (game, ()), seed


def test_an_editors_habits_change_nothing():
    windows = GAME.replace("\n", "  \r\n").replace("- Level", "- level").replace("```", "~~~")
    assert read(f"\ufeff{windows}".encode()) == read(GAME.encode())


def for_players(game):
    """Give all of a game but its notes, its portraits and its exclamation marks."""
    parts = [replace(one, notes="", portrait="") for one in game.parts]
    scenes = [replace(scene, notes="") for scene in game.scenes]
    return repr((game.title, parts, scenes)).replace("!", "")


@pytest.mark.parametrize(
    "name", sorted({path.name for path in GAMES.iterdir()} - {*REFUSED, "homebrewery.md"})
)
def test_each_sample_gives_the_clean_game(name):
    clean, found = (read((GAMES / one).read_bytes()) for one in ("clean.md", name))
    shown = found.unmarked_shown
    assert for_players(shown) == for_players(clean.unmarked_shown)
    assert bool(shown.parts[0].portrait) == (name in PICTURED)
    assert "Let them search first." in shown.scenes[0].notes
    assert found.game.scenes[0].things == shown.scenes[0].things
    assert found.game.parts[0].introduction == ""


@pytest.mark.parametrize(("name", "cause"), REFUSED.items())
def test_the_other_samples_are_refused_for_their_true_cause(name, cause):
    try:
        (told,) = read((GAMES / name).read_bytes())
    except Unreadable as error:
        told = error
    assert cause in str(told)


def test_a_navigators_own_notes_need_one_correction():
    text = (GAMES / "own-notes-obsidian.md").read_text("utf-8")
    found = read(text.replace("Fair at everything.", "Everything else - FAIR\n").encode())
    (pell, _), (room, *_) = found.game.parts, found.game.scenes
    assert [skill.name for skill in pell.sheet.skills] == ["Bluff", "Pistol", "Dodge"]
    assert room.opening == "The dispatch box is full of turnips."
    assert [(one.skill, one.text) for one in room.things] == [("Notice", "A strand of green wool.")]
    assert all(words in room.notes for words in ("is listening", "Opens cabin 4", "Cabin Four"))
    assert ("Box is swapped" in found.game.briefing, "tags" in found.game.briefing) == (True, False)


def test_homebrewerys_own_markup_is_shown_before_it_is_posted():
    found = read((GAMES / "homebrewery.md").read_bytes())
    assert found.unmarked_shown.scenes[0].opening in [one.text for one in found.withheld]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (f"```\n{sheet('Kit')}```", sheet("Kit")),
        (f"```\n{sheet('Kit')}```", sheet("Kit").replace(" - ", " \\- ").replace("\n", "  \n")),
        (f"```\n{sheet('Kit')}```", "#### Skills\n" + sheet("Kit").replace("Name: Kit\n", "")),
        ("Name: Shadow\nDodge - GOOD", "Dodge \\- GOOD"),
        ("```\nName: Shadow\nDodge - GOOD\nHidden: yes\n```", "* **Dodge:** Good\n• Hidden: Yes"),
        ("```\n\n#### Brief", "\n#### Brief"),
        ("#### Brief", "####Brief"),
        ("#### Brief", "####\u00a0Brief"),
        ("#### Brief", "**Brief**"),
        ("#### Brief\n\n", "**Brief: **"),
        ("#### Clue: A cough", "### Clue: A cough"),
        ("#### Clue: A cough", "#### **Clue – A cough** {#a-cough}"),
        ("## Scenes", "# 3. Scenes"),
        ("# The Key", "---\ntags: [a]\n---\n# The Key"),
        ("- NPC: Shadow", "NPCs: [[Shadow]]"),
        ("- To: Wren\n\nCome", "- To: Wren\n\n**Read aloud:**\n\nCome"),
        ("- Reveals: Shadow", "- Reveals: Shadow\n- To: everyone"),
        ("A glint", "- **Success:** A glint"),
        ("## Scenes", "### \n\n## Scenes"),
        ("```\nName: Shadow\nDodge - GOOD\nHidden: yes\n```", "**Dodge** :: GOOD\nHidden: yes"),
        (
            "```\nName: Shadow\nDodge - GOOD\nHidden: yes\n```",
            "| Level | Skills |\n|---|---|\n| GOOD | Dodge |\n\nHidden: yes",
        ),
        ("> The door is locked.", "\\> The door is locked. ^first"),
        ("> The door", "**Read aloud:** The door"),
        ("> The door", "Read-aloud:\n\nThe door"),
        ("> The door", "#### Read aloud\nThe door"),
        ("> The door", "> [!quote]\n> The door"),
        ("> A locksmith", "*Introduction*: A locksmith"),
        *(
            ("- To: Wren", new)
            for new in ("To: Wren", "-To: wren.", "– __To__: Wren", "1. To:: Wren")
        ),
    ],
    ids=lambda value: value[:20],
)
def test_another_spelling_gives_the_same_game(old, new):
    assert old in GAME
    assert read(GAME.replace(old, new, 1).encode()).game == read(GAME.encode()).game


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("# The Key", "The Key", "starts with its title"),
        ("### Kit", "### Kat", "The heading says “Kat”"),
        ("- NPC: Shadow", "- NPC: Shade", "It must be Shadow"),
        ("- Reveals: Shadow", "- Reveal: Shadow", "write “Reveals:”"),
        ("- Level: FAIR", "- Level: easy", "Level cannot be “easy”"),
        ("- Level: FAIR", "- Hidden: yes\n- Level: FAIR", "write “Secret:”"),
        ("- Level: FAIR", "- To: Wren\n- Level: FAIR", "for the whole scene"),
        ("- To: Wren", "- To: Shadow", "the heading “Cast”"),
        ("- To: Wren", "- For: Wren", "write “To:”"),
        ("It has the key.", "- Hidden", "Write “Hidden: yes”"),
        ("It has the key.", "- Secret: yes", "write “Hidden:”"),
        ("#### Check: Look", "#### Check: Look (secret)", "Everyone would see"),
        ("- To: Wren", "- Secret: yes", "Say who gets this"),
        ("- To: Wren", "*(For Wren only)*", "write “To: Wren”"),
        ("#### Clue: A cough", "#### Clue: A cough (Kit only)", "write “To: Kit”"),
        ("### The Yard", "### the hall", "Rename one"),
        (
            "Dodge - GOOD\nHidden",
            "Dodge - GODD\nEverything else - FAIR\nHidden",
            "Did you mean GOOD",
        ),
        ("Dodge - GOOD\nHidden", "Dodge and so on\nHidden", "Saber - GREAT"),
        ("```\nName: Shadow\nDodge - GOOD\nHidden: yes\n```", "Dodge: Godd", "Did you mean GOOD"),
        ("> A locksmith.", "> " + "x" * 241, "the limit is 240"),
        ("> A locksmith.", "- Portrait: wren.png", "in a ZIP"),
        (
            "### Shadow\n\nIt has the key.\n\n```\nName: Shadow\nDodge - GOOD\nHidden: yes",
            "### Shadow (hidden)\n\n```\nName: Shadow\nDodge - GOOD",
            "Add “Hidden: yes”",
        ),
        ("> A locksmith.", "- Wounds: 11", "from 0 to 10"),
        ("Come alone.", "![Deck plan](map.png)\nCome alone.", "“map.png” must be"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_line(old, new, cause):
    line = GAME[: GAME.index(old)].count("\n") + 1
    problems = read(GAME.replace(old, new).encode())
    assert any(one.line == line and cause in one.message for one in problems), problems


def test_the_cast_keeps_the_creation_rules_unless_it_says_otherwise():
    strong = GAME.replace("Dodge - GOOD", "Dodge - GREAT", 1)
    assert "Too few GOOD" in read(strong.encode())[0].message
    assert read(strong.replace("> A locksmith.", "- Beyond the rules: yes").encode()).game.title


def test_prose_with_a_level_in_it_is_no_part_of_a_sheet():
    prose = "He is kind, good.\nHer aim is good\nHair: fair\nGreat at hiding in the hold."
    text = f"# G\n## NPCs\n### Pell\n{prose}\n\nBluff - GREAT\n\nGM: later,\nDodge - GOOD"
    (pell,) = read(text.encode()).game.parts
    assert [skill.name for skill in pell.sheet.skills] == ["Bluff"]
    assert prose in pell.notes


def test_text_for_players_keeps_only_its_words_and_emphasis():
    typed = "> __Two\n> lines__, turnips\\! &amp; [[Hold|a]] ==b== [c](Page%201.md)<br>* d"
    scene = read(GAME.replace("> The door is locked.", typed).encode()).game.scenes[0]
    assert scene.opening == "**Two**\n**lines**, turnips! & a b c\n* d"


def test_a_later_quote_is_private_and_named():
    found = read(GAME.replace("is locked.", "is locked.\n\nIf they knock:\n\n> Go away.").encode())
    assert found.game.scenes[0].opening == "The door is locked."
    assert [one.text for one in found.withheld] == ["If they knock:\n\nGo away."]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("> The door is locked.", "Read aloud: The door\nis locked.\nKit did it."),
        ("Come alone.", "Kit did it.\n\n> Come alone."),
        ("Come alone.", "Come alone. [Kit did it]"),
        ("Come alone.", "- When: Kit did it\n\nCome alone."),
        ("Come alone.", "Come alone.\n\n*If the players ask, Kit did it.*"),
        ("Come alone.", "_The PCs do not know that Kit did it._\n\nCome alone."),
    ],
)
def test_an_aside_beside_players_text_is_kept_back_and_named(old, new):
    found = read(GAME.replace(old, new).encode())
    scene = found.game.scenes[0]
    assert (scene.opening.split(), scene.things[1].text) == (
        ["The", "door", "is", "locked."],
        "Come alone.",
    )
    assert ["Kit did it" in one.text and one.unmarked for one in found.withheld] == [True]


@pytest.mark.parametrize("failure", ["If they fail,", "On a failure,", "Failure:"])
def test_what_follows_a_failure_is_no_part_of_a_clue(failure):
    typed = GAME.replace("the mat.", f"the mat. {failure} Kit did it.")
    scene = read(typed.encode()).game.scenes[0]
    assert (scene.things[0].text, "Kit did it" in scene.notes) == ("A glint under the mat.", True)


def test_a_handouts_paragraphs_lists_and_labels_are_all_for_players():
    text = "**WANTED**\n\nReward: 40 crowns.\n\n- tall\n- limps\n\n*By order.*"
    assert read(GAME.replace("Come alone.", text).encode()).game.scenes[0].things[1].text == text


@pytest.mark.parametrize(
    "before", ["Notes: sly.\n", "#### Stats\n", "#### Notes\n", "> [!info]\n> "]
)
def test_an_npc_is_hidden_wherever_its_notes_say_so(before):
    text = f"# G\n## NPCs\n### Pell\nBluff - GOOD\n{before}Hidden: yes"
    assert read(text.encode()).game.parts[0].hidden


def test_a_parts_second_quote_and_the_notes_on_its_sheet_are_not_for_everyone():
    text = GAME.replace("A locksmith.", "A locksmith.\n\n> You did it.")
    wren = read(text.replace("Name: Wren", "Name: Wren\nNotes: a spy").encode()).game.parts[0]
    assert (wren.introduction, wren.sheet.notes, wren.notes) == ("A locksmith.", {}, "Notes: a spy")
    assert wren.brief.startswith("You did it.")


def test_read_aloud_wins_over_an_introduction():
    both = "#### Introduction\nKit did it.\n#### Read aloud\nThe door"
    assert (
        read(GAME.replace("> The door", both).encode()).game.scenes[0].opening
        == "The door is locked."
    )


def test_one_word_of_a_name_will_do():
    text = GAME.replace("Wren", "Wren Hale").replace("To: Wren Hale", "To: hale and Kit")
    assert read(text.encode()).game.scenes[0].things[1].to == ("Wren Hale", "Kit")


def test_a_quote_in_a_handout_is_for_players_whatever_its_label():
    letter = read(GAME.replace("Come alone.", "> To: Kit\n> Notes: none").encode())
    handout = letter.game.scenes[0].things[1]
    assert (handout.to, handout.text) == (("Wren",), "To: Kit\nNotes: none")


def test_a_picture_is_found_by_any_systems_spelling():
    jpeg = ZipFile(GAMES / "clean.zip").read("zoe.png")
    text = GAME.replace("Come alone.", "![](Art/My%20Map.PNG)\n![[my map.png|200]]")
    files = {"key\\game.md": text, "key\\art\\my map.png": jpeg, "__MACOSX/._game.md": ""}
    found = read(zipped(files))
    assert split_pictures(found.game.scenes[0].things[1].text) == ("", list(found.pictures))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"game.md": " " * (UNPACKED_BYTES + 1)}), "unpacks to more"),
        (zipped({"a.md": "", "b.md": ""}), "exactly one .md file, and this has 2: a.md, b.md"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"# T" + b"\r" * 100_001, "100,000 lines"),
        (b"%PDF-1.7", "that is a PDF"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)


def test_a_zip_that_understates_its_size_is_not_unpacked():
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("game.md", GAME)
        archive.writestr("x.bin", bytes(80 * 2**20))
        archive.getinfo("x.bin").file_size = 10
    tracemalloc.start()
    with pytest.raises(Unreadable, match="damaged"):
        read(packed.getvalue())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40 * 2**20


def test_the_manuals_example_the_starter_and_the_scenario_raise_no_question():
    manual = (ROOT / "docs/authors.md").read_text("utf-8").partition("```markdown\n")[2]
    files = (ROOT / "data/starter.md", *(ROOT / "data/scenarios").iterdir())
    for text in (manual.partition("```")[0], *(path.read_text("utf-8") for path in files)):
        found = read(text.encode())
        assert (found.withheld, found.unknown) == ((), ())
        assert all(scene.opening and scene.notes and scene.things for scene in found.game.scenes)


def test_what_happens_on_a_failure_is_no_part_of_a_clue():
    text = GAME.replace(
        "under the mat.\n", "under the mat.\n\nIf they fail, Ilse escapes.\n\nShe did it.\n"
    )
    assert read(text.encode()).game.scenes[0].things[0].text == "A glint under the mat."


def test_a_briefs_secret_is_saved_as_it_was_typed():
    game = read(GAME.replace("You lost it.", "**Secret:** You lost it.").encode()).game
    text = write_game(game, {})[0]
    assert ("**Secret:** You lost it." in text, read(text.encode()).game) == (True, game)


def test_a_direction_to_hand_something_out_is_no_part_of_it():
    text = GAME.replace("Come alone.\n", "Come alone.\n\nGive this to her late. It is forged.\n")
    assert read(text.encode()).game.scenes[0].things[1].text == "Come alone."


def test_unmarked_text_beside_text_for_players_cannot_be_shown():
    text = GAME.replace("is locked.\n", "is locked.\n\nKit lies.\n") + "\nIt rains.\n"
    text = text.replace("Come alone.\n", "Come alone.\n\n(It is forged.)\n")
    found = read(text.encode())
    hall, yard = found.unmarked_shown.scenes
    assert (hall, yard.opening) == (found.game.scenes[0], "It rains.")
    assert [one.text for one in found.withheld if one.showable] == ["It rains."]


def test_a_setting_names_a_band_by_its_name():
    band = "".join(f"### {name}\n\n- Dodge - FAIR\n\n" for name in ("Thug 1", "Thug 2", "Old Thug"))
    text = GAME.replace("## Scenes", f"{band}## Scenes").replace("NPC: Shadow", "NPC: Shadow, Thug")
    assert read(text.encode()).game.scenes[0].npcs == ("Shadow", "Thug 1", "Thug 2")

"""Loading a game beside what is there, and loading it again."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image

from tests.gamefile.secret_games import BRIEF, PUBLIC, SECRET, secret_game
from tests.play.privacy.test_leftovers import erase, exported
from tests.support.games import GAME, all_pages, finish, load, preview, save, seated, zipped
from tests.support.pictures import saved
from tests.support.sheets import SAMPLES, sheet

SHOW = "Load, and show these to players"
AXES = """SELECT name FROM characters JOIN sheets ON sheets.id = sheet_id
          WHERE name_key NOT NULL AND instr(body, 'Axe') ORDER BY name"""


def owners(table):
    return dict(table.query("SELECT name, owner_id FROM characters WHERE name_key NOT NULL"))


async def play_through(table, panel):
    """Give Ada and Bob the parts, and post all of each scene. Gives all that each was shown."""
    nav, seen = table.nav, {person: [] for person in (table.ada, table.bob)}
    await nav.press(panel, "Post the cast card")
    card = table.last
    for person, label in zip(seen, card.labels, strict=False):
        seen[person].append(await all_pages(person, await person.press(card, label)))
    while opening := [label for label in panel.labels if label.startswith("Open: ")]:
        await nav.press(panel, opening[0])
        for label in [label for label in panel.labels if label[0] in "🔎🔍📜"]:
            await nav.press(panel, label)
            for person in seen if "Read" in table.last.labels else ():
                seen[person].append((await person.press(table.last, "Read")).text)
    for person, texts in seen.items():
        texts.append(await all_pages(person, await person.run("scene recap"), "Later"))
        texts += [await exported(person), *(post.text for post in table.posts())]
    return ["\n".join(texts) for texts in seen.values()]


@pytest.mark.parametrize("seed", range(12))
async def test_no_player_ever_sees_a_secret_and_a_brief_reaches_only_its_own(empty, seed):
    shown = await preview(empty.nav, secret_game(Random(seed), unmarked=seed % 3))
    label = SHOW if SHOW in shown.labels and not seed % 3 else "Load"
    wren, kit = await play_through(empty, await empty.nav.press(shown, label))
    assert [word in wren for word in (SECRET, BRIEF, PUBLIC)] == [False, True, True]
    assert [word in kit for word in (SECRET, BRIEF, PUBLIC)] == [False, False, True]


@pytest.mark.parametrize("label", ["Load", SHOW])
@pytest.mark.parametrize("path", sorted((SAMPLES / "games").glob("leak-*")), ids=lambda it: it.stem)
async def test_no_sample_leaks_whichever_way_the_question_is_answered(empty, path, label):
    shown = await preview(empty.nav, (path.name, path.read_bytes()))
    assert "The lamp gutters" in shown
    zoe, _ = await play_through(empty, await empty.nav.press(shown, label))
    public = "\n".join(post.text for post in empty.posts())
    assert [one for one in ("killer", "search first", "40 crowns", "Pay by") if one in public] == []
    assert ("40 crowns" in zoe, "Pay by" in zoe, "killer" in zoe) == (True, True, False)
    assert ("The lamp gutters" in public) == (label == SHOW)


async def test_the_preview_shows_all_that_players_will_see_and_who_sees_it(empty):
    shown = await preview(empty.nav)
    assert SHOW not in shown.labels
    told = await all_pages(empty.nav, await empty.nav.press(shown, "What players will see"))
    public = ("A locksmith", "player of Wren", "You lost it", "is locked", "glint", "to Wren")
    assert all(words in told for words in public)
    assert not any(words in told for words in ("Only the Navigator", "has the key"))
    assert "Everyone then sees Shadow" in told
    await empty.nav.press(await empty.nav.press(shown, "Back to the preview"), "Load")
    assert len(owners(empty)) == 3


async def test_the_preview_names_what_looks_private_and_is_not(empty):
    text = GAME.replace("- To: Wren\n\n", "> To: Wren\n> ").replace("- Reveals", "To: Kit\nReveals")
    shown = await preview(empty.nav, text)
    assert ("only text: A letter" in shown, "post them: A cough" in shown) == (True, True)


async def test_the_preview_names_a_skill_that_nobody_has(empty):
    assert "Dodeg" in await preview(empty.nav, GAME.replace("Skill: Dodge", "Skill: Dodeg"))


async def test_pictures_go_with_their_texts_and_outlast_the_script(empty):
    nav, ada, text = empty.nav, empty.ada, GAME
    for words in ("> The door is locked.", "Come alone.", "A glint under the mat.", "You lost it."):
        text = text.replace(words, f"{words} ![Where Kit hid it](map.png)")
    picture = saved(Image.new("RGB", (4000, 1000), "teal"))
    text = text.replace("Level: FAIR", "Level: No Skill")
    panel = await load(nav, ("game.zip", zipped({"game.md": text, "map.png": picture})))
    await nav.press(panel, "Post the cast card")
    shown = [await ada.press(empty.last, "Take Wren")]
    await nav.press(panel, "Open: The Hall")
    shown.append(empty.last)
    for label in ("🔎 Look", "📜 A letter"):
        await nav.press(panel, label)
        assert empty.last.pictures == []
        shown.append(await ada.press(empty.last, "Read"))
    assert [len(one.pictures) for one in shown] == [1] * 4
    assert not any("Kit hid" in f"{one.text}{one.pictures}" for one in shown)
    assert Image.open(BytesIO(await shown[1].data())).size == (2048, 512)
    pointer = empty.last
    assert (await preview(nav, await save(nav))).labels == []
    await finish(nav, "Clear away")
    assert len((await ada.press(pointer, "Read")).pictures) == 1


async def test_a_picture_that_nothing_shows_is_deleted(empty):
    files = {"game.md": GAME + "> ![](map.png)", "map.png": saved(Image.new("RGB", (9, 9)))}
    await empty.nav.press(await load(empty.nav, ("game.zip", zipped(files))), "Open: The Hall")
    assert empty.query("SELECT count(*) FROM pictures") == [(1,)]
    await load(empty.nav)
    assert empty.query("SELECT count(*) FROM pictures") == [(0,)]


async def test_loading_again_changes_no_character_that_somebody_plays(empty):
    _, panel = await seated(empty)
    await empty.nav.press(panel, "🔍 A cough")
    assert (await preview(empty.nav)).labels == []
    shown = await preview(empty.nav, GAME.replace("Saber", "Axe"))
    assert ("- Wren: Removed: Saber" in shown, "Changes Kit" in shown) == (True, True)
    assert "✓ A cough" in (await empty.nav.press(shown, "Load")).labels
    assert (empty.query(AXES), len(owners(empty))) == ([("Kit",)], 3)
    await finish(empty.nav)
    assert empty.query(AXES) == [("Kit",), ("Wren",)]


async def test_a_part_that_was_renamed_stays_itself_beside_its_namesake(empty):
    card, _ = await seated(empty)
    await empty.ada.submit(await empty.ada.run("dossier edit"), sheet("Robin"))
    revised = GAME.replace("### Kit\n", f"### Robin\n\n{sheet('Robin')}\nA spy.\n\n### Kit\n")
    shown = await preview(empty.nav, revised)
    assert "by that name: Robin" in shown
    await empty.nav.press(shown, "Load")
    assert "You lost it" in await empty.ada.press(card, "My part")
    assert owners(empty) == {"Robin": empty.ada.id, "Kit": None, "Shadow": None}


async def test_a_players_own_character_never_becomes_a_part(empty):
    await empty.ada.register(sheet("Wren").replace("Saber", "Axe"))
    panel = await load(empty.nav)
    assert "by that name: Wren" in panel
    await empty.nav.press(panel, "Post the cast card")
    assert empty.last.labels == ["Take Kit"]
    await empty.nav.press(panel, "Open: The Hall")
    assert "📜 A letter" not in panel.labels
    await finish(empty.nav)
    await finish(empty.nav, "Clear away")
    assert (owners(empty), empty.query(AXES)) == ({"Wren": empty.ada.id}, [("Wren",)])


async def test_an_npc_in_plain_view_is_not_called_hidden(empty):
    await load(empty.nav, GAME.replace("Hidden: yes\n", ""))
    shown = await preview(empty.nav)
    assert ("(hidden)" in shown, "Shadow: In plain view" in shown) == (False, True)
    await empty.nav.press(shown, "Load")
    await finish(empty.nav)
    assert empty.query("SELECT hidden FROM characters WHERE npc AND name_key NOT NULL") == [(1,)]


async def test_whom_the_file_no_longer_has_is_named_and_removed(empty):
    await load(empty.nav)
    shown = await preview(empty.nav, GAME.replace("Shadow", "Shade").replace("has the", "ate the"))
    assert "not in this file: Shadow" in shown
    await empty.nav.press(shown, "Load")
    assert set(owners(empty)) == {"Wren", "Kit", "Shade"}


async def test_another_game_puts_the_first_away_and_strands_nobody(empty):
    await seated(empty)
    shown = await empty.nav.run("game load")
    assert all(words in shown for words in ("away The Key", "ends The Hall", "Kit, Shadow"))
    await empty.nav.press(shown, "Load")
    assert empty.query("SELECT id FROM scenes WHERE ended_at IS NULL") == []
    await finish(empty.nav, "Clear away")
    assert owners(empty) == {"Wren": empty.ada.id}


async def test_a_preview_that_the_server_has_outrun_is_shown_afresh(empty):
    shown = await preview(empty.nav)
    await empty.nav.run("npc add", name="Kit", level="fair")
    assert "by that name: Kit" in await empty.nav.press(shown, "Load")
    assert list(owners(empty)) == ["Kit"]


async def test_a_part_and_an_npc_that_are_renamed_in_the_file_stay_who_they_were(empty):
    card, _ = await seated(empty)
    edited = GAME.replace("Wren", "Wrenna").replace("Shadow", "Shade")
    await load(empty.nav, edited.replace("lost it", "lost it all").replace("Saber", "Sabre"))
    assert [label for label in card.labels if label.startswith("Take")] == ["Take Kit"]
    assert "You lost it" in await empty.ada.press(card, "My part")
    seated_npcs = "SELECT name FROM scene_cast JOIN characters ON id = character_id WHERE npc"
    assert empty.query(seated_npcs) == [("Shade",)]


async def test_a_save_brings_back_nobody_who_has_erased_their_data(table):
    file = await save(table.nav)
    await erase(table.cy)
    assert "erased by their players: 1 character" in await preview(table.nav, file)
    assert "Cy" not in await exported(table.cy)


async def test_the_preview_says_who_arrives_wounded_and_who_would_fall(empty):
    hurt = GAME.replace("It has the key.", "- Wounds: 6")
    assert "Shadow (hidden) (4/10)" in await preview(empty.nav, hurt)
    await load(empty.nav, hurt)
    frail = hurt.replace("Hidden: yes", "Hidden: yes\nWound Points: 6")
    assert "10 → 6, unconscious" in await preview(empty.nav, frail)


async def test_the_preview_says_where_a_saves_two_sheets_disagree(empty):
    await load(empty.nav)
    name, data = await save(empty.nav)
    edited = data.replace(b"Shadow\nDodge - GOOD", b"Shadow\nDodge - GREAT", 1)
    assert "until a Reset: Shadow" in await preview(empty.nav, (name, edited))


async def test_showing_unmarked_text_puts_no_brief_beside_a_marked_introduction(empty):
    text = GAME.replace("#### Brief\n\n", "").replace("> The door", "The door")
    panel = await empty.nav.press(await preview(empty.nav, text), SHOW)
    await empty.nav.press(panel, "Post the cast card")
    assert "You lost it" not in empty.last
    assert "You lost it" in await empty.ada.press(empty.last, "Take Wren")


async def test_what_players_will_see_lists_an_npc_that_is_already_in_view(empty):
    await load(empty.nav, GAME.replace("Hidden: yes\n", ""))
    shown = await empty.nav.press(await preview(empty.nav), "What players will see")
    assert "from the start: Shadow" in shown


async def test_a_navigators_list_marks_the_hidden(empty):
    await load(empty.nav)
    assert "NPC · hidden" in await empty.nav.run("dossier list", everyone=True)


@pytest.mark.parametrize("slip", [("### Wren", "### Notes"), ("# The Key", "# The Key, v2")])
async def test_a_player_gets_their_part_back_when_the_file_has_it_again(empty, slip):
    await seated(empty)
    await load(empty.nav, GAME.replace(*slip).replace("- To: Wren", ""))
    await load(empty.nav)
    assert "You lost it." in await empty.ada.press(await empty.ada.run("act"), "Sheet and brief")


async def test_erasing_ones_data_gives_no_second_brief(empty):
    card, _ = await seated(empty)
    await erase(empty.ada)
    await empty.ada.press(card, "Take Kit")
    assert empty.query("SELECT owner_id FROM characters WHERE name = 'Kit'") == [(None,)]
    assert empty.query("SELECT user_id FROM claims") == [(empty.ada.id,)]


async def test_a_game_that_began_elsewhere_gives_no_brief_unconfirmed(empty):
    panel = await load(empty.nav, GAME.replace("- NPC: Shadow", "- Used: yes"))
    await empty.nav.press(panel, "Post the cast card")
    assert "You lost it." not in await empty.ada.press(empty.last, "Take Wren")
    assert empty.query("SELECT user_id FROM claims") == [(empty.ada.id,)]


async def test_a_name_given_to_a_part_is_exported_and_erased_after_a_reset(empty):
    await seated(empty)
    await empty.ada.submit(await empty.ada.run("dossier edit"), sheet("Jane Real"))
    await finish(empty.nav)
    assert "Jane Real" in await exported(empty.ada)
    await erase(empty.ada)
    stored = (empty.query(f"SELECT * FROM {one}") for one in ("characters", "sheets", "ledger"))
    assert "Jane Real" not in str(list(stored))


async def test_a_fresh_start_after_an_erasure_brings_back_only_the_new_character(table):
    before = await save(table.nav)
    await erase(table.cy)
    await table.cy.register(sheet("Cyra"))
    assert "erased by their players: 1 character" in await preview(table.nav, before)
    assert "erased by" not in await preview(table.nav, await save(table.nav))


@pytest.mark.parametrize(("in_play", "left"), [(0, 6), (1, 1)])
async def test_wounds_that_only_the_script_gave_follow_the_script(empty, in_play, left):
    await load(empty.nav, GAME.replace("Hidden: yes\n```", "```\n\n- Wounds: 4"))
    if in_play:
        await empty.nav.run("navigator wound", character="Shadow", points=in_play)
    await load(empty.nav, GAME.replace("Hidden: yes", "Wound Points: 6"))
    assert empty.points("Shadow") == left


async def test_a_retitled_handout_is_still_marked_as_posted(empty):
    _, panel = await seated(empty)
    await empty.nav.press(panel, "📜 A letter")
    await load(empty.nav, GAME.replace("A letter", "The letter").replace("The Hall", "The Lobby"))
    assert "✓ The letter" in (await empty.nav.run("game run")).labels


async def test_the_preview_names_a_remark_that_would_be_part_of_a_name(empty):
    shown = await preview(empty.nav, GAME.replace("Shadow", "Shadow (the thief)"))
    assert "with what is in brackets: Shadow (the thief)" in shown


async def test_the_preview_names_a_player_whose_brief_changes(empty):
    await seated(empty)
    assert "new brief" not in await preview(empty.nav, GAME.replace("A glint", "A gleam"))
    assert "not told: Wren" in await preview(empty.nav, GAME.replace("You lost it", "You sold it"))


async def test_a_reset_deletes_the_personal_notes_of_an_untaken_part(empty):
    await seated(empty)
    form = await empty.nav.run("dossier edit", character="Kit")
    await empty.nav.submit(form, f"{form.text}\nPhone: 555 0100")
    assert "555 0100" in str(empty.query("SELECT body FROM sheets"))
    await finish(empty.nav, "Reset")
    assert "555 0100" not in str(empty.query("SELECT body FROM sheets"))

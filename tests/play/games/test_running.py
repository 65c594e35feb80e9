"""Taking parts, and running a game from its panel."""

from bot.features.games.actions.table import pages
from bot.features.games.handlers import SCENARIOS
from tests.play.privacy.test_leftovers import erase
from tests.support.games import GAME, all_pages, finish, load, seated, shipped
from tests.support.sheets import sheet
from tests.support.table import Person


def owners(table):
    return dict(table.query("SELECT name, owner_id FROM characters WHERE name_key NOT NULL"))


async def test_six_strangers_are_seated_with_one_command_and_three_presses(empty):
    nav, players = empty.nav, [Person(empty, f"p{number}") for number in range(6)]
    offer = await nav.run("game load")
    assert next(iter(SCENARIOS.values())) in offer
    panel = await nav.press(await nav.press(offer, "Load"), "Post the cast card")
    card = empty.last
    for player in players:
        assert "Known only to you" in await player.press(card, card.labels[0])
    panel = await nav.press(panel, "Open: Thirteen O'Clock")
    assert nav.effort == {"commands": 1, "presses": 3}
    assert [player.effort for player in players] == [{"presses": 1}] * 6
    seats = "SELECT owner_id FROM scene_cast JOIN characters ON id = character_id WHERE NOT npc"
    assert sorted(empty.query(seats)) == [(player.id,) for player in players]
    assert ("thirteen" in empty.last, len(empty.posts())) == (True, 3)
    assert not any("Dredger" in post or "You hide" in post for post in empty.posts())


async def test_all_that_the_scenario_prepares_can_be_posted_for_three(empty):
    nav = empty.nav
    panel = await nav.press(
        await nav.press(await nav.run("game load"), "Load"), "Post the cast card"
    )
    card = empty.last
    for player in (empty.ada, empty.bob, empty.cy):
        await player.press(card, card.labels[-2])
    while opening := [label for label in panel.labels if label.startswith("Open: ")]:
        panel = await nav.press(panel, opening[0])
        assert "more." not in panel
        for label in [label for label in panel.labels if label[0] in "🔎🧩🔍📜"]:
            before = len(empty.posts())
            panel = await nav.press(panel, label)
            assert len(empty.posts()) == before + 1
            assert label[2:] in empty.posts()[before]
        for player in (empty.ada, empty.bob, empty.cy):
            if "1. Respond" in (waiting := await player.run("pending")).labels:
                await player.press(await player.press(waiting, "1. Respond"), 1)
    assert empty.query("SELECT count(*), count(ended_at) FROM scenes") == [(5, 4)]


async def test_of_two_who_press_the_same_card_one_wins(empty):
    await empty.nav.press(await load(empty.nav), "Post the cast card")
    card = empty.last.frozen()
    answers = [await one.press(card, "Take Wren") for one in (empty.ada, empty.bob)]
    assert ["You lost it" in answer for answer in answers] == [True, False]


async def test_a_second_part_or_giving_one_back_needs_a_navigator(empty):
    card, _ = await seated(empty)
    assert "up to a Navigator" in await empty.ada.press(card, "Take Kit")
    assert "Ask a Navigator" in await empty.ada.run("dossier transfer", character="Wren")
    assert (owners(empty)["Wren"], owners(empty)["Kit"]) == (empty.ada.id, None)
    await empty.nav.run("dossier transfer", character="Wren")
    assert "You lost it" not in await empty.ada.press(card, "Take Wren")
    assert "You lost it" in await empty.bob.press(card, "Take Wren")
    assert "You lost it" in await empty.bob.press(card, "My part")
    assert "no part" in await empty.ada.press(card, "My part")


async def test_a_latecomer_is_seated_and_a_hidden_npc_waits_to_be_revealed(empty):
    card, panel = await seated(empty)
    await empty.bob.press(card, "Take Kit")
    board = await empty.cy.run("scene status")
    assert ("Kit" in board, "Shadow" in board) == (True, False)
    await empty.nav.press(panel, "🔍 A cough")
    assert "Shadow" in await empty.cy.run("scene status")


async def test_the_panel_survives_a_restart_and_a_double_press_posts_once(empty):
    _, panel = await seated(empty)
    await empty.restart()
    stale = panel.frozen()
    await empty.nav.press(stale, "📜 A letter")
    await empty.nav.press(stale, "📜 A letter")
    (pointer,) = (post for post in empty.posts() if "note is passed" in post)
    assert "Come alone" in await empty.ada.press(pointer, "Read")
    assert "Come alone" not in await empty.bob.press(pointer, "Read")
    assert "✓ A letter" in (await empty.nav.run("game run")).labels
    assert "Only a Navigator" in await empty.ada.run("game run")


async def test_the_next_scene_asks_before_it_cuts_a_contest_short(empty):
    _, panel = await seated(empty)
    await empty.nav.press(panel, "🔎 Look")
    question = await empty.nav.press(panel, "Open: The Yard")
    assert ("1 open contest" in question, "Wren against Dodge" in question) == (True, True)
    assert empty.query("SELECT name FROM scenes WHERE ended_at IS NULL") == [("The Hall",)]
    await empty.nav.press(question, "Open it all the same")
    assert empty.query("SELECT name FROM scenes WHERE ended_at IS NULL") == [("The Yard",)]
    assert empty.query("SELECT state FROM contests") == [("settled",)]


async def test_the_only_scene_is_ended_from_the_navigators_channel(table, office):
    await table.nav.run("scene start", name="Deck")
    assert "End Deck?" in await table.nav.run("scene end", where=office)


async def test_from_the_navigators_channel_it_is_played_at_the_table(table, office):
    await seated(table)
    panel = await table.nav.press(await table.nav.run("game run", where=office), "Open: The Yard")
    earlier = await table.nav.pick(await table.nav.press(panel, "Briefing"), "1. ")
    await table.nav.press(await table.nav.press(earlier, "🔍 A cough"), "Post it")
    assert ("Behind the curtain" in table.last, table.posts(office)) == (True, [])


async def test_what_is_prepared_outlasts_its_navigators_erasure(empty):
    await seated(empty)
    await erase(empty.nav)
    assert "The door is locked" in await empty.ada.run("scene recap")


async def test_a_reset_gives_the_next_group_the_game_as_it_came(empty):
    card, panel = await seated(empty)
    await empty.nav.press(panel, "🔍 A cough")
    await empty.nav.run("navigator slay", character="Shadow")
    await empty.nav.run("navigator wound", character="Wren", points=4)
    assert "Open: The Hall" in (await finish(empty.nav, "Reset")).labels
    state = (
        "SELECT name, owner_id, points, hidden FROM characters WHERE name_key NOT NULL ORDER BY 1"
    )
    assert empty.query(state) == [
        ("Kit", None, 10, 0),
        ("Shadow", None, 10, 1),
        ("Wren", None, 10, 0),
    ]
    assert "You play Kit" in await empty.ada.press(card, "Take Kit")


async def test_clearing_can_leave_players_their_characters(empty):
    card, _ = await seated(empty)
    await finish(empty.nav, "Clear, but let players keep theirs")
    assert owners(empty) == {"Wren": empty.ada.id}
    assert card.id not in [post.id for post in empty.posts()]
    assert empty.query("SELECT id FROM games UNION SELECT id FROM parts") == []


async def test_a_clubs_card_only_makes_a_claim(table):
    await table.nav.run("dossier transfer", character="Bob")
    await table.nav.press(await table.nav.run("game run"), "Post the unclaimed")
    card = table.last
    await table.cy.press(card, "Take Bob")
    assert owners(table)["Bob"] is None
    await table.nav.press(table.last, "Confirm")
    assert owners(table)["Bob"] == table.cy.id


async def test_what_no_player_could_get_is_named_and_has_no_button(empty):
    panel = await empty.nav.press(await load(empty.nav), "Post the cast card")
    assert "My part" not in empty.last.labels
    panel = await empty.nav.press(panel, "Open: The Hall")
    assert [label for label in panel.labels if label[0] in "🔎📜🔍"] == ["🔍 A cough"]
    assert "Look, A letter" in panel


async def test_clearing_away_names_and_voids_a_contest_outside_the_scene(table):
    await table.nav.press(await load(table.nav), "Post the cast card")
    await table.ada.press(table.last, "Take Wren")
    await table.bob.attack("Wren")
    question = await table.nav.press(await table.nav.run("game run"), "Reset or clear away")
    assert "1 open contest" in question
    await table.nav.press(question, "Clear away")
    assert table.query("SELECT state FROM contests") == [("settled",)]
    assert table.points("Bob") == 10


async def test_an_old_question_takes_no_character_from_whoever_got_it_since(table):
    file = "club.txt", f"{sheet('Isolde')}\nPlayer: Jane\n".encode()
    shown = await table.nav.run("dossier import", file=file, club=True)
    await table.nav.press(shown, "Save 1 character")
    old, new = [
        await table.nav.run("dossier transfer", character="Isolde", to=person.member)
        for person in (table.ada, table.bob)
    ]
    delete = next(label for label in old.labels if label.startswith("No"))
    await table.nav.press(new, delete)
    await table.nav.press(old, delete)
    assert table.query("SELECT owner_id FROM characters WHERE name = 'Isolde'") == [(table.bob.id,)]


def running(table):
    return [name for (name,) in table.query("SELECT name FROM scenes WHERE ended_at IS NULL")]


def blue(message):
    return [one["label"] for one in message.controls if one.get("style") == 1]


async def test_every_page_of_the_panel_leads_back_to_the_running_scene(empty):
    nav, panel, back = empty.nav, await shipped(empty), "Back to Thirteen O'Clock"
    await nav.run("navigator wound", character="Ambrose Fell", points=2)
    about = await nav.pick(panel, "Ambrose Fell")
    assert ("4/6" in about, "The thief" in about, blue(about)) == (True, True, [back])
    assert blue(await nav.pick(await nav.press(about, back), "The tide table")) == [back]
    assert blue(await nav.press(await nav.press(panel, back), "Briefing")) == [back]
    assert blue(await nav.pick(panel, "4. The Ice")) == [back]
    assert "Running" in await nav.press(panel, back)


async def test_any_scene_but_the_next_asks_first(empty):
    nav, panel = empty.nav, await shipped(empty)
    old = panel.frozen()
    await nav.press(panel, "Open: The Keeper's Room")
    await nav.press(panel, "Open: Three Stories")
    assert "played already" in await nav.press(old, "Open: The Keeper's Room")
    await nav.pick(await nav.press(panel, "Briefing"), "5. Midnight")
    asked = await nav.press(panel, "Open: Midnight")
    assert ("skips The Ice House" in asked, running(empty)) == (True, ["Three Stories"])
    await nav.press(asked, "Open it all the same")
    assert running(empty) == ["Midnight"]


async def test_an_old_panel_does_not_end_a_scene_that_it_never_showed(empty):
    nav = empty.nav
    panel = await nav.press(await load(nav, GAME + "\n### The Roof\n"), "Open: The Hall")
    old = panel.frozen()
    await nav.pick(await nav.press(panel, "Briefing"), "3. ")
    await nav.press(await nav.press(panel, "Open: The Roof"), "Open it all the same")
    assert "ends The Roof" in await nav.press(old, "Open: The Yard")
    assert running(empty) == ["The Roof"]


async def test_a_scene_whose_npc_is_down_says_so_before_it_posts_his_lines(empty):
    nav, panel = empty.nav, await shipped(empty)
    await nav.press(panel, "Open: The Keeper's Room")
    await nav.run("navigator wound", character="Ambrose Fell", points=6)
    asked = await nav.press(panel, "Open: Three Stories")
    assert ("Ambrose Fell, who is unconscious" in asked, "cocoa" in empty.last) == (True, False)
    await nav.press(asked, "Open it all the same")
    assert "Ambrose Fell (0/6 · unconscious)" in panel


async def test_posting_a_thing_again_asks_each_time(empty):
    _, panel = await seated(empty)
    await empty.nav.press(panel, "🔍 A cough")
    asked = (await empty.nav.press(panel, "✓ A cough")).frozen()
    counts = [sum("curtain" in post for post in empty.posts())]
    for _ in range(2):
        await empty.nav.press(asked, "Post it again")
        counts.append(sum("curtain" in post for post in empty.posts()))
    assert counts == [1, 2, 2]


async def test_what_is_taken_back_or_undone_loses_its_tick(empty):
    nav, (_, panel) = empty.nav, await seated(empty)
    await nav.press(panel, "🔍 A cough")
    handout = empty.last
    await nav.press(panel, "🔎 Look")
    assert {"✓ A cough", "✓ Look"} <= set(panel.labels)
    await nav.undo()
    await nav.press(await nav.behind_act(handout, "Take back"), "Take it back")
    assert {"🔍 A cough", "🔎 Look"} <= set((await nav.run("game run")).labels)


async def test_a_recap_tells_the_whole_run_with_each_title_and_clue_once(empty):
    nav, ada, (_, panel) = empty.nav, empty.ada, await seated(empty)
    await nav.press(panel, "🔎 Look")
    card = empty.last
    assert card.text.startswith("🔎 Look: a check of Dodge")
    empty.chance.next_throws = [2]
    await ada.press(await ada.press(card, "Respond"), 1)
    await ada.press(await ada.press(card, "Read"), "Share")
    await nav.press(panel, "Open: The Yard")
    await ada.run("say", text="Fresh air.")
    recap = await ada.run("scene recap")
    story = await all_pages(ada, recap, "Later")
    told = [story.index(words) for words in ("door is locked", "Look", "A glint", "Fresh air")]
    assert (told, story.count("A glint")) == (sorted(told), 1)
    assert "door is locked" in await ada.press(recap, "Earlier")


async def test_nothing_of_a_run_reaches_the_next_group(empty):
    nav, ada, bob, (cast, panel) = empty.nav, empty.ada, empty.bob, await seated(empty)
    await nav.press(panel, "🔎 Look")
    card, empty.chance.next_throws = empty.last, [2]
    await ada.press(await ada.press(card, "Respond"), 1)
    clue = await ada.press(card, "Read")
    await nav.press(await nav.run("scene end"), "End the scene")
    await nav.run("scene start", name="Epilogue")
    await ada.run("say", text="It was Kit.")
    await nav.press(await nav.run("scene end"), "End the scene")
    panel = await finish(nav)
    await bob.press(cast, "Take Wren")
    await nav.press(panel, "Open: The Hall")
    await ada.press(clue, "Share")
    assert "Share" not in (await ada.press(card, "Read")).labels
    assert not any("A glint" in post for post in empty.posts())
    listed = [await person.run("scene list") for person in (bob, ada, nav)]
    assert ["1 scene" in listed[0], "3 scenes" in listed[1], "3 scenes" in listed[2]] == [True] * 3
    assert "A glint" in await ada.run("scene recap", scene=1)
    assert "no scene" in await bob.run("scene recap", scene=1)


async def test_long_notes_and_briefs_are_paged_and_lose_nothing(empty):
    paragraphs = [f"Part {number}: " + "*so* on_and " * 90 + "end." for number in range(6)]
    long = "\n\n".join(paragraphs)
    text = GAME.replace("You lost it.", long).replace("Only the Navigator reads this.", long)
    panel = await load(empty.nav, text.replace("is locked.", f"is locked.\n\n#### Notes\n{long}"))
    told = [await all_pages(empty.nav, panel)]
    await empty.nav.press(panel, "Post the cast card")
    told.append(await all_pages(empty.ada, await empty.ada.press(empty.last, "Take Wren")))
    told.append(await all_pages(empty.nav, await empty.nav.press(panel, "Open: The Hall")))
    counts = [[text.count(word) for word in ("Part ", "*so*", "on_and", "end.")] for text in told]
    assert counts == [[6, 540, 540, 6]] * 3


async def test_with_no_game_the_panel_offers_a_file_that_loads(empty):
    starter = await (await empty.nav.run("game run")).file()
    assert "Open: The Lobby" in (await load(empty.nav, starter)).labels


async def test_an_opening_that_was_taken_back_can_be_posted_again(empty):
    nav, (_, panel) = empty.nav, await seated(empty)
    await nav.press(await nav.behind_act(empty.last, "Take back"), "Take it back")
    asked = await nav.press(await nav.pick(panel, "The opening"), "Post it again")
    await nav.press(asked, "Post it again")
    assert sum("door is locked" in post for post in empty.posts()) == 1


async def test_a_running_scene_that_is_renamed_in_the_file_keeps_its_place(empty):
    _, panel = await seated(empty)
    await empty.nav.press(panel, "🔍 A cough")
    panel = await load(empty.nav, GAME.replace("The Hall", "The Great Hall"))
    assert {"✓ A cough", "Open: The Yard"} <= set(panel.labels)
    panel = await load(empty.nav, GAME.replace("### The Hall", "### The Yard").rpartition("###")[0])
    assert ("The Great Hall is running" in panel, "Open: The Yard" in panel.labels) == (True, True)


async def test_a_new_cast_card_closes_the_last_groups(table, hold):
    card, _ = await seated(table)
    await finish(table.nav)
    await table.nav.press(await table.nav.run("game run", where=hold), "Post the cast card")
    assert (card.deleted, table.posts(hold)[-1].labels) == (True, ["Take Wren", "Take Kit"])


async def test_the_only_scene_moves_on_from_the_navigators_channel(table, office):
    await table.nav.run("scene start", name="Deck", turns=True, characters="everyone")
    await table.nav.run("scene next", where=office)
    assert table.query("SELECT turn FROM scenes") == [(2,)]


def test_a_heading_is_on_the_page_of_its_text():
    text = "One.\nTwo.\n\n**After**\n\nThree."
    assert pages(text, 5, 5) == ["One.\nTwo.", "**After**\nThree."]

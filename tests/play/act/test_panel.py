"""What Act offers each person, and what its forms do when play has moved on."""

import pytest

from tests.support.sheets import sheet


async def offered(person, **options):
    return (await person.run("act", **options)).labels


async def form_for(person, label, **options):
    return await person.press(await person.run("act", **options), label)


async def test_a_player_is_offered_only_what_applies(table):
    assert await offered(table.ada) == ["Attack", "Contest", "Speak", "Sheet"]
    await table.nav.run("navigator wound", character="Bob", points=10)
    assert await offered(table.ada) == [
        "Attack",
        "Contest",
        "Speak",
        "Treat",
        "Finish off",
        "Sheet",
    ]
    down = await table.bob.run("act")
    assert (down.labels, "is unconscious" in down) == (["Speak", "Sheet"], True)
    await table.ada.fill(await form_for(table.ada, "Finish off"))
    assert "Finish off" not in await offered(table.cy)


async def test_in_turns_it_offers_joining_then_passing_and_then_only_speech(table):
    await table.nav.run("scene start", name="Deck", turns=True, characters="Bob, Cy")
    assert table.last.labels[0] == "Act"
    await table.ada.act("Join")
    await table.ada.act("Pass")
    assert await offered(table.ada) == ["Speak", "Sheet", "Recap"]


async def test_what_waits_comes_first(table):
    await table.ada.attack("Bob")
    panel = await table.bob.run("act")
    assert panel.labels[0] == "Respond"
    assert "Choose a defence" in await table.bob.press(panel, "Respond")


async def test_opening_it_writes_nothing_and_makes_no_global_call(table):
    await table.nav.run("scene start", name="Deck", turns=True, characters="everyone")
    await table.wait(20)
    table.env.http_requests.clear()
    for person in (table.ada, table.nav):
        await person.open_act()
    assert [request.path.rpartition("/")[2] for request in table.env.http_requests] == [
        "callback"
    ] * 2
    assert table.query("SELECT * FROM drafts") == []


async def test_an_exchange_leaves_one_message_and_the_next_form_is_filled_in(table):
    ada, form = table.ada, await form_for(table.ada, "Attack")
    assert form.selected == ["Alone"]
    await ada.press(await ada.fill(form, "Cy", "Brawling", "Incapacitating"), 1)
    await table.cy.defend(table.card, "Dodge", 2)
    assert len(table.posts()) == 1
    again = await form_for(ada, "Attack")
    assert [label.split()[0] for label in again.selected] == [
        "Cy",
        "Brawling",
        "Incapacitating",
        "Alone",
    ]
    assert (await form_for(ada, "Contest")).selected == ["Alone"]


async def test_targets_in_the_scene_come_first_and_hidden_ones_never(table):
    await table.nav.run("npc add", name="Extra", level="fair", count=40)
    await table.nav.run("npc add", name="Shade", level="fair", hidden=True)
    await table.nav.run("scene start", name="Deck", characters="Ada, Cy, Extra 39")
    targets = (await form_for(table.ada, "Attack")).options("Target (the command has all)")
    assert (targets[:2], len(targets)) == (["Extra 39", "Cy"], 24)
    assert not {"Ada", "Shade"} & {*targets}


async def test_the_likely_target_is_offered_however_many_are_nearer(table):
    await table.nav.run("npc add", name="Extra", level="fair", count=40)
    await table.cy.run("say", text="Boo.")
    await table.nav.run("scene start", name="Deck", characters="Ada, Extra")
    form = await table.ada.press(await table.ada.press(table.posts()[0], "Act"), "Attack")
    assert form.selected[0] == "Cy"


async def test_a_story_post_is_edited_by_its_writer_and_taken_back_by_a_navigator_too(table):
    post = await table.ada.run("say", text="Hello.")
    assert post.labels == ["Act"]
    panels = [await person.press(post, "Act") for person in (table.ada, table.nav, table.bob)]
    own = [[it for it in panel.labels if it in ("Edit", "Take back")] for panel in panels]
    assert own == [["Edit", "Take back"], ["Take back"], []]


async def test_a_muted_player_can_attack_but_is_offered_no_words(table):
    await table.deny(table.channel, table.ada, send_messages=True)
    post = await table.bob.run("say", text="Well?")
    panel = await table.ada.press(post, "Act")
    assert "Speak" not in panel.labels
    assert not (await table.ada.press(panel, "Attack")).has_text


async def test_a_form_works_after_a_restart_and_is_refused_the_second_time(table):
    form, second = await form_for(table.ada, "Attack"), await form_for(table.ada, "Attack")
    await table.restart()
    assert "Throw" in await table.ada.fill(form, "Bob", "Saber", "Deadly")
    twice = await table.ada.fill(second, "Bob", "Saber", "Deadly")
    assert twice.text == (await table.ada.attack("Bob")).text
    assert table.query("SELECT count(*) FROM contests") == [(1,)]


@pytest.mark.parametrize("words", ["Lunges *low*", "Lunges. " * 20 + "Hard."])
async def test_words_come_back_when_the_target_has_fallen(table, words):
    form = await form_for(table.ada, "Attack")
    await table.nav.run("navigator wound", character="Bob", points=10)
    refused = await table.ada.fill(form, "Bob", "Saber", "Deadly", text=words)
    assert "Bob is unconscious" in refused
    assert words in (await refused.file() if refused.attachments else refused)


async def test_a_form_stays_with_the_character_that_it_was_opened_for(table):
    form, late = await form_for(table.ada, "Speak"), await form_for(table.ada, "Speak")
    await table.ada.register(sheet("Ann"))
    await table.ada.run("dossier use", character="Ann")
    await table.ada.fill(form, text="Still me.")
    assert "💬 Ada" in table.last
    await table.nav.run("dossier transfer", character="Ada", to=table.bob.member)
    assert "no longer yours" in await table.ada.fill(late, text="And now?")


async def test_a_navigator_declares_for_a_player_but_does_not_speak_for_them(table):
    panel = await table.nav.pick(await table.nav.run("act"), "Ada")
    assert panel.labels[:2] == ["Attack", "Contest"]
    assert "Speak" not in panel.labels
    await table.nav.fill(await table.nav.press(panel, "Attack"), "Bob", "Saber", "Deadly")
    assert "Entered for Ada by a Navigator" in table.card


async def test_a_navigator_runs_a_scene_from_forms(table):
    nav = table.nav
    await nav.fill(await form_for(nav, "Start a scene"), "Ada", "Bob")
    assert table.query("SELECT name, turn FROM scenes") == [("Scene 1", 0)]
    await nav.fill(await nav.act("Edge"), "Ada", "+2", "Their next", text="Cover")
    assert table.query("SELECT levels, reason, once FROM edges") == [(2, "Cover", 1)]
    await nav.fill(await nav.act("Challenge"), "GREAT", "One", text="A gate")
    assert table.query("SELECT name, level, one_try FROM challenges") == [("A gate", 3, 1)]
    check = await nav.act("Check")
    assert check.selected == ["Ada", "Bob", "Openly"]
    posted = len(table.posts())
    assert "Secret" in await nav.fill(check, "Dodge", "GOOD", "In secret", text="A glint.")
    assert len(table.posts()) == posted


async def test_the_npcs_half_in_pending_leads_to_act_and_skips_nothing(table):
    nav = table.nav
    await nav.run("npc add", name="Thug", level="good")
    await nav.run("scene start", name="Deck", turns=True, characters="Ada, Thug")
    await table.ada.act("Pass")
    panel = await nav.press(await nav.run("pending"), "1. Act")
    assert panel.labels[:2] == ["NPCs: deadly", "NPCs: incapacitating"]
    await nav.press(await nav.pick(await nav.press(panel, "NPCs: deadly"), "Ada"), "Send singly")
    assert "NPCs: deadly" not in await offered(nav)


async def test_an_npc_of_a_game_is_spoken_as_and_sent_in_from_its_notes(empty):
    nav = empty.nav
    preview = await nav.press(await form_for(nav, "The game"), "Look at a ready scenario")
    panel = await nav.press(await nav.press(preview, "Load"), "Post the cast card")
    await empty.ada.press(empty.last, "Take Jory Fenn")
    notes = await nav.pick(await nav.press(panel, "Open: Thirteen O'Clock"), "Pim")
    speech = await nav.press(notes, "Speak as them")
    assert "Attackers: Pim Sedge" in await nav.press(notes, "Send in: deadly")
    await nav.fill(speech, text="Dunno.")
    assert "💬 Pim Sedge" in empty.last


async def test_a_refusal_offers_the_way_on(empty):
    refused = await empty.ada.attack("Bob")
    assert "Build my own" in (await empty.ada.press(refused, "Act")).labels


async def test_a_crowd_of_npcs_leaves_the_players_on_the_menu(table):
    await table.nav.run("npc add", name="Rat", level="fair", count=30)
    await table.nav.run("scene start", name="Cellar", characters="Rat, Ada, Cy")
    (menu, *_) = (await form_for(table.ada, "Attack")).menus.values()
    assert {"Rat 1", "Cy"} <= {option["label"] for option in menu["options"]}


async def test_the_recap_is_there_after_the_scene(table):
    await table.nav.run("scene start", name="Deck")
    await table.ada.run("say", text="Farewell.")
    await table.nav.press(await table.nav.act("End the scene"), "End the scene")
    assert "Farewell." in await table.bob.act("Recap")


async def test_a_retired_character_can_be_brought_back(table):
    await table.cy.run("dossier retire")
    back = await form_for(table.cy, "Bring back Cy")
    assert "Attack" in (await table.cy.press(back, "Act")).labels


async def test_a_navigator_comes_back_from_acting_as_someone(table):
    panel = await table.nav.pick(await table.nav.run("act"), "Ada")
    assert "Check" in (await table.nav.press(panel, "Back")).labels


@pytest.fixture
async def office(table):
    channel = table.guild.create_text_channel("office")
    await table.nav.run("setup", navigator_channel=channel)
    return channel


async def test_from_the_navigators_channel_everything_goes_to_the_scene(table, office):
    nav = table.nav
    await nav.run("scene start", name="Deck")
    await nav.fill(await form_for(nav, "Challenge", where=office), "GOOD", text="A gate")
    assert "A gate" in table.last
    await nav.fill(await form_for(nav, "Check", where=office), "Dodge", "GOOD", "Cy")
    assert "check of Dodge" in table.last
    done = await nav.fill(await form_for(nav, "Wound", where=office), "Cy", "2")
    await nav.press(await nav.press(done, done.labels[0]), "Undo")
    assert (table.points("Cy"), table.posts(office)) == (10, [])


async def test_with_no_scene_nothing_for_players_is_posted_in_the_navigators_channel(table, office):
    nav = table.nav
    await nav.run("npc add", name="Thug", level="good")
    assert await offered(nav, where=office) == ["The game", "Wound", "Edge"]
    for command, options in (
        ("challenge", {"name": "A gate", "level": "good"}),
        ("check", {"skill": "Dodge", "level": "good", "characters": "Cy"}),
        ("npc attack", {"weapon": "deadly", "target": "Cy"}),
        ("contest", {"target": "Cy", "skill": "Glare", "character": "Thug"}),
    ):
        assert "where you play" in await nav.run(command, where=office, **options)
    assert table.posts(office) == []


async def test_the_navigators_channel_lends_a_player_no_scene(table, office):
    await table.nav.run("scene start", name="The traitor meets", turns=True, characters="Ada")
    panel = await table.cy.run("act", where=office)
    assert ("traitor" in panel, "Join" in panel.labels) == (False, False)
    await table.cy.run("say", text="Hello?", where=office)
    assert not any("Hello?" in post for post in table.posts())


async def test_another_scenes_turn_is_no_button_here_and_hides_no_attack(table, hold):
    for channel, cast in ((hold, "Ada, Cy"), (table.channel, "Ada, Bob")):
        await table.nav.run("scene start", where=channel, name="S", turns=True, characters=cast)
    assert (await offered(table.ada)).count("Pass") == 1
    await table.bob.attack("Ada")
    assert (await offered(table.ada))[:2] == ["Respond", "What waits on me"]


async def test_a_navigator_is_told_why_no_npc_can_move(table):
    await table.nav.run("npc add", name="Eel", level="fair")
    await table.nav.run("scene start", name="S", turns=True, characters="Ada, Eel")
    await table.nav.run("npc attack", npcs="Eel", target="Ada", weapon="deadly")
    for _ in range(2):
        await table.nav.run("scene next")
    panel = await table.nav.run("act")
    assert ("the NPCs" in panel, "still attacking" in panel) == (True, True)


async def test_a_new_scene_can_have_the_unconscious_in_it(table):
    await table.nav.run("navigator wound", character="Bob", points=10)
    assert "Bob" in (await form_for(table.nav, "Start a scene")).options("Who is there")


async def test_an_earlier_scenes_target_is_not_filled_in(table):
    await table.exchange()
    await table.nav.run("scene start", name="Deck", characters="Ada, Cy")
    assert "Bob" not in (await form_for(table.ada, "Attack")).selected


async def test_from_the_navigators_channel_two_scenes_leave_no_form_that_must_guess(
    table, office, hold
):
    for name in ("Stray", "Rat"):
        await table.nav.run("npc add", name=name, level="fair")
    for channel, cast in ((hold, "Ada, Rat"), (table.channel, "Bob")):
        await table.nav.run("scene start", where=channel, name="S", characters=cast)
    assert "Check" not in await offered(table.nav, where=office)
    panel = await table.nav.run("npc attack", where=office, npcs="Rat", weapon="deadly")
    picked = await table.nav.pick(panel, "Stray", "Rat", menu="Choose attackers")
    assert "Attackers: Rat, Stray" in picked


async def test_a_new_scene_has_a_small_servers_players_ticked(table):
    await table.nav.fill(await table.nav.press(await table.nav.run("act"), "Start a scene"))
    assert len(table.query("SELECT 1 FROM scene_cast WHERE seated")) == 3


async def test_a_hidden_npc_alone_in_a_scene_changes_no_players_form(table):
    await table.nav.run("scene start", name="Deck")
    before = (await table.ada.act("Attack")).menus
    await table.nav.run("npc add", name="Lurker", level="fair", hidden=True)
    assert table.query("SELECT count(*) FROM scene_cast") == [(1,)]
    assert (await table.ada.act("Attack")).menus == before


async def test_a_patient_is_not_offered_where_the_healers_player_has_acted(table, office, hold):
    await table.nav.register(sheet("Nell"))
    await table.nav.run("scene start", name="Deck", turns=True, characters="Nell, Ada, Bob")
    await table.nav.register(sheet("Nora"))
    await table.nav.run("scene start", name="Hold", characters="Nora", where=hold)
    await table.nav.run("navigator wound", character="Bob", points=2)
    assert "Treat" in (await table.nav.run("act", where=office)).labels
    await table.nav.press(next(it for it in table.posts() if "Pass" in it.labels), "Pass")
    assert "Treat" not in (await table.nav.run("act", where=office)).labels


async def test_the_navigators_channel_offers_nobody_who_sits_in_two_scenes(table, office, hold):
    await table.nav.register(sheet("Nell"))
    for name in ("Rat", "Cat", "Dog"):
        await table.nav.run("npc add", name=name, level="fair")
    assert "No scene" in await table.nav.run("npc attack", weapon="deadly", where=office)
    await table.nav.run("scene start", name="Deck", characters="Nell, Ada, Bob, Rat, Cat, Dog")
    await table.nav.run("scene start", name="Hold", characters="Bob, Dog", where=hold)
    form = await table.nav.press(await table.nav.run("act", where=office), "Attack")
    assert {"Ada", "Bob", "Dog"} & set(form.options("Target")) == {"Ada"}
    plan = await table.nav.run("npc attack", weapon="deadly", npcs="Rat", where=office)
    plan = await table.nav.pick(plan, "Dog", menu="Choose attackers")
    await table.nav.press(await table.nav.pick(plan, "Ada"), "Send singly")
    assert table.query("SELECT scene_id FROM contests") == [(1,)]

from tests.support.table import Person

BOSS = "Name: Boss\nAxe - GREAT\nParry - GOOD\nPoisons - SUPERIOR\nStanding defence: Parry\n"


async def add_boss(table, text=BOSS):
    return await table.nav.submit(await table.nav.run("npc import"), text)


async def send_round(table, *targets, button="Send singly", **options):
    panel = await table.nav.run("npc attack", weapon="incapacitating", **options)
    await table.nav.press(await table.nav.pick(panel, *targets, menu="targets"), button)
    return next(post for post in reversed(table.posts()) if "A round of" in post)


async def test_a_band_is_one_command_and_reinforcements_count_on(table):
    nav = table.nav
    assert "Thug 1, Thug 2, Thug 3, FAIR" in await nav.run(
        "npc add", name="Thug", level="fair", count=3
    )
    assert "Thug 4, Thug 5" in await nav.run("npc add", name="Thug", level="good", count=2)
    assert "is taken" in await nav.run("npc add", name="ada", level="fair")
    assert "hits Thug 1" in await table.ada.attack("thug")
    assert "Removed Thug 1, Thug 2, Thug 3, Thug 4, Thug 5" in await nav.press(
        await nav.run("npc remove", name="thug"), "Remove"
    )
    assert "Added Thug 1, Thug 2" in await nav.run("npc add", name="Thug", level="fair", count=2)


async def test_an_attack_on_an_npc_resolves_on_the_players_throw_and_moves_on(table):
    ada = table.ada
    await table.nav.run("npc add", name="Thug", level="good", count=2, points=5)
    table.chance.next_throws = [2, 2]
    await ada.press(await ada.attack("Thug 1"), 1)
    assert "Defence GOOD threw 2" in table.last
    assert "▱▱▱▱▱ 0/5" in table.last
    await ada.press(await ada.press(table.last, "Again"), 1)
    assert "Ada hits Thug 2" in table.last
    assert "Again" not in table.last.labels


async def test_a_sure_hit_is_one_message_and_a_double_press_strikes_once(table):
    await table.nav.run("npc add", name="Rat", level="none")
    outcome = await table.ada.attack("Rat", weapon="incapacitating")
    assert len(table.posts()) == 1
    await table.ada.press(outcome, "Again")
    assert "already followed" in await table.ada.press(outcome, "Again")
    assert table.points("Rat") == 4


async def test_players_learn_only_the_skill_that_an_npc_used(table):
    ada = table.ada
    await table.nav.run("scene start", name="Lair")
    await add_boss(table)
    await ada.press(await ada.attack("Boss"), 1)
    assert "Parry GOOD" in table.last
    await table.nav.run("scene transcript")
    seen = [await table.last.file(), *(post.text for post in table.posts())]
    seen.append((await ada.run("dossier show", character="Boss")).text)
    seen.append((await ada.run("scene status")).text)
    for command, option, filled in (
        ("attack", "skill", {"character": "Boss"}),
        ("attack", "skill", {"target": "Boss"}),
        ("orders", "defence", {"character": "Boss"}),
        ("practice", "skill", {"character": "Boss"}),
        ("npc edit", "defence", {"name": "Boss"}),
        ("npc attack", "skill", {"npcs": "Boss"}),
    ):
        seen += await ada.suggestions(command, option, **filled)
    assert not [text for text in seen if "Axe" in text or "Poisons" in text]
    assert "Poisons" in await table.nav.suggestions("npc edit", "defence", name="Boss")


async def test_an_npc_with_a_sheet_waits_for_a_navigator_outside_attacks(table):
    role = table.guild.create_role("Navigators", mentionable=True)
    await table.nav.run("setup", navigator_role=role)
    helper = Person(table, "helper", [role])
    await add_boss(table)
    await table.ada.press(await table.ada.run("contest", target="Boss", skill="Haggling"), 1)
    assert table.last.pinged == {role.id}
    prompt = await helper.press(await helper.run("pending"), "1. Respond")
    await helper.press(await helper.pick(prompt, "Axe"), "Lock in")
    assert "Axe GREAT threw" in table.last


async def test_manual_control_and_handing_it_back(table):
    nav = table.nav
    await nav.run("npc add", name="Guard", level="good")
    await nav.run("npc edit", name="Guard", manual=True)
    await table.ada.press(await table.ada.attack("Guard"), 1)
    await nav.defend(table.last, "Defence", 3)
    assert "1 + 3 is even and no tie" in table.last

    await nav.press(await nav.attack("Ada", "Pike", character="Guard"), 2)
    await table.ada.defend(table.last, "Dodge", 3)
    assert table.points("Ada") == 5

    await table.ada.press(await table.ada.attack("Guard"), 1)
    await nav.run("npc edit", name="Guard", manual=False)
    assert "Defence GOOD threw" in table.last


async def test_editing_an_npc_keeps_its_wounds(table):
    nav = table.nav
    await add_boss(table)
    await nav.run("navigator wound", character="Boss", points=3)
    assert "3/6" in await nav.run("npc edit", name="Boss", points=6, level="fair", defence="axe")
    form = await nav.run("npc edit", name="Boss")
    assert form.text.endswith("Everything else - FAIR\nWound Points: 6\nStanding defence: Axe\n")
    assert "3/6" in await nav.submit(form, form.text.replace("Poisons", "Riddles"))
    assert "7/10" in await add_boss(table)


async def test_a_round_is_one_card_and_repeats_in_one_press(table):
    await table.nav.run("npc add", name="Thug", level="good", count=4)
    card = await send_round(table, "Ada", "Bob")
    assert len(table.posts()) == 1
    assert card.pinged == {table.ada.id, table.bob.id}
    assert "Thug 1 → Ada · 1\n⏳ Thug 3 → Ada · 2\n⏳ Thug 2 → Bob · 3" in card
    assert "Again" not in card.labels

    table.chance.next_throws = [0] * 4
    for person in (table.ada, table.bob):
        prompt = await person.defend(card, "Dodge", 1)
        assert prompt.selected == ["Dodge GOOD"]
        await person.press(prompt, 2)
    assert (table.points("Ada"), table.points("Bob")) == (7, 7)
    assert "A round of 4 attacks is over" in card

    await table.nav.slay("Thug 4")
    stale = card.frozen()
    assert "A round of 3 attacks" in await table.nav.press(card, "Again")
    assert card.deleted
    assert "already been repeated" in await table.nav.press(stale, "Again")
    await table.nav.undo()
    assert table.query("SELECT count(*) FROM contests WHERE state = 'undone'") == [(3,)]


async def test_a_round_as_a_group_goes_up_the_chain(table):
    await table.nav.run("npc add", name="Thug", level="fair", count=4)
    card = await send_round(table, "Ada", button="Send as a group", skill="Clubs")
    assert "Thug 1 and 3 more → Ada" in card
    await table.ada.defend(card, "Saber", 1)
    assert "Clubs FAIR → GREAT" in table.last


async def test_a_round_reaches_everyone_among_200(table):
    nav = table.nav
    stem = "*" * 60
    await nav.run("npc add", name=stem, level="fair", count=197)
    panel = await nav.run("npc attack", weapon="deadly")
    await nav.pick(panel, "Ada", menu="targets")
    while "Next targets" in panel.labels:
        await nav.press(panel, "Next targets")
    await nav.pick(panel, f"{stem} 197", menu="targets")
    assert "Sent 25 attacks" in await nav.press(panel, "Send singly")
    # The NPC among the targets falls, which voids the rest of the attacks on it.
    assert table.query("SELECT count(*) FROM contests") == [(25,)]
    assert len((await nav.more(table.posts()[0], "Make a ruling")).options) >= 13
    assert "Page 1 of 3" in await table.ada.run("pending")


async def test_adding_says_what_a_name_and_a_level_come_to(table):
    nav = table.nav
    assert "alone" not in await nav.run("npc add", name="Thug", level="fair", count=2)
    copied = await nav.run("npc add", name="Boss", like="Thug 1", level="great")
    assert "like Thug 1, GREAT in everything unlisted" in copied
    assert "Write “all Thug”" in await nav.run("npc add", name="Thug", level="fair")
    assert "No NPC is called “Ada”" in await nav.run("npc add", name="Twin", like="Ada")


async def test_an_exported_hidden_npc_imports_hidden(table):
    await table.nav.run("npc add", name="The Masked Baron", level="great", hidden=True)
    file = await (await table.nav.run("npc export")).data()
    guild = table.new_server()
    navigator, player = table.navigator("second", guild), Person(table, "member", guild=guild)
    navigator.channel = player.channel = guild.create_text_channel("new")
    await navigator.run("npc import", file=("npcs.txt", file))
    assert "Baron" in await navigator.run("npc list")
    assert "Baron" not in await player.run("dossier list", everyone=True)


async def test_a_removal_asks_again_about_a_contest_that_began_after_its_question(table):
    await table.nav.run("npc add", name="Thug", level="good", count=2)
    question = await table.nav.run("npc remove", name="Thug")
    await table.ada.attack("Thug 1")
    assert "voids 1 open contest" in await table.nav.press(question, "Remove")
    assert table.query("SELECT state FROM contests") == [("open",)]
    await table.nav.press(question, "Remove")
    assert table.query("SELECT state FROM contests") == [("settled",)]

"""A contest keeps its place in history, and an undo names all that it does."""

import pytest


@pytest.fixture
async def sure_hit(table):
    await table.bob.run("orders", defence="Brawling")
    return await table.ada.attack("Bob")


@pytest.mark.parametrize("ending", ["undo", "throw"])
async def test_a_reopened_hit_still_falls_before_a_later_heal(table, sure_hit, ending):
    await table.nav.run("navigator heal", character="Bob")
    await table.nav.rule(sure_hit, "A level down for Ada")
    card = table.last
    assert card.pinged == {table.ada.id, table.bob.id}
    if ending == "undo":
        await table.nav.undo()
    else:
        for person, fingers in ((table.ada, 1), (table.bob, 2)):
            await person.press(await person.press(table.card, "Respond"), fingers)
    assert "hits Bob, since healed to" in table.last
    assert table.points("Bob") == 10
    await table.nav.undo(record=2)
    assert table.points("Bob") == 5


async def test_a_reopened_hit_on_an_npc_gets_a_card_after_its_ruling(table):
    await table.nav.run("npc add", name="Rat", level="fair")
    await table.nav.rule(await table.ada.attack("Rat"), "A level down for Ada")
    ruling, card = table.posts()[-2:]
    assert "Rat ▰▰▰▰▰▰▰▰▰▰ 10/10 (was 5)" in ruling
    assert "Ada to throw" in card
    assert card.pinged == {table.ada.id}


async def test_the_number_on_a_corrected_outcome_undoes_its_ruling(table):
    await table.nav.rule(await table.exchange((3, 3)), "A level down for Ada")
    number = int(table.last.text.rpartition(" ")[2])
    question = await table.nav.run("navigator undo", record=number)
    assert question.text.splitlines()[:4] == [
        "Undo this? Ruling by nav: a level down for Ada.",
        "- Only this ruling goes.",
        "- The outcome becomes: Ada hits Bob.",
        "- Bob will be at ▰▰▰▰▰▱▱▱▱▱ 5/10 (now 10/10)",
    ]
    await table.nav.press(question, "Undo")
    assert table.points("Bob") == 5


async def test_undoing_an_outcome_says_that_the_contest_goes(table):
    await table.exchange()
    question = await table.nav.run("navigator undo")
    assert "Contest 1 goes for good" in question
    await table.nav.run("navigator wound", character="Bob", points=2)
    assert "nothing is done yet" in await table.nav.press(question, "Undo")
    assert "will be at ▰▰▰▰▰▰▰▰▱▱ 8/10 (now 3/10)" in question
    await table.nav.press(question, "Undo")
    assert "Bob ▰▰▰▰▰▰▰▰▱▱ 8/10 (was 3)" in table.last


async def test_the_undo_menu_tells_like_entries_apart(table, sure_hit):
    await table.wait(2 * 3600)
    await table.bob.run("preferences")
    await table.ada.press(sure_hit, "Again")
    await table.nav.run("navigator heal", character="Bob", points=4)
    assert "nav heals Bob for 4" in table.last
    assert [o["description"] for o in (await table.nav.run("navigator undo")).options] == [
        "takes 5 · left 0/10 · unconscious · just now",
        "takes 5 · left 5/10 · 2 hours ago",
    ]


async def test_undoing_a_round_shows_each_targets_wounds(table):
    await table.bob.run("orders", defence="No Skill")
    await table.nav.run("npc add", name="Thug", level="good", count=2)
    panel = await table.nav.run("npc attack", weapon="incapacitating")
    await table.nav.press(await table.nav.pick(panel, "Bob", menu="targets"), "Send singly")
    await table.nav.undo()
    assert "Bob ▰▰▰▰▰▰▰▰▰▰ 10/10 (was 4)" in table.last
    assert table.last.pinged == {table.bob.id}


async def test_undoing_a_ruling_on_an_open_contest_names_the_hit_that_follows(table, sure_hit):
    await table.nav.rule(sure_hit, "A level down for Ada")
    question = await table.nav.run("navigator undo")
    assert "becomes: Ada hits Bob.\n- Bob will be at ▰▰▰▰▰▱▱▱▱▱ 5/10 (now 10/10)" in question


async def test_an_npc_healed_in_full_stays_unhurt_when_its_points_rise(table):
    await table.nav.run("npc add", name="Rat", level="fair", points=4)
    await table.nav.run("navigator wound", character="Rat", points=5)
    await table.nav.run("navigator heal", character="Rat")
    assert "10/10" in await table.nav.run("npc edit", name="Rat", points=10)


async def test_an_undos_preview_is_the_same_whatever_is_sealed(table):
    await table.ada.press(await table.ada.attack("Bob"), 1)
    card = table.last
    await table.nav.rule(card, "A level down for Bob")
    await table.bob.defend(card, "Dodge", 2)
    seen = []
    for fingers in (1, 4):
        table.query("UPDATE sides SET throw = ? WHERE role = 'initiator'", fingers)
        question = await table.nav.pick(
            await table.nav.run("navigator undo", record=1), "1: Ruling"
        )
        seen.append((question.text, question.components))
    assert seen[0] == seen[1]
    assert "Throws that nobody has seen then decide" in question


async def test_a_ruling_that_heals_and_reopens_shows_that_first(table, sure_hit):
    question = await table.nav.pick(
        await table.nav.more(sure_hit, "Make a ruling"), "A level down for Ada"
    )
    assert "Contest 1 opens again" in question
    assert "10/10 (now 5/10)" in question
    assert table.points("Bob") == 5
    await table.nav.run("navigator wound", character="Bob", points=1)
    assert "9/10 (now 4/10)" in await table.nav.press(question, "Confirm")
    assert table.points("Bob") == 4
    await table.nav.press(question, "Confirm")
    assert (table.points("Bob"), table.query("SELECT state FROM contests")) == (9, [("open",)])


async def test_a_ruling_that_changes_no_wound_needs_no_confirming(table):
    await table.ada.attack("Bob")
    assert "Ruled" in await table.nav.run("navigator rule", ruling="initiator_up")


async def test_a_ruling_after_which_the_bot_throws_asks_first(table):
    nav = table.nav
    await nav.run("npc add", name="Ogre", level="great")
    await nav.run("npc add", name="Clerk", level="fair")
    await nav.attack("Clerk", character="Ogre", skill="Attack")
    question = await nav.pick(await nav.more(table.last, "Make a ruling"), "A level down for Ogre")
    assert ("Confirm" in question.labels, table.points("Clerk")) == (True, 5)
    assert table.query("SELECT count(*) FROM ledger WHERE kind = 'ruling'") == [(0,)]


async def test_the_call_to_lock_a_reopened_attack_of_a_round_locks_that_attack(table):
    nav = table.nav
    await nav.run("npc add", name="Ogre", level="superior", count=2)
    await nav.run("npc add", name="Clerk", level="fair", points=5)
    panel = await nav.run("npc attack", weapon="deadly", npcs="Ogre")
    await nav.press(await nav.pick(panel, "Clerk", menu="targets"), "Send singly")
    await nav.rule_by_command("stalemate", contest=1)
    call = next(post for post in table.posts() if "Lock in" in post.labels)
    await nav.press(call, "Lock in")
    assert table.points("Clerk") == 0

import pytest

from tests.support.sheets import GLOBAL, sheet
from tests.support.table import DAY

HIT, MISS = (1, 2), (2, 4)


@pytest.mark.parametrize(
    ("throws", "ruling", "says"),
    [
        (MISS, "The defence is nonsensical", "the defence is nonsensical"),
        (MISS, "The defence counts as No Skill", "Dodge GOOD → No Skill"),
        (MISS, "A level up for Ada", "Saber GREAT → SUPERIOR"),
        (MISS, "A level down for Bob", "Dodge GOOD → FAIR"),
        ((3, 3), "A level down for Ada", "Equal levels and 3 + 3 is even"),
        ((3, 3), "A level up for Bob", "Dodge GOOD → GREAT"),
        (MISS, "Ada wins by roleplay", "Ada hits Bob"),
        (HIT, "Bob wins by roleplay", "Bob fends off Ada"),
        (HIT, "Stalemate", "Ada against Bob: stalemate"),
        (HIT, "The contest is void", "Ada against Bob: void"),
    ],
)
async def test_a_ruling_on_a_settled_contest_and_its_undo(table, throws, ruling, says):
    outcome = await table.exchange(throws)
    before = table.points("Bob")
    await table.nav.rule(outcome, ruling)
    assert table.points("Bob") == 15 - before
    assert "No longer stands" in outcome
    assert all(words in table.last for words in ("Corrected", says, "Ruling by nav"))
    await table.nav.undo()
    assert table.points("Bob") == before
    assert "nav undoes this" in table.posts()[-2]
    assert f"{throws[0]} + {throws[1]}" in table.last


@pytest.mark.parametrize(
    ("ruling", "points"),
    [
        ("nonsensical", 5),
        ("no_skill", 5),
        ("initiator_up", 5),
        ("defender_down", 5),
        ("initiator_wins", 5),
        ("defender_wins", 10),
        ("stalemate", 10),
        ("void", 10),
    ],
)
async def test_undoing_a_ruling_that_settled_reopens_with_the_throw_still_sealed(
    table, ruling, points
):
    await table.ada.press(await table.ada.attack("Bob"), 2)
    card = table.last
    prompt = await table.bob.pick(await table.bob.press(card, "Respond"), "Dodge")
    await table.bob.press(prompt, "Lock in")
    await table.nav.rule_by_command(ruling)
    assert table.points("Bob") == points
    assert "threw" not in table.last
    await table.nav.undo()
    assert table.points("Bob") == 10
    assert "Ada has thrown" in table.card
    assert table.last.pinged == {table.bob.id}
    await table.bob.press(await table.bob.press(table.card, "Respond"), 3)
    assert "2 + 3 is odd" in table.last


async def test_a_ruling_before_the_throw_is_public_and_counts(table):
    prompt = await table.ada.attack("Bob")
    card = table.last
    await table.nav.rule(card, "A level up for Bob")
    assert "Ruling by nav: a level up for Bob" in table.last
    await table.ada.press(prompt, 3)
    await table.bob.defend(card, "Dodge", 3)
    assert "Equal levels" in table.last


async def test_a_ruling_that_closes_the_gap_calls_for_throws(table):
    await table.ada.attack("Bob")
    card = table.last
    await table.bob.press(
        await table.bob.pick(await table.bob.press(card, "Respond"), "Brawling"), "Lock in"
    )
    await table.nav.rule(table.last, "A level up for Bob")
    assert table.points("Bob") == 10
    ruling, call = table.posts()[-2:]
    assert "is open again.\nBob ▰▰▰▰▰▰▰▰▰▰ 10/10 (was 5)" in ruling
    assert call.pinged == {table.ada.id, table.bob.id}
    for person, fingers in zip((table.ada, table.bob), MISS, strict=True):
        await person.press(await person.press(call, "Respond"), fingers)
    assert "Bob fends off Ada" in table.last


@pytest.mark.parametrize("claimant", ["initiator", "defender"])
async def test_a_denied_global_claim_and_its_undo(table, claimant):
    await table.cy.register(GLOBAL)
    if claimant == "initiator":
        await table.cy.press(await table.cy.attack("Bob", "Scholarship"), 2)
        await table.bob.defend(table.last, "Dodge", 4)
    else:
        await table.ada.press(await table.ada.attack("Imogen", "Dodge"), 2)
        await table.cy.defend(table.last, "Scholarship", 4)
    victim = "Bob" if claimant == "initiator" else "Imogen Pike"
    before = table.points(victim)
    await table.nav.rule(table.last, "The GLOBAL claim of Imogen")
    assert "FAIR → No Skill" in table.last
    assert table.points(victim) == 15 - before
    await table.nav.undo()
    assert table.points(victim) == before


async def test_standing_in_for_an_absent_player_and_undoing_it(table):
    nav = table.nav
    prompt = await table.ada.press(await table.ada.attack("Bob"), 1)
    card = table.last
    await nav.name_defence(card, "Dodge")
    assert "Ruling by nav: Bob defends with Dodge" in table.last
    table.chance.next_throws = [2]
    await nav.rule(card, "The bot throws for Bob")
    assert "threw 2 (by the bot for a Navigator)" in table.last
    assert table.points("Bob") == 5

    await nav.undo()
    assert table.points("Bob") == 10
    assert "Ada to throw" in table.card, "a revealed throw must not be played again"
    await nav.undo()
    assert "Bob to defend and throw" in table.card
    await nav.rule(table.card, "The bot throws for Ada")
    await nav.undo()
    assert prompt.closed
    assert "is sealed" in await table.ada.press(await table.ada.press(table.card, "Respond"), 1)


async def test_a_correction_keeps_its_place_before_a_later_heal(table):
    outcome = await table.exchange(MISS)
    await table.nav.run("navigator wound", character="Bob", points=2)
    await table.nav.run("navigator heal", character="Bob")
    await table.nav.rule(outcome, "Ada wins")
    assert table.points("Bob") == 10


async def test_a_stale_menu_cannot_rule_twice(table):
    await table.ada.attack("Bob")
    card = table.last
    first, second = [await table.nav.more(card, "Make a ruling") for _ in range(2)]
    await table.nav.pick(first, "A level up for Bob")
    assert "ruled on since" in await table.nav.pick(second, "A level up for Bob")


async def test_the_command_asks_which_contest_when_several_are_open(table):
    assert "no contest" in await table.nav.run("navigator rule")
    await table.ada.attack("Bob")
    await table.cy.attack("Bob")
    assert await table.nav.suggestions("navigator rule", "contest", "cy") == [
        "2: Cy against Bob: open"
    ]
    question = await table.nav.rule_by_command("void")
    assert "The contest is void" in question
    await table.nav.pick(question, "1:")
    assert table.query("SELECT state FROM contests") == [("settled",), ("open",)]
    assert "does not fit" in await table.nav.rule_by_command("nonsensical", contest=2)


async def test_an_objection_goes_to_the_navigators_once(table):
    await table.nav.run("scene start", name="Deck")
    outcome = await table.exchange(MISS, defence="Haggling")
    assert "Object" not in (await table.bob.working(outcome)).labels
    stolen = (await table.ada.working(outcome)).frozen()
    assert "Only the initiator" in await table.bob.press(stolen, "Object")
    await table.ada.more(outcome, "Object")
    objection = table.last
    assert "Ada objects to Haggling as a defence against Saber" in objection
    assert objection.pinged == {table.nav.id}
    assert "already objected" in await table.ada.press(stolen, "Object")
    await table.nav.rule(objection, "The defence is nonsensical")
    assert table.points("Bob") == 5


@pytest.mark.parametrize(("who", "points"), [("ada", 10), ("bob", 5)])
async def test_either_side_can_yield(table, who, points):
    person = getattr(table, who)
    await table.ada.attack("Bob")
    prompt = await person.press(table.last, "Respond")
    await person.press(await person.press(prompt, "Yield"), "Back")
    await person.press(await person.press(prompt, "Yield"), "Yield")
    assert f"{who.title()} yields" in table.last
    assert table.points("Bob") == points
    await table.nav.undo()
    assert table.query("SELECT state FROM contests") == [("open",)]


async def test_undoing_a_chosen_event_leaves_later_ones_their_effect(table):
    nav = table.nav
    assert "nothing to undo" in await nav.run("navigator undo")
    outcome = await table.exchange()
    await nav.run("navigator heal", character="Bob", points=2)
    await nav.run("navigator wound", character="Bob", points=3)
    panel = await nav.pick(await nav.run("navigator undo"), "1: Ada hits Bob")
    twin = await nav.run("navigator undo", record=1)
    await nav.press(panel, "Undo")
    assert table.points("Bob") == 7
    assert "No longer stands" in outcome
    assert "already undone" in await nav.press(twin, "Undo")
    await nav.undo()
    assert table.points("Bob") == 10
    assert "nav heals Bob" in await nav.run("navigator undo")


async def test_a_misclicked_declaration_is_undone(table):
    prompt = await table.ada.attack("Bob")
    card = table.last
    await table.restart()
    await table.nav.undo()
    assert card.deleted
    assert "is undone" in await table.ada.press(prompt, 1)
    assert "attacks Cy" in await table.ada.declare("Cy")


@pytest.mark.parametrize("hidden", [False, True])
async def test_undoing_a_wound_to_several_names_all_who_are_known(table, hidden):
    await table.nav.run("npc add", name="Spy", level="good", hidden=hidden)
    await table.nav.run("navigator wound", character="Ada, Bob, Spy", points=1)
    ((first,),) = table.query("SELECT min(number) FROM ledger WHERE kind = 'wound' AND NOT secret")
    await table.nav.undo(record=first)
    assert f"undoes this: nav wounds Ada, Bob{'' if hidden else ', Spy'} for 1." in table.last
    assert ("Spy" in table.last) != hidden


async def test_the_undo_suggestions_name_everyone_in_a_batch(table):
    await table.nav.run("navigator wound", character="Ada, Bob", points=3)
    (suggested,) = await table.nav.suggestions("navigator undo", "record", "bob")
    assert suggested == "1: nav wounds Ada, Bob for 3. (just now)"


@pytest.mark.parametrize("settled", [False, True])
async def test_an_objection_waits_in_pending_until_the_skill_stands(table, settled):
    if settled:
        await table.bob.more(await table.exchange(), "Object")
    else:
        await table.ada.attack("Bob")
        await table.bob.more(await table.bob.press(table.last, "Respond"), "Object")
    objection, before = table.last, table.query("SELECT state, result_id FROM contests")
    assert "an objection" in await table.nav.run("pending")
    assert "Only a Navigator" in await table.ada.press(objection, "The skill stands")
    await table.nav.press(objection, "The skill stands")
    assert "the skill stands" in table.last
    assert (objection.labels, table.query("SELECT state, result_id FROM contests")) == ([], before)
    assert "Nothing waits" in await table.nav.run("pending")
    await table.nav.undo()
    assert "an objection" in await table.nav.run("pending")


async def test_two_lines_of_pending_can_lead_to_one_contest(table):
    await table.ada.attack("Bob")
    await table.bob.more(await table.bob.press(table.last, "Respond"), "Object")
    await table.wait(2 * DAY + 1)
    listed = await table.nav.run("pending")
    assert ("an objection" in listed, listed.labels) == (True, ["1. Rule", "Act"])


async def test_a_navigator_in_a_secret_check_rules_on_the_others(table):
    await table.nav.register(sheet("Nia"))
    terms = {"skill": "Dodge", "level": "good", "secret": True}
    tally = await table.nav.run("check", characters="Nia, Ada", **terms)
    assert "Ada" in await table.nav.more(tally, "Make a ruling")
    assert "Rule" not in (await table.nav.run("check", characters="Nia", **terms)).labels

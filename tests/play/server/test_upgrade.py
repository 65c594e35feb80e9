"""Play goes on from a database of each released format, with the buttons posted for it."""

import pytest

from tests.support.released import resume
from tests.support.table import DAY


@pytest.fixture
async def old(empty):
    return await resume(empty, 1)


async def test_a_sealed_throw_and_its_card(empty, old):
    assert "is sealed" in await empty.ada.press(old["prompt"], 1)
    await empty.bob.defend(old["card"], "Dodge", 2)
    assert "1 + 2 is odd" in empty.last
    assert old["card"].deleted
    assert empty.points("Bob") == 2


async def test_an_overdue_defender_throws_for_themselves(empty, old):
    prompt = await empty.cy.pick(await empty.cy.press(old["overdue card"], "Respond"), "Dodge")
    await empty.cy.press(await empty.cy.press(prompt, "Lock in"), 3)
    assert "2 + 3 is odd" in empty.last
    assert old["overdue"].deleted


async def test_a_group_a_round_a_challenge_and_an_intent(empty, old):
    await empty.bob.pick(old["attempt menu"], "Saber")
    assert "Door: overcome" in old["challenge"]
    await empty.cy.press(old["group"], "Lock in")
    assert old["group"].deleted
    await empty.dee.defend(old["round"], "Saber", 1)
    assert "is over" in old["round"]
    await empty.nav.press(old["intent"], "Close the window")
    await empty.bob.press(old["intent"], "Strike the blow")
    assert "Bob kills Rat" in empty.last


async def test_a_navigators_panels(empty, old):
    await empty.nav.pick(old["ruling menu"], "Dodge")
    assert "Bob defends with Dodge" in empty.last
    await empty.nav.press(old["undo"], "Undo")
    assert empty.points("Rat") == 10
    menu = await empty.nav.press(old["outcome"], "Rule")
    await empty.nav.confirmed(await empty.nav.pick(menu, "Stalemate"))
    assert empty.points("Bob") == 10
    named = await empty.nav.press(old["ending"], "End the scene")
    assert "Removed: Thug 1, Thug 2, Rat" in named
    await empty.nav.press(named, "End the scene")
    transcript = await (await empty.nav.run("scene transcript")).file()
    assert transcript.count("corrected later") == 2


async def test_a_group_reopened_for_an_erased_player_is_voided_at_the_start(empty, old):
    assert old["stranded"].deleted
    assert any("Deleted character against Ada: void" in post for post in empty.posts())
    await empty.wait(2 * DAY + 60)
    assert old["group"].deleted


@pytest.mark.usefixtures("old")
async def test_old_entries_gain_their_cause_and_condition(empty):
    sql = "SELECT kind, id - cause_id, maximum, dead FROM ledger WHERE id <= 6 AND points NOT NULL"
    assert empty.query(sql) == [
        ("death", None, 10, 1),
        ("revival", None, 10, 0),
        ("outcome", None, 10, 0),
        ("correction", 1, 10, 0),
    ]


@pytest.fixture
async def second(empty):
    return await resume(empty, 2)


async def test_a_format_2_turn_goes_on_with_its_offer_request_and_secret(empty, second):
    await empty.bob.press(second["offer"], "Accept")
    await empty.ada.defend(second["round"], "Saber", 1)
    assert "Outcome of contest 790" in empty.last
    await empty.nav.pick(second["treatment"], "2 Wound")
    assert empty.points("Cy") == 9
    assert "has acted" in await empty.bob.press(second["challenge"], "Attempt")
    assert "is sealed" in await empty.ada.press(second["secret prompt"], 2)
    await empty.cy.press(second["turn"], "Pass")
    assert "The NPCs move" in await empty.nav.press(second["turn"], "Next turn")


async def test_format_2_numbers_still_work_and_new_ones_follow_the_highest(empty, second):
    ((highest,),) = empty.query("SELECT max(id) FROM ledger")
    assert f"Record {highest + 1}" in await empty.nav.run(
        "navigator wound", character="Ada", points=1
    )
    for number in (123, 208):
        assert "Undo this? Ada hits Bob" in await empty.nav.run("navigator undo", record=number)
        assert "Contest 123" in await empty.nav.run("navigator rule", contest=number)
    await empty.nav.press(await empty.nav.press(second["undo"], "Undo"), "Undo")
    assert empty.points("Bob") == 10


async def test_a_format_1_number_that_means_two_things_asks_which(empty, old):
    ((number,),) = empty.query(
        """SELECT min(number) FROM ledger WHERE contest_id != number
           AND number IN (SELECT number FROM contests)"""
    )
    before = empty.query("SELECT state FROM contests")
    assert len((await empty.nav.run("navigator rule", contest=number, ruling="void")).options) == 2
    assert empty.query("SELECT state FROM contests") == before

"""The players' half and the NPCs' half, and a Navigator who moves things along."""

import pytest

from bot.core.pace import MINUTE
from tests.support.table import HOUR


@pytest.fixture
async def opening(table):
    await table.nav.run("npc add", name="Guard", level="good", count=2)
    await table.nav.run("scene start", name="Deck", turns=True, characters="Ada, Bob, Guard")
    return table.last


async def send(table, **options):
    panel = await table.nav.run("npc attack", weapon="incapacitating", **options)
    await table.nav.press(await table.nav.pick(panel, "Bob", menu="targets"), "Send singly")
    return table.last


async def test_next_turn_gives_the_npcs_their_half_and_a_double_press_does_not_skip_it(
    table, opening
):
    twin = opening.frozen()
    await table.nav.press(opening, "Next turn")
    assert "the NPCs move" in table.last
    assert "nothing changed" in await table.nav.press(twin, "Next turn")
    assert "has acted or passed" in await table.ada.attack("Bob")
    assert "Turn 2" in await table.nav.run("scene next")


async def test_once_every_npc_has_moved_the_defender_is_who_is_awaited(table, opening):
    call = await table.nav.run("scene next")
    await send(table, npcs="Guard 1")
    assert "Attackers: Guard 2\n" in await table.nav.run("npc attack", weapon="deadly")
    await send(table)
    await table.wait(MINUTE)
    assert "Waiting on Bob to defend" in call
    assert "the NPCs have moved" in call
    assert "Nothing waits" in await table.nav.run("pending")
    assert "have moved in this turn" in await table.nav.run("npc attack", weapon="deadly")


async def test_a_navigator_passes_for_an_absent_player(table, opening):
    await table.ada.press(opening, "Pass")
    await table.nav.pick(await table.nav.press(opening, "Pass"), "Bob")
    told, call = table.posts()[-2:]
    assert ("nav passes for Bob" in told, told.pinged) == (True, {table.bob.id})
    assert "the NPCs move" in call


async def test_someone_taken_out_is_not_awaited_and_stays_in_the_recap(table, opening):
    assert (await table.ada.run("scene status")).options == []
    await table.nav.pick(await table.nav.run("scene status"), "Bob", menu="Take out")
    for _ in range(2):
        await table.nav.run("scene next")
    assert table.last.pinged == {table.ada.id}
    assert "Bob" in await table.cy.run("scene recap")
    await table.bob.press(table.last, "Join")
    assert "Waiting on Ada, Bob" in await table.cy.run("scene status")


async def test_nobody_is_told_to_act_who_cannot(table, opening):
    await table.ada.press(opening, "Pass")
    assert "Act, or" not in await table.ada.press(opening, "Join")
    await table.nav.run("navigator wound", character="Bob", points=10)
    assert "Nothing waits" in await table.bob.run("pending")


@pytest.mark.parametrize("menu", ["Pass for", "Take out"])
async def test_a_pass_for_someone_and_an_unseating_can_be_undone(table, opening, menu):
    await table.nav.pick(await table.nav.run("scene status"), "Bob", menu=menu)
    await table.nav.undo()
    assert table.last.pinged == {table.bob.id}
    assert "Waiting on Ada, Bob" in await table.cy.run("scene status")


async def test_the_call_says_why_a_navigator_moves_a_players_character(table, opening):
    table.leave(table.bob)
    await table.wait(2 * HOUR)
    for _ in range(3):
        await table.nav.run("scene next")
    assert "Bob has no player on the server" in table.last


async def test_a_round_from_the_navigators_channel_offers_no_target_of_another_scene(
    table, opening
):
    office, hold = map(table.guild.create_text_channel, ("office", "hold"))
    await table.player("Cy")
    await table.nav.run("setup", navigator_channel=office)
    await table.nav.run("scene start", hold, name="Hold", characters="Cy")
    panel = await table.nav.run("npc attack", office, weapon="deadly", npcs="Guard 1")
    assert {option["label"] for option in panel.options} == {"Ada", "Bob", "Guard 1", "Guard 2"}
    await table.nav.press(await table.nav.pick(panel, "Bob", menu="targets"), "Send singly")
    assert "Guard 1 → Bob" in table.last


async def test_a_target_in_two_scenes_is_attacked_in_the_npcs_own(table, opening):
    office, hold = map(table.guild.create_text_channel, ("office", "hold"))
    await table.nav.run("setup", navigator_channel=office)
    await table.nav.run("scene start", hold, name="Hold", characters="Bob")
    panel = await table.nav.run("npc attack", office, weapon="deadly", npcs="Guard 1")
    await table.nav.press(await table.nav.pick(panel, "Bob", menu="targets"), "Send singly")
    await table.nav.run("npc attack", office, weapon="deadly", npcs="Guard 2", target="Bob")
    assert table.query("SELECT channel_id FROM contests") == [(table.channel.id,)] * 2


async def test_a_rounds_card_goes_with_its_npcs(table, opening):
    card = await send(table, npcs="Guard 1")
    await table.bob.defend(card, "Dodge", 1)
    assert card.labels == ["Again"]
    await table.nav.run("npc remove", name="Guard 1")
    assert card.deleted


async def test_retiring_says_which_contests_are_still_to_be_played(table, opening):
    await table.ada.attack("Bob")
    assert "1 open contest" in await table.nav.run("dossier retire", character="Bob")

"""Secret contests and hidden NPCs."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.features.rulings.actions import rulings
from tests.support.sheets import sheet
from tests.support.table import DAY


async def pick_pocket(table, target="Bob"):
    prompt = await table.ada.run("contest", target=target, skill="Saber", secret=True)
    table.chance.next_throws = [2]
    return await table.ada.press(prompt, 1)


async def test_against_an_npc_it_needs_no_navigator(table):
    await table.nav.run("npc add", name="Guard", level="good")
    assert "Ada beats Guard" in await pick_pocket(table, "Guard")
    assert table.posts() == []


async def test_standing_orders_do_not_answer_it(table):
    await table.bob.run("orders", defence="Dodge", auto_throw=True)
    sealed = await pick_pocket(table)
    assert "A Navigator names the defence" in sealed
    assert "Dodge" not in sealed


async def test_the_call_names_nobody(table):
    bridge = table.guild.create_text_channel("bridge")
    await table.nav.run("setup", navigator_channel=bridge)
    await table.nav.run("preferences", dms=True)
    assert "has been called" in await pick_pocket(table)
    for call in (table.posts(bridge)[-1], table.nav.dms()[-1]):
        assert "A secret waits" in call
        assert not any(word in call for word in ("Ada", "Bob", str(table.channel.id)))
    assert table.posts() == []


async def test_a_navigator_who_is_the_target_learns_nothing(table, office):
    await table.nav.register(sheet("Nell"))
    await table.nav.run("preferences", dms=True)
    await table.navigator("other").run("preferences")
    await pick_pocket(table, "Nell")
    assert "Nothing waits" in await table.nav.run("pending")
    assert "Ada" not in await table.nav.run("navigator rule", contest=1)
    assert await table.nav.suggestions("navigator undo", "record") == []
    assert table.nav.dms() == table.posts(office) == []


async def test_the_targets_export_and_stats_hold_nothing(table):
    stats, export = await table.bob.run("stats"), await table.bob.run("privacy export")
    await pick_pocket(table)
    await table.nav.pick(
        await table.nav.press(await table.nav.run("pending"), "1. Defence"), "Dodge"
    )
    assert (await table.bob.run("stats")).text == stats.text
    assert await (await table.bob.run("privacy export")).file() == await export.file()


@pytest.fixture
async def spy(table):
    await table.nav.run("scene start", name="Deck")
    await table.nav.run("npc add", name="Spy", level="good", hidden=True)
    return table


async def test_a_hidden_name_is_refused_as_an_unknown_one_is(spy):
    known, unknown = await spy.ada.attack("Spy"), await spy.ada.attack("Spx")
    assert known.text == unknown.text.replace("Spx", "Spy")


async def test_a_player_may_take_a_hidden_name(spy):
    assert "taken" not in await spy.ada.register(sheet("Spy"))
    assert spy.query("SELECT count(*) FROM characters WHERE name = 'Spy' AND NOT npc") == [(1,)]


async def test_revealing_puts_it_on_the_board(spy):
    assert "hidden" in await spy.nav.run("npc list")
    assert "nav reveals Spy" in await spy.nav.run("npc reveal", name="Spy")
    assert "Spy · 10/10" in await spy.ada.run("scene status")


async def test_a_sheet_can_be_imported_hidden(table):
    await table.nav.run("npc import", file=("s.txt", sheet("Spy").encode()), hidden=True)
    assert "Spy" not in await table.ada.suggestions("attack", "target")


async def test_neither_side_uses_an_edge_that_holds_once(table):
    await table.nav.run("scene start", name="Deck")
    await table.nav.run("navigator edge", character="Ada, Bob", levels=-1, once=True)
    await pick_pocket(table)
    menu = await table.nav.press(await table.nav.run("pending"), "1. Defence")
    panel = await table.nav.pick(menu, "Dodge")
    assert "has an edge" not in panel
    assert "Ada · 10/10 · ↕️ -1 once\nBob · 10/10 · ↕️ -1 once" in await table.bob.run("scene status")


async def test_numbers_do_not_give_a_hidden_band_away(table):
    await table.nav.run("npc add", name="Spy", level="good", count=2, hidden=True)
    assert "would give away" in await table.nav.run("npc add", name="Spy", level="good", count=2)


async def test_an_export_does_not_count_other_peoples_throws(table):
    await table.exchange()
    data = json.loads(await (await table.bob.run("privacy export")).file())
    (throw,) = data["revealed_throws"]
    assert throw["fingers"] == 2
    assert "id" not in throw


async def test_an_old_secret_is_found_from_any_channel_and_by_name(table, monkeypatch):
    monkeypatch.setattr(rulings, "RECENT_CONTESTS", 1)
    thread = await table.thread()
    for name in ("Porter", "Guard"):
        await table.nav.run("npc add", name=name, level="good")
        prompt = await table.ada.run("contest", thread, target=name, skill="Saber", secret=True)
        await table.ada.press(prompt, 1)
    await table.nav.run("npc remove", name="Porter")
    await table.wait(60 * DAY)
    await table.exchange()
    latest = await table.nav.suggestions("navigator rule", "contest")
    assert [("Bob" in one, "Guard" in one) for one in latest] == [(True, False), (False, True)]
    found = await table.nav.suggested("navigator rule", "contest", "PORT")
    panel = await table.nav.run("navigator rule", contest=found)
    await table.nav.press(panel, "Reveal")
    assert "Porter" in table.posts(thread)[-1]


async def test_a_secret_that_only_its_target_could_settle_is_refused(table, office):
    await table.nav.register(sheet("Nell"))
    await table.ada.run("contest", target="Nell", skill="Saber", secret=True)
    await table.wait(10 * DAY)
    assert table.posts(office) == []
    assert not table.query("SELECT id FROM contests")


async def test_its_player_learns_who_won_and_nothing_of_the_defence(table):
    await table.nav.run("npc import", file=("liar.txt", b"Name: Liar\nDeception - GREAT"))
    prompt = await table.ada.run("contest", target="Liar", skill="Dodge", secret=True)
    defence = await table.nav.press(await table.nav.run("pending"), "1. Respond")
    await table.nav.press(await table.nav.pick(defence, "Deception"), "Lock in")
    waiting = (await table.ada.press(await table.ada.run("pending"), "1. Respond")).text
    table.chance.next_throws = [2]
    outcome = await table.ada.press(prompt, 1)
    assert "Liar holds against Ada" in outcome
    assert not re.search("Deception|GREAT|higher|UNEQUAL", waiting + outcome.text)
    panel = await table.nav.press(await table.nav.run("pending"), "1. Secret")
    await table.nav.press(panel, "Reveal")
    assert "Deception GREAT" in table.last


async def test_an_open_secret_holds_up_nothing_public(table):
    await pick_pocket(table, "Cy")
    await table.bob.press(await table.bob.attack("Ada"), 1)
    await table.ada.defend(table.last, "Dodge", 2)
    assert "Strike back" in table.last.labels
    assert "Throw 0 to 5" in await table.ada.attack("Bob")


async def test_a_public_check_never_reveals_a_hidden_npc(spy):
    assert "is hidden" in await spy.nav.run("check", skill="Dodge", level="good", characters="Spy")
    assert spy.query("SELECT name FROM characters WHERE hidden") == [("Spy",)]


@pytest.mark.parametrize("thrown", [True, False])
@pytest.mark.parametrize(("handed", "to"), [("Ada", "bob"), ("Bob", "ada")])
async def test_it_stays_kept_from_a_player_who_comes_to_hold_both_sides(table, handed, to, thrown):
    nav, holder = table.nav, getattr(table, to)
    prompt = await table.ada.run("contest", target="Bob", skill="Saber", secret=True)
    if thrown:
        await table.ada.press(prompt, 1)
    await nav.run("dossier transfer", character=handed, to=holder.member)
    assert "Nothing waits" in await holder.run("pending")
    table.chance.next_throws = [2, 2]
    menu = await nav.press(await nav.run("pending"), "1. Defence")
    await nav.pick(menu, "Dodge")
    assert table.query("SELECT state FROM contests") == [("settled",)]
    assert "Nothing waits" in await holder.run("pending")


async def test_it_cannot_be_aimed_at_a_character_of_ones_own(table):
    await table.ada.register(sheet("Zed"))
    await table.ada.run("contest", character="Ada", target="Zed", skill="Saber", secret=True)
    assert table.query("SELECT * FROM contests") == []


async def test_a_navigator_does_not_see_an_npcs_secret_against_their_own_character(table):
    await table.nav.register(sheet("Nell"))
    other = table.navigator("other")
    await other.run("npc add", name="Guard", level="good")
    await other.run("contest", character="Guard", target="Nell", skill="Stealth", secret=True)
    assert table.query("SELECT secret FROM contests") == [(1,)]
    assert "Nothing waits" in await table.nav.run("pending")
    assert "Guard" not in await table.nav.run("navigator rule", contest=1)


async def test_a_former_players_prompt_does_not_say_when_a_secret_ends(table):
    await table.nav.run("npc add", name="Guard", level="good")
    old = await table.ada.run("contest", target="Guard", skill="Saber", secret=True)
    await table.nav.run("dossier transfer", character="Ada", to=table.cy.member)
    pending = await table.cy.run("pending")
    await table.cy.press(await table.cy.press(pending, pending.labels[0]), 1)
    assert (table.query("SELECT state FROM contests"), "is over" in old) == ([("settled",)], False)


async def test_a_player_who_comes_back_is_shown_the_secret_that_waits(table):
    await table.nav.run("npc add", name="Guard", level="good")
    await table.ada.run("contest", target="Guard", skill="Saber", secret=True)
    with closing(sqlite3.connect(table.settings.aester_database)) as connection, connection:
        connection.execute("UPDATE characters SET absent = TRUE WHERE name = 'Ada'")
    before = len(table.env.backend.messages[table.channel.id])
    await table.ada.run("preferences", dms=False)
    told = list(table.env.backend.messages[table.channel.id].values())[before:]
    assert (["Guard" in one.content for one in told], table.posts()) == ([False, True], [])


async def test_a_navigator_who_claims_its_declarer_is_shown_the_prompt(table):
    await table.nav.run("npc add", name="Guard", level="good")
    await table.ada.run("contest", target="Guard", skill="Saber", secret=True)
    await table.ada.run("dossier transfer", character="Ada")
    assert "5" in (await table.nav.run("dossier claim", character="Ada")).labels


async def test_its_erased_declarer_is_offered_no_outcome(table):
    await table.nav.run("npc add", name="Guard", level="good")
    prompt = await table.ada.run("contest", target="Guard", skill="Saber", secret=True)
    asked = await table.ada.run("privacy delete")
    await table.ada.press(asked, asked.labels[0])
    assert table.query("SELECT 1 FROM characters WHERE name = 'Ada'") == []
    assert "Outcome" not in prompt.labels


async def test_a_declarer_who_is_handed_the_target_is_not_told_when_it_ends(table):
    old = await table.ada.run("contest", target="Bob", skill="Saber", secret=True)
    await table.nav.run("dossier transfer", character="Bob", to=table.ada.member)
    await table.nav.press(await table.nav.run("navigator slay", character="Ada"), "Slay")
    assert table.query("SELECT state FROM contests") == [("settled",)]
    assert "is over" not in old

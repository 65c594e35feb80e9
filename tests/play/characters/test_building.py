from random import Random

import pytest

from bot.display.text import size
from bot.features.characters.actions import building, saving
from bot.features.characters.actions.choices import WEAKNESSES, Move, Step
from bot.features.characters.actions.registering import Saved
from bot.features.characters.screens.building import draw
from bot.rules.creation import breaches
from bot.rules.sheet import Rank, Trait
from bot.sheets.reader import read_sheets
from bot.store.characters import KEPT_DRAFTS
from tests.support.game import PLAYERS, Bare
from tests.support.sheets import sheet

GREAT = ("Saber", "Pistol")
GOOD = ("Dodge", "Parry", "Stealth", "Medicine")
FAIR = ("Club", "Knife", "Rifle", "Climbing", "Piloting", "Tracking")


async def begin(person, name="Eve"):
    return await person.submit(await person.run("dossier build"), name)


async def pick(person, screen, *groups):
    for labels in groups:
        screen = await person.pick(screen, *labels)
    return screen


async def typed(person, screen, text, button="Type my own"):
    return await person.submit(await person.press(screen, button), text)


async def saved_sheet(person):
    reading = read_sheets(await (await person.run("dossier export")).file())
    assert not reading.problems
    return reading.found[0].sheet


def require_traits(table):
    table.query("UPDATE guilds SET require_traits = 1")


@pytest.mark.parametrize(
    ("required", "picks", "presses"),
    [
        (False, [GREAT, GOOD, FAIR], []),
        (False, [GREAT, GOOD, FAIR], ["Add traits", "Sort them for me"]),
        (True, [GREAT, GOOD, FAIR, FAIR[:2], ("Saber", "Dodge", "Rifle")], []),
        (False, [["GLOBAL"], ["Scholarship"], GOOD, FAIR], ["Sort them for me"]),
        (True, [["SUPERIOR, with Shyness"], ["Saber"], GOOD, FAIR], ["Sort them for me"]),
    ],
)
async def test_one_form_and_at_most_six_presses(empty, required, picks, presses):
    ada = empty.ada
    screen = await begin(ada)
    if required:
        require_traits(empty)
        screen = await ada.run("dossier build")
    screen = await pick(ada, screen, *picks)
    for label in (*presses, "Save"):
        screen = await ada.press(screen, label)
    assert "Saved Eve" in screen
    assert ada.effort["forms"] == 1
    assert ada.effort["presses"] <= 6
    built = await saved_sheet(ada)
    assert not breaches(built, require_traits=required or bool(presses))
    assert {skill.name for skill in built.skills if skill.rank is Rank.GOOD} == set(GOOD)
    assert not empty.query("SELECT * FROM drafts")


async def test_picked_and_typed_skills_mix_and_what_is_left_is_shown(empty):
    ada = empty.ada
    screen = await begin(ada)
    assert "Left to place: 2 GREAT, 4 GOOD, 6 FAIR" in screen
    screen = await typed(ada, await ada.pick(screen, "Saber"), "Cartography (great)")
    screen = await typed(ada, screen, "- dodge\n\n2. Lore (saints, relics), Trade Fair")
    assert "GREAT: Saber, Cartography\nGOOD: dodge, Lore (saints, relics), Trade Fair" in screen
    assert "Left to place: 1 GOOD, 6 FAIR" in screen
    assert not {"Saber", "Dodge"} & {option["label"] for option in screen.options}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Tea, Chess, Darts", "3 skills, and GREAT has room for 2"),
        ("Tea\nTEA", "Tea would be on the sheet twice"),
        ("Tea - FAIR", "the one marked FAIR"),
        ("Primary", "reads as a heading"),
        ("Name: Bob", "reads as a heading"),
        ("No Skill", "reads as a heading"),
        ("x" * 61, "the limit is 60"),
        (", ,", "names no skill"),
    ],
)
async def test_refused_skills_come_back_in_their_form(empty, text, cause):
    screen = await typed(empty.ada, await begin(empty.ada), text)
    assert cause in screen
    assert "Left to place: 2 GREAT" in screen
    assert (await empty.ada.press(screen, "Type my own")).text == text


async def test_superior_offers_five_weaknesses_or_ones_own(empty):
    ada = empty.ada
    screen = await begin(ada)
    offered = [o["label"] for o in screen.options if o["label"].startswith("SUPERIOR")]
    assert offered == [f"SUPERIOR, with {w}" for w in (*WEAKNESSES, "my own weakness")]
    screen = await typed(ada, await ada.pick(screen, offered[-1]), "None", "Type the weakness")
    assert "needs a real weakness" in screen
    screen = await typed(ada, await typed(ada, screen, "Vain", "Type the weakness"), "Revolver")
    assert "approve SUPERIOR" in await ada.press(await pick(ada, screen, GOOD, FAIR), "Save")
    built = await saved_sheet(ada)
    assert (built.first(Rank.SUPERIOR).name, built.weakness) == ("Revolver", "Vain")


async def test_traits_by_hand_with_a_good_in_tertiary_and_either_great_in_secondary(empty):
    ada = empty.ada
    screen = await ada.press(await pick(ada, await begin(ada), GREAT, GOOD, FAIR), "Add traits")
    screen = await pick(ada, screen, ["Medicine"], ["Club"])
    screen = await ada.press(screen, "Keep Saber in Primary instead")
    await ada.press(await ada.pick(screen, "Pistol", "Knife", "Rifle"), "Save")
    skills = (await saved_sheet(ada)).skills
    assert {s.name for s in skills if s.trait is Trait.TERTIARY} == {"Medicine", "Club"}
    assert {s.name for s in skills if s.trait is Trait.SECONDARY} == {"Pistol", "Knife", "Rifle"}


async def test_back_retraces_each_step_and_a_skill_can_be_replaced(empty):
    ada = empty.ada
    screen, seen = await begin(ada), []
    for labels in (GREAT, GOOD, FAIR, ["Saber"], ["Brawling"]):
        seen.append(screen.text)
        screen = await ada.pick(screen, *labels)
    assert "GREAT: Pistol, Brawling" in screen
    assert "Save" in screen.labels
    for text in reversed(seen):
        screen = await ada.press(screen, "Back")
        assert screen.text == text
    assert "Back" not in screen.labels


async def test_a_taken_name_is_caught_at_the_first_form_and_again_at_saving(table):
    ada = table.ada
    screen = await begin(ada, "BOB")
    assert "Bob is taken" in screen
    assert not screen.options
    screen = await typed(ada, screen, "Eve", "Choose another name")
    screen = await typed(ada, await pick(ada, screen, GREAT, GOOD, FAIR), "Cy", "Rename")
    assert "Cy is taken" in screen
    await table.bob.register(sheet("Eve"))
    screen = await ada.press(screen, "Save")
    assert "Eve is taken" in screen
    screen = await typed(ada, screen, "Flo", "Choose another name")
    assert "Saved Flo" in await ada.press(screen, "Save")


async def test_nothing_is_lost_to_restarts_other_drafts_or_a_second_command(table):
    ada = table.ada
    spare_form = await ada.run("dossier build")
    form = await ada.press(await ada.pick(await begin(ada), *GREAT), "Type my own")
    await table.restart(crash=True)
    await ada.submit(form, "Tea")
    for _ in range(KEPT_DRAFTS + 2):
        await ada.register("Name: Unfinished")
    assert "GOOD: Tea" in await ada.submit(spare_form, "Flo")
    assert "GOOD" not in (await begin(table.bob, "Gus")).text.partition("Left")[0]
    screen = await ada.run("dossier build")
    assert "Flo\nGREAT: Pistol, Saber\nGOOD: Tea" in screen
    assert "Gil\nLeft to place: 2 GREAT" in await typed(ada, screen, "Gil", "Start over")


async def test_double_and_stale_presses_change_nothing(empty):
    ada = empty.ada
    screen = await begin(ada)
    first = screen.frozen()
    starting_over = await ada.press(await ada.run("dossier build"), "Start over")
    screen = await pick(ada, screen, GREAT, GOOD, FAIR)
    twin = screen.frozen()
    screen = await ada.press(screen, "Back")
    for stale in (
        await ada.press(twin, "Back"),
        await ada.press(twin, "Save"),
        await ada.pick(first, "Club"),
        await ada.press(first, "Type my own"),
        await ada.submit(starting_over, "Flo"),
    ):
        assert "earlier step" in stale
        assert "Left to place: 6 FAIR" in stale
    await ada.press(await ada.pick(screen, *FAIR), "Save")
    assert "no unfinished character" in await ada.press(twin, "Save")
    assert empty.query("SELECT name FROM characters") == [("Eve",)]


async def test_traits_that_become_required_are_asked_for_before_saving(empty):
    screen = await pick(empty.ada, await begin(empty.ada), GREAT, GOOD, FAIR)
    require_traits(empty)
    assert "Choose your Tertiary" in await empty.ada.press(screen, "Save")


async def test_a_player_with_no_room_is_told_at_once_and_offered_no_save(table, monkeypatch):
    screen = await pick(table.ada, await begin(table.ada), GREAT, GOOD)
    monkeypatch.setattr(saving, "MOST_PER_PLAYER", 1)
    assert "Make room" in await table.bob.run("dossier build")
    screen = await table.ada.pick(screen, *FAIR)
    assert "Make room" in screen
    assert "Save" not in screen.labels


async def test_an_unfinished_character_is_exported_and_erased(empty):
    ada = empty.ada
    screen = await begin(ada, "Zenobia")
    assert "Zenobia" in await (await ada.run("privacy export")).file()
    await ada.press(await ada.run("privacy delete"), "Delete my data")
    assert not empty.query("SELECT * FROM drafts")
    assert "no unfinished character" in await ada.pick(screen, "Saber")


async def test_help_and_an_attack_without_a_character_lead_here(empty):
    assert "dossier build" in await empty.ada.pick(await empty.ada.run("help"), "Make a character")
    panel = await empty.ada.press(await empty.ada.attack("Anyone"), "Act")
    assert "Wren" in await empty.ada.submit(await empty.ada.press(panel, "Build my own"), "Wren")


AWKWARD = ("Tea", "saber", "Primary", "GREAT Sword", "a: b", "*x*", "1. 2. y", "Notes", "Age: 9")


def any_move(rng, now):
    choices = now.build.choices
    words = rng.choice([rng.choice(AWKWARD), f"x{rng.randrange(99)}".ljust(59, "@") + "z"])
    moves = [(building.back, now.version), (building.name, words)]
    if now.step is Step.WEAKNESS:
        moves += [(building.type_weakness, words * 8)] * 2
    if now.step is Step.SKILLS:
        moves += [(building.type_skills, choices.placing, words)] * 9
    for move, offer in now.offers.items():
        places = rng.sample(range(len(offer.options)), rng.randint(offer.least, offer.most))
        moves += [(building.choose, now.version, move, places)] * 2
    return rng.choice(moves)


@pytest.mark.parametrize("required", [False, True])
def test_any_path_leads_to_a_legal_sheet_that_is_saved_as_shown(required):
    game, rng, ada, trades = Bare(), Random(1), PLAYERS["Ada"], set()
    game.query("UPDATE guilds SET require_traits = ?", required)
    for number in range(40):
        now = game.play(ada, building.name, f"Built {number}")
        if number % 2:
            now = game.play(ada, building.choose, now.version, Move.TRADE, [number % 7])
        while now.step is not Step.READY or rng.random() < 0.6:
            action, *arguments = any_move(rng, now)
            now = game.play(ada, action, *arguments)
            assert not (action is building.choose and now.notice)
            assert size(draw(now, resumed=True).content) <= 2000
            if now.step is Step.READY:
                assert not breaches(now.build.choices.sheet("Eve"), require_traits=required)
        answer = game.play(ada, building.save, now.version)
        assert isinstance(answer, Saved)
        saved, choices = answer.dossiers[0].sheet, now.build.choices
        assert (saved.name, saved.weakness) == (now.build.name, choices.trade.weakness)
        assert set(saved.skills) == set(choices.skills)
        trades.add(choices.trade.rank)
    assert trades == {Rank.GREAT, Rank.GLOBAL, Rank.SUPERIOR}


async def test_no_step_shares_a_value_with_the_last_whose_ticks_a_client_would_keep(empty):
    screen = await begin(empty.ada, "Zenobia")
    before = {option["value"] for option in screen.options}
    await empty.ada.pick(screen, "Pistol", "Piloting")
    assert before.isdisjoint(option["value"] for option in screen.options)

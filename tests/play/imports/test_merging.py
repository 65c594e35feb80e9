"""A sign-up form that is imported again replaces what it wrote, and nothing that a person did."""

import pytest

from bot import limits
from tests.play.games.test_saving import far_away
from tests.play.imports.test_fixing import fixed, saved, sign_ups, skills
from tests.play.imports.test_states import apply, claimed, edited, export, saves
from tests.sheets.support import LISTS
from tests.support.sheets import sheet

ANSWERS = {
    "Character name": "Wren",
    "Player": "Cy",
    "Vocation": "Nun",
    "Allergies": "nuts",
    "Background": "Sailor, and a traitor",
    "Skills": LISTS,
}


def form(answers=ANSWERS, **changes):
    answers = answers | changes
    return "form.csv", (",".join(answers) + '\n"' + '","'.join(answers.values()) + '"').encode()


async def preview(table, file):
    return await table.nav.run("dossier import", file=file, club=True)


async def edit(person, old, new):
    opened = await person.run("dossier edit", character="Wren")
    assert old in opened.text
    await person.submit(opened, opened.text.replace(old, new))


async def test_an_answer_can_change_again_and_again(empty):
    for skill, allergy in [("Saber", "nuts"), ("Axe", "bees"), ("Bow", "cats")]:
        await apply(empty.nav, form(Skills=LISTS.replace("Saber", skill), Allergies=allergy))
        assert skill in skills(empty, "Wren")
        assert saved(empty)["Wren"]["notes"]["Allergies"] == allergy


async def test_a_changed_skill_leaves_a_navigators_correction_of_another(empty):
    await apply(empty.nav, form())
    await edit(empty.nav, "Dodge", "Block")
    shown = await apply(empty.nav, form(Skills=LISTS.replace("Saber", "Axe"), Vocation="Spy"))
    assert "not applied: the skills." in shown
    assert skills(empty, "Wren").keys() & {"Block", "Axe"} == {"Block"}
    assert saved(empty)["Wren"]["vocation"] == "Spy"


@pytest.mark.parametrize("reworded", [False, True])
@pytest.mark.parametrize("claims", [False, True])
@pytest.mark.parametrize("how", ["Fix", "edit"])
@pytest.mark.parametrize(
    ("label", "old", "new"),
    [
        ("Background", ", and a traitor", ""),
        ("Allergies", "nuts", "bees"),
        ("Allergies", "Allergies: nuts", ""),
    ],
)
async def test_a_corrected_note_does_not_return(empty, label, old, new, how, claims, reworded):
    if how == "Fix":
        shown = await fixed(empty.nav, await preview(empty, form()), "Fix", (old, new))
        await empty.nav.press(shown, saves(shown)[0])
    else:
        await apply(empty.nav, form())
        await edit(empty.nav, old, new)
    if claims:
        await claimed(empty, empty.cy)
    notes = saved(empty)["Wren"]["notes"]
    answers = {"Medical" if reworded and k == label else k: v for k, v in ANSWERS.items()}
    await apply(empty.nav, form(answers, Vocation="Spy"))
    assert (saved(empty)["Wren"]["notes"], saved(empty)["Wren"]["vocation"]) == (notes, "Spy")


async def test_a_corrected_players_name_holds(empty):
    file = form(Player="Cy Fontane")
    shown = await fixed(empty.nav, await preview(empty, file), "Fix", ("Fontane", "Fontaine"))
    await empty.nav.press(shown, saves(shown)[0])
    assert not saves(await preview(empty, file))
    await empty.nav.press(await claimed(empty, empty.cy), "Yes, keep the notes")
    assert "Fontaine" in await empty.cy.run("dossier show")
    shown = await preview(empty, file)
    assert (saves(shown), "Somebody else" in shown) == ([], False)


@pytest.mark.parametrize("signs_in_full", [False, True])
async def test_a_longer_name_is_not_taken_for_the_player(empty, signs_in_full):
    await apply(empty.nav, form())
    await claimed(empty, empty.cy)
    if signs_in_full:
        await edit(empty.cy, "Player: Cy", "Player: Cy Fontaine")
    shown = await preview(empty, form(Player="Cy Brook", Allergies="bees"))
    assert ("Somebody else" in shown, saves(shown), "Apply" in shown.labels) == (True, [], False)


async def test_a_replaced_signers_new_answer_is_not_saved_under_the_next_signers_name(empty):
    await apply(empty.nav, form(Player="Dora"))
    await apply(empty.nav, form(Allergies="bees"))
    await apply(empty.nav, form(Player="Dora", Allergies="cats"))
    notes = saved(empty)["Wren"]["notes"]
    assert (notes["Player"], notes["Allergies"]) == ("Dora", "cats")


async def test_a_form_replaces_no_change_from_the_clubs_spreadsheet(empty):
    await apply(empty.nav, form())
    data = await export(empty)
    for vocation in ("Abbess", "Pope"):
        await apply(empty.nav, edited(data, Wren={"Vocation": vocation}))
    await apply(empty.nav, form(Vocation="Spy", Allergies="bees"))
    wren = saved(empty)["Wren"]
    assert (wren["vocation"], wren["notes"]["Allergies"]) == ("Pope", "bees")


async def test_after_a_move_the_form_rewinds_no_correction(empty):
    await apply(empty.nav, form())
    await edit(empty.nav, "Dodge", "Block")
    await edit(empty.nav, "Allergies: nuts", "")
    organiser, _ = await far_away(empty)
    await apply(organiser, edited(await export(empty)))
    shown = await organiser.run("dossier import", file=form(), club=True)
    assert (saves(shown), "Apply" in shown.labels) == ([], True)


@pytest.mark.parametrize("exported_again", [False, True])
@pytest.mark.parametrize("change", ["wound", "heal"])
async def test_the_file_of_a_move_counts_once(table, change, exported_again):
    await table.nav.run("navigator wound", character="Ada", points=3)
    file = edited(await export(table))
    organiser, _ = await far_away(table, table.ada, table.bob)
    await apply(organiser, file)
    await organiser.run(f"navigator {change}", character="Ada", points=3)
    await organiser.press(await organiser.run("navigator slay", character="Bob"), "Slay")
    await organiser.run("dossier transfer", character="Cy")
    await table.wait(60)
    file = edited(await export(table)) if exported_again else file
    assert not saves(await organiser.run("dossier import", file=file, club=True))


@pytest.mark.parametrize(("player", "named"), [("Cy", True), ("Dora", False)])
async def test_a_row_that_may_be_a_renaming_names_the_character(empty, player, named):
    await apply(empty.nav, form())
    shown = await preview(empty, form(Player=player, **{"Character name": "Lark"}))
    assert ("also has Wren" in shown) is named


async def test_a_response_that_a_saved_one_has_replaced_needs_no_look(empty):
    file = sign_ups("Wren,Cy,Nun,1", "Wren,Cy,Spy,2")
    shown = await apply(empty.nav, file)
    assert ("in place of line 2" in shown, "⛔" in shown) == (True, False)
    assert saved(empty)["Wren"]["vocation"] == "Spy"
    assert (await preview(empty, file)).labels == []


async def test_a_later_response_that_cannot_be_saved_is_named_as_left_out(empty):
    name, data = sign_ups("Wren,Cy,Nun,1", "Kit,Dee,Nun,2", "Wren,Cy,Spy,3")
    shown = await preview(empty, (name, b"Saber, Axe".join(data.rsplit(b"Saber", 1))))
    assert "Left out: Wren" in await empty.nav.press(shown, saves(shown)[0])


async def test_an_answer_that_changes_back_counts_beside_a_new_one(empty):
    await apply(empty.nav, form())
    await apply(empty.nav, form(Allergies="bees"))
    assert not saves(await preview(empty, form()))
    await apply(empty.nav, form(Vocation="Spy"))
    assert saved(empty)["Wren"]["notes"]["Allergies"] == "nuts"


async def test_an_answer_that_a_person_changed_back_stays(empty):
    await apply(empty.nav, form())
    await apply(empty.nav, form(Allergies="bees"))
    await edit(empty.nav, "bees", "nuts")
    await apply(empty.nav, form(Allergies="bees", Vocation="Spy"))
    assert saved(empty)["Wren"]["notes"]["Allergies"] == "nuts"


@pytest.mark.parametrize("signed", ["Cy Fontane", "kelpie99"])
async def test_a_corrected_players_name_outlasts_their_next_response(empty, signed):
    shown = await preview(empty, form(Player=signed))
    shown = await fixed(empty.nav, shown, "Fix", (signed, "Cy Fontaine"))
    await empty.nav.press(shown, saves(shown)[0])
    await edit(empty.nav, "Cy Fontaine", "Cy Fontaine\nPhone: 555 0100")
    notes = saved(empty)["Wren"]["notes"]
    await apply(empty.nav, form(Player=signed, Vocation="Spy"))
    assert (saved(empty)["Wren"]["notes"], saved(empty)["Wren"]["vocation"]) == (notes, "Spy")


async def test_a_fix_of_the_files_skills_rewinds_no_correction(empty):
    await apply(empty.nav, form())
    await edit(empty.nav, "Dodge", "Block")
    shown = await fixed(empty.nav, await preview(empty, form()), "Fix", ("Saber", "Axe"))
    assert ("not applied: the skills." in shown, saves(shown)) == (True, [])


async def test_skills_that_stay_keep_their_traits(empty):
    await empty.cy.register(sheet("Wren"))
    await edit(empty.cy, "Dodge", "Block")
    labels = saved(empty)["Wren"]["labels"]
    await apply(empty.nav, form())
    assert labels
    assert saved(empty)["Wren"]["labels"] == labels


async def test_a_row_under_the_corrected_name_brings_its_players_new_answer(empty):
    shown = await preview(empty, form(Player="Cy Fontane"))
    shown = await fixed(empty.nav, shown, "Fix", ("Fontane", "Fontaine"))
    await empty.nav.press(shown, saves(shown)[0])
    await empty.nav.press(await claimed(empty, empty.cy), "Yes, keep the notes")
    await apply(empty.nav, form(Player="Cy Fontaine", Allergies="bees"))
    assert saved(empty)["Wren"]["notes"]["Allergies"] == "bees"


async def test_a_new_answer_for_a_wiped_note_is_named(empty):
    shown = await fixed(
        empty.nav, await preview(empty, form()), "Fix", ("Player: Cy", "Player: Jo")
    )
    await empty.nav.press(shown, saves(shown)[0])
    await empty.nav.press(await claimed(empty, empty.cy), "Yes, keep the notes")
    assert "not applied: Player, Allergies." in await preview(empty, form(Allergies="bees"))


@pytest.mark.parametrize("signed", [False, True])
async def test_an_old_row_brings_no_note_to_a_next_player_of_the_same_name(empty, signed):
    old = form({k: v for k, v in ANSWERS.items() if signed or k != "Player"}, Vocation="Spy")
    await apply(empty.nav, form())
    await claimed(empty, empty.cy)
    asked = await empty.cy.run("dossier transfer", character="Wren", to=empty.bob.member)
    await empty.cy.press(asked, "Delete and hand over")
    await edit(empty.bob, "Background:", "Player: Cy\nBackground:")
    await apply(empty.nav, old)
    assert "Allergies" not in saved(empty)["Wren"]["notes"]


async def test_a_response_that_was_sent_again_is_one_new_character(empty, monkeypatch):
    monkeypatch.setattr(limits, "UNCLAIMED", 1)
    shown = await preview(empty, sign_ups("Wren,Cy,Nun,1", "Wren,Cy,Spy,2"))
    assert ("New, and unclaimed (1)" in shown, saves(shown)) == (True, ["Save 1 character"])

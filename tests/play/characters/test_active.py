"""Who is active, and what a player is told about their own characters."""

import pytest

from tests.play.characters.test_dossiers import upload
from tests.play.characters.test_replacing import armed, edit
from tests.support.sheets import sheet


def active(table, person):
    rows = table.query("SELECT name FROM characters WHERE active AND owner_id = ?", person.id)
    return rows[0][0] if rows else None


@pytest.mark.parametrize("other", ["Eve", None])
async def test_editing_or_importing_leaves_a_character_retired(table, other):
    ada = table.ada
    await ada.run("dossier retire")
    if other:
        assert "You now play Eve" in await ada.register(sheet(other))
    for saved in (
        await edit(ada, armed("Ada", "Axe"), character="Ada"),
        await upload(ada, armed("Ada", "Pike")),
    ):
        assert "still retired; `/dossier use character:Ada` brings them back" in saved
    assert active(table, ada) == other
    assert "Ada · 10/10 · retired" in await ada.run("dossier list")


async def test_only_one_who_can_play_takes_over_from_a_retired_character(table):
    ada = table.ada
    await upload(ada, sheet("Eve") + sheet("Flo") + sheet("Gil"))
    await table.nav.slay("Flo")
    await table.nav.run("setup", approval=True)
    assert "You now play" not in await ada.register(sheet("Unapproved"))
    assert "Ada is still your active" in await ada.run("dossier retire", character="Gil")
    assert "You now play Eve" in await ada.run("dossier retire")
    assert "You have no active character" in await ada.run("dossier retire")
    assert active(table, ada) is None
    assert "but is dead" in await ada.run("dossier use", character="Flo")
    assert "once approved" in await ada.run("dossier use", character="Unapproved")


async def test_a_first_import_says_who_is_active(empty):
    assert "You now play Eve" in await upload(empty.ada, sheet("Eve") + sheet("Flo"))
    assert "You now play" not in await upload(empty.ada, sheet("Gil") + sheet("Hal"))
    assert active(empty, empty.ada) == "Eve"


async def test_refusals_about_your_retired_character_say_the_way_back(table):
    ada = table.ada
    await edit(ada, sheet("Ada Voss"))
    await ada.run("dossier retire")
    for refusal in (
        await ada.attack("Bob"),
        await ada.attack("Bob", character="Voss"),
        await ada.run("dossier show"),
        await ada.run("dossier edit"),
        await ada.run("orders"),
        await ada.run("practice", skill="Saber"),
        await ada.run("dossier retire", character="Ada"),
        await ada.run("dossier show", character=f"<@{ada.id}>"),
        await table.bob.attack("Ada Voss"),
    ):
        assert "/dossier use character:Ada Voss" in refusal
    assert "`GREAT` Saber" in await ada.run("dossier show", character="Voss")
    assert "no active character" in await table.bob.attack(f"<@{ada.id}>")
    assert "None of your characters is called" in await ada.run("dossier use", character="Zed")


async def test_refusals_about_your_dead_or_same_named_character_say_what_to_do(table):
    ada = table.ada
    assert "/dossier edit character:Ada changes" in await ada.register(sheet("ada"))
    await ada.run("dossier new", template="rogue")
    taken = await ada.submit(await ada.run("dossier new", template="rogue"), "Ada")
    assert "You already have Ada" in taken
    await table.nav.slay("Ada")
    assert (await ada.attack("Bob", character="Ada")).labels == ["Act"]
    assert "who is dead. /dossier edit character:Ada" in await ada.register(sheet("Ada"))


async def test_a_direction_holds_any_name_and_can_be_followed(table):
    await table.ada.register(sheet("E`ve @everyone"))
    retired = await table.ada.run("dossier retire")
    (typed,) = (part for part in retired.text.split("`") if part.startswith("/dossier use"))
    assert typed == "/dossier use character:E’ve @everyone"
    used = await table.ada.run("dossier use", character=typed.partition(":")[2])
    assert "You now play E`ve" in used

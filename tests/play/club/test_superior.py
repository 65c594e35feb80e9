"""A decision on a SUPERIOR skill lasts as long as what it was about."""

import pytest

from tests.play.characters.test_review import decide
from tests.play.club.test_ownership import edit
from tests.support.sheets import SUPERIOR

NO_TRAITS = "".join(line for line in SUPERIOR.splitlines(True) if "ary: " not in line)


def standing(table):
    return table.query("SELECT superior FROM characters WHERE name = 'Silas Crane'")[0][0]


async def test_only_its_players_change_of_weakness_needs_approving_again(table):
    await table.cy.register(SUPERIOR)
    await decide(table, "Approve")
    await edit(table.nav, "Clumsiness", "Clumsy", character="Silas")
    assert standing(table) == "approved"
    await edit(table.cy, "Clumsy", "Likes cake")
    assert standing(table) == "pending"


async def test_trait_headings_leave_an_approval_alone(table):
    await table.cy.register(NO_TRAITS)
    await decide(table, "Approve")
    assert "Saved" in await table.cy.submit(await table.cy.run("dossier edit"), SUPERIOR)
    assert standing(table) == "approved"


async def test_a_relegation_covers_one_skill(table):
    await table.cy.register(SUPERIOR)
    await decide(table, "Relegate to GREAT")
    await edit(table.cy, "Clumsiness", "Vertigo")
    assert standing(table) == "relegated"
    await edit(table.cy, "Aether Valves", "Boilers")
    assert (standing(table), table.last.labels) == ("pending", ["Review"])


@pytest.mark.parametrize("several", [False, True])
async def test_approving_an_edit_with_a_new_skill_approves_that_skill(table, several):
    await table.cy.register(SUPERIOR)
    await decide(table, "Relegate to GREAT")
    await table.nav.run("setup", approval=True)
    await edit(table.cy, "Aether Valves", "Boilers")
    if several:
        await edit(table.ada, "Card Games", "Whist")
        await table.nav.pick(await table.nav.run("navigator review"), "Silas", menu="several")
    else:
        await decide(table, "Approve")
    assert "approves an edit to the dossier of Silas Crane." in table.last
    assert standing(table) == "approved"

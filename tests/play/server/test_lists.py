"""Completing a list of names."""


async def test_a_name_that_is_already_listed_is_not_offered_again(table):
    offered = await table.nav.suggestions("navigator heal", "character", "ada, ")
    assert offered == ["ada, Bob", "ada, Cy", "ada, everyone"]

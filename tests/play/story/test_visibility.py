"""Who may look back on a scene."""

import pytest

from tests.support.table import Person


async def sees(person):
    """The list, autocomplete and both kinds of recap must agree."""
    numbered = await person.run("scene recap", scene=1)
    answers = {
        "Plot" in numbered,
        "Plot" in await person.run("scene recap"),
        "Plot" in await person.run("scene list"),
        await person.suggestions("scene recap", "scene") == ["1: Plot"],
    }
    (answer,) = answers
    assert answer or numbered.text == (await person.run("scene recap", scene=99)).text
    return answer


async def private_thread(table):
    thread = await table.thread(type=12)
    for person in (table.nav, table.ada, table.bob, table.cy):
        table.env.backend.add_thread_member(thread.id, person.id)
    return thread


async def archive(table, thread):
    table.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await table.env.settle()
    assert table.env.bot.get_channel(thread.id) is None


@pytest.mark.parametrize("denied", ["view_channel", "read_message_history"])
async def test_a_channels_permissions_decide_for_navigators_and_players_too(table, denied):
    cabin, other = table.guild.create_text_channel("cabin"), table.navigator("other")
    await table.nav.run("scene start", where=cabin, name="Plot")
    await table.ada.attack("Bob", where=cabin)
    listing = await table.ada.run("scene list")
    for person in (table.ada, other):
        assert await sees(person)
        await table.deny(cabin, person, **{denied: True})
        assert not await sees(person)
    assert "Plot" not in await table.ada.pick(listing, "Plot")
    assert await sees(table.cy)


@pytest.mark.parametrize("kind", ["text", "forum"])
async def test_a_public_thread_follows_its_parent_even_when_archived(table, kind):
    parent = getattr(table.guild, f"create_{kind}_channel")("tales")
    thread = await table.thread(parent)
    await table.nav.run("scene start", where=thread, name="Plot")
    await table.deny(parent, table.bob, view_channel=True)
    assert [await sees(table.ada), await sees(table.bob)] == [True, False]
    await archive(table, thread)
    assert [await sees(table.ada), await sees(table.bob)] == [True, False]


async def test_a_private_thread_is_for_those_who_played(table):
    thread, other = await private_thread(table), table.navigator("other")
    await table.nav.run("scene start", where=thread, name="Plot")
    await table.ada.press(await table.ada.attack("Bob", where=thread), 1)
    await table.bob.defend(table.posts(thread)[-1], "Dodge", 2)
    await table.nav.run("navigator wound", where=thread, character="Cy", points=1)
    await other.undo(record=2)
    await other.press(await other.run("scene end", scene=1), "End the scene")
    people = (table.nav, table.ada, table.bob, table.cy, other)
    assert [await sees(person) for person in people] == [True, True, True, False, False]
    assert "Plot" in await table.cy.run("scene recap", where=thread)


async def test_an_assistant_played_but_whoever_gets_the_character_did_not(table):
    thread, heir = await private_thread(table), Person(table, "heir")
    await table.nav.run("scene start", where=thread, name="Plot")
    await table.cy.press(await table.ada.attack("Bob", where=thread, group=True), "Join")
    assert await sees(table.cy)
    await table.nav.run("dossier transfer", character="Cy", to=heir.member)
    assert table.query("SELECT owner_id FROM characters WHERE name = 'Cy'") == [(heir.id,)]
    assert not await sees(heir)


@pytest.mark.parametrize("ended", [False, True])
@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_deleted_channel_is_for_those_who_played(table, in_thread, ended):
    place = await table.thread() if in_thread else table.guild.create_text_channel("cabin")
    await table.nav.run("scene start", where=place, name="Plot")
    await table.ada.attack("Bob", where=place)
    if ended:
        await table.nav.press(await table.nav.run("scene end", where=place), "End the scene")
    assert await sees(table.cy)
    table.env.backend.delete_channel(place.id)
    await table.env.settle()
    people = (table.ada, table.cy, table.navigator("other"))
    assert [await sees(person) for person in people] == [True, False, False]


async def test_another_server_sees_nothing(table):
    await table.nav.run("scene start", name="Plot")
    guild = table.new_server()
    stranger = table.navigator("stranger", guild)
    stranger.channel = guild.create_text_channel("away")
    assert not await sees(stranger)

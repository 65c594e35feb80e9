"""A bout with a friend is in /pending while it waits for your throw."""

from tests.support.table import DAY


async def waits(*people):
    return ["Practice with" in await person.run("pending") for person in people]


async def test_it_is_listed_for_whoever_has_yet_to_throw(empty):
    ada, bob = empty.ada, empty.bob
    bout = await ada.run("practice", friend=bob.member, weapon="deadly")
    link = f"https://discord.com/channels/{empty.guild.id}/{empty.channel.id}/{bout.id}"
    assert f"Practice with ada: your throw, at {link}" in await bob.run_in_dm("pending")
    await ada.press(bout, 1)
    assert await waits(ada, bob, empty.cy) == [False, True, False]
    await bob.press(bout, 2)
    for fingers in (2, 1):
        assert await waits(ada, bob) == [True, True]
        await ada.press(bout, fingers)
        await bob.press(bout, 2)
    assert "wins the bout" in bout
    assert await waits(ada, bob) == [False, False]


async def test_one_with_the_bot_or_one_left_alone_is_not(empty):
    ada, bob = empty.ada, empty.bob
    await empty.cy.run("practice")
    bout = await ada.run("practice", friend=bob.member)
    await empty.wait(4 * DAY)
    assert await waits(ada, bob, empty.cy) == [False, False, False]
    await ada.press(bout, 1)
    assert await waits(bob) == [True]

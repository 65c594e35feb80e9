"""A clue is for those who succeed, for as long as they have."""


async def checked(table, **options):
    """Ada succeeds, and Bob is yet to throw."""
    await table.nav.run(
        "check", skill="Dodge", level="good", characters="Ada, Bob", clue="Mud.", **options
    )
    tally = table.last
    assert "Read" not in tally.labels
    table.chance.next_throws = [2]
    return tally, await table.ada.press(await table.ada.press(tally, "Respond"), 1)


async def test_it_is_read_from_the_result_or_the_card_and_shared_once(table):
    tally, result = await checked(table)
    assert "Mud" not in await table.bob.press(tally, "Read")
    first, second = await table.ada.press(result, "Read"), await table.ada.press(tally, "Read")
    await table.ada.press(first, "Share")
    assert "Ada shares a clue.\n> Mud." in table.last
    assert "already" in await table.ada.press(second, "Share")


async def test_it_follows_a_ruling(table):
    tally, _ = await checked(table)
    stale = tally.frozen()
    for name, ruling in (("Ada", "the check wins"), ("Bob", "Bob wins")):
        contests = await table.nav.more(tally, "Make a ruling")
        menu = await table.nav.pick(contests, f"1: {name}")
        await table.nav.confirmed(await table.nav.pick(menu, ruling))
    assert "Mud" not in await table.ada.press(stale, "Read")
    assert "Mud" not in await (await table.ada.run("privacy export")).file()
    assert "Mud" in await table.bob.press(stale, "Read")


async def test_a_secret_checks_clue_comes_alone_and_can_be_found_again(table):
    await table.ada.run("preferences", dms=True)
    await table.nav.run(
        "check", skill="Saber", level="none", characters="Ada", secret=True, clue="Mud."
    )
    (dm,) = table.ada.dms()
    for again in (False, True):
        listing = await table.ada.run("pending")
        if again:
            assert "Nothing waits" in listing
            await table.ada.press(listing, "Already read")
        said = listing.text + (await table.ada.press(listing, "1. Read")).text + dm.text
        assert said.count("Mud.") == 2
        assert not any(word in said for word in ("check", "Saber", "ecret"))
    assert table.posts() == []


async def test_a_check_passed_from_pending_leads_to_its_clue(table):
    await table.nav.run("check", skill="Dodge", level="good", characters="Ada", clue="Mud.")
    table.chance.next_throws = [2]
    screen = await table.ada.press(await table.ada.run("pending"), "1. Respond")
    assert "Mud." in await table.ada.press(await table.ada.press(screen, 1), "Next: Read")


async def test_an_undone_secret_check_takes_its_dm_back_and_admits_nothing(table):
    await table.ada.run("preferences", dms=True)
    await table.nav.run(
        "check", skill="Saber", level="none", characters="Ada", secret=True, clue="Mud."
    )
    stale = table.ada.dms()[0].frozen()
    await table.nav.undo()
    assert not any("Mud" in dm for dm in table.ada.dms())
    assert "taken back" in await table.ada.press(stale, "Share it or keep it")

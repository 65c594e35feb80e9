async def attempt(person, card, skill):
    return await person.pick(await person.press(card, "Attempt"), skill)


async def test_a_timed_repair_with_helpers(table):
    ada, dee = table.ada, await table.player("Dee")
    card = await table.nav.run("challenge", name="Cracked boiler", level="superior", minutes=50)
    assert "SUPERIOR to beat · 50 minutes" in card
    table.chance.next_throws = [2]
    await ada.press(await attempt(ada, card, "Mechanical"), 1)
    assert "Ada fails at Cracked boiler" in table.last
    assert "Time taken: 50 minutes" in table.last

    for helper in (table.bob, table.cy, dee):
        await helper.press(card, "Assist")
    assert "already assisting" in await dee.press(card, "Assist")
    assert "Assisting: Bob, Cy, Dee" in card
    table.chance.next_throws = [2]
    await ada.press(await attempt(ada, table.last, "Mechanical"), 1)
    assert "Mechanical GREAT → SUPERIOR" in table.last
    assert "the challenge SUPERIOR → GREAT" in table.last
    assert "Time taken: 40 minutes" in table.last
    assert "overcome (2 attempts, 1 hour 30 minutes in all)" in card

    await table.nav.undo()
    assert "So far: 1 attempt, 50 minutes" in card


async def test_one_try_is_one_try(table):
    card = await table.nav.run("challenge", name="Fuse", level="superior", one_try=True)
    late = await table.bob.press(card, "Attempt")
    await attempt(table.ada, card, "Brawling")
    assert "Fuse: failed" in card
    assert "is over" in await table.bob.pick(late, "Mechanical")


async def test_a_menu_opened_twice_attempts_once(table):
    card = await table.nav.run("challenge", name="Wall", level="superior")
    first, second = [await table.ada.press(card, "Attempt") for _ in range(2)]
    await table.ada.pick(first, "Climbing")
    assert "out of date" in await table.ada.pick(second, "Climbing")
    await table.nav.press(card, "Close")
    assert "Wall: closed (1 attempt)" in card

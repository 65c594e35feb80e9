"""More shows each person the working, and only what they may use."""


async def offered(people, message):
    return [(await person.working(message)).labels for person in people]


async def test_on_a_card(table):
    card = await table.ada.declare("Bob")
    assert card.labels == ["Respond", "More"]
    people = table.ada, table.bob, table.cy, table.nav
    assert await offered(people, card) == [
        ["Describe", "Act"],
        ["Describe", "Object", "Act"],
        ["Step in", "Act"],
        ["Make a ruling", "Act"],
    ]
    assert "GREAT" not in await table.bob.working(card)


async def test_on_an_outcome_only_the_loser_can_object(table):
    outcome = await table.exchange()
    people = table.ada, table.bob, table.cy, table.nav
    assert await offered(people, outcome) == [
        ["Describe", "Act"],
        ["Describe", "Object", "Act"],
        ["Act"],
        ["Make a ruling", "Act"],
    ]
    working = await table.cy.working(outcome)
    assert working.ephemeral
    assert all(words in working for words in ("Bob · Dodge GOOD threw 2", "Takes 5 (deadly)"))


async def test_on_a_check_each_sees_their_own_working(table):
    tally = await table.nav.run("check", skill="Saber", level="none", characters="Ada, Bob")
    assert "Bob · Saber GREAT" in await table.bob.working(tally)
    assert (await table.cy.working(tally)).text.count("Saber GREAT against") == 2
    menu = await table.nav.more(tally, "Make a ruling")
    assert len(menu.options) == 2

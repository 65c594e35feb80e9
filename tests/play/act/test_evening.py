"""The shipped scenario from start to end on phones, counting what each step takes."""

from collections import Counter
from contextlib import contextmanager

from tests.support.table import Person

CAST = ("Captain Obadiah Wick", "Dr Imre Sallow", "Jory Fenn")


@contextmanager
def at_most(person, **limits):
    """Allow the person only that many presses, forms and so on. A menu counts as a press."""
    before = Counter(person.effort)
    yield
    assert not person.effort - before - Counter(limits)


class Evening:
    def __init__(self, table):
        self.table, self.nav, self.late = table, table.nav, Person(table, "dee")
        self.players = self.wick, self.sallow, self.jory = table.ada, table.bob, table.cy

    def bot_throws(self, *fingers):
        self.table.chance.next_throws = list(fingers)

    async def post(self, *labels):
        """Go from the channel to the running scene's panel, and press each of its buttons."""
        with at_most(self.nav, presses=2):
            panel = await self.nav.act("The game")
        for label in labels:
            await self.nav.press(panel, next(it for it in panel.labels if it.endswith(label)))
        return self.table.last

    async def the_cast_is_taken(self):
        nav = self.nav
        panel = await nav.press(await nav.run("game load"), "Load")
        await nav.press(panel, "Post the cast card")
        card = self.table.last
        for player, name in zip(self.players, CAST, strict=True):
            assert "Act" in (await player.press(card, f"Take {name}")).labels
        await nav.press(panel, "Open: Thirteen O'Clock")

    async def the_engine_stops(self):
        wick = self.wick
        with at_most(wick, presses=2, forms=1, typed=1):
            await wick.fill(await wick.act("Speak"), text="Wick looks at the barometer.")
        assert "Wick looks at the barometer." in self.table.last
        with at_most(wick, presses=2):
            brief = await wick.act("Sheet and brief")
        assert ("Skerry Point" in brief, "Cutlass" in brief) == (True, True)
        check = await self.post("The tide table", "Faces in the crowd")
        for player in self.players:
            self.bot_throws(2)
            await player.press(await player.press(check, "Respond"), 1)
            assert "His shoes are wet" in await player.press(check, "Read")
        await self.post("A cry from the stairs", "Open: The Keeper's Room")

    async def a_latecomer_opens_the_door(self):
        late = self.late
        await late.press(await late.act("Take a character"), "Take Philippa Quoin")
        door = await self.post("The oak door")
        await self.wick.press(door, "Assist")
        await late.pick(await late.press(door, "Attempt"), "Lockpicking")
        assert "Philippa Quoin overcomes The oak door" in self.table.last
        await self.post("The empty cradle", "The Keeper's log", "Open: Three Stories")

    async def a_pocket_is_picked(self):
        jory, nav = self.jory, self.nav
        await nav.fill(await nav.act("Speak"), "Ambrose Fell", text="Cocoa, naturally?")
        posted = len(self.table.posts())
        with at_most(jory, presses=3, forms=1):
            form = await jory.act("Contest")
            assert "Ambrose Fell" in form.selected
            assert "sealed" in await jory.press(await jory.fill(form, "Pickpocket", "In secret"), 1)
        self.bot_throws(2)
        await nav.press(await nav.pick(await nav.act("Respond"), "Notice"), "Lock in")
        assert len(self.table.posts()) == posted
        await nav.fill(await nav.act("Speak"), "Jory Fenn", text="A key, marked ICE HOUSE.")
        assert "ICE HOUSE" in await jory.act("Read")
        await self.post("An empty chair", "Open: The Ice House")

    async def the_dredgers_are_fought(self):
        wick, sallow, jory, late = *self.players, self.late
        with at_most(wick, presses=2, forms=1):
            form = await wick.act("Attack")
            group = await wick.fill(form, "Dredger 1", "Cutlass", "Deadly", "As a group")
        await jory.press(self.table.last, "Join")
        await wick.press(group, "Lock in")
        assert self.table.points("Dredger 1") == 3
        with at_most(late, presses=3, forms=1):
            form = await late.act("Attack")
            self.bot_throws(2)
            await late.press(await late.fill(form, "Dredger 2", "Spanner", "Incapacitating"), 1)
        assert self.table.points("Dredger 2") == 2
        await sallow.act("Pass")

    async def the_dredgers_strike_back(self):
        nav, jory = self.nav, self.jory
        assert "the NPCs move" in self.table.last
        with at_most(nav, presses=4):
            plan = await nav.act("NPCs: incapacitating")
            await nav.press(await nav.pick(plan, "Jory Fenn", menu="targets"), "Send singly")
        prompt = await jory.act("Respond")
        for fingers in (2, 1, 1):
            self.bot_throws(1)
            await jory.press(await jory.pick(prompt, "Dodge"), fingers)
        assert "Turn 2" in self.table.last

    async def a_wound_is_treated_and_a_slip_undone(self):
        nav, sallow = self.nav, self.sallow
        wounded = self.table.points("Jory Fenn")
        await sallow.fill(await sallow.act("Treat"), "Jory Fenn")
        await nav.pick(await nav.act("Answer"), "3")
        assert self.table.points("Jory Fenn") == wounded + 3
        await nav.fill(await nav.act("Wound"), "Dr Imre Sallow", "5")
        assert self.table.points("Dr Imre Sallow") == 5
        await nav.press(await nav.act("Undo"), "Undo")
        assert self.table.points("Dr Imre Sallow") == 10

    async def the_gates_close(self):
        nav, late = self.nav, self.late
        await self.post("The water")
        await nav.fill(await nav.act("Heal"), "Dredger 1")
        heart = await self.post("Open: Midnight", "Set the Heart")
        await self.wick.press(heart, "Assist")
        self.bot_throws(2)
        await late.press(await late.pick(await late.press(heart, "Attempt"), "Mechanics"), 1)
        await self.post("The gates close", "Morning")
        assert "Midnight" in await self.jory.act("Recap")
        await nav.press(await nav.act("End the scene"), "End the scene")


async def test_the_scenario_takes_one_command_in_all(empty):
    evening = Evening(empty)
    await evening.the_cast_is_taken()
    await evening.the_engine_stops()
    await evening.a_latecomer_opens_the_door()
    await evening.a_pocket_is_picked()
    await evening.the_dredgers_are_fought()
    await evening.the_dredgers_strike_back()
    await evening.a_wound_is_treated_and_a_slip_undone()
    await evening.the_gates_close()
    assert empty.query("SELECT count(*), count(ended_at) FROM scenes") == [(5, 5)]
    everyone = (evening.nav, evening.late, *evening.players)
    assert [person.effort["commands"] for person in everyone] == [1, 0, 0, 0, 0]


async def test_a_newcomer_throws_after_one_command_and_no_typing(table):
    await table.ada.run("dossier new", template="duellist")
    newcomer = Person(table, "Newt")
    with at_most(newcomer, commands=1, presses=4, forms=2):
        # Its name is taken, so the form offers the player's own.
        named = await newcomer.pick(await newcomer.run("act"), "Duellist")
        panel = await newcomer.press(await newcomer.fill(named), "Act")
        form = await newcomer.press(panel, "Attack")
        prompt = await newcomer.press(await newcomer.fill(form, "Bob", "Saber", "Deadly"), 3)
    assert ("Newt attacks Bob" in table.card, "is sealed" in prompt) == (True, True)

"""A dinner-party mystery for six, and what each of them is shown."""

from tests.support.sheets import sheet
from tests.support.table import Person, Shown

GUESTS = ("Ada", "Bram", "Cora", "Dev", "Edda", "Finn")
WILL = "The will was changed last night, and it names the butler."
POISON = "The port smells faintly of almonds."
BLACKMAIL = "I know what you did in Lisbon. Say nothing of the safe."
CONFESSION = "I hide the torn page in my glove."


class Mystery:
    def __init__(self, table):
        self.table, self.nav = table, table.nav
        self.guests = {name: Person(table, name.lower()) for name in GUESTS}
        self.ada, self.bram, self.cora, self.dev, self.edda, self.finn = self.guests.values()
        # Every version of every message, by whoever could see it.
        self.seen = {name: [] for name in GUESTS}

    def look(self):
        backend = self.table.env.backend
        for name, person in self.guests.items():
            channels = (self.table.channel.id, person.user.dm_channel.id)
            shown = (
                m for i in channels for m in backend.messages[i].values() if m.visible_to(person.id)
            )
            self.seen[name] += (Shown(self.table.env, message).text for message in shown)

    def who_saw(self, words):
        self.look()
        return [name for name in GUESTS if any(words in text for text in self.seen[name])]

    def bot_throws(self, *fingers):
        self.table.chance.next_throws = list(fingers)

    async def the_guests_arrive(self):
        for name, person in self.guests.items():
            await person.register(
                sheet(name).replace("Haggling", "Chemistry" if name == "Dev" else "Haggling")
            )
        await self.dev.run("preferences", dms=True)
        await self.nav.run("npc add", name="Hobbes", level="good")
        await self.nav.run("scene start", name="Death at Larkspur House", characters="everyone")
        await self.nav.run(
            "scene note", text="Lord Larkspur is found dead in his study before the soup."
        )
        speech = await self.nav.run(
            "say", character="Hobbes", text="Nobody has left the house, *madam*."
        )
        assert (
            f"💬 Hobbes\n> Nobody has left the house, *madam*.\n\n-# Written by <@{self.nav.id}>"
            in speech
        )

    async def the_butler_is_questioned(self):
        prompt = await self.ada.run("contest", target="Hobbes", skill="Haggling")
        card = self.table.card
        await self.ada.describe(
            prompt, "Ada sets down her glass.\n\n“Who had the key to the study?”"
        )
        self.bot_throws(2)
        await self.ada.press(prompt, 1)
        assert ("Who had the key" in card, card.labels) == (True, [])
        assert "Ada beats Hobbes" in self.table.last
        assert "Who had the key" not in self.table.last
        await self.nav.run(
            "say", character="Hobbes", text="Only his lordship. It opens the safe too."
        )

    async def the_safe_is_opened(self):
        await self.nav.run(
            "challenge", name="The safe", level="good", skill="Mechanical", clue=WILL
        )
        safe = self.table.last
        await self.cora.press(safe, "Assist")
        await self.bram.pick(await self.bram.press(safe, "Attempt"), "Mechanical")
        opened = self.table.last
        assert "for those who succeed" in await self.ada.press(opened, "Read")
        await self.cora.press(opened, "Read")
        clue = await self.bram.press(opened, "Read")
        assert self.who_saw(WILL) == ["Bram", "Cora"]
        await self.bram.press(clue, "Share")
        assert self.who_saw(WILL) == list(GUESTS)

    async def the_port_is_poisoned(self):
        before = len(self.table.posts())
        terms = {"skill": "Chemistry", "level": "good", "characters": "Dev, Edda", "clue": POISON}
        asked = await self.nav.run("check", secret=True, **terms)
        self.bot_throws(1, 2)
        await self.nav.press(asked, "No Skill")
        assert len(self.table.posts()) == before
        assert POISON in await self.dev.press(await self.dev.run("pending"), "1. Read")
        assert self.who_saw(POISON) == ["Dev"]
        assert not any("check" in text.lower() for text in self.seen["Dev"] if POISON in text)
        await self.edda.run("say", text="Edda raises her port. “To absent friends.”")
        await self.nav.run("navigator wound", character="Edda", points=10)

    async def notes_are_passed(self):
        await self.nav.run("say", character="Hobbes", to="Finn", text=BLACKMAIL)
        pointer = self.table.last
        assert pointer.pinged == {self.finn.id}
        assert "for someone else" in await self.ada.press(pointer, "Read")
        await self.finn.press(pointer, "Read")
        await self.finn.run("say", to="Navigators", text=CONFESSION)
        assert CONFESSION in await self.nav.press(self.table.last, "Read")
        assert (self.who_saw(BLACKMAIL), self.who_saw(CONFESSION)) == (["Finn"], [])

    async def a_pocket_is_picked(self):
        prompt = await self.cora.run("contest", target="Finn", skill="Dodge", secret=True)
        await self.cora.describe(prompt, "Cora brushes past and tries his pocket.")
        await self.cora.press(prompt, 1)
        self.bot_throws(2)
        await self.nav.pick(
            await self.nav.press(await self.nav.run("pending"), "1. Defence"), "Dodge"
        )
        await self.cora.press(prompt, "What waits on me")
        assert "Cora beats Finn" in await self.cora.press(prompt, "1. Outcome")
        assert self.who_saw("tries his pocket") == ["Cora"]

    async def it_comes_to_blows(self):
        table, nav = self.table, self.nav
        terms = {"npcs": "Footman", "level": "good", "target": "Bram", "skill": "Poker"}
        await nav.run("npc attack", weapon="incapacitating", **terms)
        # Bram says “Dodge, three”.
        self.bot_throws(1)
        await nav.press(await nav.pick(await nav.press(table.card, "Respond"), "Dodge"), 3)
        assert "Bram fends off Footman" in table.last
        self.bot_throws(2)
        await self.ada.press(await self.ada.attack("Footman"), 1)
        await self.dev.attack("Finn", "Brawling", "incapacitating")
        asked = await self.finn.press(await self.finn.press(table.card, "Respond"), "Yield")
        await self.finn.describe(asked, "“Enough! Hobbes made me do it.”", "Yield, with words")
        assert all(words in table.last for words in ("Finn yields to Dev", "Hobbes made me"))
        await nav.run("scene note", text="Hobbes is arrested on the stairs, the will in his coat.")
        await nav.press(await nav.run("scene end"), "End the scene")

    async def recap(self, person):
        page = await person.run("scene recap")
        told = [page.text]
        while "Later" in page.labels:
            told.append((await person.press(page, "Later")).text)
        return "\n".join(told)

    async def play(self):
        await self.the_guests_arrive()
        await self.the_butler_is_questioned()
        await self.the_safe_is_opened()
        await self.the_port_is_poisoned()
        await self.notes_are_passed()
        await self.a_pocket_is_picked()
        await self.it_comes_to_blows()


async def test_a_mystery_for_six(empty):
    mystery = Mystery(empty)
    await mystery.play()
    recaps = {name: await mystery.recap(person) for name, person in mystery.guests.items()}
    in_order = (
        *("found dead", "Nobody has left", "Who had the key", "Ada beats Hobbes"),
        *("Bram overcomes The safe", WILL, "To absent friends", "Edda is out cold"),
        *("A note is passed to Finn", "Bram fends off Footman", "Ada hits Footman"),
        *("Finn yields to Dev", "Hobbes made me", "is arrested", "Knocked out: Edda"),
    )
    places = list(map(recaps["Ada"].index, in_order))
    assert places == sorted(places)
    private = {POISON: ["Dev"], BLACKMAIL: ["Finn"], CONFESSION: ["Finn"], "his pocket": ["Cora"]}
    whole = await mystery.recap(empty.nav)
    transcript = await (await empty.nav.run("scene transcript")).file()
    for words, readers in private.items():
        assert [name for name in GUESTS if words in recaps[name]] == readers
        assert (words in whole, words in transcript) == (True, False)
    assert "Chemistry" not in recaps["Dev"]
    assert all(words in transcript for words in ("Who had the key", WILL, "1 + 2 is odd"))

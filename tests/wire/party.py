"""A table of the fault run with a Navigator and three players, and how they get things done."""

import re
from collections import Counter

from tests.support.sheets import sheet
from tests.wire.duellists import Violation, persist
from tests.wire.payloads import Upload
from tests.wire.people import Person, button, controls, text, until

NAMES = ("Ada", "Bram", "Cora")
FULL = 10
# A word that is typed only into secrets.
SECRET = "Hushed"
_MARK = re.compile(r"(?:-#|·) ((?:[A-Z]|\d+[a-z]{2} )[a-z ]+ \d+(?: to \d+)?)$")


def answer(record):
    return next(iter(record.results), None)


def says(record, wanted):
    return bool(record.results and re.search(wanted, text(record.results[0])))


def control(message, prefix):
    return next((c for c in controls(message) if c["custom_id"].startswith(prefix)), None)


def throws_in(message):
    return tuple(map(int, re.findall(r"threw \*\*(\d)", text(message))))


class Party:
    def __init__(self, discord, number, rng, database):
        self.discord, self.rng, self.number, self.database = discord, rng, number, database
        self.guild_id = (number + 1) << 22
        self.players = {
            name: Person(discord, 10**6 + 4 * number + n) for n, name in enumerate(NAMES)
        }
        self.navigator = Person(discord, 10**6 + 4 * number + 3, navigator=True)
        self.people = [*self.players.values(), self.navigator]
        self.points = dict.fromkeys(NAMES, FULL)
        # For each channel, patterns and how many of its messages must match each in the end.
        self.expected, self.unrecorded = {}, set()
        # Bytes that the database's files may no longer hold.
        self.erased = []
        self.move()

    def move(self):
        """Each episode has a channel to itself, so that every message there is accounted for."""
        # As with archived threads, the gateway does not describe the earlier ones at each start.
        del self.discord.world.guilds.get(self.guild_id, [])[:-1]
        self.place = self.discord.world.add_place(self.guild_id, thread=self.rng.random() < 0.5)
        self.expected[self.place.id] = {}

    def expect(self, pattern, times=1):
        self.expected[self.place.id][pattern] = times

    async def until(self, act, wanted):
        """Repeat something harmless until its answer matches."""
        last = None

        async def attempt():
            nonlocal last
            record = await act()
            last = text(record.results[0]) if record.results else last
            return says(record, wanted) and answer(record)

        return await persist(self.discord, attempt, lambda: f"wanting {wanted!r}, told {last!r}")

    async def command(self, person, name, wanted, /, **options):
        return await self.until(lambda: person.run(self.place, name, **options), wanted)

    async def press(self, person, message, pressed, wanted, *values):
        return await self.until(lambda: person.use(message, pressed, *values), wanted)

    async def form(self, person, message, label):
        """The form that a button opens."""

        async def attempt():
            opened = answer(await person.press(message, label))
            return opened if opened and "title" in opened else None

        return await persist(self.discord, attempt, lambda: f"wanting the form of {label}")

    async def catch_up(self):
        """Writes are done in order, so after this one nothing unanswered is still to happen."""
        await self.command(self.navigator, "preferences", "DM", dms=False)

    async def once(self, what, act, acknowledged, happened):
        """Do what must not be done twice: after no answer, look before trying again."""
        last = None

        async def attempt():
            nonlocal last
            record = await act()
            last = text(record.results[0]) if record.results else last
            if not (sure := says(record, acknowledged)):
                await self.catch_up()
            found = await happened()
            if sure and not found:
                raise Violation(f"an acknowledged {what} was lost")
            return found

        return await persist(self.discord, attempt, lambda: f"in a {what}, told {last!r}")

    async def register(self):
        for name, person in self.players.items():
            file = Upload("sheet.txt", sheet(name).encode())
            await self.command(person, "dossier import", name, file=file)
        await self.once(
            "band of NPCs",
            lambda: self.navigator.run(self.place, "npc add", name="Thug", level="good", count=2),
            "Thug 1",
            self._has_npcs,
        )

    async def _has_npcs(self):
        return "Thug 2" in text(await self.command(self.navigator, "npc list", "NPCs"))

    async def pending(self, person):
        return await self.command(person, "pending", "Waiting on you|Nothing waits")

    async def awaited(self, person):
        """The page of /pending and its button, if a contest waits on the person."""
        page = await self.pending(person)
        waiting = [c for c in controls(page) if c["label"].endswith("Respond")]
        if len(waiting) > 1:
            raise Violation(f"one action opened {len(waiting)} contests: {text(page)}")
        return waiting and (page, waiting[0])

    async def throw(self, person):
        """Throw in the contest that waits, with Dodge if defending. Returns a way back to it."""
        if not (way := await self.awaited(person)):
            raise Violation(f"a contest that should wait on {person.id} does not")
        fingers = self.rng.randrange(6)

        async def act():
            record = await person.use(*way)
            prompt = answer(record)
            if prompt and "Choose a defence" in text(prompt):
                await person.pick(prompt, "Dodge")
            if prompt and button(prompt, fingers):
                return await person.press(prompt, fingers)
            return record

        await self.until(act, "is sealed|is over\\.|already settled|utcome of")
        if await self.awaited(person):
            raise Violation(f"contest {contest_of(way)} lost an acknowledged throw")
        return way, fingers

    async def outcome(self, person, way):
        return await self.press(person, *way, "(Outcome|[Cc]orrection|outcome) of ")

    async def heal(self):
        for name in [name for name, left in self.points.items() if left <= 3]:
            await self.command(
                self.navigator, "navigator heal", "heals|not wounded", character=name
            )
            self.points[name] = FULL

    async def check_wounds(self, after):
        roster = await self.command(self.navigator, "dossier list", "Characters", everyone=True)
        shown = {name: int(left) for name, left in re.findall(r"(\w+)\*\* · (\d+)/", text(roster))}
        if {name: shown.get(name) for name in NAMES} != self.points:
            raise Violation(f"after {after}, Wound Points are {shown}, not {self.points}")

    async def card(self, label, wanted=""):
        """The channel's message with that button, once it has been delivered."""

        def find():
            fitting = (m for m in self.place.messages.values() if re.search(wanted, text(m)))
            return next((m for m in fitting if button(m, label)), None)

        async def attempt():
            await until(self.place, find, 2)
            return find()

        return await persist(self.discord, attempt, lambda: f"with no card that offers {label}")

    def audit_messages(self):
        for place_id, patterns in self.expected.items():
            said = [text(m) for m in self.discord.world.places[place_id].messages.values()]
            for pattern, times in patterns.items():
                if (found := sum(bool(re.search(pattern, one)) for one in said)) != times:
                    yield f"{found} messages match {pattern!r}, not {times}: {said}"
            removed = self.discord.world.places[place_id].removed
            ever = [*said, *(text(m) for m in removed if m["id"] not in self.unrecorded)]
            marks = Counter(found[1] for one in ever if (found := _MARK.search(one)))
            for mark, times in marks.items():
                if times > 1:
                    yield f"{mark} was posted {times} times: {ever}"
            yield from (f"a secret is in a channel: {one}" for one in ever if SECRET in one)


def contest_of(way):
    return int(way[1]["custom_id"].removeprefix("open:"))

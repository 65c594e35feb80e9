"""One table of the fault run: two players who keep at it, and their own account of events."""

import asyncio
import re
from collections import defaultdict
from dataclasses import dataclass

from tests.wire.people import Person, button, controls, text

TRIES = 60
RECONNECT_SECONDS = 120
NAMES = {"duellist": "Lucan Thistlewood", "aeronaut": "Captain Odile Marchbanks"}
DEFENDER = NAMES["aeronaut"]

_NUMBER = re.compile(r"[Cc]ontest (\d+)")


class Violation(AssertionError):
    pass


async def persist(discord, attempt, describe, most_tries=TRIES):
    """Try whenever the bot is connected, until the attempt returns something.

    A try that a kill cuts short shows nothing about the bot, so it counts for a tenth.
    """
    gateway, tries = discord.gateway, 0
    while tries < most_tries:
        # Not wait_for, which can swallow the cancellation that ends a failed run.
        async with asyncio.timeout(RECONNECT_SECONDS + 60):
            await gateway.up.wait()
        interruptions = gateway.interruptions
        if result := await attempt():
            return result
        tries += 1 if gateway.interruptions == interruptions else 0.1
        await asyncio.sleep(0.3)
    raise Violation(f"stuck {describe()}")


@dataclass
class Account:
    """A contest as its players know it, from what the bot acknowledged."""

    id: int
    number: int
    table: "Duellists"
    place: object
    throws: tuple
    points: int = 0

    @property
    def hit(self):
        """Saber GREAT against Parry GOOD."""
        mine, theirs = self.throws
        return (mine + theirs) % 2 == 1 or mine == theirs

    def told_by(self, message):
        told = text(message)
        throws = tuple(map(int, re.findall(r"threw \*\*(\d)", told)))
        left = f" {self.points}/10" if self.hit else "fends off"
        return throws == self.throws and left in told


class Duellists:
    def __init__(self, discord, number, rng):
        self.discord, self.rng = discord, rng
        self.guild_id = (number + 1) << 22
        self.attacker, self.defender = (Person(discord, 1000 + 3 * number + n) for n in (0, 1))
        self.navigator = Person(discord, 1002 + 3 * number, navigator=True)
        self.accounts, self.points = [], 10
        self.place = discord.world.add_place(self.guild_id, thread=number % 2 == 1)

    async def persist(self, attempt):
        return await persist(
            self.discord,
            attempt,
            lambda: f"in {attempt} after {[a.id for a in self.accounts[-1:]]}",
        )

    def _usable_place(self):
        if self.place.broken:
            self.place = self.discord.world.add_place(self.guild_id, thread=self.place.thread)
        return self.place

    async def command(self, person, name, wanted, **options):
        """Run it until the answer matches."""

        async def attempt():
            record = await person.run(self._usable_place(), name, **options)
            found = record.results and re.search(wanted, str(record.results[0]))
            return found and (record, found)

        return await self.persist(attempt)

    async def register(self):
        for person, template in zip((self.attacker, self.defender), NAMES, strict=True):
            await self.command(person, "dossier new", "Saved|is taken", template=template)

    async def play(self):
        if self.points == 0:
            await self.command(
                self.navigator, "navigator heal", "heals|not wounded", character=DEFENDER
            )
            self.points = 10
        account = await self._declare()
        self.points = account.points = max(self.points - 3 * account.hit, 0)
        self.accounts.append(account)
        sides = [lambda: self._throw(account, 0), lambda: self._throw(account, 1)]
        self.rng.shuffle(sides)
        if self.rng.random() < 0.4:
            await asyncio.gather(*map(self.persist, sides))
        else:
            for side in sides:
                await self.persist(side)
        record, _ = await self.command(self.attacker, "pending", "(?i)waiting on you|Nothing waits")
        if re.search("your turn|you have thrown", text(record.results[0])):
            raise Violation(f"contest {account.id} lost an acknowledged throw")

    async def _declare(self):
        place = self.place
        options = {"target": DEFENDER, "skill": "Saber", "weapon": "incapacitating"}

        async def attempt():
            # Repeated in the same channel, an attack that did go through is refused by number.
            nonlocal place
            if place.broken:
                listed = (await self.attacker.run(self._dm(self.attacker), "pending")).results
                if not listed or "cannot reach" in text(listed[0]):
                    return None
                if button(listed[0], "1. Respond"):
                    return await self._declared()
                place = self._usable_place()
            record = await self.attacker.run(place, "attack", **options)
            if not (record.results and (found := _NUMBER.search(text(record.results[0])))):
                return None
            if respond := button(record.results[0], "Respond"):
                return int(respond["custom_id"].removeprefix("respond:")), int(found[1])
            return await self._declared()

        return Account(
            *await self.persist(attempt),
            self,
            place,
            (self.rng.randrange(6), self.rng.randrange(6)),
        )

    async def _declared(self):
        """The id and the number of the contest that waits on the attacker, or None."""
        listed = (await self.attacker.run(self._dm(self.attacker), "pending")).results
        if not (listed and (waiting := button(listed[0], "1. Respond"))):
            return None
        prompts = (await self.attacker.use(listed[0], waiting)).results
        found = prompts and _NUMBER.search(text(prompts[0]))
        return found and (int(waiting["custom_id"].removeprefix("open:")), int(found[1]))

    def _dm(self, person):
        return self.discord.world.dm(person.id)

    async def find_in_pending(self, person, contest_id):
        """The private message behind that contest's button, False if it has none, or None."""
        record = await person.run(self._dm(person), "pending")
        while record.results and "cannot reach" not in text(page := record.results[0]):
            wanted = [c for c in controls(page) if c["custom_id"] == f"open:{contest_id}"]
            if wanted:
                return next(iter((await person.use(page, wanted[0])).results), None)
            if not button(page, "Next"):
                return False
            record = await person.press(page, "Next")
        return None

    async def outcomes_in_pending(self):
        """By contest, the page and button of each. For the end of the run, when nothing changes.

        One that the defender opened when a throw went unanswered is behind Already read.
        """
        (first,) = (await self.defender.run(self._dm(self.defender), "pending")).results
        ways = await self._outcomes_from(first)
        (first,) = (await self.defender.run(self._dm(self.defender), "pending")).results
        if button(first, "Already read"):
            (read,) = (await self.defender.press(first, "Already read")).results
            ways |= await self._outcomes_from(read)
        return ways

    async def _outcomes_from(self, page):
        offered = (c for c in controls(page) if c["custom_id"].startswith("open:"))
        ways = {int(c["custom_id"].removeprefix("open:")): (page, c) for c in offered}
        if button(page, "Next"):
            (following,) = (await self.defender.press(page, "Next")).results
            ways |= await self._outcomes_from(following)
        return ways

    def posted(self):
        """The cards, deleted or not, and the outcomes here, by kind, channel and number."""
        found = defaultdict(list)
        for place in self.discord.world.guilds[self.guild_id]:
            for message in (*place.messages.values(), *place.removed):
                if mark := re.search(r"(Outcome of c|C)ontest (\d+)$", text(message)):
                    kind = "card" if mark[1] == "C" else "outcome"
                    found[kind, place.id, int(mark[2])].append(message)
        return found

    async def _prompt(self, person, account):
        wanted = f"respond:{account.id}"
        messages = [] if account.place.broken else list(account.place.messages.values())
        cards = [m for m in messages if any(c["custom_id"] == wanted for c in controls(m))]
        if cards:
            return next(iter((await person.press(cards[0], "Respond")).results), None)
        return await self.find_in_pending(person, account.id)

    async def _throw(self, account, side):
        person = (self.attacker, self.defender)[side]
        prompt = await self._prompt(person, account)
        if prompt is False or (prompt and "Outcome of" in text(prompt)):
            return True
        if not prompt or not button(prompt, 0):
            return False
        if "Choose a defence" in text(prompt):
            await person.pick(prompt, "Parry")
        if not (control := button(prompt, account.throws[side])):
            return False
        presses = [person.use(prompt, control) for _ in range(self.rng.choice((1, 1, 2, 3)))]
        answers = [text(m) for record in await asyncio.gather(*presses) for m in record.results]
        return any(
            re.search("is sealed|hits|fends off|is over\\.|already settled", told)
            for told in answers
        )

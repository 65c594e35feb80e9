"""The benchmark's traffic: short fights across many servers."""

import asyncio
from collections import deque
from random import Random

from tests.wire.duellists import DEFENDER
from tests.wire.people import button, text, until
from tests.wire.world import ANSWER_SECONDS

RATE = 200
TABLES_AT_ONCE = 64
PATIENCE = 60


def forget_messages(place):
    """All but a scene's board."""
    place.messages = {key: m for key, m in place.messages.items() if key == str(place.id)}
    place.removed.clear()


class Load:
    """As fast as the bot answers or, given a rate, with Poisson arrivals."""

    def __init__(self, world, tables, interactions, rate=None):
        self.world, self.idle = world, deque(tables)
        self.wanted, self.rate = interactions, rate
        self.latencies, self.exchanges = [], 0
        self.rng = Random(1)
        self._next_slot = 0

    async def run(self):
        await asyncio.gather(*(self._work() for _ in range(min(TABLES_AT_ONCE, len(self.idle)))))
        return self

    async def _work(self):
        if self.rate:
            # Or every table would be at the same step of its fight.
            await asyncio.sleep(self.rng.uniform(0, 5))
        while len(self.latencies) < self.wanted:
            table = self.idle.popleft()
            await self._fight(table)
            forget_messages(table.place)
            self.idle.append(table)

    async def _do(self, interaction):
        if self.rate:
            now = self.world.now()
            self._next_slot = max(self._next_slot, now) + self.rng.expovariate(self.rate)
            try:
                await asyncio.sleep(self._next_slot - now)
            except asyncio.CancelledError:
                interaction.close()
                raise
        record = await interaction
        self._note(record)
        return record

    def _note(self, record):
        assert record.results, "an interaction went unanswered"
        self.latencies.append(record.answered_at - record.sent_at)

    async def _fight(self, table):
        """19 interactions: five autocompletes, two commands, a menu and eleven presses."""
        place, attacker, do = table.place, table.attacker, self._do
        records = [
            await do(attacker.complete(place, "attack", **typed))
            for typed in ({"target": ""}, {"target": "ca"}, {"skill": ""}, {"skill": "sa"})
        ]
        options = {"target": DEFENDER, "skill": "Saber", "weapon": "incapacitating"}
        outcome = None
        for _ in range(3):
            declare = (
                attacker.press(outcome, "Again")
                if outcome
                else attacker.run(place, "attack", **options)
            )
            records.append(await do(declare))
            outcome = await self._exchange(table, records, first=outcome is None)
        records.append(await do(table.navigator.complete(place, "navigator heal", character="ca")))
        records.append(await do(table.navigator.run(place, "navigator heal", character=DEFENDER)))
        for record in records:
            del self.world.interactions[record.token]
        self.world.nonces.clear()

    async def _exchange(self, table, records, *, first):
        place, declared, do = table.place, records[-1], self._do
        card, prompt = await until(
            declared, lambda: declared.results[1:] and declared.results, PATIENCE
        )
        records.append(await do(table.attacker.press(prompt, self.rng.randrange(6))))
        assert await until(place, lambda: "has thrown" in text(card), PATIENCE)
        records.append(await do(table.defender.press(card, "Respond")))
        (defence,) = records[-1].results
        if first:
            records.append(await do(table.defender.pick(defence, "Parry")))
        records.append(await do(table.defender.press(defence, self.rng.randrange(6))))
        assert await until(place, lambda: card["id"] not in place.messages, PATIENCE)
        outcome = next(reversed(place.messages.values()))
        assert button(outcome, "Again")
        self.exchanges += 1
        return outcome


class Background(Load):
    """Paced play that goes on until it is cancelled, and outlasts a bot that stalls."""

    def __init__(self, world, tables):
        super().__init__(world, tables, None, RATE)
        self.abandoned, self._waits = 0, []

    def between(self, began, ended):
        """The waits of the interactions sent then. One that is never answered counts as 3 s."""
        return [wait for sent_at, wait in self._waits if began <= sent_at <= ended]

    def _note(self, record):
        wait = record.answered_at - record.sent_at if record.answered_at else ANSWER_SECONDS
        self._waits.append((record.sent_at, wait))
        assert record.results, "an interaction went unanswered"

    async def _work(self):
        await asyncio.sleep(self.rng.uniform(0, 5))
        while self.idle:
            table = self.idle.popleft()
            try:
                await self._fight(table)
            except (AssertionError, ValueError):
                # A step was lost or answered late, so the table's contest is left open.
                self.abandoned += 1
            else:
                forget_messages(table.place)
                self.idle.append(table)

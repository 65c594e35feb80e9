"""The fault run: many games against the real process while everything around it fails.

python -m tests.wire.faults --contests 2000 --kills 200
"""

import argparse
import asyncio
import re
import resource
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count, cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.store.remnants import MOST_BYTES_IN_PLAY
from tests.wire import episodes
from tests.wire.duellists import DEFENDER, RECONNECT_SECONDS, Duellists, Violation
from tests.wire.gateway import CONNECTION_FAULTS
from tests.wire.party import Party
from tests.wire.payloads import TOKEN
from tests.wire.people import button, controls, text
from tests.wire.process import BotProcess
from tests.wire.server import Discord
from tests.wire.world import TOKEN_SECONDS

# A card, its edits and an outcome, each perhaps looked for, sent, and repeated after a kill.
MOST_REFUSALS_PER_CONTEST = 8
STALLED_SECONDS = 180
# A number is a close code that a bot should recover from.
GATEWAY_FAULTS = (
    "asked to reconnect",
    "lost session",
    "outage",
    *CONNECTION_FAULTS,
    1000,
    4009,
    4999,
)


@dataclass(frozen=True)
class Plan:
    contests: int = 2000
    kills: int = 200
    tables: int = 40
    seed: int = 1
    # The longest that a table rests between contests, in seconds.
    rest: float = 8.0
    variant: str = "aester"
    # The share of requests that fail, and how often a message arrives but its reply is lost.
    failing: float = 0.02
    lose_every: int = 20
    # Tables that play everything but duels, and which of `episodes.ALL`, with commas.
    parties: int = 12
    episodes: str = ",".join(episodes.ALL)
    # A gateway fault comes before one kill in this many.
    gateway_every: int = 5
    # The longest between the other faults and a kill, in seconds.
    uptime: float = 3.0


class FaultRun:
    def __init__(self, plan, discord, database):
        self.plan, self.discord = plan, discord
        self.rng = Random(plan.seed)
        self.bot = BotProcess(discord, database, plan.variant, WIRE_HANDSHAKE="8")
        self.tables = [Duellists(discord, n, Random(self.rng.random())) for n in range(plan.tables)]
        self.parties = [
            Party(discord, plan.tables + n, Random(self.rng.random()), database)
            for n in range(plan.parties)
        ]
        self.gateway_faults = cycle(GATEWAY_FAULTS)
        self.done = Counter()
        self.started, self.sends = 0, count()

    async def run(self):
        """What was done, and every promise that was broken."""
        try:
            await self.bot.start()
            await asyncio.gather(*(table.register() for table in self.tables + self.parties))
            self.discord.fault = self._http_fault
            try:
                async with asyncio.TaskGroup() as group:
                    players = [group.create_task(self._play(table)) for table in self.tables]
                    players += [group.create_task(self._play_party(one)) for one in self.parties]
                    group.create_task(self._havoc(players))
            except ExceptionGroup as errors:
                violations, others = errors.split(Violation)
                if others:
                    raise
                return self.done, [str(violation) for violation in violations.exceptions]
            self.discord.fault = lambda method, path: None
            await self._drain()
            if self.bot.database.stat().st_size > MOST_BYTES_IN_PLAY:
                await self._restart()
            broken = [problem async for problem in self._audit()]
            return self.done + self.discord.faults, broken
        finally:
            await self.bot.kill()

    def _unfinished(self):
        return self.started < self.plan.contests or self.done["kill -9"] < self.plan.kills

    async def _play_party(self, party):
        names = self.plan.episodes.split(",")
        for turn in count(party.number):
            name = names[turn % len(names)]
            contests = await episodes.play(party, name)
            self.started += contests
            self.done.update({"contests": contests, f"episodes of {name}": 1})
            if not self._unfinished():
                return
            await asyncio.sleep(party.rng.uniform(0, self.plan.rest))

    async def _play(self, table):
        while self._unfinished():
            self.started += 1
            await table.play()
            await asyncio.sleep(table.rng.uniform(0, self.plan.rest))
            self.done["contests"] += 1

    def _http_fault(self, method, path):
        if not path.startswith(("/channels", "/interactions", "/webhooks")):
            return None
        is_send = method == "POST" and path.startswith("/channels")
        if is_send and next(self.sends) % self.plan.lose_every == 0:
            return "lost"
        if self.rng.random() < self.plan.failing:
            return self.rng.choice((429, 500, 502, 503, "lost"))
        return None

    async def _havoc(self, players):
        others = [self._drop_gateway, self._lock_database, self._fill_disk]
        local = [
            self._delete_card,
            self._archive,
            *map(self._breaker, ("deleted", "forbidden", "locked")),
        ]
        for round_number in range(100_000):
            if all(player.done() for player in players):
                return
            await asyncio.sleep(self.rng.uniform(0.05, 1))
            if self.bot.process.returncode is not None:
                await self._restart()
            if not self.plan.kills:
                continue
            local[round_number % len(local)](self.rng.choice(self.tables).place)
            if round_number < len(others) or round_number % 5 == 0:
                await others[round_number % len(others)]()
            if round_number % self.plan.gateway_every == 0:
                await self._fail_gateway(next(self.gateway_faults))
            await asyncio.sleep(self.rng.uniform(0, self.plan.uptime))
            if self.done["kill -9"] < self.plan.kills:
                await self._restart()

    async def _restart(self):
        await self.bot.kill()
        self.done["kill -9"] += 1
        # Their tokens died with the bot, and a long run would keep a gigabyte of them.
        self.discord.world.interactions.clear()
        if self.done["kill -9"] % 2:
            self.discord.world.age(TOKEN_SECONDS + 1)
            self.done["outage past nonces and tokens"] += 1
        if self.done["kill -9"] % 50 == 0:
            print(f"{self.done['kill -9']} kills, {self.done['contests']} contests", flush=True)
        await self.bot.start()

    async def _drop_gateway(self):
        self.done["dropped gateway"] += 1
        await self.discord.gateway.drop()
        await asyncio.sleep(2)

    async def _fail_gateway(self, fault):
        gateway = self.discord.gateway
        self.done[f"gateway: {fault}"] += 1
        if fault == "asked to reconnect":
            await gateway.ask_to_reconnect()
        elif fault == "lost session":
            await gateway.invalidate()
        elif fault == "outage":
            await gateway.begin_outage()
            await asyncio.sleep(self.rng.uniform(1, 4))
            gateway.end_outage()
        else:
            gateway.fail_next(fault)
            await gateway.drop()
        try:
            await asyncio.wait_for(gateway.up.wait(), RECONNECT_SECONDS)
        except TimeoutError:
            raise Violation(f"the bot did not come back after the gateway's {fault}") from None

    async def _lock_database(self):
        self.done["locked database"] += 1
        with closing(
            sqlite3.connect(self.bot.database, timeout=30, check_same_thread=False)
        ) as rival:
            await asyncio.to_thread(rival.execute, "BEGIN IMMEDIATE")
            await asyncio.sleep(self.rng.choice((3.5, 6)))

    async def _fill_disk(self):
        if not hasattr(resource, "prlimit"):
            return
        self.done["full disk"] += 1
        for limit, seconds in ((1, 1.5), (resource.RLIM_INFINITY, 0)):
            with suppress(ProcessLookupError):
                limits = limit, resource.RLIM_INFINITY
                resource.prlimit(self.bot.process.pid, resource.RLIMIT_FSIZE, limits)
            await asyncio.sleep(seconds)

    def _delete_card(self, _):
        for messages in (table.place.messages for table in self.tables):
            for card in [message for message in messages.values() if button(message, "Respond")]:
                del messages[card["id"]]
                self.done["deleted card"] += 1

    def _archive(self, _):
        threads = [table.place for table in self.tables if table.place.thread]
        self.rng.choice(threads).archived = True
        self.done["archived thread"] += 1

    def _breaker(self, how):
        def apply(place):
            place = self.tables[1].place if how == "locked" and not place.thread else place
            setattr(place, how, True)
            self.done[f"{how} channel"] += 1

        return apply

    async def _drain(self):
        """For as long as the backlog shrinks. A channel takes only one edit a second."""
        fewest, since = None, time.monotonic()
        while time.monotonic() - since < STALLED_SECONDS:
            owed = len(self.bot.query("SELECT 1 FROM posts WHERE state IN ('due', 'reserved')"))
            if not owed:
                return
            if fewest is None or owed < fewest:
                fewest, since = owed, time.monotonic()
            await asyncio.sleep(0.2)

    async def _audit(self):
        query = self.bot.query
        duels = sum(len(table.accounts) for table in self.tables)
        at_duels = f"guild_id <= {self.tables[-1].guild_id}"
        expectations = {
            "PRAGMA integrity_check": [("ok",)],
            "PRAGMA foreign_key_check": [],
            "SELECT id FROM posts WHERE state IN ('due', 'reserved')": [],
            "SELECT id FROM contests WHERE state != 'settled'": [],
            f"SELECT count(*) FROM ledger WHERE kind = 'outcome' AND {at_duels}": [(duels,)],
        }
        for sql, expected in expectations.items():
            if (found := query(sql)) != expected:
                yield f"{sql} gave {found[:5]}"
        points = dict(query(f"SELECT guild_id, points FROM characters WHERE name = '{DEFENDER}'"))
        for table in self.tables:
            if points[table.guild_id] != table.points:
                yield f"Wound Points are {points[table.guild_id]}, not {table.points}"
            for person in (table.attacker, table.defender, table.navigator):
                for data in person.ignored:
                    yield f"unanswered after 3 s: {data}"
            posted, unposted = table.posted(), await table.outcomes_in_pending()
            for account in table.accounts:
                if problem := await self._audit_contest(account, posted, unposted.get(account.id)):
                    yield f"contest {account.id}: {problem}"
        for problem in self._audit_parties():
            yield problem
        if leak := re.search(
            rf"{TOKEN}|interaction-secret|throw:|Traceback[\s\S]{{1,3000}}", self.bot.log
        ):
            yield f"the log holds {leak[0]}"

    def _audit_parties(self):
        for party in self.parties:
            yield from party.audit_messages()
            for person in party.people:
                yield from (f"unanswered after 3 s: {data}" for data in person.ignored)
            sql = f"SELECT name, points FROM characters WHERE guild_id = {party.guild_id}"
            if not party.points.items() <= set(kept := self.bot.query(sql)):
                yield f"Wound Points are {kept[:3]}, not {party.points}"
        erased = [trace for party in self.parties for trace in party.erased]
        for trace in episodes.remaining(self.bot.database, erased):
            yield f"erased data is back: {trace}"

    async def _audit_contest(self, account, posted, in_pending):
        place, table = account.place, account.table
        cards = posted["card", place.id, account.number]
        outcomes = posted["outcome", place.id, account.number]
        if not outcomes and place.broken:
            self.done["outcome read from /pending"] += 1
            outcomes = (await table.defender.use(*in_pending)).results if in_pending else []
        if len(outcomes) != 1 or not outcomes[0]:
            return f"{len(list(filter(None, outcomes)))} outcomes"
        if not account.told_by(outcomes[0]):
            return f"threw {account.throws} leaving {account.points}, but told {text(outcomes[0])}"
        if len(cards) > 1:
            return f"{len(cards)} cards"
        if any(card["id"] in place.messages and controls(card) for card in cards) and not (
            place.broken or place.thread
        ):
            return "its card is still there"
        played = sum(other.place is place for other in table.accounts)
        if place.refusals > MOST_REFUSALS_PER_CONTEST * played:
            return f"{place.refusals} requests to a broken channel"
        return None


async def fault_run(plan, folder):
    async with Discord().listening() as discord:
        return await FaultRun(plan, discord, Path(folder) / "faults.sqlite3").run()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in vars(Plan()).items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=type(default), default=default)
    began = time.monotonic()
    with TemporaryDirectory() as folder:
        done, broken = asyncio.run(fault_run(Plan(**vars(parser.parse_args())), folder))
    for what, times in done.items():
        print(f"{times:>6}  {what}")
    print(*broken, f"{len(broken)} broken promises in {time.monotonic() - began:.0f} s", sep="\n")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())

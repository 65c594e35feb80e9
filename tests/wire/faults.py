"""The fault run: many duels against the real process while everything around it fails.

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
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.wire.duellists import DEFENDER, Duellists, Violation
from tests.wire.payloads import TOKEN
from tests.wire.people import button, controls, text
from tests.wire.process import BotProcess
from tests.wire.server import Discord
from tests.wire.world import TOKEN_SECONDS

# A card, its edits and an outcome, each perhaps looked for, sent, and repeated after a kill.
MOST_REFUSALS_PER_CONTEST = 8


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


class FaultRun:
    def __init__(self, plan, discord, database):
        self.plan, self.discord = plan, discord
        self.rng = Random(plan.seed)
        self.bot = BotProcess(discord, database, plan.variant)
        self.tables = [Duellists(discord, n, Random(self.rng.random())) for n in range(plan.tables)]
        self.done = Counter()
        self.started, self.sends = 0, count()

    async def run(self):
        """What was done, and every promise that was broken."""
        try:
            await self.bot.start()
            await asyncio.gather(*(table.register() for table in self.tables))
            self.discord.fault = self._http_fault
            try:
                async with asyncio.TaskGroup() as group:
                    players = [group.create_task(self._play(table)) for table in self.tables]
                    group.create_task(self._havoc(players))
            except ExceptionGroup as errors:
                violations, others = errors.split(Violation)
                if others:
                    raise
                return self.done, [str(violation) for violation in violations.exceptions]
            self.discord.fault = lambda method, path: None
            await self._drain()
            broken = [problem async for problem in self._audit()]
            return self.done + self.discord.faults, broken
        finally:
            await self.bot.kill()

    async def _play(self, table):
        while self.started < self.plan.contests or self.done["kill -9"] < self.plan.kills:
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
            if self.done["kill -9"] < self.plan.kills:
                await asyncio.sleep(self.rng.uniform(0, 3))
                await self._restart()

    async def _restart(self):
        await self.bot.kill()
        self.done["kill -9"] += 1
        if self.done["kill -9"] % 2:
            self.discord.world.age(TOKEN_SECONDS + 1)
            self.done["outage past nonces and tokens"] += 1
        await self.bot.start()

    async def _drop_gateway(self):
        self.done["dropped gateway"] += 1
        await self.discord.gateway.drop()
        await asyncio.sleep(2)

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
        for _ in range(900):
            if not self.bot.query("SELECT 1 FROM posts WHERE state IN ('due', 'reserved')"):
                return
            await asyncio.sleep(0.2)

    async def _audit(self):
        query = self.bot.query
        expectations = {
            "PRAGMA integrity_check": [("ok",)],
            "PRAGMA foreign_key_check": [],
            "SELECT id FROM posts WHERE state IN ('due', 'reserved')": [],
            "SELECT id FROM contests WHERE state != 'settled'": [],
            "SELECT count(*) FROM ledger WHERE kind = 'outcome'": [(self.done["contests"],)],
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
            for account in table.accounts:
                if problem := await self._audit_contest(account):
                    yield f"contest {account.id}: {problem}"
        if leak := re.search(
            rf"{TOKEN}|interaction-secret|throw:|Traceback[\s\S]{{1,3000}}", self.bot.log
        ):
            yield f"the log holds {leak[0]}"

    async def _audit_contest(self, account):
        place, table = account.place, account.table
        said = [(message, text(message)) for message in place.messages.values()]
        outcomes = [
            message
            for message, _ in said
            if any(control["custom_id"] == f"rule_on:{account.id}" for control in controls(message))
        ]
        cards = [words for _, words in said if words.endswith(f"Contest {account.id}")]
        if not outcomes and place.broken:
            self.done["outcome read from /pending"] += 1
            outcomes = [await table.find_in_pending(table.defender, account.id)]
        if len(outcomes) != 1 or not outcomes[0]:
            return f"{len(list(filter(None, outcomes)))} outcomes"
        if not account.told_by(outcomes[0]):
            return f"threw {account.throws} leaving {account.points}, but told {text(outcomes[0])}"
        if len(cards) > 1:
            return f"{len(cards)} cards"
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

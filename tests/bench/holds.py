"""The longest that any one command or timer keeps the only writer, at the stated limits."""

import asyncio
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from statistics import median

from bot import limits
from bot.core.lookup import MOST_NAMES
from bot.features.contests.actions.availability import MOST_IN_ROUND
from tests.bench.campaign import Campaign, answer, confirm, labelled
from tests.bench.process import Measured, eventually
from tests.bench.seed import seed_campaign
from tests.wire.duellists import DEFENDER, NAMES
from tests.wire.people import controls

ATTACKER = NAMES["duellist"]
THROWS = 9
QUIET = 0.3


class Holds:
    def __init__(self, bot, campaign):
        self.bot, self.campaign, self.longest = bot, campaign, {}

    @asynccontextmanager
    async def of(self, name):
        """Whatever follows from it counts too, until the writer has gone quiet."""
        began = time.monotonic()
        yield
        await asyncio.sleep(QUIET)
        while self.bot.holds(time.monotonic() - QUIET, time.monotonic()):  # noqa: ASYNC110
            await asyncio.sleep(QUIET)
        holds = self.bot.holds(began, time.monotonic())
        assert holds, f"{name} wrote nothing"
        self.longest.setdefault(name, []).append(max(holds))

    async def order(self, name, about, wanted, /, **options):
        async with self.of(f"/{name} {about}"):
            await self.campaign.order(name, wanted, **options)

    async def undo(self, about, kind):
        ((record,),) = self.bot.query(f"SELECT -min(id) FROM ledger WHERE kind = '{kind}'")
        async with self.of(f"/navigator undo of {about}"):
            await self.campaign.undo(record=record)

    async def throws(self):
        """The median hold of a throw that settles a contest."""
        for _ in range(THROWS):
            prompt = await self.campaign.before_last_throw()
            await asyncio.sleep(0.05)
            async with self.of("throw"):
                await self.campaign.last_throw(prompt)
            await self.campaign.order("navigator heal", "heals", character=DEFENDER)
        return median(self.longest.pop("throw"))

    async def characters(self):
        campaign, many = self.campaign, f"of {limits.SHEETS_PER_FILE}"
        for which in ("new", "existing"):
            async with self.of(f"/dossier import {many} {which}"):
                await campaign.import_club()
        async with self.of(f"/npc import {many}"):
            await campaign.import_npcs()
        await self.order("npc add", "of 200", "Thug", name="Thug", level="good", count=200)
        await self.order(
            "npc add", "of 100 copies", "Mate", name="Mate", like="Officer 1", count=100
        )
        await self.order("npc edit", "of 200", "Thug", name="Thug", points=20)
        everyone = "Thug, Mate, " + ", ".join(f"Officer {n}" for n in range(1, MOST_NAMES - 1))
        about = f"of {300 + MOST_NAMES - 2}"
        await self.order("navigator wound", about, "wounds", character=everyone, points=1)
        await self.undo("that wound", "wound")
        await self.order("navigator wound", about, "wounds", character=everyone, points=1)
        await self.order("navigator heal", about, "heals", character=everyone)
        await self.order("navigator edge", about, "", character=everyone, levels=1)

    async def transfer(self):
        """Of the attacker, who has been in every contest. The defender is erased later."""
        await self.order("dossier transfer", "of a veteran", "unclaimed", character=ATTACKER)

    async def round(self, name):
        navigator = self.campaign.navigator
        npcs = ", ".join(f"Thug {number}" for number in range(1, MOST_IN_ROUND + 1))
        async with self.of(f"/npc attack, {name}"):
            panel = await self.campaign.order(
                "npc attack", "Attackers", weapon="incapacitating", npcs=npcs, skill="Brawling"
            )
            (menu,) = (c for c in controls(panel) if c.get("placeholder") == "Choose targets")
            targets = [option["value"] for option in menu["options"]][: menu["max_values"]]
            panel = await answer(navigator.use(panel, menu, *targets))
            await answer(navigator.press(panel, "Send singly"))

    async def deadlines(self):
        """All fall due at once, by being brought forward while the bot is stopped."""
        await self.bot.kill()
        with closing(sqlite3.connect(self.bot.database)) as connection, connection:
            moved = connection.execute("UPDATE deadlines SET due_at = 1, set_at = 0").rowcount
        assert moved
        async with self.of(f"the timer, with {moved} deadlines due"):
            await self.bot.start()
            await eventually(lambda: not self.bot.query("SELECT 1 FROM deadlines WHERE set_at = 0"))

    async def scene(self):
        campaign = self.campaign
        members = ", ".join(f"Member {number}" for number in range(1, MOST_IN_ROUND + 1))
        await self.order("scene turns", "on", "", on=True)
        await self.order("scene next", "with a full cast", "")
        await self.round(f"a round of {MOST_IN_ROUND}")
        await self.deadlines()
        await self.order(
            "check", f"of {MOST_IN_ROUND}", "", skill="Dodge", level="good", characters=members
        )
        await self.order("scene pace", "with contests open", "pace is now", pace="live")
        async with self.of("/scene end, healing and clearing"):
            panel = await campaign.order("scene end", lambda message: labelled(message, "End"))
            (menu,) = (control for control in controls(panel) if "options" in control)
            chosen = campaign.navigator.use(panel, menu, *(o["value"] for o in menu["options"]))
            await confirm(campaign.navigator, chosen, "End the scene")
        assert not self.bot.query("SELECT 1 FROM scenes WHERE ended_at IS NULL")
        await self.undo("that clearing", "cleared")


async def measure(discord, folder, options):
    campaign, path = Campaign(discord, 0), folder / "holds.sqlite3"
    seed_campaign(path, campaign, options.hold_rows)
    async with Measured(discord, path, BENCH_HOLDS="1").running() as bot:
        holds = Holds(bot, campaign)
        throw = await holds.throws()
        await holds.characters()
        await holds.transfer()
        await holds.scene()
        async with holds.of("/privacy delete"):
            await campaign.erase(bot)
        async with holds.of("the purge of a server"):
            await campaign.purge(bot)
    print(f"a throw holds the writer for {throw * 1000:.2f} ms, with {options.hold_rows:,} rows")
    for seconds, name in sorted(
        ((max(s), name) for name, s in holds.longest.items()), reverse=True
    ):
        print(
            f"{name}: holds the writer {seconds * 1000:.1f} ms, {seconds / throw:.0f} times a throw"
        )

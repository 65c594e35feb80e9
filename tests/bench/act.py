"""Whether opening Act takes longer with many NPCs, in processor time with the simulator's own."""

import time
from statistics import median

from tests.support.sheets import sheet
from tests.support.table import open_table

# From 25 on, a Navigator's menu is full.
NPCS, TRIES = (5, 104, 500), 60


async def opening_ms(person):
    began = time.process_time()
    await person.run("act")
    return (time.process_time() - began) * 1000


async def timed(table, npcs):
    for name, person in (("Ada", table.ada), ("Bob", table.bob)):
        await person.register(sheet(name))
    await table.nav.run("npc add", name="Thug", level="fair", count=5)
    for band in range((npcs - 5) // 99):
        await table.nav.run("npc add", name=f"Extra {band}x", level="fair", count=99)
    await table.nav.run("scene start", name="Deck", turns=True, characters="everyone, Thug")
    await table.exchange()
    people = table.ada, table.nav
    return [median([await opening_ms(person) for _ in range(TRIES)]) for person in people]


async def measure(_discord, folder, _options):
    for npcs in NPCS:
        async with open_table(folder / f"{npcs}.sqlite3") as table:
            player, navigator = await timed(table, npcs)
        print(
            f"Act with {npcs} NPCs: {player:.1f} ms for a player, {navigator:.1f} for a Navigator"
        )

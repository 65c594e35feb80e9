"""Calls against the global limit for an exchange in an old scene, counted in simulated time."""

from collections import Counter
from itertools import product

from tests.bench.loopback import is_global
from tests.support.sheets import sheet
from tests.support.table import MINUTE, open_table

# Seconds between declaring and defending, and again before the next exchange.
PACES = {"fast": 15, "slow": 20 * MINUTE}
# Every attack hits, which costs most, and a fourth would knock its target out.
HITS_EACH = 3


async def count(table, pause, *, turns):
    players = {"Ada": table.ada, "Bob": table.bob}
    for name, person in players.items():
        await person.register(sheet(name))
    await table.nav.run("scene start", name="Deck", turns=turns, characters="Ada, Bob")
    await table.wait(20 * MINUTE)
    before = len(table.env.http_requests)
    for attacker, defender in [("Ada", "Bob"), ("Bob", "Ada")] * HITS_EACH:
        prompt = await players[attacker].attack(defender, weapon="incapacitating")
        card = table.last
        await players[attacker].press(prompt, 1)
        await table.wait(pause)
        await players[defender].defend(card, "Dodge", 2)
        await table.wait(pause)
    assert [table.points(name) for name in players] == [1, 1]
    made = [request for request in table.env.http_requests[before:] if is_global(request.path)]
    return Counter(f"{request.method} {request.path.split('/')[1]}" for request in made)


async def measure(_discord, folder, _options):
    exchanges = 2 * HITS_EACH
    for (pace, pause), turns in product(PACES.items(), (False, True)):
        async with open_table(folder / f"{pace}-{turns}.sqlite3") as table:
            calls = await count(table, pause, turns=turns)
        kinds = ", ".join(f"{times / exchanges:.2f} {kind}" for kind, times in calls.most_common())
        print(
            f"{pace} scene {'with' if turns else 'without'} turns: "
            f"{calls.total() / exchanges:.2f} global calls an exchange ({kinds})"
        )

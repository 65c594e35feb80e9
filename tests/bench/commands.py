"""What each command and control costs on a usual server, and on one ten times its size."""

import time
from collections import defaultdict
from functools import partial
from statistics import median

from tests.bench.seed import seed_club
from tests.random_play.checks.base import Check
from tests.random_play.player import Player
from tests.random_play.runner import INTERACTIONS_A_GAME, open_game

# Players' characters, NPCs and ledger rows.
USUAL = 30, 30, 1000
SHOWN, FEWEST_USES = 12, 3


class Stopwatch(Check):
    def __init__(self, times, game):
        super().__init__(game)
        self.times, self.began = times, 0

    def before(self, step):
        self.began = time.process_time()

    def after(self, step):
        if step.person and not step.refusal:
            self.times[step.name].append((time.process_time() - self.began) * 1000)


async def medians(scale, games):
    """Let the random player use such servers. The simulator's own work is counted too."""
    times = defaultdict(list)
    for seed in range(games):
        async with open_game(seed, [partial(Stopwatch, times)]) as game:
            seed_club(game.table, *(scale * size for size in USUAL))
            player = Player(game)
            await player.set_up()
            while game.record.used.total() < INTERACTIONS_A_GAME:
                await player.move()
    return {name: median(each) for name, each in times.items() if len(each) >= FEWEST_USES}


async def measure(_discord, _folder, options):
    usual, large = [await medians(scale, options.games) for scale in (1, 10)]
    names = sorted(usual.keys() & large.keys(), key=lambda name: -large[name])
    steepest = sorted(names, key=lambda name: usual[name] / large[name])
    for name in dict.fromkeys(names[:SHOWN] + steepest[:SHOWN]):
        print(
            f"{name}: {usual[name]:.1f} ms, and {large[name]:.1f} ms at ten times the size "
            f"({large[name] / usual[name]:.1f} times)"
        )
    print(
        f"median of {len(names)} commands and controls: {median(map(usual.get, names)):.1f} ms, "
        f"and {median(map(large.get, names)):.1f} ms"
    )

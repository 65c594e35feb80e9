"""Playing one seed's game from start to end."""

import sqlite3
from contextlib import closing

from tests.random_play.checks import CHECKS
from tests.random_play.checks.throws import Output
from tests.random_play.finishing import finish_contests
from tests.random_play.game import Finding, Game
from tests.random_play.player import Player
from tests.random_play.simulation import open_quick_table

INTERACTIONS_A_GAME = 300
# One game in this many is played a second time, with its throws mirrored.
MIRROR_EVERY = 5


async def play(seed, interactions=INTERACTIONS_A_GAME, opening=None):
    """The game's record. An `opening` is a script that replaces the usual set-up."""
    compared = seed % MIRROR_EVERY == 0
    record, output = await _play_once(seed, interactions, opening, compared=compared)
    if compared:
        _, mirrored = await _play_once(seed, interactions, opening, compared=True, mirrored=True)
        if difference := output.first_difference(mirrored):
            steps, *texts = difference
            kind = "a message depends on a sealed throw"
            record.findings[kind] = Finding(kind, str(texts), seed, steps)
    return record


async def _play_once(seed, interactions, opening, **mirroring):
    async with open_quick_table() as table:
        with closing(sqlite3.connect(table.settings.aester_database)) as database:
            game = Game(table, database, seed, **mirroring)
            game.places.append(await table.thread())
            output = Output(game)
            game.checks += [check(game) for check in CHECKS] + ([output] if game.compared else [])
            player = Player(game)
            await (opening(game) if opening else player.set_up())
            while game.record.used.total() < interactions:
                await player.move()
            await finish_contests(game)
    return game.record, output

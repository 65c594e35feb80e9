"""Playing one seed's game from start to end."""

import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import replace

from tests.random_play.checks import CHECKS
from tests.random_play.checks.replies import RepliesAreSound
from tests.random_play.checks.throws import Output
from tests.random_play.checks.twins import Follower, Twin
from tests.random_play.finishing import finish_contests
from tests.random_play.game import Finding, Game
from tests.random_play.player import Player
from tests.random_play.simulation import open_quick_table

INTERACTIONS_A_GAME = 300
# Of every five seeds, one game is played again with its throws mirrored, and one with secrets.
MIRRORED, TWIN, EVERY = 0, 1, 5
# The costly checks come after about this many of the player's moves, and at the end.
MOVES_A_SWEEP = 20


async def play(seed, interactions=INTERACTIONS_A_GAME, opening=None):
    """Play a game, and give its record. An `opening` is a script that replaces the usual set-up."""
    if seed % EVERY == MIRRORED:
        return await _play_mirrored(seed, interactions, opening)
    if seed % EVERY == TWIN:
        return await _play_twins(seed, interactions, opening)
    return (await _play_once(seed, interactions, opening, CHECKS)).record


async def _play_mirrored(seed, *terms):
    game = await _play_once(seed, *terms, (*CHECKS, Output), compared=True)
    mirrored = await _play_once(seed, *terms, (*CHECKS, Output), compared=True, mirrored=True)
    if difference := game.check(Output).first_difference(mirrored.check(Output)):
        steps, *texts = difference
        kind = "a message depends on a sealed throw"
        game.record.findings[kind] = Finding(kind, str(texts), seed, game.record.trail[:steps])
    return game.record


async def _play_twins(seed, *terms):
    first = await _play_once(seed, *terms, (*CHECKS, Twin), twin=True)
    async with open_game(seed, (RepliesAreSound, Twin), twin=True) as second:
        alike = await Follower(second, first.check(Twin)).play()
    findings = second.record.findings | first.record.findings
    return replace(first.record, findings=findings, twinned=(alike, len(first.record.trail)))


@asynccontextmanager
async def open_game(seed, checks, **kind):
    async with open_quick_table() as table:
        with closing(sqlite3.connect(table.settings.aester_database)) as database:
            game = Game(table, database, seed, **kind)
            game.thread = await table.thread()
            for check in checks:
                game.checks.append(check(game))
            yield game


async def _play_once(seed, interactions, opening, checks, **kind):
    async with open_game(seed, checks, **kind) as game:
        player = Player(game)
        await (opening(game) if opening else player.set_up())
        while game.record.used.total() < interactions:
            await player.move()
            if game.rng.random() < 1 / MOVES_A_SWEEP:
                await game.sweep()
        await game.sweep()
        await finish_contests(game)
    return game

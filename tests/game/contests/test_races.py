"""Simultaneous presses, against the real database."""

import asyncio
import time

import pytest

from bot.core.engine import Game
from bot.features.contests.actions import declaring, responding
from bot.features.rulings.actions import rulings
from bot.rules.contest import Role
from bot.rules.rulings import Ruling
from bot.rules.wounds import Weapon
from bot.store.catching_up import ID_SPACING
from bot.store.database import Database
from tests.support.chance import Loaded
from tests.support.game import NAVIGATOR, PLAYERS, registration

ADA, BOB = PLAYERS["Ada"], PLAYERS["Bob"]
DODGE, FIRST = 6, ID_SPACING
LAST_THROW = (BOB, lambda ctx: responding.throw(ctx, FIRST, Role.DEFENDER, 2, DODGE))
VOID = (NAVIGATOR, lambda ctx: rulings.rule(ctx, FIRST, Ruling.VOID))


@pytest.fixture
async def game(tmp_path):
    """Ada has attacked Bob and thrown."""
    game = Game(Database(tmp_path / "race.sqlite3"), time.time)
    game.rng = Loaded()
    await game.database.open()
    for name, actor in PLAYERS.items():
        await game.write(actor, registration(name))
    await game.write(ADA, lambda ctx: declaring.declare(ctx, "Bob", "Saber", Weapon.DEADLY))
    await game.write(ADA, lambda ctx: responding.throw(ctx, FIRST, Role.INITIATOR, 1))
    yield game
    await game.database.close()


@pytest.mark.parametrize(
    ("presses", "refused", "points"),
    [([LAST_THROW] * 20, 19, 5), ([VOID, LAST_THROW], 1, 10), ([LAST_THROW, VOID], 0, 10)],
)
async def test_one_outcome(game, presses, refused, points):
    results = await asyncio.gather(
        *(game.write(*press) for press in presses), return_exceptions=True
    )
    assert [type(r) for r in results if isinstance(r, Exception)] == [responding.Finished] * refused
    entries = await game.database.read(lambda store: store.ledger.of_contest(FIRST))
    assert [entry.kind for entry in entries].count("outcome") == 1
    assert await game.database.read(lambda store: store.characters[2 * FIRST].points) == points


async def test_a_failing_action_takes_back_its_own_changes_and_no_others(game):
    def throws_then_fails(ctx):
        LAST_THROW[1](ctx)
        raise ZeroDivisionError

    results = await asyncio.gather(
        game.write(ADA, registration("Before")),
        game.write(BOB, throws_then_fails),
        game.write(ADA, registration("After")),
        return_exceptions=True,
    )
    assert isinstance(results[1], ZeroDivisionError)
    characters = await game.database.read(lambda store: store.characters.in_play(1))
    assert [(c.name, c.points) for c in characters[1:]] == [
        (name, 10) for name in ("Bob", "Cy", "Before", "After")
    ]

"""What a player can learn of a secret from the numbers of the contests and records around it."""

from contextlib import closing
from itertools import pairwise

import pytest

from bot.game.characters import npcs, wounds
from bot.game.contests import checks, declaring, rulings
from bot.rules.levels import Level
from bot.rules.rulings import Ruling
from tests.support.game import NAVIGATOR, PLAYERS, Bare

TRIES = 150


def contest(game, *, secret=False):
    prompt = game.play(
        PLAYERS["Ada"], lambda ctx: declaring.declare(ctx, "Bob", "Saber", secret=secret)
    )
    number = prompt.view.contest.id
    game.play(NAVIGATOR, rulings.rule, number, Ruling.VOID)
    return number


def picked_pocket(game):
    contest(game, secret=True)


def secret_check(game):
    game.play(NAVIGATOR, lambda ctx: checks.check(ctx, "Dodge", Level.GOOD, "Bob", secret=True))


def hidden_wound(game):
    game.play(NAVIGATOR, wounds.wound, "Spy", 1)
    game.play(NAVIGATOR, wounds.heal, "Spy")


def gaps(between, table):
    """Between the latest numbers after one public contest and after the next."""
    game, found = Bare(), []
    with closing(game.connection):
        game.play(NAVIGATOR, lambda ctx: npcs.add(ctx, "Spy", Level.GOOD, hidden=True))
        for _ in range(TRIES):
            contest(game)
            found += game.query(f"SELECT max(id) FROM {table}")[0]
            between(game)
    return [later - earlier for earlier, later in pairwise(found)]


@pytest.mark.parametrize("secret", [picked_pocket, secret_check, hidden_wound])
@pytest.mark.parametrize("table", ["contests", "ledger"])
def test_no_size_of_gap_tells_a_secret_from_chance(secret, table):
    quiet, busy = gaps(lambda _: None, table), gaps(secret, table)
    right = (sum(g < size for g in quiet) + sum(g >= size for g in busy) for size in set(busy))
    assert max(right) / (len(quiet) + len(busy)) < 0.62

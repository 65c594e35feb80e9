"""What a player can learn of a secret from the numbers that they see before and after it."""

from contextlib import closing
from itertools import count, pairwise

import pytest

from bot.features.challenges.actions import challenges, checks
from bot.features.contests.actions import declaring
from bot.features.npcs.actions import npcs
from bot.features.rulings.actions import rulings, wounds
from bot.rules.levels import Level
from bot.rules.rulings import Ruling
from tests.support.game import NAVIGATOR, PLAYERS, Bare

TRIES = 150
numbers = count()


def contest(game, *, secret=False):
    prompt = game.play(
        PLAYERS["Ada"], lambda ctx: declaring.declare(ctx, "Bob", "Saber", secret=secret)
    )
    game.play(NAVIGATOR, rulings.rule, prompt.view.contest.id, Ruling.VOID)


def challenge(game):
    game.play(NAVIGATOR, challenges.set_challenge, f"Door {next(numbers)}", Level.GOOD)


def npc(game, *, hidden=False):
    name = f"N{next(numbers)}"
    game.play(NAVIGATOR, lambda ctx: npcs.add(ctx, name, Level.GOOD, hidden=hidden))


def picked_pocket(game):
    contest(game, secret=True)


def secret_check(game):
    game.play(NAVIGATOR, lambda ctx: checks.check(ctx, "Dodge", Level.GOOD, "Bob", secret=True))


def hidden_npc(game):
    npc(game, hidden=True)


def hidden_wound(game):
    game.play(NAVIGATOR, wounds.wound, "Spy", 1)
    game.play(NAVIGATOR, wounds.heal, "Spy")


def gaps(table, seen, between):
    game, found = Bare(), []
    with closing(game.connection):
        game.play(NAVIGATOR, lambda ctx: npcs.add(ctx, "Spy", Level.GOOD, hidden=True))
        for _ in range(TRIES):
            seen(game)
            found += game.query(f"SELECT max(id) FROM {table}")[0]
            between(game)
    return [later - earlier for earlier, later in pairwise(found)]


@pytest.mark.parametrize(
    ("table", "seen", "secret"),
    [
        ("contests", contest, picked_pocket),
        ("contests", contest, secret_check),
        ("contests", picked_pocket, secret_check),
        ("ledger", contest, picked_pocket),
        ("ledger", contest, secret_check),
        ("ledger", contest, hidden_wound),
        ("challenges", challenge, secret_check),
        ("characters", npc, hidden_npc),
        ("sheets", npc, hidden_npc),
    ],
)
def test_no_size_of_gap_tells_a_secret_from_chance(table, seen, secret):
    """Guessing is right half of the time, and with no gaps some size is always right."""
    quiet, busy = gaps(table, seen, lambda _: None), gaps(table, seen, secret)
    right = (sum(g < size for g in quiet) + sum(g >= size for g in busy) for size in set(busy))
    assert max(right) / (len(quiet) + len(busy)) < 0.65

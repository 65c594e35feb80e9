from collections import Counter
from random import Random, SystemRandom

import pytest

from bot.core.engine import Game
from bot.features.practice.actions import bouts, drills
from bot.features.practice.actions.bouts import Terms
from bot.features.practice.actions.habits import strongest
from bot.features.practice.tables import Sparring
from tests.support.game import PLAYERS, Bare

ADA = PLAYERS["Ada"]
THROWS = 2000


def mostly_odd(rng, _):
    return rng.choice((1, 3, 5) if rng.random() < 0.7 else (0, 2, 4))


def alternating(rng, number):
    return rng.choice((0, 2, 4)) + number % 2


def uniform(rng, _):
    return rng.randrange(6)


def bot_win_rate(opponent, player):
    """Through real EQUAL bouts, so the bot can only use what the game lets it see."""
    game, rng = Bare(seed=1), Random(2)
    bout = game.play(ADA, bouts.begin, Terms(bot=opponent))
    for number in range(THROWS):
        if bouts.finished(bout.state):
            bout = game.play(ADA, bouts.rematch, bout.id, bout.state.exchange)
        bout = game.play(ADA, bouts.throw, bout.id, bout.state.exchange, player(rng, number))
    return game.query("SELECT avg(NOT won_practice) FROM revealed_throws")[0][0]


# Three standard deviations of 2,000 fair tosses are 3.4 points.
@pytest.mark.parametrize(
    ("opponent", "player", "least", "most"),
    [
        (Sparring.READER, mostly_odd, 0.60, 1),
        (Sparring.READER, alternating, 0.80, 1),
        (Sparring.READER, uniform, 0.466, 0.534),
        (Sparring.STEADY, alternating, 0.466, 0.534),
    ],
)
def test_win_rates(opponent, player, least, most):
    rate = bot_win_rate(opponent, player)
    print(f"\n{opponent} against {player.__name__}: {rate:.1%}")
    assert least <= rate <= most


def test_the_bot_has_picked_before_the_player_throws():
    game = Bare()
    bout = game.play(ADA, bouts.begin, Terms(bot=Sparring.READER))
    ((picked,),) = game.query("SELECT json_extract(state, '$.fighters[1].throw') FROM bouts")
    assert bout.state.fighters[1].throw is None
    assert game.play(ADA, bouts.throw, bout.id, 0, 3).state.last == (3, picked)


def test_a_uniform_thrower_is_rarely_accused_and_a_few_throws_prove_nothing():
    rng = Random(3)
    readings = [strongest([rng.randrange(6) for _ in range(100)]) for _ in range(400)]
    assert sum(reading.beyond_chance for reading in readings) <= 8
    assert not strongest([3] * 31).beyond_chance
    assert strongest([3] * 32).beyond_chance


def test_the_drill_returns_to_what_is_missed():
    game, topics = Bare(), Counter()
    state = game.play(ADA, drills.begin).state
    for _ in range(200):
        question = state.question
        topics[question.topic] += 1
        miss = question.topic == "tie"
        state = game.play(ADA, drills.answer, state.asked, drills.solution(question) + miss).state
    assert topics["tie"] > 100


def test_real_play_draws_from_the_secure_generator():
    assert isinstance(Game(None, None).rng, SystemRandom)

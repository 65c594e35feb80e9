"""The short run, and the table that it plays from."""

import pytest

from tests.random_play.commands import COMMANDS, definitions, source_of
from tests.random_play.runner import play


@pytest.mark.parametrize("seed", range(1, 9))
async def test_a_random_game_finds_nothing(seed):
    assert not (await play(seed)).findings


async def test_a_seed_plays_the_same_game_twice():
    first, second = await play(1, 100), await play(1, 100)
    assert len(first.trail) >= 100
    assert first.trail == second.trail


async def test_the_table_has_every_command_and_a_source_for_every_option(empty):
    commands = definitions(empty.env.bot)
    assert set(COMMANDS) == set(commands)
    for name, use in COMMANDS.items():
        options = commands[name].parameters
        assert not [f"/{name} {option.name}" for option in options if not source_of(use, option)]
        assert {*use.sources, *use.chances} <= {option.name for option in options}

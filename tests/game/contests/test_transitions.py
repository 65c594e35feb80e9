import ast
import re
from pathlib import Path

import pytest

import bot.features
from bot.features.contests.actions import declaring
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.transitions import TRANSITIONS
from tests.support.game import PLAYERS, Bare
from tests.tools.manual import DOCS


def test_only_the_referee_changes_a_contests_state_or_a_stand_in():
    writers = {
        path.name
        for path in Path(bot.features.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if re.search(r"contest\.(state|result_id)$|\.stand_in$", ast.unparse(node))
    }
    assert writers == {"referee.py"}


def test_a_move_that_the_table_lacks_is_a_mistake():
    game = Bare()
    contest = game.play(PLAYERS["Ada"], declaring.declare, "Bob", "Saber").view.contest
    with pytest.raises(ValueError, match="cannot lock while it is open"):
        game.play(PLAYERS["Ada"], lambda ctx: Referee(LoadedContest.of(ctx, contest.id)).lock())


def test_the_manuals_diagram_is_the_table():
    page = (DOCS / "architecture.md").read_text("utf-8")
    arrows = re.findall(r"(\w+) --> (\w+): ([\w, ]+)", page)
    drawn = {(a, b, move) for a, b, moves in arrows for move in moves.split(", ")}
    assert drawn == {(a, t.target, move) for move, t in TRANSITIONS.items() for a in t.sources}

"""What the state machine holds the game to: wounds as the rules give them, and no broken state."""

from tests.game.state_machine.broken_states import BROKEN_STATES
from tests.game.state_machine.wound_model import WoundModel
from tests.random_play.checks.base import Check


class BooksBalance(Check):
    def __init__(self, game):
        super().__init__(game)
        self._model = WoundModel(game.query)

    def after(self, _):
        game = self.game
        if differences := self._model.differences():
            game.record.report("wounds differ from the model", differences)
        for fault, sql in BROKEN_STATES.items():
            if ids := game.column(sql):
                game.record.report(fault, ids)

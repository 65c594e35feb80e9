"""What the state machine holds the game to: wounds as the rules give them, and no broken state."""

from tests.game.state_machine.broken_states import BROKEN_STATES
from tests.game.state_machine.wound_model import WoundModel


class BooksBalance:
    def __init__(self, game):
        self._game, self._model = game, WoundModel(game.query)

    def after(self, _):
        game = self._game
        if differences := self._model.differences():
            game.record.report("wounds differ from the model", differences)
        for fault, sql in BROKEN_STATES.items():
            if ids := game.column(sql):
                game.record.report(fault, ids)

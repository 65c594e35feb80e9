"""What each button, menu and form does: call the game, show the result."""

from bot.ui.handlers import (
    challenges,
    declaring,
    dossiers,
    killing,
    personal,
    responding,
    review,
    rounds,
    rulings,
    scenes,
)

_MODULES = (
    challenges,
    declaring,
    dossiers,
    killing,
    personal,
    responding,
    review,
    rounds,
    rulings,
    scenes,
)
ROUTES = [module.handles for module in _MODULES]

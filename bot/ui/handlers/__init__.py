"""What each button, menu and form does: call the game, show the result."""

from importlib import import_module
from pkgutil import iter_modules

from bot.ui.router import Routes

ROUTES: list[Routes] = [
    import_module(f"{__name__}.{module.name}").handles for module in iter_modules(__path__)
]

"""What each button, menu and form does: call the game, show the result."""

from importlib import import_module
from pkgutil import walk_packages

from bot.ui.router import Routes

ROUTES: list[Routes] = [
    import_module(module.name).handles
    for module in walk_packages(__path__, f"{__name__}.")
    if not module.ispkg
]

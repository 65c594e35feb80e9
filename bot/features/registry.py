"""The features."""

from importlib import import_module
from pkgutil import walk_packages

from bot import features
from bot.ui.router import Routes

ROUTES: list[Routes] = [
    import_module(module.name).handles
    for module in walk_packages(features.__path__, "bot.features.")
    if ".handlers" in module.name and not module.ispkg
]

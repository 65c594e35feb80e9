"""What Act adds to the game."""

from bot.core.feature import Feature
from bot.features.act import handlers

FEATURE = Feature(routes=handlers.handles)

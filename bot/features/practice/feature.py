"""What practice adds to the game."""

from bot.core.feature import Feature
from bot.features.practice import handlers

FEATURE = Feature(routes=[handlers.handles])

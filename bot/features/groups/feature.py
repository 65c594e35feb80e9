"""What groups add to the game. Their card is a contest's, while it gathers."""

from bot.core.feature import Feature
from bot.features.groups import handlers

FEATURE = Feature(routes=handlers.handles)

"""What practice adds to the game."""

from bot.core.feature import Feature
from bot.features.practice import handlers
from bot.features.practice.tables import POLICIES

FEATURE = Feature(policies=POLICIES, routes=[handlers.handles])

"""Registers the buttons of groups. A group's card is drawn by the contests feature."""

from bot.core.feature import Feature
from bot.features.groups import handlers

FEATURE = Feature(routes=handlers.handles)

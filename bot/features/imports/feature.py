"""What importing adds to the game."""

from bot.core.feature import Feature, Timer
from bot.features.imports import handlers
from bot.features.imports.actions import uploads
from bot.features.imports.tables import POLICIES
from bot.store.deadlines import Due

FEATURE = Feature(
    policies=POLICIES, deadlines={Due.PREVIEW: Timer(uploads.expire)}, routes=[handlers.handles]
)

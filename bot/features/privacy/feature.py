"""Declares the erasure button, the deadline that purges a server, and erasing again on restore."""

from bot.core.feature import Feature, Timer
from bot.core.personal import begin_purge
from bot.features.privacy import handlers
from bot.features.privacy.actions import erase_again
from bot.store.deadlines import Due

FEATURE = Feature(
    deadlines={Due.PURGE: Timer(begin_purge)}, routes=handlers.handles, after_outage=erase_again
)

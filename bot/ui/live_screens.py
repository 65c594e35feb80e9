"""Keeping each player's private tourney message current while others act.

Only an interaction's token can edit a private message, so this reaches those last shown or
pressed within its lifetime, since the last restart. Any other has a button that redraws it.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from bot.ui.core.layout import for_edit
from bot.ui.core.message import Message
from bot.ui.delivery.errors import NETWORK_ERRORS, may_pass
from bot.ui.delivery.recent import Recent
from bot.ui.delivery.sender import TOKEN_SECONDS, Edit

# The present message of each of those people.
Draw = Callable[[list[int]], Awaitable[dict[int, Message]]]


@dataclass
class _Screen:
    edit: Edit
    shown: Message | None


@dataclass
class _Audience:
    user_ids: set[int] = field(default_factory=set)
    stale: bool = False
    refreshing: bool = False


class LiveScreens:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._screens: Recent[tuple[int, int], _Screen] = Recent(clock, TOKEN_SECONDS)
        self._audiences: Recent[int, _Audience] = Recent(clock, TOKEN_SECONDS)

    def add(self, tourney_id: int, user_id: int, edit: Edit, shown: Message) -> None:
        audience = self._audiences.get(tourney_id) or _Audience()
        audience.user_ids.add(user_id)
        self._audiences.put(tourney_id, audience)
        self._screens.put((tourney_id, user_id), _Screen(edit, shown))

    async def refresh(self, tourney_id: int, draw: Draw) -> None:
        """One pass at a time, so that an older drawing never lands on a newer one."""
        audience = self._audiences.get(tourney_id)
        if audience is None:
            return
        audience.stale = True
        if audience.refreshing:
            return
        audience.refreshing = True
        try:
            while audience.stale:
                audience.stale = False
                drawn = await draw(sorted(audience.user_ids))
                if not audience.stale:
                    await asyncio.gather(*(self._show((tourney_id, i), drawn[i]) for i in drawn))
        finally:
            audience.refreshing = False

    async def _show(self, key: tuple[int, int], message: Message) -> None:
        screen = self._screens.get(key)
        if screen is None or screen.shown == message:
            return
        try:
            await screen.edit(**for_edit(message))
        except NETWORK_ERRORS as error:
            # Its reader may have dismissed it.
            if not may_pass(error) and self._screens.get(key) is screen:
                self._screens.discard(key)
            return
        screen.shown = message
        if (newer := self._screens.get(key)) and newer is not screen:
            # A press was answered meanwhile, and either may have landed last.
            newer.shown = None

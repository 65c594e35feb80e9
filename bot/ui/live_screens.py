"""Keeping private messages current while others act: a tourney's screens and contest prompts."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.display.message import Message
from bot.ui.delivery.editor import Editor
from bot.ui.delivery.errors import NETWORK_ERRORS, may_pass
from bot.ui.delivery.recent import Recent
from bot.ui.delivery.sender import TOKEN_SECONDS

# Draws the present screen of each of the given users.
Draw = Callable[[list[int]], Awaitable[dict[int, Message]]]


@dataclass
class _Screen:
    edit: Editor
    shown: Message | None


@dataclass
class _Watchers:
    """The open screens of one tourney, and whether they need redrawing."""

    # Who reads each message, by its id. A press on the card gives a player another.
    readers: dict[int, int] = field(default_factory=dict)
    stale: bool = False
    refreshing: bool = False


class LiveScreens:
    """Redraws players' private tourney screens, for as long as their tokens last."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._screens: Recent[int, _Screen] = Recent(clock, TOKEN_SECONDS)
        self._watchers: Recent[int, _Watchers] = Recent(clock, TOKEN_SECONDS)

    def add(
        self, tourney_id: int, user_id: int, message_id: int, edit: Editor, shown: Message
    ) -> None:
        watchers = self._watchers.get(tourney_id) or _Watchers()
        watchers.readers[message_id] = user_id
        self._watchers.put(tourney_id, watchers)
        self._screens.put(message_id, _Screen(edit, shown))

    async def refresh(self, tourney_id: int, draw: Draw) -> None:
        """Redraw each open private screen of the tourney with `draw`, editing those that changed.

        A call during a pass only asks for another pass, so that no older drawing lands last.
        """
        watchers = self._watchers.get(tourney_id)
        if watchers is None:
            return
        watchers.stale = True
        if watchers.refreshing:
            return
        watchers.refreshing = True
        try:
            while watchers.stale:
                watchers.stale = False
                readers = {m: i for m, i in watchers.readers.items() if self._screens.get(m)}
                watchers.readers = dict(readers)
                drawn = await draw(sorted(set(readers.values())))
                if drawn and not watchers.stale:
                    await asyncio.gather(*(self._show(m, drawn[i]) for m, i in readers.items()))
        finally:
            watchers.refreshing = False

    async def _show(self, message_id: int, message: Message) -> None:
        screen = self._screens.get(message_id)
        if screen is None or screen.shown == message:
            return
        try:
            await screen.edit(message)
        except NETWORK_ERRORS as error:
            # Its reader may have dismissed it.
            if not may_pass(error) and self._screens.get(message_id) is screen:
                self._screens.discard(message_id)
            return
        screen.shown = message
        if (newer := self._screens.get(message_id)) and newer is not screen:
            # A press was answered meanwhile, and either may have landed last.
            newer.shown = None


class OpenPrompt(NamedTuple):
    """A private prompt on somebody's screen, and its replacement for when its contest ends."""

    contest_id: int
    edit: Editor
    afterwards: Message


class OpenPrompts:
    """Remembers the private prompts of each contest, to replace them when the contest ends."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._by_message: Recent[int, OpenPrompt] = Recent(clock, TOKEN_SECONDS)
        self._by_contest: Recent[int, set[int]] = Recent(clock, TOKEN_SECONDS)

    def add(self, message_id: int, prompt: OpenPrompt) -> None:
        self._by_message.put(message_id, prompt)
        earlier = self._by_contest.get(prompt.contest_id) or set()
        self._by_contest.put(prompt.contest_id, earlier | {message_id})

    def discard(self, message_id: int) -> None:
        self._by_message.discard(message_id)

    def forget(self, contest_id: int) -> None:
        self._by_contest.discard(contest_id)

    async def close(self, contest_id: int) -> None:
        message_ids = self._by_contest.get(contest_id) or set()
        self._by_contest.discard(contest_id)
        for message_id in sorted(message_ids):
            prompt = self._by_message.get(message_id)
            if prompt and prompt.contest_id == contest_id:
                self.discard(message_id)
                # Its reader may have dismissed it.
                with suppress(*NETWORK_ERRORS):
                    await prompt.edit(prompt.afterwards)

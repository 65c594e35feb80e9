"""Taking the buttons off private prompts whose contest has ended.

Only an interaction's token can edit a private message, so this reaches those last shown or
pressed within its lifetime, since the last restart. Any other goes when it is next pressed.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from bot.display.message import Message
from bot.ui.delivery.editor import Editor
from bot.ui.delivery.errors import NETWORK_ERRORS
from bot.ui.delivery.recent import Recent
from bot.ui.delivery.sender import TOKEN_SECONDS


class OpenPrompt(NamedTuple):
    contest_id: int
    edit: Editor
    afterwards: Message


class OpenPrompts:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._by_message: Recent[int, OpenPrompt] = Recent(clock, TOKEN_SECONDS)
        self._by_contest: Recent[int, set[int]] = Recent(clock, TOKEN_SECONDS)

    def add(self, message_id: int, prompt: OpenPrompt) -> None:
        self._by_message.put(message_id, prompt)
        earlier = self._by_contest.get(prompt.contest_id) or set()
        self._by_contest.put(prompt.contest_id, earlier | {message_id})

    def discard(self, message_id: int) -> None:
        self._by_message.discard(message_id)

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

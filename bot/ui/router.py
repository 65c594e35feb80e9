"""Routing a press or a submitted form to its handler, by custom id alone.

discord.py's own views and modals live in memory, whereas the router works after any restart.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

import discord
from pydantic import ConfigDict, validate_call

from bot.core.context import Refusal, Way
from bot.core.feature import Handler
from bot.display.presses import SUFFIX, Press
from bot.ui import incoming
from bot.ui.reply import Reply
from bot.ui.runtime import Runtime

H = TypeVar("H", bound=Handler)
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_ARGUMENTS = ConfigDict(arbitrary_types_allowed=True, hide_input_in_errors=True)


class Routes(dict[str, Handler]):
    """A feature's handlers by control name, and the decorator that registers a handler.

    A handler takes the reply, then the custom id's arguments, converted to the types it names.
    """

    def __call__(self, press: Press) -> Callable[[H], H]:
        def register(handler: H) -> H:
            self[press] = validate_call(config=_ARGUMENTS)(handler)
            return handler

        return register


class Router:
    def __init__(self, runtime: Runtime, routes: Iterable[Mapping[str, Handler]]) -> None:
        self._runtime = runtime
        self.handlers = {press: handler for some in routes for press, handler in some.items()}

    async def dispatch(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _PRESSES:
            return
        name, *arguments = incoming.custom_id(interaction).partition(SUFFIX)[0].split(":")
        async with Reply(self._runtime, interaction) as reply:
            if name not in self.handlers:
                raise Refusal("That button no longer works.", Way.PENDING)
            given = (it or None for it in arguments)
            await self.handlers[name](reply, *given, **incoming.filled_in(interaction))

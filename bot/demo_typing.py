"""Commands that are typed or pasted whole in the demo.

simcord's page runs a command only if it is picked from the list, and sends any other line as chat.
"""

import re
from contextlib import suppress
from secrets import token_urlsafe
from typing import Any, cast

import discord
import simcord
from discord import AppCommandOptionType, app_commands
from pydantic import TypeAdapter

from bot.features.games.tables import Scripts
from bot.ui.runtime import BotBase

FROM_THE_LIST = "Type / and pick the command from the list, which then asks for each option."
_TYPES: dict[AppCommandOptionType, type] = {
    AppCommandOptionType.string: str,
    AppCommandOptionType.integer: int,
    AppCommandOptionType.boolean: bool,
}
OFFER = "Press **Act** to go on. As **navigator**, it leads to a whole mystery under **The game**."


class NotRun(Exception):
    """A typed command could not be run. The message says why."""


def parse(line: str, tree: app_commands.CommandTree[Any]) -> tuple[str, dict[str, Any]]:
    """Split a line such as “/attack target:bob skill:Saber” into a command and its options."""
    line = " ".join(line.removeprefix("/").split())
    for command in tree.walk_commands():
        name = command.qualified_name
        if isinstance(command, app_commands.Command) and f"{line} ".lower().startswith(f"{name} "):
            return name, _options(line[len(name) :], command)
    raise NotRun("There is no such command.")


def _options(text: str, command: app_commands.Command[Any, ..., Any]) -> dict[str, Any]:
    known = {option.display_name: option for option in command.parameters}
    stray, *parts = re.split(rf"(?i) ({'|'.join(known)}):", text)
    if stray:
        raise NotRun("Each option is written as name:value.")
    typed = {n.lower(): v.strip() for n, v in zip(parts[::2], parts[1::2], strict=True)}
    if missing := [name for name in known if known[name].required and not typed.get(name)]:
        raise NotRun(f"It also needs {' and '.join(missing)}.")
    try:
        return {name: _value(known[name], value) for name, value in typed.items() if value}
    except (KeyError, ValueError):
        raise NotRun("One of its options cannot take that value.") from None


def _value(option: app_commands.Parameter, typed: str) -> Any:
    if option.choices:
        values = {str(x).lower(): c.value for c in option.choices for x in (c.name, c.value)}
        return values[typed.lower()]
    return TypeAdapter(_TYPES[option.type]).validate_python(typed)


class Viewer(simcord.MemberActor):
    """A demo member who can type whole slash commands. `guide` posts why a command did not run."""

    def __init__(
        self,
        env: simcord.Env,
        member: simcord.MemberActor,
        guide: simcord.MemberActor,
        channel: simcord.ChannelHandle,
    ) -> None:
        super().__init__(env, member.guild, member.user)
        self._bot, self._guide, self._channel = cast(BotBase, env.bot), guide, channel

    async def click(self, *arguments: Any, **more: Any) -> Any:
        """Press a button. After the first outcome, suggest the sample game if none is loaded."""
        result = await super().click(*arguments, **more)
        posted = [message.content for message in self._channel.history()]
        offered = any(OFFER in text for text in posted)
        due = not offered and any("Outcome of contest" in text for text in posted)
        if due and not await self._has_game():
            await self._guide.slash(self._channel, "say", text=OFFER)
        return result

    async def _has_game(self) -> bool:
        database = self._bot.runtime.game.database
        return await database.read(lambda store: store[Scripts].get(self.guild.id)) is not None

    async def send(self, channel: simcord.ChannelHandle, content: str = "", **more: Any) -> Any:
        if not content.lstrip().startswith("/"):
            return await super().send(channel, content, **more)
        try:
            result = await self._run(channel, content.strip())
        except NotRun as reason:
            told = await self._guide.send(channel, f"That did not run. {reason} {FROM_THE_LIST}")
            return self._show(told)
        except TimeoutError:
            await self._outwait()
            return self._show(channel.history(viewer=self)[-1])
        if result.modal:
            return self._show(channel.history()[-1], result)
        return self._show([result.response, *result.followups][-1])

    async def _outwait(self) -> None:
        """Wait for a bot that has overrun simcord's five seconds, as on a busy machine."""
        # Not a longer timeout, within which simcord would also sit out every timer.
        while True:
            with suppress(TimeoutError):
                return await self._env.settle()

    async def submit_modal(self, *arguments: Any, **more: Any) -> Any:
        result = await super().submit_modal(*arguments, **more)
        self._show([result.response, *result.followups][-1])
        return result

    def _show(self, message: Any, form: simcord.InteractionResult | None = None) -> Any:
        """Scroll this viewer's browser pages to a message, open any form, and return the message.

        It sets simcord's private fields, since there is no API for this.
        """
        preview = self._env._preview
        for page in preview._pages.values() if preview and message else ():
            if page.viewer is self:
                page.target_id, page.window_end_id = message.id, None
                page.modal, page.modal_handle = form, f"m_{token_urlsafe(12)}" if form else None
        return message

    async def _run(self, channel: simcord.ChannelHandle, line: str) -> simcord.InteractionResult:
        name, options = parse(line, self._bot.tree)
        try:
            return await self.slash(channel, name, **options)
        except simcord.SetupError as error:
            raise NotRun(discord.utils.escape_markdown(f"{error}.")) from error

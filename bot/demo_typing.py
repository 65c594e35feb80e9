"""Commands that are typed or pasted whole in the demo.

simcord's page runs a command only if it is picked from the list, and sends any other line as chat.
"""

import re
from typing import Any, cast

import discord
import simcord
from discord import AppCommandOptionType, app_commands
from pydantic import TypeAdapter

from bot.ui.bot_base import BotBase

FROM_THE_LIST = "Type / and pick the command from the list, which then asks for each option."
_TYPES: dict[AppCommandOptionType, type] = {
    AppCommandOptionType.string: str,
    AppCommandOptionType.integer: int,
    AppCommandOptionType.boolean: bool,
}


SCENARIO = "/game load scenario:thirteenth-stroke"
OFFER = f"For a whole mystery, view as **navigator** and send:\n`{SCENARIO}`"


class NotRun(Exception):
    """Why a typed line did nothing."""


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
        return {name: _value(known[name], value) for name, value in typed.items()}
    except (KeyError, ValueError):
        raise NotRun("One of its options cannot take that value.") from None


def _value(option: app_commands.Parameter, typed: str) -> Any:
    if option.choices:
        values = {str(x).lower(): c.value for c in option.choices for x in (c.name, c.value)}
        return values[typed.lower()]
    return TypeAdapter(_TYPES[option.type]).validate_python(typed)


class Viewer(simcord.MemberActor):
    """A member whose lines that start with / are run. `guide` says why one was not."""

    def __init__(
        self,
        env: simcord.Env,
        member: simcord.MemberActor,
        guide: simcord.MemberActor,
        channel: simcord.ChannelHandle,
    ) -> None:
        super().__init__(env, member.guild, member.user)
        self._tree, self._guide, self._channel = cast(BotBase, env.bot).tree, guide, channel

    async def click(self, *arguments: Any, **more: Any) -> Any:
        """Press a button and, after the first outcome, have the guide offer the scenario."""
        result = await super().click(*arguments, **more)
        posted = [message.content for message in self._channel.history()]
        if OFFER not in posted and any("Outcome of contest" in text for text in posted):
            await self._guide.send(self._channel, OFFER)
        return result

    async def send(self, channel: simcord.ChannelHandle, content: str = "", **more: Any) -> Any:
        if not content.lstrip().startswith("/"):
            return await super().send(channel, content, **more)
        try:
            answer: Any = await self._run(channel, content.strip())
        except NotRun as reason:
            answer = await self._guide.send(channel, f"That did not run. {reason} {FROM_THE_LIST}")
        self._scroll_to(answer.id)
        return answer

    def _scroll_to(self, message_id: int) -> None:
        """Move the viewer's open pages to a message, which simcord has no public way to do."""
        preview = self._env._preview
        for page in preview._pages.values() if preview else ():
            if page.viewer is self:
                page.target_id, page.window_end_id = message_id, None

    async def _run(self, channel: simcord.ChannelHandle, line: str) -> simcord.ResponseMessage:
        name, options = parse(line, self._tree)
        try:
            result = await self.slash(channel, name, **options)
        except simcord.SetupError as error:
            raise NotRun(discord.utils.escape_markdown(f"{error}.")) from error
        answers = [answer for answer in (result.response, *result.followups) if answer]
        if not answers:
            raise NotRun("It opens a form.")
        return answers[-1]

"""The Discord client as the cogs see it."""

from discord.ext import commands

from bot.ui.runtime import Runtime


class BotBase(commands.AutoShardedBot):
    runtime: Runtime
    command_ids: dict[str, int]
    privacy_url: str | None

    def link(self, command: str) -> str:
        """A command that can be clicked."""
        return f"</{command}:{self.command_ids[command.split(maxsplit=1)[0]]}>"

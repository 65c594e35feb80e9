"""The Discord client as the cogs see it."""

import discord
from discord.ext import commands

from bot.ui.runtime import Runtime


class BotBase(commands.Bot):
    runtime: Runtime
    command_ids: dict[str, int]
    privacy_url: str | None

    @property
    def host(self) -> discord.User | discord.TeamMember | None:
        """Who owns the application. A team's stand-in user cannot be written to."""
        if self.application is None:
            return None
        return self.application.team.owner if self.application.team else self.application.owner

    def link(self, command: str) -> str:
        """Write a command that can be clicked."""
        return f"</{command}:{self.command_ids[command.split(maxsplit=1)[0]]}>"

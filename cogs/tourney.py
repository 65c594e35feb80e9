"""/tourney."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.features.tourneys.actions import running
from bot.features.tourneys.handlers import show_standings
from bot.features.tourneys.screens import in_the_way
from bot.features.tourneys.tables import Event
from cogs.options import Interaction, OneOf, in_servers, reply_to

_EVENTS = OneOf(
    {
        Event.BOUTS: ("Bouts: dossier against dossier, in rounds", Event.BOUTS),
        Event.RACE: ("Drill race: ten calls, by accuracy and then time", Event.RACE),
    }
)


@in_servers
class Tourney(commands.GroupCog, name="tourney", description="A practice night. No real wounds"):
    @app_commands.command(description="Post a card that anyone can join. No real wounds.")
    @app_commands.describe(event="What is played. Default: bouts")
    async def start(
        self, interaction: Interaction, event: Transform[Event, _EVENTS] = Event.BOUTS
    ) -> None:
        async with reply_to(interaction) as reply:
            if already := await reply.announce(running.start, event):
                view, may_end = already
                await reply.private(in_the_way(view, may_end=may_end))

    @app_commands.command(description="Everyone who has joined a tourney here, across nights.")
    async def standings(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await show_standings(reply, 0)

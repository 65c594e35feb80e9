"""/practice, /drill, /odds, /stats and /tourney."""

import discord
from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.core.context import Refusal
from bot.features.practice.actions import bouts, drills
from bot.features.practice.actions.bouts import Terms
from bot.features.practice.screens import bout, chances, drill
from bot.features.practice.tables import Sparring
from bot.features.server.handlers import show_stats
from bot.features.tourneys.actions import running
from bot.features.tourneys.handlers import show_standings
from bot.features.tourneys.screens import in_the_way
from bot.features.tourneys.tables import Event
from bot.names import tidy
from bot.rules.levels import Levels
from bot.rules.wounds import Weapon
from cogs import completion
from cogs.options import Interaction, LevelOption, OneOf, WeaponOption, in_servers, reply_to

_BOTS = OneOf(
    {
        Sparring.STEADY: ("Steady Automaton: throws at random", Sparring.STEADY),
        Sparring.READER: ("Mind Reader: learns your habits", Sparring.READER),
    }
)
_EVENTS = OneOf(
    {
        Event.BOUTS: ("Bouts: dossier against dossier, in rounds", Event.BOUTS),
        Event.RACE: ("Drill race: ten calls, by accuracy and then time", Event.RACE),
    }
)


class Practice(commands.Cog):
    @app_commands.command(description="Spar with a friend or the bot. No real wounds.")
    @app_commands.describe(
        friend="Who to spar with. Default: the bot",
        bot="Which of the bot's opponents",
        level="Your level. Default: GOOD",
        opponent_level="Their level. Default: the same as yours",
        character="Play a copy of this dossier instead of a level",
        skill="The dossier's skill to spar with",
        weapon="What a hit costs. Default: incapacitating",
    )
    @app_commands.autocomplete(character=completion.own, skill=completion.practice_skills)
    async def practice(
        self,
        interaction: Interaction,
        friend: discord.User | None = None,
        bot: Transform[Sparring, _BOTS] | None = None,
        level: LevelOption | None = None,
        opponent_level: LevelOption | None = None,
        character: str | None = None,
        skill: str | None = None,
        weapon: WeaponOption = Weapon.INCAPACITATING,
    ) -> None:
        rival = (friend.id, tidy(friend.display_name)) if friend else None
        terms = Terms(rival, bot, level, opponent_level, character, skill, weapon)
        async with reply_to(interaction) as reply:
            if friend and friend.bot:
                raise Refusal("A bot cannot press buttons. Leave friend out to spar with this one.")
            view = await reply.write(bouts.begin, terms)
            if not friend:
                await reply.private(bout(view))
            elif message_id := await reply.public(bout(view)):
                await reply.write(bouts.remember_message, view.id, message_id)

    @app_commands.command(description="Train to call a result at a glance, as at a live event.")
    async def drill(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await reply.private(drill(await reply.write(drills.begin)))

    @app_commands.command(description="The exact chance of winning a contest.")
    @app_commands.describe(
        initiator="The initiator's level",
        defender="The defender's level",
        assistants="How many help the initiator",
    )
    async def odds(
        self,
        interaction: Interaction,
        initiator: LevelOption,
        defender: LevelOption,
        assistants: Range[int, 0, 99] = 0,
    ) -> None:
        async with reply_to(interaction) as reply:
            await reply.private(chances(Levels(initiator, defender), assistants))

    @app_commands.command(description="Your record, your throws, and how readable you are.")
    async def stats(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await show_stats(reply)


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

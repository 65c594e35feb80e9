"""/navigator."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.game.characters import review, wounds
from bot.game.contests import rulings
from bot.rules.rulings import YIELDS, Ruling
from bot.ui.handlers.contests.rulings import show
from bot.ui.handlers.contests.undo import propose_undo
from bot.ui.screens.characters.review import queue
from bot.ui.screens.contests.wording import ruling_phrase
from cogs import completion
from cogs.options import Interaction, Number, OneOf, Points, in_servers, reply_to

_RULINGS = OneOf(
    {
        ruling: (ruling_phrase(ruling, "Initiator", "Defender"), ruling)
        for ruling in Ruling
        if ruling not in YIELDS.values()
    }
)


@in_servers
class Navigator(commands.GroupCog, name="navigator", description="Navigator: run the table"):
    @app_commands.command(description="Navigator: heal a character. Any point above 0 wakes them.")
    @app_commands.describe(character="Who is healed", points="How many Wound Points. Default: all")
    @app_commands.autocomplete(character=completion.anyone)
    async def heal(
        self, interaction: Interaction, character: str, points: Points | None = None
    ) -> None:
        async with reply_to(interaction) as reply:
            await reply.announce(wounds.heal, character, points)

    @app_commands.command(description="Navigator: wound a character outside a contest.")
    @app_commands.describe(character="Who is wounded", points="How many Wound Points they lose")
    @app_commands.autocomplete(character=completion.anyone)
    async def wound(self, interaction: Interaction, character: str, points: Points) -> None:
        async with reply_to(interaction) as reply:
            await reply.announce(wounds.wound, character, points)

    @app_commands.command(description="Navigator: kill a character at once.")
    @app_commands.describe(character="Who dies")
    @app_commands.autocomplete(character=completion.anyone)
    async def slay(self, interaction: Interaction, character: str) -> None:
        async with reply_to(interaction) as reply:
            await reply.announce(wounds.slay, character)

    @app_commands.command(description="Navigator: bring a dead character back.")
    @app_commands.describe(character="Who returns", points="Their Wound Points. Default: all")
    @app_commands.autocomplete(character=completion.fallen)
    async def revive(
        self, interaction: Interaction, character: str, points: Points | None = None
    ) -> None:
        async with reply_to(interaction) as reply:
            await reply.announce(wounds.revive, character, points)

    @app_commands.command(description="Navigator: rule on a contest, open or settled, or void it.")
    @app_commands.describe(
        contest="Its number. Default: the one open here", ruling="Leave it out for a menu"
    )
    @app_commands.autocomplete(contest=completion.contests)
    async def rule(
        self,
        interaction: Interaction,
        contest: Number | None = None,
        ruling: Transform[Ruling, _RULINGS] | None = None,
    ) -> None:
        async with reply_to(interaction) as reply:
            await show(reply, await reply.write(rulings.rule_or_ask, contest, ruling))

    @app_commands.command(description="Navigator: take back the last thing here, or a chosen one.")
    @app_commands.describe(record="Its record number. Default: the last in this channel")
    @app_commands.autocomplete(record=completion.entries)
    async def undo(self, interaction: Interaction, record: Number | None = None) -> None:
        async with reply_to(interaction) as reply:
            await propose_undo(reply, record)

    @app_commands.command(description="Navigator: approve or return dossiers and SUPERIOR skills.")
    @app_commands.describe(character="Whose. Default: the next one waiting")
    @app_commands.autocomplete(character=completion.anyone)
    async def review(self, interaction: Interaction, character: str | None = None) -> None:
        async with reply_to(interaction) as reply:
            await reply.private(queue(await reply.read(review.by_name, character)))

"""/navigator: wounds, edges, rulings, undo and the review of dossiers."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.features.club.actions import review
from bot.features.club.screens import queue
from bot.features.contests.screens.wording import ruling_phrase
from bot.features.rulings.actions import rulings
from bot.features.rulings.actions.direct import Order
from bot.features.rulings.handlers import carry_out, propose_undo, show
from bot.rules.rulings import YIELDS, Ruling
from bot.store.ledger import Kind
from cogs import completion
from cogs.options import Interaction, OneOf, Points, in_servers, reply_to

_RULINGS = OneOf(
    {
        ruling: (ruling_phrase(ruling, "Initiator", "Defender"), ruling)
        for ruling in Ruling
        if ruling not in YIELDS.values()
    }
)
_SEVERAL = "A character, a band of NPCs, everyone, or a list with commas"


@in_servers
class Navigator(commands.GroupCog, name="navigator", description="Navigator: run the table"):
    @app_commands.command(description="Navigator: heal characters. Any point above 0 wakes them.")
    @app_commands.describe(character=_SEVERAL, points="How many Wound Points. Default: all")
    @app_commands.autocomplete(character=completion.several)
    async def heal(
        self, interaction: Interaction, character: str, points: Points | None = None
    ) -> None:
        async with reply_to(interaction) as reply:
            await carry_out(reply, Order(Kind.HEAL, character, points))

    @app_commands.command(description="Navigator: wound characters outside a contest.")
    @app_commands.describe(character=_SEVERAL, points="How many Wound Points each loses")
    @app_commands.autocomplete(character=completion.several)
    async def wound(self, interaction: Interaction, character: str, points: Points) -> None:
        async with reply_to(interaction) as reply:
            await carry_out(reply, Order(Kind.WOUND, character, points))

    @app_commands.command(description="Navigator: kill characters outright, after a confirmation.")
    @app_commands.describe(character=_SEVERAL)
    @app_commands.autocomplete(character=completion.several)
    async def slay(self, interaction: Interaction, character: str) -> None:
        async with reply_to(interaction) as reply:
            await carry_out(reply, Order(Kind.DEATH, character))

    @app_commands.command(description="Navigator: bring dead characters back.")
    @app_commands.describe(character=_SEVERAL, points="Their Wound Points. Default: all")
    @app_commands.autocomplete(character=completion.several_fallen)
    async def revive(
        self, interaction: Interaction, character: str, points: Points | None = None
    ) -> None:
        async with reply_to(interaction) as reply:
            await carry_out(reply, Order(Kind.REVIVAL, character, points))

    @app_commands.command(description="Navigator: give levels up or down, for an ambush or cover.")
    @app_commands.describe(
        character=_SEVERAL,
        levels="From -2 to 2. 0 clears the edge",
        reason="Shown on each outcome that it touches",
        once="For their next contest only. Default: until the scene ends",
    )
    @app_commands.autocomplete(character=completion.several)
    async def edge(
        self,
        interaction: Interaction,
        character: str,
        levels: Range[int, -2, 2],
        reason: str | None = None,
        once: bool = False,
    ) -> None:
        async with reply_to(interaction) as reply:
            await carry_out(reply, Order(Kind.EDGE, character, levels, reason, once))

    @app_commands.command(description="Navigator: rule on a contest, open or settled, or void it.")
    @app_commands.describe(
        contest="Its number, or a secret's characters. Default: the one open here",
        ruling="Leave it out for a menu",
    )
    @app_commands.autocomplete(contest=completion.contests)
    async def rule(
        self,
        interaction: Interaction,
        contest: int | None = None,
        ruling: Transform[Ruling, _RULINGS] | None = None,
    ) -> None:
        async with reply_to(interaction) as reply:
            await show(reply, await reply.write(rulings.rule_typed, contest, ruling))

    @app_commands.command(description="Navigator: take back the last thing here, or a chosen one.")
    @app_commands.describe(record="The number on its message. Default: the last in this channel")
    @app_commands.autocomplete(record=completion.entries)
    async def undo(self, interaction: Interaction, record: int | None = None) -> None:
        async with reply_to(interaction) as reply:
            await propose_undo(reply, record)

    @app_commands.command(description="Navigator: approve or return dossiers and SUPERIOR skills.")
    @app_commands.describe(character="Whose. Default: the next one waiting")
    @app_commands.autocomplete(character=completion.anyone)
    async def review(self, interaction: Interaction, character: str | None = None) -> None:
        async with reply_to(interaction) as reply:
            await reply.private(queue(await reply.read(review.by_name, character)))

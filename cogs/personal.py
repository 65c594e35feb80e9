"""/pending, /orders and /preferences."""

from discord import app_commands
from discord.ext import commands

from bot.features.contests.actions import orders
from bot.features.contests.screens.questions import standing_orders
from bot.features.server.handlers import show_pending
from cogs import completion
from cogs.options import Interaction, in_servers, reply_to


class Personal(commands.Cog):
    @app_commands.command(description="Everything that waits on you, with its prompt.")
    async def pending(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await show_pending(reply)

    @app_commands.command(description="Set a standing defence, so attacks resolve while you sleep.")
    @in_servers
    @app_commands.describe(
        defence=f"The skill to defend with, or “{orders.NO_ORDERS}”",
        auto_throw="Let the bot throw for that defence",
        character="Whose orders, if not your active character's",
    )
    @app_commands.autocomplete(defence=completion.defences, character=completion.own)
    async def orders(
        self,
        interaction: Interaction,
        defence: str | None = None,
        auto_throw: bool | None = None,
        character: str | None = None,
    ) -> None:
        async with reply_to(interaction) as reply:
            given = await reply.write(orders.give_orders, defence, auto_throw, character)
            await reply.private(standing_orders(given))

    @app_commands.command(description="See or change how the bot reaches you.")
    @app_commands.describe(dms="Also send each prompt by DM")
    async def preferences(self, interaction: Interaction, dms: bool | None = None) -> None:
        async with reply_to(interaction) as reply:
            if await reply.write(orders.prefer, dms):
                await reply.private("Prompts also come by DM. `/preferences dms:false` stops that.")
            else:
                await reply.private(
                    "The bot sends you no DMs. `/preferences dms:true` starts them."
                )

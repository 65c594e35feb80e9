"""One player's own commands: /act, /say, /pending, /orders, /preferences and /privacy."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.display.message import CANCEL, DANGER, Button, Message
from bot.display.presses import Press
from bot.features.act.handlers import act
from bot.features.contests.actions import orders
from bot.features.contests.screens.questions import standing_orders
from bot.features.privacy import actions as privacy
from bot.features.privacy import screens as privacy_screens
from bot.features.server.handlers import show_pending
from bot.features.story.actions import reading
from bot.features.story.actions.saying import SPEECH_LENGTH
from bot.features.story.handlers import say
from cogs import completion
from cogs.options import Interaction, in_servers, reply_to

_CONFIRM_ERASURE = (
    "**Delete your data in every server?** This cannot be undone.\n"
    "- Your characters, sheets, portraits, preferences and statistics go, "
    "and your open contests are voided.\n"
    "- The bot takes your speech, whispers, descriptions, action text and portraits "
    "out of its posts, wherever Discord still lets it.\n"
    "- Other people's records stay, and show “Deleted character” where you took part.\n"
    "- Names and mentions in other posts stay in Discord, as do transcripts, files, "
    "your DMs with the bot, and the commands shown above its answers.\n"
    "- A sign-up that you have not claimed stays with its server, so claim it first.\n"
    "- NPCs, scenes, notes, clues and games that you made as a Navigator stay with their server.\n"
    "-# `/privacy export` gives you a copy first."
)


class Personal(commands.Cog):
    @app_commands.command(description="Everything that you can do here and now, as buttons.")
    @in_servers
    async def act(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await act(reply)

    @app_commands.command(description="Speak as your character, or whisper.")
    @in_servers
    @app_commands.describe(
        text="What is said or done. Leave it out for a form with paragraphs",
        character="Who speaks, if not your character here. A Navigator can be any NPC, or narrate",
        to="Whisper it: to Navigators or, as one, to characters or everyone",
    )
    @app_commands.autocomplete(character=completion.speakers, to=completion.listeners)
    async def say(
        self,
        interaction: Interaction,
        text: Range[str, 1, SPEECH_LENGTH] | None = None,
        character: str | None = None,
        to: str | None = None,
    ) -> None:
        async with reply_to(interaction) as reply:
            await say(reply, text, character, to)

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
    @app_commands.describe(dms="Also send contests' prompts, turns and whispers by DM")
    async def preferences(self, interaction: Interaction, dms: bool | None = None) -> None:
        async with reply_to(interaction) as reply:
            if await reply.write(orders.prefer, dms):
                await reply.private("Prompts also come by DM. `/preferences dms:false` stops that.")
            else:
                await reply.private(
                    "The bot sends you no DMs. `/preferences dms:true` starts them."
                )


class Privacy(commands.GroupCog, name="privacy", description="Your data"):
    @app_commands.command(description="Get everything that the bot holds about you.")
    async def export(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await reply.check_servers(reading.servers)
            message = await reply.read_long(lambda ctx: privacy_screens.export(privacy.export(ctx)))
            await reply.private(message)

    @app_commands.command(description="Delete your data in every server, after a confirmation.")
    async def delete(self, interaction: Interaction) -> None:
        buttons = [Button("Delete my data", Press.ERASE(), DANGER), CANCEL]
        async with reply_to(interaction) as reply:
            await reply.private(Message(_CONFIRM_ERASURE, [buttons]))

"""/privacy."""

from discord import app_commands
from discord.ext import commands

from bot.display.message import CANCEL, DANGER, Button, Message
from bot.display.presses import Press
from bot.features.privacy import actions as privacy
from bot.features.privacy import screens as privacy_screens
from cogs.options import Interaction, reply_to

_CONFIRM = (
    "**Delete your data in every server?** This cannot be undone.\n"
    "- Your characters, sheets, portraits, preferences and statistics go, "
    "and your open contests are voided.\n"
    "- The bot takes your speech, whispers, descriptions, action text and portraits "
    "out of its posts, wherever Discord still lets it.\n"
    "- Other people's records stay, and show “Deleted character” where you took part.\n"
    "- Names and mentions in other posts stay in Discord, as do transcripts, files, "
    "your DMs with the bot, and the commands shown above its answers.\n"
    "- NPCs, scenes, notes, clues and games that you made as a Navigator stay with their server.\n"
    "-# `/privacy export` gives you a copy first."
)


class Privacy(commands.GroupCog, name="privacy", description="Your data"):
    @app_commands.command(description="Get everything that the bot holds about you.")
    async def export(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            message = await reply.read_long(lambda ctx: privacy_screens.export(privacy.export(ctx)))
            await reply.private(message)

    @app_commands.command(description="Delete your data in every server, after a confirmation.")
    async def delete(self, interaction: Interaction) -> None:
        buttons = [Button("Delete my data", Press.ERASE(), DANGER), CANCEL]
        async with reply_to(interaction) as reply:
            await reply.private(Message(_CONFIRM, [buttons]))

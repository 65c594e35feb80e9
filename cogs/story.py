"""/say."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.features.story.actions.saying import SPEECH_LENGTH
from bot.features.story.handlers import say
from cogs import completion
from cogs.options import Interaction, in_servers, reply_to


class Story(commands.Cog):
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

"""/scene, and /game for the scenes of a prepared game."""

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.core.context import Context
from bot.display.message import Message
from bot.features.games import handlers as games
from bot.features.scenes import screens
from bot.features.scenes.actions import scenes
from bot.features.scenes.handlers import board, choose_ending
from bot.features.story.actions import saying
from bot.features.story.actions.transcript import transcript
from bot.features.story.handlers import show_recap, show_scenes
from bot.features.story.screens import recap as recap_screens
from bot.features.turns.actions import moves
from bot.ui.incoming import threads
from bot.ui.voice import require_voice
from cogs import completion
from cogs.options import Interaction, Number, OneOf, PaceOption, in_servers, reply_to

_SCENARIOS = OneOf({key: (title, key) for key, title in games.SCENARIOS.items()})


def _transcript(ctx: Context, number: int | None) -> tuple[Message, bool]:
    record = transcript(ctx, scenes.numbered(ctx, number))
    return recap_screens.transcript(record), record.privately


@in_servers
class Scene(commands.GroupCog, name="scene", description="A scene in this channel and its threads"):
    @app_commands.command(description="Navigator: start a scene and post its board.")
    @app_commands.describe(
        name="What it is called",
        pace="Its deadlines. Default: the server's",
        turns="Each character acts once a turn",
        characters="Who is there from the start: names with commas, or everyone",
    )
    @app_commands.autocomplete(characters=completion.several)
    async def start(
        self,
        interaction: Interaction,
        name: str,
        pace: PaceOption | None = None,
        turns: bool = False,
        characters: str | None = None,
    ) -> None:
        async with reply_to(interaction) as reply:
            await reply.announce(scenes.start, name, pace, turns, characters, threads(interaction))

    @app_commands.command(
        name="turns", description="Navigator: switch the scene's turns on or off."
    )
    @app_commands.describe(on="Whether each character acts once a turn")
    async def switch_turns(self, interaction: Interaction, on: bool) -> None:
        async with reply_to(interaction) as reply:
            await reply.announce(moves.switch, on)
            if not on:
                await reply.private("Turns are off. Everyone acts when they like.")

    @app_commands.command(
        name="next", description="Navigator: move on now, to the NPCs or to the next turn."
    )
    async def next_turn(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await reply.announce(moves.move_on)

    @app_commands.command(description="See the board: everyone's wounds, and who is awaited.")
    async def status(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await board(reply)

    @app_commands.command(description="Navigator: change the scene's pace, open contests included.")
    @app_commands.describe(pace="Its deadlines from now on")
    async def pace(self, interaction: Interaction, pace: PaceOption) -> None:
        async with reply_to(interaction) as reply:
            await reply.write(scenes.set_pace, pace)
            await reply.private(f"The scene's pace is now: {screens.PACES[pace]}.")

    @app_commands.command(
        description="Navigator: end the scene, and heal and clear up if you like."
    )
    @app_commands.describe(scene="Which, if it is not this channel's")
    @app_commands.autocomplete(scene=completion.running_scenes)
    async def end(self, interaction: Interaction, scene: Number | None = None) -> None:
        async with reply_to(interaction) as reply:
            await choose_ending(reply, await reply.read(scenes.numbered, scene))

    @app_commands.command(description="Navigator: post a scene's record as a Markdown file.")
    @app_commands.describe(scene="Which. Default: the latest here")
    @app_commands.autocomplete(scene=completion.past_scenes)
    async def transcript(self, interaction: Interaction, scene: Number | None = None) -> None:
        async with reply_to(interaction) as reply:
            message, privately = await reply.read_long_to_post(_transcript, scene)
            await (reply.private if privately else reply.public)(message)

    @app_commands.command(description="Navigator: add a line of story, for the scene's recap.")
    @app_commands.describe(text="What happened. Everyone here can read it")
    async def note(self, interaction: Interaction, text: str) -> None:
        async with reply_to(interaction) as reply:
            await require_voice(reply)
            await reply.announce(saying.add_note, text)

    @app_commands.command(name="list", description="List the scenes that you can see.")
    async def list_scenes(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await show_scenes(reply)

    @app_commands.command(description="Catch up on a scene: its story in order, and who fell.")
    @app_commands.describe(scene="Which. Default: the latest here")
    @app_commands.autocomplete(scene=completion.visible_scenes)
    async def recap(self, interaction: Interaction, scene: Number | None = None) -> None:
        async with reply_to(interaction) as reply:
            await show_recap(reply, await reply.read(scenes.numbered, scene))


@in_servers
class Game(commands.GroupCog, name="game", description="A prepared game, or a whole season"):
    @app_commands.command(description="Navigator: load a ready scenario, or a game from a file.")
    @app_commands.describe(
        file="Markdown, or a ZIP that adds pictures", scenario="One that comes with the bot"
    )
    async def load(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        scenario: Transform[str, _SCENARIOS] | None = None,
    ) -> None:
        async with reply_to(interaction) as reply:
            await games.preview(reply, file, scenario)

    @app_commands.command(description="Navigator: your private panel for the loaded game.")
    async def run(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await games.run(reply)

    @app_commands.command(description="Navigator: get this server's game as a file.")
    async def save(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await games.save(reply)

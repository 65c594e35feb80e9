"""/scene."""

from discord import app_commands
from discord.ext import commands

from bot.core.context import Context
from bot.display.message import Message
from bot.features.scenes import screens
from bot.features.scenes.actions import scenes
from bot.features.scenes.handlers import board, choose_ending
from bot.features.story.actions import saying
from bot.features.story.actions.transcript import transcript as scene_entries
from bot.features.story.handlers import require_voice, show_recap, show_scenes
from bot.features.story.screens.recap import transcript
from bot.features.turns.actions import moves
from bot.ui.incoming import threads
from cogs import completion
from cogs.options import Interaction, Number, PaceOption, in_servers, reply_to


def _transcript(ctx: Context, number: int | None) -> tuple[Message, bool]:
    record = scene_entries(ctx, scenes.numbered(ctx, number))
    return transcript(record), record.privately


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
            await reply.announce(saying.add, text)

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

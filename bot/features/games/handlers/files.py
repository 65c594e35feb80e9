"""Loading a game from a file, and saving the server to one."""

from importlib.resources import files as package

import discord

from bot.core.context import Context, Refusal
from bot.features.characters.actions import exporting
from bot.features.games.actions import loading, running, saving
from bot.features.games.actions.loading import Preview
from bot.features.games.actions.planning import Upload
from bot.features.games.screens import files, panel
from bot.features.games.screens import loading as screen
from bot.features.story.handlers.recap import readable
from bot.features.story.screens.recap import in_full
from bot.gamefile.game import FILE_BYTES, TOO_LARGE
from bot.sheets.results import Unreadable
from bot.ui.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()

# The titles of those that ship with the bot, by the names of their files.
SCENARIOS = {"thirteenth-stroke": "The Thirteenth Stroke"}


async def preview(reply: Reply, file: discord.Attachment | None, scenario: str | None) -> None:
    await reply.read(Context.require_navigator)
    if file and scenario:
        raise Refusal("Give a file or a scenario, not both.")
    if file and file.size > FILE_BYTES:
        raise Refusal(TOO_LARGE)
    shipped = package("data") / "scenarios" / f"{scenario or next(iter(SCENARIOS))}.md"
    data = await reply.wait(file.read()) if file else shipped.read_bytes()
    try:
        game = await reply.in_process(files.read, data)
    except Unreadable as error:
        raise Refusal(str(error)) from error
    if isinstance(game, list):
        await reply.update(files.mistakes(game))
        return
    players = await reply.members(one.player_id for one in game.people if one.player_id)
    await reply.update(screen.preview(await reply.write(loading.preview, Upload(game, players))))


@handles(Press.LOAD_GAME)
async def load(reply: Reply, draft_id: int, version: int, replacing: bool = False) -> None:
    result = await reply.write(loading.load, draft_id, version, replacing)
    if isinstance(result, Preview):
        await reply.update(screen.preview(result))
    else:
        await reply.update(panel.current(await reply.read(running.desk), screen.loaded(result)))


async def save(reply: Reply) -> None:
    game = await reply.read_long_to_post(saving.gather, readable(reply.interaction), in_full)
    message = await reply.in_process(files.saved, game)
    await reply.write(exporting.note_export_of_everyone)
    await reply.private(message)


@handles(Press.PAST_SCENES)
async def past_scenes(reply: Reply) -> None:
    await reply.private(files.past(await reply.read_long(running.past_scenes)))

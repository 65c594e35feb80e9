"""Loading a game from a file, and saving the server to one."""

from importlib.resources import files as package

import discord

from bot.core.context import Context, Refusal
from bot.display.presses import Press
from bot.features.characters.actions import exporting
from bot.features.games.actions import loading, running, saving
from bot.features.games.actions.loading import Preview
from bot.features.games.actions.planning import Upload
from bot.features.games.screens import files, panel
from bot.features.games.screens import loading as screen
from bot.gamefile.game import FILE_BYTES, TOO_LARGE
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
    read = await reply.open_upload(files.read, data)
    if isinstance(read, list):
        await reply.update(files.mistakes(read))
        return
    players = await reply.members(one.player_id for one in read.game.characters if one.player_id)
    seen = await reply.write(loading.preview, Upload(read, players))
    await reply.update(files.mistakes(seen) if isinstance(seen, list) else screen.preview(seen))


@handles(Press.GAME_PREVIEW)
async def turn_page(reply: Reply, draft_id: int, as_players: bool, page: int) -> None:
    seen = await reply.read(loading.preview_again, draft_id)
    await reply.update((screen.as_players_see if as_players else screen.preview)(seen, page))


@handles(Press.LOAD_GAME)
async def load(reply: Reply, draft_id: int, version: int, shows_unmarked: bool = False) -> None:
    result = await reply.write(loading.load, draft_id, version, shows_unmarked)
    if isinstance(result, Preview):
        await reply.update(screen.preview(result))
    else:
        await reply.update(panel.current(await reply.read(running.current), screen.loaded(result)))


async def save(reply: Reply) -> None:
    game = await reply.read_long_to_post(saving.gather)
    message = await reply.in_process(files.saved, game)
    await reply.write(exporting.note_export_of_everyone)
    await reply.private(message)


@handles(Press.PAST_SCENES)
async def past_scenes(reply: Reply) -> None:
    await reply.private(files.past(await reply.read_long(running.past_scenes)))

"""Paging a board and ending a scene."""

from bot.game.scenes import scenes
from bot.game.scenes.scenes import Ending
from bot.ui.core import incoming
from bot.ui.core.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.scenes import scenes as screen

handles = Routes()


@handles(Press.BOARD)
async def board(reply: Reply, page: int = 0) -> None:
    await reply.update(screen.board(await reply.read(scenes.status), page))


@handles(Press.ENDING)
async def choose_ending(reply: Reply, scene_id: int | None = None) -> None:
    chosen = Ending(sum(map(int, incoming.chosen(reply.interaction))))
    await reply.update(screen.ending(await reply.read(scenes.propose_end, scene_id), chosen))


@handles(Press.END_SCENE)
async def end(reply: Reply, scene_id: int, ending: int) -> None:
    await reply.write(scenes.end, scene_id, Ending(ending))
    await reply.update("The scene has ended. `/scene transcript` posts its record.")

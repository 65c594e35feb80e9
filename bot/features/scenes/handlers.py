"""Paging a board and ending a scene."""

from bot.features.scenes.actions import ending, scenes
from bot.features.scenes.actions.ending import Ending
from bot.features.scenes.screens import board as screen
from bot.features.scenes.screens.ending import NPC, panel
from bot.ui import incoming
from bot.ui.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.BOARD)
async def board(reply: Reply, page: int = 0) -> None:
    await reply.update(screen.board(await reply.read(scenes.status), page, reply.actor.user_id))


@handles(Press.ENDING)
async def choose_ending(reply: Reply, scene_id: int | None = None) -> None:
    values = incoming.chosen(reply.interaction)
    flags = Ending(sum(int(value) for value in values if value.isdigit()))
    npc_ids = [int(value.removeprefix(NPC)) for value in values if value.startswith(NPC)]
    await reply.update(panel(await reply.write(ending.propose, scene_id, flags, npc_ids)))


@handles(Press.END_SCENE)
async def end(
    reply: Reply, scene_id: int, flags: int, version: int | None = None, draft_id: int | None = None
) -> None:
    if plan := await reply.write(ending.end, scene_id, Ending(flags), draft_id, version):
        await reply.update(panel(plan))
    else:
        await reply.update("The scene has ended. `/scene transcript` posts its record.")

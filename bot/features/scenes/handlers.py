"""The controls that page a board, take characters out of a scene, and end a scene."""

from collections.abc import Sequence

from bot.display.presses import Press
from bot.features.scenes import screens
from bot.features.scenes.actions import ending, scenes
from bot.features.scenes.actions.ending import Ending
from bot.ui import incoming
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.BOARD)
async def board(reply: Reply, page: int = 0) -> None:
    await reply.update(screens.board(await reply.read(scenes.status), page))


@handles(Press.UNSEAT)
async def unseat(reply: Reply, scene_id: int, draft_id: int | None = None) -> None:
    if draft_id is None:
        result = await reply.write(scenes.unseat, scene_id, reply.chosen_ids)
    else:
        result = await reply.write(scenes.confirm_unseat, scene_id, draft_id)
    await reply.update(screens.unseated(result))


def _npc_ids(values: Sequence[str]) -> list[int]:
    return [
        int(value.removeprefix(screens.NPC)) for value in values if value.startswith(screens.NPC)
    ]


@handles(Press.ENDING)
async def choose_ending(
    reply: Reply, scene_id: int | None = None, page: int = 0, draft_id: int | None = None
) -> None:
    values = incoming.chosen(reply.interaction)
    flags = Ending(sum(int(value) for value in values if value.isdigit()))
    offered = _npc_ids(incoming.offered(reply.interaction)) if draft_id else []
    plan = await reply.write(ending.propose, scene_id, flags, _npc_ids(values), draft_id, offered)
    await reply.update(screens.ending_panel(plan, page))


@handles(Press.ENDING_PAGE)
async def turn_page(
    reply: Reply, scene_id: int, flags: int, page: int, draft_id: int | None = None
) -> None:
    plan = await reply.write(ending.propose, scene_id, Ending(flags), (), draft_id)
    await reply.update(screens.ending_panel(plan, page))


@handles(Press.END_SCENE)
async def end(
    reply: Reply, scene_id: int, flags: int, version: int | None = None, draft_id: int | None = None
) -> None:
    if plan := await reply.write(ending.end, scene_id, Ending(flags), draft_id, version):
        await reply.update(screens.ending_panel(plan))
    else:
        await reply.update("The scene has ended. `/scene transcript` posts its record.")

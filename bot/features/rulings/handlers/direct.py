"""Answering a Navigator's heal, wound, death, revival or edge."""

from bot.display.presses import Press
from bot.features.rulings.actions import direct
from bot.features.rulings.actions.direct import Done, Doomed, Order, WhichScene
from bot.features.rulings.screens import wounds
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


async def _show(reply: Reply, result: Done | WhichScene | Doomed) -> None:
    if isinstance(result, WhichScene):
        await reply.update(wounds.which_scene(result))
    elif isinstance(result, Doomed):
        await reply.update(wounds.ask_to_slay(result))
    elif told := wounds.done(result):
        await reply.update(told)


async def carry_out(reply: Reply, order: Order) -> None:
    await _show(reply, await reply.announce(direct.carry_out, order))


@handles(Press.WHICH_SCENE)
async def choose_scene(reply: Reply, draft_id: int) -> None:
    await _show(reply, await reply.write(direct.in_scene, draft_id, int(reply.choice)))


@handles(Press.SLAY)
async def slay(reply: Reply, draft_id: int) -> None:
    await _show(reply, await reply.write(direct.confirm, draft_id))

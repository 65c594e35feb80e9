"""Looking back on scenes. Each press asks again what the person may see."""

from bot.game.scenes import visibility
from bot.game.scenes.recap import recap
from bot.ui.core.presses import Press
from bot.ui.core.readable import readable
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.scenes import recap as screen

handles = Routes()


@handles(Press.SCENES)
async def show_scenes(reply: Reply, page: int = 0) -> None:
    scenes = await reply.read_long(visibility.visible, readable(reply.interaction))
    await reply.update(screen.listing(scenes, page))


@handles(Press.RECAP)
async def show_recap(
    reply: Reply, scene_id: int | None = None, notes_before: int | None = None
) -> None:
    scene_id = scene_id or reply.chosen_id
    seen = await reply.read_long(recap, readable(reply.interaction), scene_id, notes_before)
    await reply.update(screen.recap(seen))

"""Answering a request to treat someone."""

from bot.game.contests import treating
from bot.rules.levels import Level
from bot.ui.core.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.contests import treatments as screen

handles = Routes()


@handles(Press.SHOW_TREATMENT)
async def show(reply: Reply, treatment_id: int) -> None:
    view = await reply.read(treating.to_answer, treatment_id)
    await reply.private(screen.card(view, privately=True))


@handles(Press.TEST_TREATMENT)
async def ask_points(reply: Reply, treatment_id: int) -> None:
    view = await reply.read(treating.to_answer, treatment_id)
    await reply.update(screen.points_menu(view, Level(int(reply.choice))))


@handles(Press.ALLOW_TREATMENT)
async def allow(reply: Reply, treatment_id: int, level: Level | None = None) -> None:
    await reply.write(treating.allow, treatment_id, int(reply.choice), level)
    await reply.update("Allowed." if level is None else f"The healer has to beat {level.label}.")


@handles(Press.REFUSE_TREATMENT)
async def refuse(reply: Reply, treatment_id: int) -> None:
    await reply.write(treating.refuse, treatment_id)
    await reply.update("The request is closed, and nobody is treated.")

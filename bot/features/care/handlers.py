"""Answering a request to treat someone."""

from bot.display.presses import Press
from bot.features.care import actions, screens
from bot.rules.levels import Level
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.SHOW_TREATMENT)
async def show(reply: Reply, treatment_id: int) -> None:
    view = await reply.read(actions.to_answer, treatment_id)
    await reply.update(screens.card(view, privately=True))


@handles(Press.TEST_TREATMENT)
async def ask_points(reply: Reply, treatment_id: int) -> None:
    view = await reply.read(actions.to_answer, treatment_id)
    await reply.update(screens.points_menu(view, Level(int(reply.choice))))


@handles(Press.ALLOW_TREATMENT)
async def allow(reply: Reply, treatment_id: int, level: Level | None = None) -> None:
    await reply.write(actions.allow, treatment_id, int(reply.choice), level)
    await reply.update("Allowed." if level is None else f"The healer has to beat {level.label}.")


@handles(Press.REFUSE_TREATMENT)
async def refuse(reply: Reply, treatment_id: int) -> None:
    await reply.write(actions.refuse, treatment_id)
    await reply.update("The request is closed, and nobody is treated.")

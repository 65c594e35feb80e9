"""The buttons of a bout and of a drill."""

from bot.display.presses import Press
from bot.features.practice.actions import bouts, drills
from bot.features.practice.actions.bouts import BoutView
from bot.features.practice.screens import bout, drill
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


async def _show_bout(reply: Reply, view: BoutView) -> None:
    """Redraw the bout, even for a late press, since a lost answer can leave it behind."""
    await reply.redraw(bout(view))
    if view.late:
        await reply.private("That exchange was over, so nothing changed. The bout is up to date.")


@handles(Press.SPAR)
async def spar(reply: Reply, bout_id: int, exchange: int, fingers: int) -> None:
    await _show_bout(reply, await reply.write(bouts.throw, bout_id, exchange, fingers))


@handles(Press.REMATCH)
async def rematch(reply: Reply, bout_id: int, exchange: int) -> None:
    await _show_bout(reply, await reply.write(bouts.rematch, bout_id, exchange))


@handles(Press.DRILL)
async def answer(reply: Reply, asked: int, choice: int) -> None:
    await reply.update(drill(await reply.write(drills.answer, asked, choice)))

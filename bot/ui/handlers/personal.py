"""What one person does on their own: pending, practice, reading the rules and erasing data."""

from bot.game import bouts, drills, pending, privacy
from bot.game.bouts import BoutView
from bot.ui.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.bouts import bout
from bot.ui.screens.drills import drill
from bot.ui.screens.help import rules
from bot.ui.screens.pending import listing

handles = Routes()


@handles(Press.PENDING)
async def show_pending(reply: Reply, page: int = 0) -> None:
    await reply.update(listing(await reply.read(pending.pending), page))


async def _show_bout(reply: Reply, view: BoutView) -> None:
    """Redrawn even for a late press, since a lost answer can leave the message behind."""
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


@handles(Press.TOPIC)
async def topic(reply: Reply) -> None:
    await reply.update(rules(reply.choice))


@handles(Press.ERASE)
async def erase(reply: Reply) -> None:
    await reply.write(privacy.erase)
    await reply.wait(reply.runtime.game.database.scrub())
    await reply.update("Your data is deleted. Messages already posted in Discord stay there.")

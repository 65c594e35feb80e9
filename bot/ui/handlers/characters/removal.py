"""Confirming the removal of NPCs."""

from bot.game.characters import removal
from bot.ui.core.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.characters import removal as screen

handles = Routes()


@handles(Press.REMOVE_NPCS)
async def remove(reply: Reply, draft_id: int) -> None:
    await reply.update(screen.removal(await reply.write(removal.confirm, draft_id)))

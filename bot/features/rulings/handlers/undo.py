"""Choosing and confirming an undo."""

from bot.display.presses import Press
from bot.features.rulings.actions import undo
from bot.features.rulings.actions.undo import WhichEntry
from bot.features.rulings.screens.undo import confirmation, which
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


async def propose_undo(reply: Reply, number: int | None) -> None:
    # A rehearsal writes, though it keeps nothing.
    asked = await reply.write(undo.propose_typed, number)
    await reply.update(which(asked) if isinstance(asked, WhichEntry) else confirmation(asked))


@handles(Press.PICK_UNDO)
async def pick_undo(reply: Reply) -> None:
    await reply.update(confirmation(await reply.write(undo.propose, int(reply.choice))))


@handles(Press.UNDO)
async def confirm_undo(reply: Reply, entry_id: int, version: int | None = None) -> None:
    if await reply.write(undo.undo, entry_id, version):
        await reply.update("Undone.")
    else:
        await reply.update(confirmation(await reply.write(undo.propose, entry_id), changed=True))

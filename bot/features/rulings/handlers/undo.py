"""Choosing and confirming an undo."""

from bot.features.rulings.actions import undo, undoable
from bot.features.rulings.screens.undo import confirmation
from bot.ui.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


async def propose_undo(reply: Reply, entry_id: int | None, *, changed: bool = False) -> None:
    plan, others, now = await reply.read(
        lambda ctx: (undoable.propose(ctx, entry_id), undoable.candidates(ctx), ctx.now)
    )
    await reply.update(confirmation(plan, others, now, changed=changed))


@handles(Press.PICK_UNDO)
async def pick_undo(reply: Reply) -> None:
    await propose_undo(reply, int(reply.choice))


@handles(Press.UNDO)
async def confirm_undo(reply: Reply, entry_id: int, version: int | None = None) -> None:
    if await reply.write(undo.undo, entry_id, version):
        await reply.update("Undone.")
    else:
        await propose_undo(reply, entry_id, changed=True)

"""Working through the review queue."""

from bot.game.characters import review
from bot.store.characters import Superior
from bot.ui.core.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.characters.review import queue, reason_form

handles = Routes()


@handles(Press.PICK_REVIEW)
async def pick(reply: Reply) -> None:
    await reply.update(queue(await reply.read(review.by_id, int(reply.choice))))


@handles(Press.REVIEW_PAGE)
async def turn_page(reply: Reply, page: int) -> None:
    await reply.update(queue(await reply.read(review.queue), page))


@handles(Press.APPROVE)
async def approve(reply: Reply, character_id: int, sheet_id: int, superior: Superior) -> None:
    await reply.update(queue(await reply.write(review.approve, character_id, sheet_id, superior)))


@handles(Press.RETURN)
async def ask_for_reason(reply: Reply, character_id: int, sheet_id: int) -> None:
    await reply.read(review.returnable, character_id, sheet_id)
    await reply.form(reason_form(character_id, sheet_id))


@handles(Press.RETURN_REASON)
async def send_back(reply: Reply, character_id: int, sheet_id: int) -> None:
    rest = await reply.write(review.send_back, character_id, sheet_id, reply.typed)
    await reply.update(queue(rest))

"""Working through the review queue."""

from bot.display.presses import Press
from bot.features.club.actions import claims, review
from bot.features.club.screens.review import noted_edit, queue, reason_form
from bot.features.club.screens.transfers import first_question
from bot.store.characters import Superior
from bot.ui import incoming
from bot.ui.reply import Reply
from bot.ui.router import Routes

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


@handles(Press.APPROVE_SEVERAL)
async def approve_several(reply: Reply) -> None:
    pairs = (value.partition(".") for value in incoming.chosen(reply.interaction))
    chosen = [(int(character_id), int(sheet_id)) for character_id, _, sheet_id in pairs]
    await reply.update(queue(await reply.write(review.approve_several, chosen)))


@handles(Press.CONFIRM_CLAIMS)
async def confirm_claims(reply: Reply) -> None:
    claim_ids = reply.chosen_ids
    asked = await reply.write(claims.confirm, claim_ids, signer_shown=True) if claim_ids else []
    if asked:
        await reply.update(first_question(asked, len(claim_ids) - len(asked)))
    else:
        await turn_page(reply, 0)


@handles(Press.SHOW_EDIT)
async def show_edit(reply: Reply, entry_id: int) -> None:
    await reply.private(noted_edit(await reply.read(review.noted_edit, entry_id)))

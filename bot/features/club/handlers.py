"""The controls of the review queue, of claims, and of the question before a transfer."""

import discord

from bot.core.context import Refusal
from bot.display.presses import Press
from bot.features.club.actions import claims, ownership, review
from bot.features.club.actions.ownership import Consent, Player
from bot.features.club.screens import first_question, noted_edit, question, queue, reason_form
from bot.names import tidy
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


def player_of(member: discord.Member) -> Player:
    """Make a `Player` of a Discord member, and refuse a bot."""
    if member.bot:
        raise Refusal("A bot cannot play. Name a person, or nobody to leave it unclaimed.")
    return Player(member.id, tidy(member.display_name))


async def _fetch_player(reply: Reply, user_id: int) -> Player:
    """Look a member's name up in Discord to make a `Player`, or refuse if they have left."""
    if (name := (await reply.members([user_id])).get(user_id)) is None:
        raise Refusal("That member has left the server, so nothing changed.")
    return Player(user_id, name)


@handles(Press.TRANSFER)
async def transfer(
    reply: Reply, character_id: int, fingerprint: int, keeps_notes: bool, to_id: int | None = None
) -> None:
    to = await _fetch_player(reply, to_id) if to_id else None
    consent = Consent(fingerprint, keeps_notes)
    asked = await reply.announce(ownership.confirm_transfer, character_id, to, consent)
    await reply.update(question(asked) if asked else "Handed over.")


async def _confirm(reply: Reply, claim_id: int, consent: Consent | None = None) -> None:
    asked = await reply.write(claims.confirm, [claim_id], consent)
    await reply.update(question(asked[0]) if asked else "Confirmed, and the claimant is told.")


@handles(Press.ANSWER_CLAIM)
async def answer_claim(reply: Reply, claim_id: int, confirmed: bool) -> None:
    if confirmed:
        await _confirm(reply, claim_id)
        return
    await reply.write(claims.refuse, claim_id)
    await reply.private("Refused, and the claimant is told.")


@handles(Press.GRANT_CLAIM)
async def grant_claim(reply: Reply, claim_id: int, fingerprint: int, keeps_notes: bool) -> None:
    await _confirm(reply, claim_id, Consent(fingerprint, keeps_notes))

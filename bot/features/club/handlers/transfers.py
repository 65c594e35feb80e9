"""Answering a claim, and the question before a transfer."""

import discord

from bot.core.context import Refusal
from bot.display.presses import Press
from bot.features.club.actions import claims, ownership
from bot.features.club.actions.belongings import Consent, Player
from bot.features.club.screens.transfers import question
from bot.names import tidy
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


def player_of(member: discord.Member) -> Player:
    """Take a member as a character's new player."""
    if member.bot:
        raise Refusal("A bot cannot play. Name a person, or nobody to leave it unclaimed.")
    return Player(member.id, tidy(member.display_name))


async def _fetch_player(reply: Reply, user_id: int) -> Player:
    """Ask Discord for their name, which is not stored before the character is theirs."""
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

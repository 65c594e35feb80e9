"""Claiming a character that has no player, and a Navigator's answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.context import Context, Refusal
from bot.core.ledger import post_entry, write_entry
from bot.features.characters.actions import saving
from bot.features.club.actions.ownership import Player, close_claim, hand_to, tell_refusal
from bot.features.club.tables import Claim, Claims
from bot.store.characters import Character
from bot.store.ledger import Kind

MOST_WAITING = 5


@dataclass(frozen=True)
class ClaimView:
    id: int
    character: Character
    claimant: Player


def claim(ctx: Context, typed: str) -> Character:
    """A Navigator's own claim needs no confirming."""
    character, actor = lookup.anyone(ctx, typed), ctx.actor
    if character.owner_id == actor.user_id:
        raise Refusal(f"{character.name} is already yours.")
    if not character.claimable:
        raise Refusal(
            f"{character.name} is not unclaimed. /dossier list everyone:true shows who is, "
            "and a Navigator can use /dossier transfer."
        )
    if full := saving.over_limit(ctx, 1, npc=False):
        raise Refusal(full)
    if ctx.navigates:
        hand_to(ctx, character, Player(actor.user_id, actor.name), Announcement(ctx))
        return character
    mine = [
        c.character_id
        for c in ctx.store[Claims].waiting(ctx.guild_id)
        if c.user_id == actor.user_id
    ]
    if character.id in mine:
        raise Refusal(f"You have already claimed {character.name}. It is up to a Navigator.")
    if len(mine) >= MOST_WAITING:
        raise Refusal(f"{MOST_WAITING} of your claims await a Navigator. Wait for their answer.")
    entry = post_entry(ctx, write_entry(ctx, ctx.here, Kind.CLAIMED, character_id=character.id))
    ctx.store[Claims].add(
        Claim(id=entry.id, guild_id=ctx.guild_id, character_id=character.id, user_id=actor.user_id)
    )
    return character


def _view(ctx: Context, waiting: Claim) -> ClaimView:
    claimant = Player(waiting.user_id, str(ctx.store.ledger[waiting.id].actor_name))
    return ClaimView(waiting.id, ctx.store.characters[waiting.character_id], claimant)


def waiting(ctx: Context) -> list[ClaimView]:
    return [_view(ctx, one) for one in ctx.store[Claims].waiting(ctx.guild_id)]


def _refuse_rivals(chosen: Sequence[ClaimView]) -> None:
    first: dict[int, ClaimView] = {}
    for view in chosen:
        if (rival := first.setdefault(view.character.id, view)) is not view:
            raise Refusal(
                f"Nothing was confirmed: {rival.claimant.name} and {view.claimant.name} both claim "
                f"{view.character.name}. Tick only one of them."
            )


def answer(ctx: Context, claim_ids: Sequence[int], confirmed: bool) -> int:
    """How many were answered."""
    ctx.require_navigator()
    if confirmed:
        _refuse_rivals([view for view in waiting(ctx) if view.id in claim_ids])
    told, answered = Announcement(ctx), 0
    for claim_id in claim_ids:
        if one := ctx.store[Claims].within(ctx.guild_id, claim_id):
            view, answered = _view(ctx, one), answered + 1
            if confirmed and view.character.claimable:
                hand_to(ctx, view.character, view.claimant, told)
            elif confirmed:
                raise Refusal(f"{view.character.name} has a player again. Refuse that claim.")
            else:
                tell_refusal(ctx, view.character, one, told)
                close_claim(ctx, one)
    if not answered:
        raise Refusal("That claim has already been answered. /navigator review shows what waits.")
    return answered

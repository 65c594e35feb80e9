"""Claiming a character that has no player, and a Navigator's answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.context import Context, Refusal, Way
from bot.core.feature import FEATURES
from bot.core.ledger import post_entry, write_entry
from bot.features.characters.actions import saving
from bot.features.club.actions import ownership
from bot.features.club.actions.ownership import Consent, Player, Question
from bot.features.club.tables import Claim, Claims
from bot.store.characters import Character
from bot.store.ledger import Kind

MOST_WAITING = 5


@dataclass(frozen=True)
class ClaimView:
    """A waiting claim, with its character, its claimant and who signed the character up."""

    id: int
    character: Character
    claimant: Player
    # The players' names in the notes of a character that has no player, the latest first.
    signers: list[str]


def claim(ctx: Context, typed: str) -> Character | Question:
    """Claim the named character for the actor. A Navigator needs nobody's confirmation."""
    return claim_character(ctx, lookup.anyone(ctx, typed))


def claim_character(ctx: Context, character: Character) -> Character | Question:
    """Post the actor's claim to an unclaimed character, for a Navigator to answer.

    A Navigator gets the character at once, or first a `Question` about its personal notes.
    """
    actor = ctx.actor
    if character.owner_id == actor.user_id:
        # A refusal would also take back the record that they are here.
        return character
    if not character.claimable:
        raise Refusal(
            f"{character.name} is not unclaimed. A Navigator can transfer them.", Way.CHARACTERS
        )
    if full := saving.over_limit(ctx, 1, npc=False):
        raise Refusal(full)
    if ctx.navigates:
        claimant = Player(actor.user_id, actor.name)
        return _grant(ctx, character, claimant, Announcement(ctx)) or character
    claims = ctx.store[Claims].waiting(ctx.guild_id)
    mine = [one.character_id for one in claims if one.user_id == actor.user_id]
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
    character = ctx.store.characters[waiting.character_id]
    signers = [] if character.owner_id else ownership.signers(ctx, character)
    return ClaimView(waiting.id, character, claimant, signers)


def waiting(ctx: Context) -> list[ClaimView]:
    """List the server's claims that await a Navigator."""
    return [_view(ctx, one) for one in ctx.store[Claims].waiting(ctx.guild_id)]


def _refuse_rivals(chosen: Sequence[ClaimView]) -> None:
    first: dict[int, ClaimView] = {}
    for view in chosen:
        if (rival := first.setdefault(view.character.id, view)) is not view:
            raise Refusal(
                f"Nothing was confirmed: {rival.claimant.name} and {view.claimant.name} both claim "
                f"{view.character.name}. Tick only one of them."
            )


def _grant(
    ctx: Context,
    character: Character,
    claimant: Player,
    told: Announcement,
    consent: Consent | None = None,
    *,
    signer_shown: bool = False,
) -> Question | None:
    """Hand a character to its claimant, or return the `Question` about its personal notes.

    The notes stay without asking if the Navigator has already seen the sign-up's one name
    (`signer_shown`), or if it names the claimant and nobody else's could.
    """
    asked = None if consent else ownership.question_for(ctx, character, claimant)
    if asked and (
        (signer_shown and len(asked.signers) == 1)
        or (asked.fits_sign_up and ownership.fits_one_signer(ctx, claimant.name))
    ):
        consent = Consent(asked.fingerprint, keeps_notes=True)
    asked = ownership.hand_to(ctx, character, claimant, told, consent)
    for feature in () if asked else FEATURES:
        feature.claimed(ctx, character)
    return asked


def _still_waiting(ctx: Context, claim_ids: Sequence[int]) -> list[ClaimView]:
    ctx.require_navigator()
    found = (ctx.store[Claims].within(ctx.guild_id, claim_id) for claim_id in claim_ids)
    if not (chosen := [_view(ctx, one) for one in found if one]):
        raise Refusal("That claim has already been answered.", Way.REVIEW)
    return chosen


def confirm(
    ctx: Context,
    claim_ids: Sequence[int],
    consent: Consent | None = None,
    *,
    signer_shown: bool = False,
) -> list[Question]:
    """Grant claims, for a Navigator, and return the questions of any that must wait for an answer.

    `consent` answers such a question. `signer_shown` means that the Navigator has seen who signed
    each character up. Two claims to one character are refused.
    """
    chosen, told, questions = _still_waiting(ctx, claim_ids), Announcement(ctx), []
    _refuse_rivals(chosen)
    for view in chosen:
        character = view.character
        if not character.claimable:
            raise Refusal(f"{character.name} has a player again. Refuse that claim.")
        if asked := _grant(ctx, character, view.claimant, told, consent, signer_shown=signer_shown):
            questions.append(replace(asked, claim_id=view.id))
    return questions


def refuse(ctx: Context, claim_id: int) -> None:
    """Refuse a claim, for a Navigator, and tell the claimant."""
    (view,) = _still_waiting(ctx, [claim_id])
    refused = ctx.store[Claims][claim_id]
    ownership.tell_refusal(ctx, view.character, refused, Announcement(ctx))
    ownership.close_claim(ctx, refused)

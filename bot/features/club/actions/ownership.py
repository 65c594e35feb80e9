"""Retiring a character, and handing it to another player."""

from dataclasses import dataclass

from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.audience import only_visible
from bot.core.changes import character_changed, forget_copies
from bot.core.context import Context, Refusal
from bot.core.feature import FEATURES
from bot.core.outbox import redraw
from bot.core.withdrawal import withdraw
from bot.features.characters.actions import portraits, saving
from bot.features.characters.actions.dossiers import NO_LONGER_YOURS, manages
from bot.features.club.actions.belongings import (
    Consent,
    Player,
    Question,
    question_for,
    remove_personal_notes,
)
from bot.features.club.tables import Claim, Claims
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.killing.actions.intents import call_on_intent
from bot.features.killing.tables import Intents
from bot.store.characters import Character
from bot.store.ledger import Kind
from bot.store.posts import PostKind


@dataclass(frozen=True)
class Retirement:
    character: Character
    was_active: bool
    active: Character | None
    own: bool
    # Those that it still has to play out.
    open_contests: int


def retire(ctx: Context, typed: str | None) -> Retirement:
    """Retire a character by its name. One that is somebody else's goes on the record."""
    characters, character = ctx.store.characters, lookup.managed(ctx, typed)
    was_active, own = character.active, character.owner_id == ctx.actor.user_id
    if character.retired:
        raise Refusal(f"{character.name} is already retired. {lookup.way_back(character)}")
    told = Announcement(ctx)
    if not own:
        told.add(Kind.RETIRED, character)
    take_out_of_play(ctx, character, told)
    contests = only_visible(ctx, ctx.store.contests.involving(ctx.guild_id, character.id))
    active = characters.active(ctx.guild_id, ctx.actor.user_id)
    return Retirement(character, was_active, active, own, len(contests))


def take_out_of_play(ctx: Context, character: Character, told: Announcement) -> None:
    """Retire the character and refuse any claim to it. Another takes over from an active one."""
    was_active = character.active
    refuse_claims(ctx, character, told)
    withdraw(ctx, character)
    if was_active:
        _activate_another(ctx, character.guild_id, character.owner_id)


def _activate_another(ctx: Context, guild_id: int, owner_id: int | None) -> None:
    """Make the player's newest character that can act the active one."""
    theirs = ctx.store.characters.owned(guild_id, owner_id) if owner_id else []
    if standing := [one for one in theirs if one.standing]:
        standing[-1].active = True
        ctx.store.characters.save(standing[-1])


def transfer(ctx: Context, typed: str, to: Player | None) -> Question | None:
    """Hand a character to a player or to nobody, or ask first if that would destroy something."""
    return _transfer(ctx, lookup.managed(ctx, typed), to, None)


def confirm_transfer(
    ctx: Context, character_id: int, to: Player | None, consent: Consent
) -> Question | None:
    """Make a transfer that was asked about, or ask again if it would now destroy something else."""
    character = ctx.find(ctx.store.characters, character_id)
    if character.name_key is None or character.npc or not manages(ctx, character):
        raise Refusal(NO_LONGER_YOURS)
    return _transfer(ctx, character, to, consent)


def _transfer(
    ctx: Context, character: Character, to: Player | None, consent: Consent | None
) -> Question | None:
    if character.owner_id == (to and to.id) and not character.retired:
        state = "already theirs" if to else "already unclaimed"
        raise Refusal(f"{character.name} is {state}. Name someone else to hand them to.")
    for feature in () if ctx.navigates else FEATURES:
        if why := feature.why_not_handed_on(ctx, character):
            raise Refusal(why)
    return hand_to(ctx, character, to, Announcement(ctx), consent)


def hand_to(
    ctx: Context,
    character: Character,
    to: Player | None,
    told: Announcement,
    consent: Consent | None = None,
) -> Question | None:
    """Change the character's player, or change nothing and give the question that is still open.

    Wounds and history stay with it. Sealed throws, orders and what is personal do not.
    """
    if to and not saving.has_room(ctx, to.id, 1):
        raise Refusal(
            f"{to.name} has {saving.MOST_PER_PLAYER} characters, and must retire one first."
        )
    asked = question_for(ctx, character, to)
    if asked and (consent is None or consent.fingerprint != asked.fingerprint):
        return asked
    if consent and not asked and character.owner_id != (to and to.id):
        raise Refusal(
            f"{character.name} has changed since that question, so nothing was done. "
            "Run the command again."
        )
    kept = asked is None or (asked.may_keep_notes and consent and consent.keeps_notes)
    removed = asked.notes if asked and not kept else []
    if removed:
        forget_copies(ctx, character)
        remove_personal_notes(ctx, character)
    to_id, name = to or (None, None)
    told.add(
        Kind.TRANSFERRED,
        character,
        from_user_id=character.owner_id,
        to_user_id=to_id,
        note=name,
        amount=len(removed),
    )
    if asked and asked.portrait:
        portraits.discard(ctx, character)
        told.add(Kind.PORTRAIT_REMOVED, character)
    refuse_claims(ctx, character, told, granted_to=to_id)
    change_player(ctx, character, to_id, name)
    return None


def change_player(
    ctx: Context, character: Character, to_id: int | None, name: str | None = None
) -> None:
    """Give the character to its new player, and call them for whatever waits on it."""
    store, former_id = ctx.store, character.owner_id
    was_active, was_retired = character.active, character.retired
    has_none = to_id and store.characters.active(character.guild_id, to_id) in (None, character)
    character.active = bool(has_none and not character.dead)
    character.owner_id, character.absent, character.retired = to_id, False, False
    character.player_name = name
    character.standing_defence, character.auto_throw = None, False
    store.characters.save(character)
    if was_active and former_id != to_id:
        _activate_another(ctx, character.guild_id, former_id)
    if was_retired:
        saving.call_for_review(ctx, [character])
    for contest in store.contests.involving(character.guild_id, character.id):
        Referee(LoadedContest(ctx, contest)).change_hands(character)
    for intent in store[Intents].open(character.guild_id):
        if character.id in (intent.killer_id, intent.victim_id):
            call_on_intent(ctx, intent)
    character_changed(ctx, character)


def refuse_claims(
    ctx: Context, character: Character, told: Announcement, granted_to: int | None = None
) -> None:
    """Close every claim to the character, and tell those who did not get it."""
    for claim in ctx.store[Claims].waiting(character.guild_id):
        if claim.character_id == character.id:
            if claim.user_id != granted_to:
                tell_refusal(ctx, character, claim, told)
            close_claim(ctx, claim)


def tell_refusal(ctx: Context, character: Character, claim: Claim, told: Announcement) -> None:
    # `from_user_id` is pinged, and a note is erased with `to_user_id`.
    who, name = claim.user_id, ctx.store.ledger[claim.id].actor_name
    told.add(Kind.CLAIM_REFUSED, character, from_user_id=who, to_user_id=who, note=name)


def close_claim(ctx: Context, claim: Claim) -> None:
    ctx.store[Claims].delete(claim)
    redraw(ctx, claim.id, PostKind.ENTRY)

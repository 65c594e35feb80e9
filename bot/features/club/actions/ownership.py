"""Retiring a character, and handing it to another player."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.changes import character_changed
from bot.core.context import Context, Refusal
from bot.core.outbox import redraw
from bot.core.withdrawal import withdraw
from bot.features.characters.actions import portraits, saving
from bot.features.characters.actions.active import activate
from bot.features.characters.tables import Portraits
from bot.features.club.tables import Claim, Claims
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.killing.actions.intents import call_on_intent
from bot.features.killing.tables import Intents
from bot.sheets.vocabulary import is_about_character
from bot.store.characters import Character
from bot.store.ledger import Kind
from bot.store.posts import PostKind


class Player(NamedTuple):
    id: int
    name: str


@dataclass(frozen=True)
class Retirement:
    character: Character
    was_active: bool
    active: Character | None
    own: bool


def retire(ctx: Context, typed: str | None) -> Retirement:
    """When a player retires their active character, their newest that can act takes over."""
    characters, character = ctx.store.characters, lookup.managed(ctx, typed)
    was_active, own = character.active, character.owner_id == ctx.actor.user_id
    if character.retired:
        raise Refusal(f"{character.name} is already retired. {lookup.way_back(character)}")
    if not own:
        told = Announcement(ctx)
        told.add(Kind.RETIRED, character)
        refuse_claims(ctx, character, told)
    withdraw(ctx, character)
    standing = [c for c in characters.owned(ctx.guild_id, ctx.actor.user_id) if c.standing]
    if own and was_active and standing:
        activate(ctx, standing[-1])
    return Retirement(
        character, was_active, characters.active(ctx.guild_id, ctx.actor.user_id), own
    )


def transfer(ctx: Context, typed: str, to: Player | None) -> Character:
    """To nobody, it is left unclaimed."""
    character = lookup.managed(ctx, typed)
    if character.owner_id == (to and to.id) and not character.retired:
        state = "already theirs" if to else "already unclaimed"
        raise Refusal(f"{character.name} is {state}. Name someone else to hand them to.")
    hand_to(ctx, character, to, Announcement(ctx))
    return character


def hand_to(ctx: Context, character: Character, to: Player | None, told: Announcement) -> None:
    """Wounds and history stay with it. Sealed throws, orders and what is personal do not."""
    store, former_id = ctx.store, character.owner_id
    if to and not saving.has_room(ctx, to.id, 1):
        raise Refusal(
            f"{to.name} has {saving.MOST_PER_PLAYER} characters, and must retire one first."
        )
    to_id, name = to or (None, None)
    leaves_player = former_id not in (None, to_id)
    removed = _forget_player(ctx, character) if leaves_player else 0
    told.add(
        Kind.TRANSFERRED,
        character,
        from_user_id=former_id,
        to_user_id=to_id,
        note=name,
        amount=removed,
    )
    # It may be a photo of the former player.
    if leaves_player and store[Portraits].get(character.id):
        portraits.discard(ctx, character)
        told.add(Kind.PORTRAIT_REMOVED, character)
    refuse_claims(ctx, character, told, granted_to=to_id)
    character.active = bool(to and not store.characters.active(character.guild_id, to.id))
    character.owner_id, character.absent, character.retired = to_id, False, False
    character.player_name = None
    character.standing_defence, character.auto_throw = None, False
    store.characters.save(character)
    for contest in store.contests.involving(character.guild_id, character.id):
        Referee(LoadedContest(ctx, contest)).change_hands(character)
    for intent in store[Intents].open(character.guild_id):
        if character.id in (intent.killer_id, intent.victim_id):
            call_on_intent(ctx, intent)
    character_changed(ctx, character)


def _forget_player(ctx: Context, character: Character) -> int:
    """How many notes went. The former player could no longer have them erased from it."""
    removed: set[str] = set()
    for version in ctx.store.sheets.of(character.id):
        notes = {k: v for k, v in version.body.notes.items() if is_about_character(k)}
        removed |= version.body.notes.keys() - notes.keys()
        version.body = replace(version.body, notes=notes)
        ctx.store.sheets.save(version)
    return len(removed)


def refuse_claims(
    ctx: Context, character: Character, told: Announcement, granted_to: int | None = None
) -> None:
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

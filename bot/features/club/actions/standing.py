"""Setting a character's wounds, retirement and player to what a Navigator's file says."""

from bot.core.announcements import Announcement
from bot.core.changes import character_changed
from bot.core.context import Context
from bot.core.withdrawal import withdraw
from bot.features.club.actions.belongings import Consent, Player, question_for
from bot.features.club.actions.ownership import (
    change_player,
    hand_to,
    refuse_claims,
    take_out_of_play,
)
from bot.rules.wounds import Condition
from bot.store.characters import Character
from bot.store.ledger import Kind


def set_condition(character: Character, wanted: Condition, told: Announcement) -> None:
    """Wound, heal, slay or revive the character, as far as it takes."""
    if wanted.dead and not character.dead:
        told.add(Kind.DEATH, character)
    elif character.dead and not wanted.dead:
        told.add(Kind.REVIVAL, character, amount=wanted.points)
    elif change := wanted.points - character.points:
        told.add(Kind.HEAL if change > 0 else Kind.WOUND, character, amount=abs(change))


def set_retired(ctx: Context, character: Character, *, retired: bool) -> None:
    if retired == character.retired:
        return
    if retired:
        take_out_of_play(ctx, character, Announcement(ctx))
        return
    character.retired = False
    give(ctx, character, character.owner_id, active=True)
    character_changed(ctx, character)


def give(ctx: Context, character: Character, player_id: int | None, *, active: bool) -> None:
    """Give a character that has just arrived to its player, whose active one it never displaces."""
    characters = ctx.store.characters
    character.active = bool(
        active and player_id and not characters.active(character.guild_id, player_id)
    )
    character.owner_id = player_id
    characters.save(character)


def hand_over(
    ctx: Context,
    character: Character,
    to: Player | None,
    told: Announcement,
    *,
    keeps_notes: bool = False,
) -> None:
    """Change its player, where a preview has named whatever that destroys."""
    asked = question_for(ctx, character, to)
    consent = Consent(asked.fingerprint, keeps_notes or asked.fits_sign_up) if asked else None
    hand_to(ctx, character, to, told, consent)


def hand_back(ctx: Context, character: Character, to: Player | None, told: Announcement) -> None:
    """Undo a change of player. Its notes stay as they are."""
    to_id, name = to or (None, None)
    told.add(
        Kind.TRANSFERRED, character, from_user_id=character.owner_id, to_user_id=to_id, note=name
    )
    change_player(ctx, character, to_id)


def strike_off(ctx: Context, character: Character, told: Announcement) -> None:
    """Take it from its player and out of play for good, and free its name."""
    if character.owner_id:
        hand_over(ctx, character, None, told)
    refuse_claims(ctx, character, told)
    character.name_key = None
    withdraw(ctx, character)

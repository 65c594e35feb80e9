"""Choosing which of one's characters is the active one."""

from typing import NamedTuple

from bot.core import lookup
from bot.core.audience import only_public
from bot.core.changes import character_changed
from bot.core.context import Context, Refusal
from bot.core.ledger import post_entry, write_entry
from bot.core.seats import played_here, seat
from bot.features.characters.actions import saving
from bot.features.characters.actions.dossiers import NO_LONGER_YOURS
from bot.store.characters import Character
from bot.store.ledger import Kind


class Switch(NamedTuple):
    active: Character
    # Whom its player goes on playing in the scene here, if that is another.
    in_scene: Character | None


def activate(ctx: Context, character: Character) -> None:
    characters = ctx.store.characters
    if current := characters.active(character.guild_id, ctx.actor.user_id):
        current.active = False
        characters.save(current)
    character.active, character.retired = True, False
    characters.save(character)


def use(ctx: Context, typed: str) -> Switch:
    """Make a character the active one, bringing it back if it was retired."""
    return _use(ctx, lookup.own(ctx, typed))


def bring_back(ctx: Context, character_id: int) -> Switch:
    character = ctx.find(ctx.store.characters, character_id)
    if character.owner_id != ctx.actor.user_id:
        raise Refusal(NO_LONGER_YOURS)
    return _use(ctx, character)


def _use(ctx: Context, character: Character) -> Switch:
    returning = character.retired
    if full := saving.over_limit(ctx, returning, npc=False):
        raise Refusal(full)
    activate(ctx, character)
    _take_seat(ctx, character)
    if returning:
        character_changed(ctx, character)
        saving.call_for_review(ctx, [character])
    return Switch(character, still_played(ctx, character))


def still_played(ctx: Context, active: Character) -> Character | None:
    """Find whom the actor acts with in the scene here, if not their active character."""
    return next((one for one in played_here(ctx, ctx.actor.user_id) if one is not active), None)


def _take_seat(ctx: Context, character: Character) -> None:
    """Seat the character in place of the one that its player had in this scene.

    Nobody leaves in the middle of a contest, and the unconscious stay where they lie.
    """
    former = still_played(ctx, character)
    if former is None or not character.standing:
        return
    if only_public(ctx, ctx.store.contests.involving(former.guild_id, former.id)):
        return
    seat(ctx, ctx.here, former, seated=not former.standing)
    seat(ctx, ctx.here, character)
    post_entry(
        ctx,
        write_entry(ctx, ctx.here, Kind.SWITCHED, character_id=character.id, other_id=former.id),
    )

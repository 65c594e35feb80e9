"""Choosing which of one's characters is the active one."""

from bot.core import lookup
from bot.core.changes import character_changed
from bot.core.context import Context, Refusal
from bot.core.seats import seat
from bot.features.characters.actions import saving
from bot.features.characters.actions.dossiers import NO_LONGER_YOURS
from bot.store.characters import Character


def activate(ctx: Context, character: Character) -> None:
    characters = ctx.store.characters
    if current := characters.active(character.guild_id, ctx.actor.user_id):
        current.active = False
        characters.save(current)
    character.active, character.retired = True, False
    characters.save(character)


def use(ctx: Context, typed: str) -> Character:
    """Make a character the active one, bringing it back if it was retired."""
    return _use(ctx, lookup.own(ctx, typed))


def bring_back(ctx: Context, character_id: int) -> Character:
    character = ctx.find(ctx.store.characters, character_id)
    if character.owner_id != ctx.actor.user_id:
        raise Refusal(NO_LONGER_YOURS)
    return _use(ctx, character)


def _use(ctx: Context, character: Character) -> Character:
    returning = character.retired
    if full := saving.over_limit(ctx, returning, npc=False):
        raise Refusal(full)
    activate(ctx, character)
    _take_seat(ctx, character)
    if returning:
        character_changed(ctx, character)
        saving.call_for_review(ctx, [character])
    return character


def _take_seat(ctx: Context, character: Character) -> None:
    """Swap the character for the one that its player had in the scene where they chose it."""
    others = ctx.store.scenes.seated_for(ctx.scene.id, ctx.actor.user_id) if ctx.scene else []
    if others and character.id not in others and character.sheet_id and not character.dead:
        seat(ctx, ctx.here, ctx.store.characters[others[0]], seated=False)
        seat(ctx, ctx.here, character)

"""Whether a character is free to declare or to help, and with whom someone acts at a button."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.core import lookup
from bot.core.audience import is_public
from bot.core.context import Context, Place, Refusal
from bot.core.tasks import awaited_names
from bot.features.contests.actions.awaiting import awaited
from bot.features.contests.actions.loaded import LoadedContest
from bot.store.characters import Character

# Enough to take No Skill to SUPERIOR and SUPERIOR to No Skill, with room to spare.
MOST_ASSISTANTS = 24


@dataclass(frozen=True)
class CharacterMenu:
    """A Navigator could act with any of these, so nothing is done until one is chosen."""

    characters: list[Character]


def require_free(ctx: Context, place: Place, character: Character) -> None:
    """The actor may declare with this character here and now."""
    if not ctx.controls(character):
        raise Refusal(f"{character.name} is not yours to play. Use /attack for your own character.")
    lookup.require_standing(character)
    earlier = ctx.store.contests.declared_by(place.guild_id, place.channel_id, character.id)
    if earlier is None:
        return
    waiting = awaited(LoadedContest(ctx, earlier))
    busy = f"{character.name} already has contest {earlier.id} open in this channel"
    if any(one.falls_to(ctx) for one in waiting):
        raise Refusal(f"{busy}, and it waits on you. Finish it from /pending.")
    others = " and ".join(awaited_names(waiting)) if is_public(ctx, earlier) else "a Navigator"
    raise Refusal(f"{busy}, which waits on {others}. A Navigator can settle or void it sooner.")


def can_help(ctx: Context, place: Place, character: Character) -> bool:
    busy = ctx.store.contests.helped_by(place.guild_id, place.channel_id, character.id)
    return character.standing and not busy


def can_declare(ctx: Context, place: Place, character: Character) -> bool:
    busy = ctx.store.contests.declared_by(place.guild_id, place.channel_id, character.id)
    return character.standing and not busy


def can_join_round(ctx: Context, place: Place, npc: Character) -> bool:
    return can_declare(ctx, place, npc) and can_help(ctx, place, npc)


def require_can_help(ctx: Context, place: Place, character: Character) -> None:
    lookup.require_standing(character)
    if not can_help(ctx, place, character):
        raise Refusal(f"{character.name} is in another group here. Finish or leave that one first.")


def acting_character(
    ctx: Context, character_id: int | None, require: Callable[[Character], None]
) -> Character | CharacterMenu:
    """The one chosen, or else the active one, unless a Navigator could also use an NPC."""
    if character_id is None and ctx.navigates:
        active = lookup.playing(ctx, ctx.actor.user_id)
        cast = set(ctx.cast)
        npcs = sorted(lookup.npcs(ctx), key=lambda npc: npc.id not in cast)
        able = [c for c in (active, *npcs) if c and _passes(require, c)]
        if any(character.npc for character in able):
            return CharacterMenu(able)
    if character_id is None:
        character = lookup.own(ctx, None)
    elif not ctx.controls(character := ctx.find(ctx.store.characters, character_id)):
        raise Refusal(f"{character.name} is not yours to play. Press the card's button again.")
    require(character)
    return character


def _passes(require: Callable[[Character], None], character: Character) -> bool:
    try:
        require(character)
    except Refusal:
        return False
    return True


MOST_IN_ROUND = 25

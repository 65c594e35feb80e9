"""Whether a character is free to declare or assist, and which character acts at a button."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.core import lookup
from bot.core.audience import audience_of, is_public, only_public
from bot.core.context import Context, Place, Refusal, Way
from bot.core.pace import DAY
from bot.core.seats import played_here
from bot.core.tasks import awaited_names
from bot.features.contests.actions.awaiting import awaited
from bot.features.contests.actions.loaded import LoadedContest
from bot.names import skill_key
from bot.store.characters import Character
from bot.store.contests import Contest

# Enough to take No Skill to SUPERIOR and SUPERIOR to No Skill, with room to spare.
MOST_ASSISTANTS = 24
MOST_IN_ROUND = 25


@dataclass(frozen=True)
class CharacterMenu:
    """The characters that the actor could act with. Nothing is done until one is chosen."""

    characters: list[Character]


def require_free(ctx: Context, place: Place, character: Character) -> None:
    """Refuse unless the character is the actor's, standing, and has no public declaration open."""
    require_own(ctx, character)
    require_unengaged(ctx, place, character)


def require_own(ctx: Context, character: Character) -> None:
    """Refuse unless the actor controls the character."""
    if not ctx.controls(character):
        raise Refusal(f"{character.name} is not yours to play.", Way.ACT)


def require_unengaged(
    ctx: Context, place: Place, character: Character, *, secret: bool = False
) -> None:
    """Refuse unless the character is standing, and has no open declaration in the channel.

    An open secret contest counts only if the new declaration is `secret` too.
    """
    lookup.require_standing(character)
    earlier = _open_declaration(ctx, place, character, secret=secret)
    if earlier is None:
        return
    waiting = awaited(LoadedContest(ctx, earlier))
    busy = f"{character.name} already has {earlier.title} open in this channel"
    if any(one.falls_to(ctx) for one in waiting):
        raise Refusal(f"{busy}, and it waits on you.", Way.PENDING)
    others = " and ".join(awaited_names(waiting)) if is_public(ctx, earlier) else "a Navigator"
    raise Refusal(f"{busy}, which waits on {others}. A Navigator can settle or void it sooner.")


def can_declare(ctx: Context, place: Place, character: Character) -> bool:
    """Say whether the character is standing, and has no public declaration open in the channel."""
    return character.standing and not _open_declaration(ctx, place, character)


def _open_declaration(
    ctx: Context, place: Place, character: Character, *, secret: bool = False
) -> Contest | None:
    """Find an unsettled contest, not a check, that the character declared in the channel.

    Secret ones count only with `secret`, since blocking a public contest would give one away.
    """
    declared = ctx.store.contests.declared_by(place.guild_id, place.channel_id, character.id)
    return next(iter(declared if secret else only_public(ctx, declared)), None)


def can_help(ctx: Context, place: Place, character: Character) -> bool:
    """Say whether the character is standing, and in no other group in the channel."""
    busy = ctx.store.contests.helped_by(place.guild_id, place.channel_id, character.id)
    return character.standing and not busy


def engaged(ctx: Context, place: Place) -> set[int]:
    """Give the ids of the characters that have an open public declaration or group in a channel."""
    contests = ctx.store.contests.unsettled(place.guild_id)
    here = (one for one in contests if one.channel_id == place.channel_id)
    ids = {side.character_id for one in here for side in ctx.store.sides.of(one.id)}
    sides = (ctx.store.characters[one] for one in ids if one)
    return {it.id for it in sides if not (can_declare(ctx, place, it) and can_help(ctx, place, it))}


def free_for_round(ctx: Context, place: Place, npcs: Iterable[Character]) -> list[Character]:
    """Pick the standing NPCs that are not engaged in the channel."""
    busy = engaged(ctx, place)
    return [npc for npc in npcs if npc.standing and npc.id not in busy]


def require_can_help(ctx: Context, place: Place, character: Character) -> None:
    """Refuse unless the character is standing, and in no other group in the channel."""
    lookup.require_standing(character)
    if not can_help(ctx, place, character):
        raise Refusal(
            f"{character.name} is in another group here, until it is settled or they leave it. "
            "They can still act alone."
        )


def acting_character(
    ctx: Context, character_id: int | None, require: Callable[[Character], None]
) -> Character | CharacterMenu:
    """Find the character who acts at a button: `character_id`, or else the actor's only able one.

    `require` refuses a character who is not able. If several are, or an NPC is, return a menu.
    """
    if character_id is not None:
        character = ctx.find(ctx.store.characters, character_id)
        if not (ctx.controls(character) and audience_of(ctx, character).includes(ctx)):
            raise Refusal("That character is not yours to play. Press the card's button again.")
        require(character)
        return character
    own, cast = played_here(ctx, ctx.actor.user_id), set(ctx.cast)
    npcs = sorted(lookup.npcs(ctx), key=lambda npc: npc.id not in cast) if ctx.navigates else []
    able = [character for character in (*own, *npcs) if _passes(require, character)]
    if len(able) > 1 or any(character.npc for character in able):
        return CharacterMenu(able)
    character = next(iter(able or own), None) or lookup.own(ctx, None)
    require(character)
    return character


def _passes(require: Callable[[Character], None], character: Character) -> bool:
    try:
        require(character)
    except Refusal:
        return False
    return True


def forbidden_skills(
    ctx: Context, place: Place, character: Character, target: Character, follows_id: int | None
) -> set[str]:
    """Find the keys of skills that a Navigator has forbidden the character to retry on a target.

    A ban holds in its channel for the scene or, outside any, a day. It does not bind a follow-up
    to a later contest, whose id is `follows_id`.
    """
    keys = set()
    for ruling in ctx.store.ledger.forbidden_retries(place.guild_id, place.channel_id):
        if ruling.scene_id == place.scene_id and (place.scene_id or ctx.now - ruling.at < DAY):
            earlier = LoadedContest.of(ctx, ruling.contest_id)
            first, second = earlier.initiator, earlier.defender
            same = (first.character_id, second.character_id) == (character.id, target.id)
            stands = ruling in earlier.ruling_entries and not earlier.final
            if same and stands and (follows_id or 0) <= earlier.contest.id:
                keys.add(skill_key(first.named_skill))
    return keys

"""Taking a character out of play, and putting a removed NPC back."""

from itertools import count

from bot import limits
from bot.core.audience import is_public
from bot.core.conditions import character_changed
from bot.core.context import Context
from bot.core.ledger import write_entry
from bot.names import fold
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind


def withdraw(ctx: Context, character: Character, cause: Entry | None = None) -> None:
    """Retire the character and tell the features. An NPC's name is freed, and a player's is not."""
    character.retired, character.active = True, False
    if character.npc:
        character.name_key = None
    ctx.store.characters.save(character)
    character_changed(ctx, character, cause)


def reinstate(ctx: Context, npc: Character, cause: Entry) -> None:
    """Put a removed NPC back in play, renamed if its name has been taken since."""
    name = _unused_name(ctx, npc)
    if name != npc.name:
        write_entry(ctx, cause, Kind.RENAMED, cause, character_id=npc.id, note=npc.name)
    npc.name, npc.name_key, npc.retired = name, fold(name), False
    ctx.store.characters.save(npc)
    character_changed(ctx, npc)


def free_name(ctx: Context, name: str) -> None:
    """Rename a hidden NPC that has the name, since refusing a player would give the NPC away."""
    npc = ctx.store.characters.named(ctx.guild_id, fold(name))
    if npc and not is_public(ctx, npc):
        write_entry(ctx, ctx.here, Kind.RENAMED, character_id=npc.id, note=npc.name)
        npc.name = _unused_name(ctx, npc)
        npc.name_key = fold(npc.name)
        ctx.store.characters.save(npc)


def _unused_name(ctx: Context, npc: Character) -> str:
    """Give the NPC's name, with a number added if a character holds that name."""
    stem = npc.name[: limits.NAME - len(" (999)")]
    name, numbered = npc.name, (f"{stem} ({number})" for number in count(2))
    while ctx.store.characters.named(npc.guild_id, fold(name)):
        name = next(numbered)
    return name

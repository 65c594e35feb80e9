"""Who has a name, and what to say when a character may not take it."""

from collections.abc import Sequence

from bot.core import lookup
from bot.core.bands import WHOLE_BAND
from bot.core.context import Context
from bot.names import fold, name_problem
from bot.store.characters import Character


def rival(ctx: Context, name: str, character: Character | None = None) -> Character | None:
    """Find whoever else has the name. A character may always keep its own."""
    if character and character.name == name:
        return None
    return next((other for other in lookup.holders(ctx, name) if other is not character), None)


def taken(ctx: Context, holder: Character) -> str:
    name = holder.name
    if holder.owner_id != ctx.actor.user_id:
        return f"The name {name} is taken on this server. Choose another name."
    if holder.dead:
        advice = f"who is dead. /dossier edit character:{name} can rename them."
    elif holder.retired:
        advice = f"who is retired. {lookup.way_back(holder)}"
    else:
        advice = f"and /dossier edit character:{name} changes that sheet."
    return f"You already have {name}, {advice} Choose another name for a different character."


def obstacle(ctx: Context, character: Character, name: str) -> str | None:
    """Say why a sheet that was submitted under that name cannot be put into play, if so."""
    if name != character.name and name_problem(name):
        return "The new name is blank or a mention. Return the dossier."
    if holder := rival(ctx, name, character):
        return f"The name {holder.name} has been taken since. Return the dossier."
    return None


def band_called(typed: str, npcs: Sequence[Character]) -> list[Character]:
    """Pick those of the NPCs whom “Thug” or “all Thug” means as a band."""
    key = fold(typed)
    for band in (key, key.removeprefix(fold(WHOLE_BAND))):
        if members := [npc for npc in npcs if npc.in_band == band]:
            return members
    return []

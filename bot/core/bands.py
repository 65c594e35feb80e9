"""Naming several characters at once: by a list, or by the band that they were added as."""

import re
from collections import Counter
from collections.abc import Callable

from bot import limits
from bot.core import lookup, seats
from bot.core.audience import only_public
from bot.core.context import Context, Refusal
from bot.names import fold
from bot.store.characters import Character

# Says that the band is meant where an NPC has the band's very name.
WHOLE_BAND = "all "
EVERYONE = "everyone"
MOST_NAMES = 50


def npcs_named(ctx: Context, typed: str) -> list[Character]:
    """Find NPCs from a list such as “Thug, Boss”. A name wins over a band, and may hold commas."""
    ctx.require_navigator()
    return _named_among(typed, lookup.npcs(ctx), lambda name: [lookup.npc(ctx, name)])


def characters_named(ctx: Context, typed: str, *, standing: bool = False) -> list[Character]:
    """Find players' characters too in such a list, where a mention or “everyone” also serves.

    With `standing`, “everyone” leaves out the fallen.
    """
    ctx.require_navigator()

    def otherwise(name: str) -> list[Character]:
        if fold(name).removeprefix("@") != EVERYONE:
            return [lookup.anyone(ctx, name)]
        if found := everyone(ctx):
            return [one for one in found if one.standing or not standing]
        where = "this scene" if ctx.scene else "this server"
        raise Refusal(f"No player has a character in {where} yet. Give names instead.")

    return _named_among(typed, lookup.in_view(ctx), otherwise)


def everyone(ctx: Context) -> list[Character]:
    """List the players' characters in the scene or, outside any, the server's active ones.

    From the Navigators' channel, the scene is the one that is running, if only one is.
    """
    if scene := seats.scene_meant(ctx):
        return [one for one in seats.seated(ctx, scene) if not one.npc]
    in_play = ctx.store.characters.in_play(ctx.guild_id)
    return [one for one in in_play if one.active and one.player_id]


def _named_among(
    typed: str, among: list[Character], otherwise: Callable[[str], list[Character]]
) -> list[Character]:
    known = _known(among)
    parts = [part for part in typed.split(",") if fold(part)] or [typed]
    if len(parts) > MOST_NAMES:
        raise Refusal(f"A list holds at most {MOST_NAMES} names. A band's name covers all of it.")
    found: dict[int, Character] = {}
    while parts:
        lengths = range(min(len(parts), limits.NAME), 0, -1)
        length = next((n for n in lengths if _key(",".join(parts[:n])) in known), 1)
        name, parts = ",".join(parts[:length]), parts[length:]
        # An old name can fold to the same key as a mention.
        mention = lookup.MENTION.fullmatch(name.strip())
        meant = (None if mention else known.get(_key(name))) or otherwise(name)
        found |= {npc.id: npc for npc in meant}
    return list(found.values())


def _key(name: str) -> str:
    return fold(name[: limits.LINE]).strip(",")


def _known(characters: list[Character]) -> dict[str, list[Character]]:
    bands: dict[str, list[Character]] = {}
    for npc in characters:
        if band := npc.in_band:
            bands.setdefault(_key(band), []).append(npc)
    whole = {fold(WHOLE_BAND) + band: members for band, members in bands.items()}
    # Old names can share a key, and are then looked up one by one.
    holders = Counter(_key(character.name) for character in characters)
    return whole | bands | {key: [c] for c in characters if holders[key := _key(c.name)] == 1}


def band_names(npcs: list[Character]) -> list[str]:
    """List what to type for each band."""
    taken = {fold(npc.name) for npc in npcs}
    stems = dict.fromkeys(npc.name.rpartition(" ")[0] for npc in npcs if npc.in_band)
    return [WHOLE_BAND + stem if fold(stem) in taken else stem for stem in stems]


def target_named(ctx: Context, typed: str, attacker: Character) -> Character:
    """Find whom an attack is aimed at. A band's name means the first of it that is standing."""
    if lookup.holders(ctx, typed) or lookup.MENTION.fullmatch(typed.strip()):
        return lookup.anyone(ctx, typed)
    key = _key(re.sub(r"(?i)^(?:the|an?) ", "", typed))
    in_view = only_public(ctx, ctx.store.characters.in_play(ctx.guild_id))
    band = [c for c in in_view if c.in_band and _key(c.in_band) == key and c is not attacker]
    standing = sorted((c for c in band if c.standing), key=lambda c: c.id not in ctx.cast)
    return standing[0] if standing else lookup.anyone(ctx, typed)


def next_standing(ctx: Context, character: Character, opponent: Character) -> Character:
    """Give the character or, once an NPC is down, the next of its band that is not."""
    if character.standing or not character.in_band:
        return character
    in_play = ctx.store.characters.in_play(character.guild_id)
    band = [
        c
        for c in only_public(ctx, in_play)
        if c.in_band == character.band and c.standing and c is not opponent
    ]
    return next((c for c in band if c.id > character.id), band[0] if band else character)

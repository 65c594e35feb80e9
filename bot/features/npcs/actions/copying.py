"""Adding NPCs at one level, or from the sheet of an NPC who is already there."""

from dataclasses import dataclass, replace

from bot import limits
from bot.core import lookup
from bot.core.audience import is_public
from bot.core.bands import npcs_named
from bot.core.context import Context, Refusal
from bot.core.skills import current_sheet
from bot.features.characters.actions import portraits
from bot.features.npcs.actions import npcs
from bot.names import fold
from bot.rules.levels import Level
from bot.rules.wounds import WOUND_POINTS
from bot.store.characters import Character


@dataclass(frozen=True)
class Added:
    npcs: list[Character]
    original: Character | None
    level: Level | None
    # Whether the one NPC has the name of a band, which that name therefore no longer means.
    hides_band: bool = False


def add(
    ctx: Context,
    name: str,
    level: Level | None,
    count: int,
    points: int | None,
    like: str | None,
    hidden: bool | None = None,
) -> Added:
    """Add NPCs at one level, or as unhurt copies.

    A given level or points replace the original's.
    """
    ctx.require_navigator()
    if like is None and level is not None:
        points = points or WOUND_POINTS
        added = npcs.add(ctx, name, level, count, points, hidden=bool(hidden))
        hides_band = any(npc.in_band == added[0].name_key for npc in lookup.npcs(ctx))
        return Added(added, None, level, hides_band)
    namesake = _namesake(ctx, lookup.typed_text(name, "name", limits.NAME))
    original = namesake if like is None else _one(ctx, like)
    if original is None:
        raise Refusal("No NPC has that name to copy. Give a level, or name an NPC with like.")
    sheet = current_sheet(ctx, original)
    sheet = sheet if level is None else replace(sheet, everything_else=level)
    points = points or original.max_points
    # Unless asked for, a copy in plain sight would give a hidden original away.
    hidden = not is_public(ctx, original) if hidden is None else hidden
    copies = npcs.add(ctx, name, sheet, count, points, numbered=namesake is not None, hidden=hidden)
    for copy in copies:
        copy.standing_defence, copy.manual = original.standing_defence, original.manual
        ctx.store.characters.save(copy)
        portraits.copy(ctx, original, copy)
    return Added(copies, original, level)


def _namesake(ctx: Context, name: str) -> Character | None:
    """Find the NPC with that very name, or else the first of the band that has it."""
    everyone, key = lookup.npcs(ctx), fold(name)
    named = [npc for npc in everyone if fold(npc.name) == key]
    return next(iter(named or [npc for npc in everyone if npc.in_band == key]), None)


def _one(ctx: Context, typed: str) -> Character:
    first, *others = npcs_named(ctx, typed)
    if any(not first.in_band or other.in_band != first.in_band for other in others):
        raise Refusal("Copies come from one sheet. Name one NPC or one band with like.")
    return first

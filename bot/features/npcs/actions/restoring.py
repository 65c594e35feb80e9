"""Bringing removed NPCs back as they were. The contests that their removal voided stay void."""

from dataclasses import dataclass
from itertools import groupby

from bot import limits
from bot.core import lookup
from bot.core.audience import only_public
from bot.core.bands import WHOLE_BAND, band_names
from bot.core.context import Context, Refusal
from bot.core.ledger import write_entry
from bot.core.seats import seat
from bot.core.withdrawal import reinstate
from bot.features.characters.actions.naming import band_called
from bot.features.characters.actions.saving import over_limit
from bot.names import fold
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind


@dataclass(frozen=True)
class Restoration:
    entry: Entry
    npcs: list[Character]
    # The former and the new name of each whose name had been taken.
    renamed: list[tuple[str, str]]


def restorable(ctx: Context) -> list[str]:
    """List each band's name and then the NPCs one by one, the latest to be removed first."""
    ctx.require_navigator()
    removed = ctx.store.characters.removed(ctx.guild_id)
    return [*band_names(removed), *(npc.name for npc in removed)]


def restore(ctx: Context, typed: str) -> Restoration:
    ctx.require_navigator()
    npcs = _meant(ctx, lookup.typed_text(typed, "name", limits.NAME + len(WHOLE_BAND)))
    if full := over_limit(ctx, len(npcs), npc=True):
        raise Refusal(full)
    former = [npc.name for npc in npcs]
    entry = write_entry(ctx, ctx.here, Kind.NPCS_RESTORED, secret=not only_public(ctx, npcs))
    for npc in npcs:
        reinstate(ctx, npc, write_entry(ctx, entry, Kind.REINSTATED, entry, character_id=npc.id))
        seat(ctx, ctx.here, npc)
    renamed = [(old, npc.name) for old, npc in zip(former, npcs, strict=True) if old != npc.name]
    return Restoration(entry, npcs, renamed)


def _meant(ctx: Context, typed: str) -> list[Character]:
    """Find the last removed NPC of that name or, failing that, the band."""
    removed, key = ctx.store.characters.removed(ctx.guild_id), fold(typed)
    latest = {fold(npc.name): npc for npc in reversed(removed)}
    if key in latest:
        return [latest[key]]
    if members := band_called(typed, removed):
        return _latest_band(ctx, members)
    if any(key in (fold(npc.name), npc.in_band) for npc in lookup.npcs(ctx)):
        raise Refusal(
            f"{typed} is in play, so there is nothing to restore. /npc list shows who is."
        )
    hint = "Pick one from the list, or make one with /npc add."
    return [lookup.among(typed, list(latest.values()), hint, "No removed NPC")]


def _latest_band(ctx: Context, members: list[Character]) -> list[Character]:
    """Gather a band removal by removal, until a repeated name shows an earlier band."""

    def removal(npc: Character) -> int | None:
        entry = ctx.store.ledger.latest_move(npc.id)
        return entry.cause_id if entry else None

    band: dict[str, Character] = {}
    for _, together in groupby(members, removal):
        named = {fold(npc.name): npc for npc in reversed(list(together))}
        if band.keys() & named.keys():
            break
        band |= named
    return sorted(band.values(), key=lambda npc: npc.id)

"""Removing NPCs. It is on the record, so /navigator undo takes it back."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.core import drafts
from bot.core.audience import is_public
from bot.core.bands import npcs_named
from bot.core.context import Context, Place, Refusal
from bot.core.fingerprints import fingerprint
from bot.core.ledger import post_entry, write_entry
from bot.core.withdrawal import withdraw
from bot.features.contests.actions.departures import contests_to_void
from bot.names import fold
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind

_IDS = TypeAdapter(list[int])


@dataclass(frozen=True)
class RemovalQuestion:
    draft_id: int
    npcs: list[Character]
    contest_ids: list[int]

    @property
    def version(self) -> int:
        return _version(self.npcs, self.contest_ids)


@dataclass(frozen=True)
class Removal:
    entry: Entry
    npcs: list[Character]


def _version(npcs: list[Character], contest_ids: list[int]) -> int:
    return fingerprint(([npc.name for npc in npcs], contest_ids))


def keep_named(ctx: Context, npcs: list[Character]) -> int:
    """Note whom a confirmation lists, so that it removes nobody else."""
    return drafts.keep(ctx, [npc.id for npc in npcs], _IDS)


def take_named(ctx: Context, draft_id: int) -> list[Character]:
    npcs = (ctx.store.characters[npc_id] for npc_id in drafts.take(ctx, draft_id, _IDS))
    return [npc for npc in npcs if not npc.retired]


def open_contest_ids(ctx: Context, npcs: list[Character]) -> list[int]:
    """Find the contests that removing these NPCs would void."""
    return sorted({loaded.contest.id for npc in npcs for loaded in contests_to_void(ctx, npc)})


def remove(ctx: Context, typed: str) -> Removal | RemovalQuestion:
    """Remove NPCs, asking first unless it is one, named in full, that is in no open contest."""
    npcs = npcs_named(ctx, typed)
    contests = open_contest_ids(ctx, npcs)
    if contests or [fold(npc.name) for npc in npcs] != [fold(typed)]:
        return RemovalQuestion(keep_named(ctx, npcs), npcs, contests)
    return _remove(ctx, npcs)


def confirm(ctx: Context, draft_id: int, version: int | None) -> Removal | RemovalQuestion:
    """Remove the NPCs that were named, or ask again if the question would now differ."""
    ctx.require_navigator()
    npcs = take_named(ctx, draft_id)
    if not npcs:
        raise Refusal("Those NPCs are already removed. /npc list shows who is left.")
    contests = open_contest_ids(ctx, npcs)
    if version != _version(npcs, contests):
        return RemovalQuestion(keep_named(ctx, npcs), npcs, contests)
    return _remove(ctx, npcs)


def _remove(ctx: Context, npcs: list[Character]) -> Removal:
    return Removal(clear(ctx, ctx.here, npcs), npcs)


def clear(ctx: Context, place: Place, npcs: list[Character], cause: Entry | None = None) -> Entry:
    """Take the NPCs out of play. The hidden ones get an entry of their own, which is secret."""
    parts = ([npc for npc in npcs if is_public(ctx, npc) is seen] for seen in (False, True))
    return [_clear(ctx, place, part, cause) for part in parts if part][-1]


def _clear(ctx: Context, place: Place, npcs: list[Character], cause: Entry | None) -> Entry:
    """Remove them under one entry, which is posted only if a contest or an intent ends with it."""
    entry = write_entry(ctx, place, Kind.CLEARED, cause, secret=not is_public(ctx, npcs[0]))
    ended_something = False
    for npc in npcs:
        removed = write_entry(ctx, place, Kind.REMOVED, entry, character_id=npc.id)
        withdraw(ctx, npc, removed)
        ended_something |= any(is_public(ctx, e) for e in ctx.store.ledger.caused_by(removed.id))
    return post_entry(ctx, entry) if ended_something and cause is None else entry

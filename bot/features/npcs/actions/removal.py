"""Removing NPCs and restoring them. Both are in the ledger, and so can be undone."""

from dataclasses import dataclass
from itertools import groupby

from pydantic import TypeAdapter

from bot import limits
from bot.core import drafts, lookup
from bot.core.audience import is_public, only_public
from bot.core.context import Context, Place, Refusal, Way
from bot.core.drafts import fingerprint
from bot.core.feature import Undo
from bot.core.ledger import post_entry, write_entry
from bot.core.lookup import WHOLE_BAND, band_names, npcs_named
from bot.core.seats import seat
from bot.core.withdrawal import reinstate, withdraw
from bot.features.characters.actions.saving import band_named, over_limit
from bot.features.contests.actions.departures import contests_to_void
from bot.names import fold
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind

_IDS = TypeAdapter(list[int])
_WITH_GAME = "with a game"


@dataclass(frozen=True)
class RemovalQuestion:
    """The NPCs to remove and the contests that would be void, for a Navigator to confirm."""

    draft_id: int
    npcs: list[Character]
    contest_ids: list[int]

    @property
    def version(self) -> int:
        return _version(self.npcs, self.contest_ids)


@dataclass(frozen=True)
class Removal:
    """The NPCs who have just been removed."""

    npcs: list[Character]


@dataclass(frozen=True)
class Restoration:
    """The NPCs who have just been restored."""

    npcs: list[Character]
    # The former and the new name of each NPC whose name had been taken.
    renamed: list[tuple[str, str]]


def _version(npcs: list[Character], contest_ids: list[int]) -> int:
    return fingerprint(([npc.name for npc in npcs], contest_ids))


def keep_named(ctx: Context, npcs: list[Character]) -> int:
    """Store the ids of the NPCs that a confirmation lists, and give the draft's id."""
    return drafts.keep(ctx, [npc.id for npc in npcs], _IDS)


def take_named(ctx: Context, draft_id: int) -> list[Character]:
    """Load the listed NPCs who are still in play, and delete the confirmation's draft."""
    npcs = (ctx.store.characters[npc_id] for npc_id in drafts.take(ctx, draft_id, _IDS))
    return [npc for npc in npcs if not npc.retired]


def open_contest_ids(ctx: Context, npcs: list[Character]) -> list[int]:
    """Find the contests that removing these NPCs would void."""
    return sorted({loaded.contest.id for npc in npcs for loaded in contests_to_void(ctx, npc)})


def remove(ctx: Context, typed: str) -> Removal | RemovalQuestion:
    """Remove NPCs for a Navigator. Ask first, except for one fully named NPC in no open contest."""
    npcs = npcs_named(ctx, typed)
    contests = open_contest_ids(ctx, npcs)
    if contests or [fold(npc.name) for npc in npcs] != [fold(typed)]:
        return RemovalQuestion(keep_named(ctx, npcs), npcs, contests)
    clear(ctx, ctx.here, npcs)
    return Removal(npcs)


def confirm(ctx: Context, draft_id: int, version: int | None) -> Removal | RemovalQuestion:
    """Remove the NPCs that a Navigator confirmed, or ask again if the question is outdated.

    `version` is the fingerprint of the names and contests that the question showed.
    """
    ctx.require_navigator()
    npcs = take_named(ctx, draft_id)
    if not npcs:
        raise Refusal("Those NPCs are already removed.", Way.NPCS)
    contests = open_contest_ids(ctx, npcs)
    if version != _version(npcs, contests):
        return RemovalQuestion(keep_named(ctx, npcs), npcs, contests)
    clear(ctx, ctx.here, npcs)
    return Removal(npcs)


def clear(
    ctx: Context,
    place: Place,
    npcs: list[Character],
    cause: Entry | None = None,
    *,
    with_game: bool = False,
) -> None:
    """Take the NPCs out of play under one ledger entry. Hidden NPCs get a separate, secret one.

    NPCs that go `with_game`, as it is reset or replaced, cannot be brought back by an undo.
    """
    parts = ([npc for npc in npcs if is_public(ctx, npc) is seen] for seen in (False, True))
    for part in filter(None, parts):
        _clear(ctx, place, part, cause, _WITH_GAME if with_game else None)


def _clear(
    ctx: Context, place: Place, npcs: list[Character], cause: Entry | None, note: str | None
) -> None:
    """Remove NPCs under one entry. With no `cause`, post it if a public contest or intent ends."""
    secret = not is_public(ctx, npcs[0])
    entry = write_entry(ctx, place, Kind.CLEARED, cause, secret=secret, note=note)
    ended_something = False
    for npc in npcs:
        removed = write_entry(ctx, place, Kind.REMOVED, entry, character_id=npc.id)
        withdraw(ctx, npc, removed)
        ended_something |= any(is_public(ctx, e) for e in ctx.store.ledger.caused_by(removed.id))
    if ended_something and cause is None:
        post_entry(ctx, entry)


def restorable(ctx: Context) -> list[str]:
    """List the removed bands and then NPCs, latest first, for a Navigator's autocomplete."""
    ctx.require_navigator()
    removed = ctx.store.characters.removed(ctx.guild_id)
    return [*band_names(removed), *(npc.name for npc in removed)]


def restore(ctx: Context, typed: str) -> Restoration:
    """Bring a removed NPC or band back into play and into the scene here, for a Navigator.

    An NPC whose name has been taken since is renamed.
    """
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
    return Restoration(npcs, renamed)


def _meant(ctx: Context, typed: str) -> list[Character]:
    """Find the last removed NPC of that name, else the band, else one whose name fits in part."""
    removed, key = ctx.store.characters.removed(ctx.guild_id), fold(typed)
    latest = {fold(npc.name): npc for npc in reversed(removed)}
    if key in latest:
        return [latest[key]]
    if members := band_named(typed, removed):
        return _latest_band(ctx, members)
    if any(key in (fold(npc.name), npc.in_band) for npc in lookup.npcs(ctx)):
        raise Refusal(f"{typed} is in play, so there is nothing to restore.", Way.NPCS)
    return [lookup.among(typed, list(latest.values()), Way.NPCS, "No removed NPC")]


def _latest_band(ctx: Context, members: list[Character]) -> list[Character]:
    """Pick the most recently removed band from `members`, who are listed latest first.

    Removals are joined until one repeats a name, which marks an earlier band.
    """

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


def _restored_by(ctx: Context, entry: Entry) -> list[Character]:
    """List the NPCs that the entry restored and that have not been removed since."""
    ledger = ctx.store.ledger
    moves = ledger.caused_by(entry.id)
    npcs = ((ctx.store.characters[move.character_id], move) for move in moves)
    return [npc for npc, move in npcs if ledger.latest_move(npc.id) is move]


def _removed_by(ctx: Context, entry: Entry) -> list[Character]:
    """List the NPCs that the entry removed and that have not been restored since."""
    removals = ctx.store.ledger.caused_by(entry.id)
    npcs = (ctx.store.characters[removal.character_id] for removal in removals)
    return [npc for npc in npcs if npc.retired and ctx.store.ledger.latest_move(npc.id) in removals]


def _cannot_return(ctx: Context, entry: Entry) -> str | None:
    if entry.note == _WITH_GAME:
        return "cannot be undone, because those NPCs went with their game"
    returning = len(_removed_by(ctx, entry))
    if over_limit(ctx, returning, npc=True):
        return f"would bring the server past {limits.NPCS} NPCs. Make room with /npc remove"
    return None if returning else "cannot be undone, because those NPCs are back already"


def _bring_back(ctx: Context, entry: Entry, undo: Entry) -> None:
    for npc in _removed_by(ctx, entry):
        reinstate(ctx, npc, undo)


def _cannot_leave(ctx: Context, entry: Entry) -> str | None:
    in_play = _restored_by(ctx, entry)
    return None if in_play else "cannot be undone, because those NPCs are gone again"


def _names_hidden(ctx: Context, entry: Entry) -> bool:
    moves = ctx.store.ledger.caused_by(entry.id)
    named = (ctx.store.characters[move.character_id] for move in moves)
    return not is_public(ctx, entry) and not all(is_public(ctx, npc) for npc in named)


def _remove_again(ctx: Context, entry: Entry, undo: Entry) -> None:
    for npc in _restored_by(ctx, entry):
        # What follows for an NPC who has been revealed is no secret, and is posted by itself.
        cause = undo if is_public(ctx, undo) or not is_public(ctx, npc) else None
        removed = write_entry(ctx, entry, Kind.REMOVED, cause, character_id=npc.id)
        withdraw(ctx, npc, cause and removed)


REMOVAL = Undo(_cannot_return, _bring_back)
RESTORING = Undo(_cannot_leave, _remove_again, _names_hidden)

"""Loading a ledger entry for its notice, the undo menu, a recap or a transcript."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.audience import is_public, only_public
from bot.core.context import Context
from bot.core.feature import FEATURES, EntryView
from bot.core.tasks import Task
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind
from bot.store.posts import PostKind


def entry_view(ctx: Context, entry: Entry, *, for_notice: bool = False) -> EntryView:
    """Load the characters and entries that an entry names. A public removal omits hidden NPCs.

    `for_notice` tells the entry's feature that the view is for the public notice.
    """
    store = ctx.store
    of_npcs = entry.kind in (Kind.CLEARED, Kind.NPCS_RESTORED)
    caused = store.ledger.caused_by(entry.id) if of_npcs else []
    removals = only_public(ctx, caused) if is_public(ctx, entry) else caused
    view = EntryView(
        entry=entry,
        type=FEATURES.entries[entry.kind],
        mark=_mark(ctx, entry),
        character=store.characters[entry.character_id] if entry.character_id else None,
        other=store.characters[entry.other_id] if entry.other_id else None,
        undone=entry_view(ctx, store.ledger[entry.refers_to]) if entry.kind is Kind.UNDO else None,
        removed=[named_at(ctx, store.characters[r.character_id], r.id) for r in removals],
    )
    return view.type.extend(ctx, view, for_notice) if view.type.extend else view


def notice_view(ctx: Context, entry: Entry) -> EntryView:
    """Load an entry for its notice, with its public consequences.

    The view also says whether the entry awaits a Navigator, or has been taken back.
    """
    view = entry_view(ctx, entry, for_notice=True)
    public = (caused for caused in consequences(ctx, entry) if is_public(ctx, caused))
    view = replace(view, consequences=[entry_view(ctx, caused) for caused in public])
    if view.undone:
        undone = (caused.undone for caused in view.consequences if caused.undone)
        together = [one for one in undone if is_public(ctx, one.entry)]
        return replace(view, undone=replace(view.undone, consequences=together))
    if view.type.awaits_navigator(ctx, entry):
        return replace(view, tasks=[Task(entry.kind, entry.id, entry)])
    if view.type.undo and ctx.store.ledger.taken_back(entry.id):
        return replace(view, taken_back=True)
    return view


def consequences(ctx: Context, entry: Entry) -> Iterator[Entry]:
    """List the entries that an entry caused, directly or not, except for contests' results."""
    for caused in ctx.store.ledger.caused_by(entry.id):
        if not caused.result:
            yield caused
            yield from consequences(ctx, caused)


def named_at(ctx: Context, character: Character, entry_id: int) -> Character:
    """Copy the character under the name that it had when the entry was written."""
    name = ctx.store.ledger.name_at(character.id, entry_id)
    return replace(character, name=name) if name else character


def _mark(ctx: Context, entry: Entry) -> str:
    """Name the entry as “Record 7” or, by its contest, as “2nd ruling on contest 12”.

    An entry with neither a number nor a contest gets an empty name.
    """
    if entry.number or not entry.contest_id:
        return f"Record {entry.number}" if entry.number else ""
    store, kinds, row = ctx.store, FEATURES.entries, ctx.store.contests[entry.contest_id]
    sharing = store.contests.in_round(row.round_id) if row.round_id and row.is_check else [row]
    history = (earlier for one in sharing for earlier in store.ledger.of_contest(one.id))
    lead = kinds[entry.kind].lead
    alike = (e for e in history if e.id < entry.id and kinds[e.kind].lead == lead)
    place = 1 + sum(bool(store.posts.about(e.id, PostKind.ENTRY)) for e in alike)
    lead = f"{_ordinal(place)} {lead.lower()}" if place > 1 else lead
    return f"{lead} {row.title}"


def _ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"

"""Applying an edge to a contest, and using up one that holds once."""

from bot.core.announcements import Announcement
from bot.core.context import Context
from bot.core.outbox import redraw_boards
from bot.core.seats import seat
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.tables import Edges, StandingEdge
from bot.rules.contest import Role
from bot.store.characters import Character
from bot.store.contests import Edge
from bot.store.ledger import Entry, Kind


def apply_edges(loaded: LoadedContest) -> None:
    """Give each side the edge that it holds, at the moment that the levels are revealed."""
    contest, edges = loaded.contest, loaded.ctx.store[Edges]
    for side in map(loaded.side, Role):
        if side.character_id and side.edge is None:
            held = edges.current(contest.guild_id, contest.scene_id, side.character_id)
            # One that is used up leaves the board, which would give a secret away.
            if held and (loaded.audience.public or not held.once):
                side.edge = Edge(held.id, held.levels, held.reason)
    set_edges_used(loaded, used=True)


def set_edges_used(loaded: LoadedContest, *, used: bool) -> None:
    """Use up the contest's `once` edges or give them back, unless another contest has them."""
    edges, contest_id = loaded.ctx.store[Edges], loaded.contest.id
    before, after = (None, contest_id) if used else (contest_id, None)
    for side in loaded.sides:
        held = edges.get(side.edge.id) if side.edge else None
        if held and held.once and held.used_by == before:
            held.used_by = after
            edges.save(held)
            redraw_boards(loaded.ctx, loaded.member(side))


def describe(levels: int, reason: str | None, once: bool = False) -> str:
    return f"{levels:+}{' once' if once else ''}{f' ({reason})' if reason else ''}"


def set_edge(
    ctx: Context,
    told: Announcement,
    character: Character,
    levels: int,
    reason: str | None,
    once: bool,
) -> None:
    """Give an edge for the scene or, outside any, for the whole server. 0 clears it everywhere."""
    entry = told.add(Kind.EDGE, character, note=describe(levels, reason, once) if levels else None)
    ctx.store[Edges].add(
        StandingEdge(
            id=entry.id,
            guild_id=entry.guild_id,
            scene_id=entry.scene_id if levels else None,
            character_id=character.id,
            levels=levels,
            reason=reason,
            once=once,
        )
    )
    seat(ctx, entry, character)
    redraw_boards(ctx, character)


def take_back(ctx: Context, entry: Entry, _: Entry) -> None:
    """Delete an undone edge. Contests that it has already touched keep it."""
    ctx.store[Edges].delete(ctx.store[Edges][entry.id])
    redraw_boards(ctx, ctx.store.characters[entry.character_id])

"""Applying an edge to a contest, and using up one that holds once."""

from bot.core.outbox import redraw_boards
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.tables import Edges
from bot.rules.contest import Role
from bot.store.contests import Edge


def apply_edges(loaded: LoadedContest) -> None:
    """At the moment that the levels are revealed."""
    contest, edges = loaded.contest, loaded.ctx.store[Edges]
    for side in map(loaded.side, Role):
        if side.character_id and side.edge is None:
            held = edges.current(contest.guild_id, contest.scene_id, side.character_id)
            # Using one up would tell its player that something had happened to them.
            if held and not (held.once and side is loaded.unaware):
                side.edge = Edge(held.id, held.levels, held.reason)
    set_edges_used(loaded, used=True)


def set_edges_used(loaded: LoadedContest, *, used: bool) -> None:
    edges = loaded.ctx.store[Edges]
    for side in loaded.sides:
        held = edges.get(side.edge.id) if side.edge else None
        if held and held.once and held.used != used:
            held.used = used
            edges.save(held)
            redraw_boards(loaded.ctx, loaded.member(side))


def describe(levels: int, reason: str | None, once: bool = False) -> str:
    return f"{levels:+}{' once' if once else ''}{f' ({reason})' if reason else ''}"

"""Edges: levels up or down that a character holds ahead of its contests."""

from dataclasses import dataclass

from bot.store.base import Row, Table
from bot.store.policy import THEIRS, Policy, Section, name_of


@dataclass(kw_only=True)
class StandingEdge(Row):
    guild_id: int
    # None for one that holds on the whole server.
    scene_id: int | None
    character_id: int
    levels: int
    reason: str | None
    once: bool
    # The contest that has used up one that holds once.
    used_by: int | None = None


class Edges(Table[StandingEdge]):
    name, row_type = "edges", StandingEdge

    def current(
        self, guild_id: int, scene_id: int | None, character_id: int
    ) -> StandingEdge | None:
        """Find the edge that holds. Each replaces the one before, which returns if it is undone."""
        clause = """WHERE guild_id = ? AND character_id = ?
                    AND (scene_id IS NULL OR scene_id = ?) ORDER BY id DESC"""
        latest = self._first(clause, guild_id, character_id, scene_id)
        return latest if latest and latest.levels and not latest.used_by else None


POLICIES = (
    Policy(
        "edges",
        export={
            "edges": Section(
                f"""SELECT id AS _entry, guild_id, {name_of("character_id")} AS character, levels,
                        reason, once, used_by NOT NULL AS used
                    FROM edges WHERE character_id IN {THEIRS} ORDER BY id"""
            )
        },
        nothing_personal="An edge is a Navigator's ruling on a character, and its server's.",
        purge_in_steps=True,
    ),
)

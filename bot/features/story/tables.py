"""What a recap asks of a scene, without loading its ledger."""

import sqlite3
from typing import NamedTuple

from bot.rules.wounds import Condition

_NOTES = """FROM ledger INDEXED BY scene_notes
    WHERE kind = 'note' AND scene_id = :scene AND NOT secret AND (:before IS NULL OR id < :before)
    AND NOT EXISTS (SELECT 1 FROM ledger AS undo
                    WHERE undo.refers_to = ledger.id AND undo.kind IN ('undo', 'reopened'))"""
# A ruling, an undo or an ending can come from any channel, and anyone can be named as a target,
# so none of those shows that a person was there.
_PLAYED = """SELECT 1 FROM ledger WHERE scene_id = :scene AND (
    actor_id = :user AND cause_id IS NULL
        AND kind IN ('declared', 'round', 'challenge', 'intent', 'note', 'wound', 'revival')
    OR EXISTS (
        SELECT 1 FROM sides JOIN characters ON characters.id = sides.character_id
        WHERE sides.contest_id = ledger.contest_id AND (
            thrown_by = :user AND NOT npc
            OR role IS NULL AND owner_id = :user AND NOT EXISTS (
                SELECT 1 FROM ledger AS later WHERE later.character_id = characters.id
                    AND later.id > ledger.id AND later.to_user_id = :user)))) LIMIT 1"""


class Final(NamedTuple):
    """A character as its scene ended."""

    condition: Condition
    hidden: bool


class Recaps:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def keep_finals(self, scene_id: int) -> None:
        sql = """UPDATE scene_cast SET final_points = points, final_maximum = max_points,
                     final_dead = dead, final_hidden = characters.hidden
                 FROM characters WHERE scene_id = ? AND characters.id = character_id"""
        self._execute(sql, (scene_id,))

    def finals(self, scene_id: int) -> dict[int, Final]:
        sql = """SELECT character_id, final_points, final_maximum, final_dead, final_hidden
                 FROM scene_cast WHERE scene_id = ? AND final_points IS NOT NULL"""
        return {
            character_id: Final(Condition(points, maximum, bool(dead)), bool(hidden))
            for character_id, points, maximum, dead, hidden in self._execute(sql, (scene_id,))
        }

    def falls(self, scene_id: int) -> list[int]:
        """List the entries that announced a knockout or a death."""
        sql = """SELECT id FROM ledger WHERE scene_id = ? AND (kind = 'death'
                     OR kind IN ('outcome', 'wound') AND amount AND NOT healing
                         AND points = 0 AND points_before IS NOT 0)"""
        return [entry_id for (entry_id,) in self._execute(sql, (scene_id,))]

    def revised(self, scene_id: int, before: int | None) -> set[int]:
        """List the cast for whom something from before that entry was corrected or undone."""
        sql = """SELECT character_id FROM scene_cast WHERE scene_id = :scene AND EXISTS (
                     SELECT 1 FROM ledger WHERE character_id = scene_cast.character_id
                         AND id >= (SELECT min(id) FROM ledger WHERE scene_id = :scene)
                         AND refers_to < coalesce(:before, id))"""
        rows = self._execute(sql, {"scene": scene_id, "before": before})
        return {character_id for (character_id,) in rows}

    def latest_notes(self, scene_id: int, before: int | None, limit: int) -> list[tuple[int, str]]:
        sql = f"SELECT id, note {_NOTES} ORDER BY id DESC LIMIT :limit"
        return self._execute(sql, {"scene": scene_id, "before": before, "limit": limit}).fetchall()

    def count_notes(self, scene_id: int, before: int | None) -> int:
        sql = f"SELECT count(*) {_NOTES}"
        return int(self._execute(sql, {"scene": scene_id, "before": before}).fetchone()[0])

    def played_in(self, scene_id: int, user_id: int) -> bool:
        return bool(self._execute(_PLAYED, {"scene": scene_id, "user": user_id}).fetchall())

"""The readers of whispers and clues, and the queries behind a recap."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.wounds import Condition
from bot.store.base import Queries, Row, Table
from bot.store.policy import Policy, Section, name_of

# A ruling, an undo or an ending can come from any channel, and anyone can be named as a target,
# so none of those shows that a person was there.
_PLAYED = """SELECT 1 FROM ledger WHERE scene_id = :scene AND (
    actor_id = :user AND cause_id IS NULL
        AND kind IN ('declared', 'round', 'challenge', 'intent', 'note', 'wound', 'revival',
                     'speech', 'whisper')
    OR EXISTS (
        SELECT 1 FROM sides JOIN characters ON characters.id = sides.character_id
        WHERE sides.contest_id = ledger.contest_id AND (
            thrown_by = :user AND NOT npc
            OR role IS NULL AND owner_id = :user AND NOT EXISTS (
                SELECT 1 FROM ledger AS later WHERE later.character_id = characters.id
                    AND later.id > ledger.id AND later.to_user_id = :user)))) LIMIT 1"""


@dataclass(kw_only=True)
class Reader(Row):
    """A person's access to a whisper or a clue, kept even if their character changes hands."""

    guild_id: int
    passage_id: int
    # None for the Navigators.
    user_id: int | None
    character_id: int | None = None
    # The contest that earned a clue. Access ends if its success is overturned.
    contest_id: int | None = None
    at: int
    read: bool = False


class Readers(Table[Reader]):
    name, row_type = "readers", Reader

    def of(self, passage_id: int) -> list[Reader]:
        return self._all("WHERE passage_id = ? ORDER BY id", passage_id)

    def lately(self, guild_id: int | None, user_id: int | None, since: int) -> list[Reader]:
        """List a person's readings since the time `since`, on one server or, with None, on all.

        On one server, no `user_id` means the Navigators.
        """
        if guild_id is None:
            return self._all("WHERE user_id = ? AND at >= ? ORDER BY id", user_id, since)
        clause = "WHERE guild_id = ? AND user_id IS ? AND at >= ? ORDER BY id"
        return self._all(clause, guild_id, user_id, since)

    def servers_with_unread(self, user_id: int) -> list[int]:
        sql = "SELECT DISTINCT guild_id FROM readers WHERE user_id = ? AND NOT read"
        return self._column(sql, user_id)


class Final(NamedTuple):
    """A character's condition, and whether it was hidden, when its scene ended."""

    condition: Condition
    hidden: bool


class Recaps(Queries):
    def finals(self, scene_id: int) -> dict[int, Final]:
        sql = """SELECT character_id, final_points, final_maximum, final_dead, final_hidden
                 FROM scene_cast WHERE scene_id = ? AND final_points IS NOT NULL"""
        return {
            character_id: Final(Condition(points, maximum, bool(dead)), bool(hidden))
            for character_id, points, maximum, dead, hidden in self._execute(sql, (scene_id,))
        }

    def falls(self, scene_id: int) -> list[int]:
        """List the ids of the scene's entries that announced a knockout or a death."""
        sql = """SELECT id FROM ledger WHERE scene_id = ? AND (kind = 'death'
                     OR kind IN ('outcome', 'wound') AND amount AND NOT healing
                         AND points = 0 AND points_before IS NOT 0)"""
        return [entry_id for (entry_id,) in self._execute(sql, (scene_id,))]

    def revised(self, scene_id: int, before: int | None) -> set[int]:
        """Give the ids of the scene's characters with an entry corrected or undone since it began.

        With `before`, an entry's id, only revisions of earlier entries count.
        """
        sql = """SELECT character_id FROM scene_cast WHERE scene_id = :scene AND EXISTS (
                     SELECT 1 FROM ledger WHERE character_id = scene_cast.character_id
                         AND id >= (SELECT min(id) FROM ledger WHERE scene_id = :scene)
                         AND refers_to < coalesce(:before, id))"""
        rows = self._execute(sql, {"scene": scene_id, "before": before})
        return {character_id for (character_id,) in rows}

    def played_in(self, scene_id: int, user_id: int) -> bool:
        return bool(self._execute(_PLAYED, {"scene": scene_id, "user": user_id}).fetchall())


POLICIES = (
    Policy(
        "readers",
        export={
            # A clue that they have yet to open may rest on a result that no longer stands.
            "words_received": Section(
                f"""SELECT iif(read, NULL, readers.guild_id) AS _members_of,
                        readers.guild_id, at, {name_of("readers.character_id")} AS character,
                        text FROM readers JOIN passages ON passages.id = passage_id
                    WHERE user_id = :user AND (read OR readers.contest_id IS NULL OR 'initiator' = (
                        SELECT winner FROM contests WHERE id = readers.contest_id))
                    ORDER BY readers.id"""
            )
        },
        erase_at_once=["DELETE FROM readers WHERE user_id = :user"],
        purge_in_steps=True,
    ),
)

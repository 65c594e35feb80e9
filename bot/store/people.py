"""Everything stored about one person, to hand over or to erase."""

import sqlite3
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from bot.store.contests import KEPT_FROM_SIDE
from bot.store.deletions import Erasures

ERASED_NAME = "Deleted character"
_MINE = "(SELECT id FROM characters WHERE owner_id = :user)"
# By their characters, or by them for a character that they have handed on since.
_DECLARED = f"""(guild_id IN (SELECT guild_id FROM characters WHERE owner_id = :user)
    AND declarer_id IN {_MINE}
    OR id IN (SELECT contest_id FROM ledger WHERE actor_id = :user AND kind = 'declared')
    AND NOT (SELECT npc FROM characters WHERE id = declarer_id))"""
_OTHER_PEOPLE = ("actor_id", "actor_name", "from_user_id", "to_user_id")

# Sealed throws and unrevealed secrets are left out: an export is a message like any other.
_EXPORT = {
    "preferences": "SELECT dms FROM users WHERE id = :user",
    "characters": "SELECT * FROM characters WHERE owner_id = :user",
    "sheets": f"SELECT * FROM sheets WHERE character_id IN {_MINE}",
    "last_defences": f"SELECT * FROM last_defences WHERE character_id IN {_MINE}",
    "drafts": "SELECT guild_id, body AS text FROM drafts WHERE user_id = :user",
    "contests": f"""SELECT contest_id, guild_id, channel_id, character_id, role, skill, level,
                        weapon, state, winner
                    FROM sides JOIN contests ON contests.id = contest_id
                    WHERE character_id IN {_MINE} AND NOT {KEPT_FROM_SIDE}""",
    "actions": f"SELECT id AS contest_id, action FROM contests WHERE {_DECLARED} AND action != ''",
    "ledger": f"""SELECT * FROM ledger
                  WHERE :user IN (actor_id, from_user_id, to_user_id) OR character_id IN {_MINE}
                  AND NOT EXISTS (SELECT 1 FROM contests WHERE id = contest_id AND secret)""",
    "edges": f"SELECT * FROM edges WHERE character_id IN {_MINE}",
    "treatments": f"SELECT * FROM treatments WHERE healer_id IN {_MINE}",
    "claims": "SELECT guild_id, character_id FROM claims WHERE user_id = :user",
    "navigator_of": "SELECT guild_id, seen_at FROM navigators WHERE user_id = :user",
    "scenes_started": "SELECT * FROM scenes WHERE started_by = :user",
    "tourneys_started": "SELECT id, guild_id, channel_id FROM tourneys WHERE starter_id = :user",
    "tourneys": """SELECT guild_id, event, entrants.*
                   FROM entrants JOIN tourneys ON tourneys.id = tourney_id WHERE user_id = :user""",
    "tourney_bouts": """SELECT pairings.tourney_id, round, finish, winner_id = entrants.id AS won,
                            json_extract(character_ids, '$[' || (first_id != entrants.id) || ']')
                                AS character_id
                        FROM entrants JOIN pairings USING (tourney_id)
                        WHERE user_id = :user AND entrants.id IN (first_id, second_id)""",
    "revealed_throws": """SELECT guild_id, user_id, fingers, won_practice FROM revealed_throws
                          WHERE user_id = :user ORDER BY id""",
    "drill_weeks": "SELECT began_at, asked, correct FROM drill_weeks WHERE user_id = :user",
    "bouts": "SELECT id, guild_id FROM bouts WHERE :user IN (host_id, friend_id)",
    "drill": """SELECT json_extract(state, '$.asked') AS asked,
                       json_extract(state, '$.right') AS "right" FROM drills WHERE id = :user""",
}
_JSON_COLUMNS = ("body", "result", "answers")

# Rows that other people's records point at stay, with nothing left that names the person.
# The tables that grow with play are left to `Erasures`.
_ERASE = (
    f"""UPDATE sheets SET body = json_object('name', '{ERASED_NAME}')
        WHERE character_id IN {_MINE}""",
    f"DELETE FROM portraits WHERE id IN {_MINE}",
    f"DELETE FROM last_defences WHERE character_id IN {_MINE}",
    f"UPDATE ledger SET note = NULL WHERE kind = 'renamed' AND character_id IN {_MINE}",
    f"""UPDATE characters SET owner_id = NULL, name = '{ERASED_NAME}', name_key = NULL,
            retired = TRUE, active = FALSE, proposed_sheet_id = NULL, returned_because = NULL,
            absent = FALSE, player_name = NULL,
            superior = NULL, standing_defence = NULL, auto_throw = FALSE, last_skill = NULL
        WHERE owner_id = :user""",
    "DELETE FROM navigators WHERE user_id = :user",
    "DELETE FROM drill_weeks WHERE user_id = :user",
    "DELETE FROM drafts WHERE user_id = :user",
    "DELETE FROM drills WHERE id = :user",
    "DELETE FROM users WHERE id = :user",
)


class People:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute
        self._erasures = Erasures(connection)

    def export(self, user_id: int) -> Iterator[tuple[str, Iterator[dict[str, Any]]]]:
        return ((name, self._records(sql, user_id)) for name, sql in _EXPORT.items())

    def erase(self, user_id: int) -> None:
        self._erasures.begin(user_id)
        for sql in _ERASE:
            self._execute(sql, {"user": user_id})

    def _records(self, sql: str, user_id: int) -> Iterator[dict[str, Any]]:
        cursor = self._execute(sql, {"user": user_id})
        columns = [column[0] for column in cursor.description]
        return (
            {
                name: from_json(value) if value and name in _JSON_COLUMNS else value
                for name, value in zip(columns, row, strict=True)
                # Who else acted on this person's characters is that other person's data.
                if name not in _OTHER_PEOPLE
            }
            for row in cursor
        )

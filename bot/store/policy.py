"""How each table is exported, erased and purged.

Each table's `Policy` is beside its definition, and a test fails for a table that has none.
"""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json

ERASED_CHARACTER, ERASED_USER = "Deleted character", "Deleted user"
# The ids of the person's characters: for an erasure, as they were when it began.
THEIRS = "(SELECT value FROM json_each(:characters))"
# The rows that one step of an erasure looks at.
WINDOW = "id BETWEEN :first AND :last"


@dataclass(frozen=True)
class Section:
    """The query for one list in a person's export.

    The query selects no row id, since a gap between two would show that a secret came between.
    Where a row can be secret, columns that are not exported say whose audience decides:
    `_entry` or `_contest` with that row's id, and `_own_part` if the record tells its reader
    only what they did themselves, or `_navigators_of` or `_members_of` with a server's id.
    """

    sql: str
    json_columns: Sequence[str] = ()


@dataclass(frozen=True)
class Policy:
    """How one table is exported, erased and purged. Its SQL takes `:user` or `:guild`."""

    table: str
    export: Mapping[str, Section] = field(default_factory=dict)
    # For rows that an index finds, or of which there are few.
    erase_at_once: Sequence[str] = ()
    # For a table that grows with play. Each runs on one `WINDOW` after another.
    erase_in_steps: Sequence[str] = ()
    # Why a table with nothing to erase needs nothing.
    nothing_personal: str = ""
    # For whatever the clock or a person's other actions could still reach.
    purge_at_once: Sequence[str] = ()
    # For a table that grows with play. Any other goes with the row that it refers to.
    purge_in_steps: bool = False


def name_of(character_id: str) -> str:
    """Give the SQL for a character's name, which replaces the character's id in an export."""
    return f"(SELECT named.name FROM characters AS named WHERE named.id = {character_id})"


def terms_for(connection: sqlite3.Connection, user_id: int) -> dict[str, Any]:
    """Give the values of the SQL parameters `:user` and `:characters` for a person.

    A part that was removed with its game counts as its last player's, who may have renamed it.
    """
    sql = """SELECT json_group_array(id) FROM characters WHERE owner_id = ?1
             OR owner_id IS NULL AND name_key IS NULL AND NOT npc AND ?1 = (
                 SELECT from_user_id FROM ledger WHERE character_id = characters.id
                     AND kind = 'transferred' ORDER BY id DESC LIMIT 1)"""
    return {"user": user_id, "characters": connection.execute(sql, (user_id,)).fetchone()[0]}


def records(
    connection: sqlite3.Connection, section: Section, user_id: int
) -> Iterator[dict[str, Any]]:
    """Yield the rows of a section's query about a person, without checking who may see them."""
    cursor = connection.execute(section.sql, terms_for(connection, user_id))
    columns = [column[0] for column in cursor.description]
    for row in cursor:
        yield {
            name: from_json(value) if value and name in section.json_columns else value
            for name, value in zip(columns, row, strict=True)
        }

"""What is prepared on a server, its parts, and the recaps that came with it."""

from dataclasses import dataclass, field

from bot.gamefile.game import Person, PreparedScene
from bot.store.base import AS_JSON, Row, Table
from bot.store.policy import Policy, Section

# A recap from another server knows a person only by the name of their character.
_NAMES_THEM = """EXISTS (SELECT 1 FROM characters
    WHERE owner_id = :user AND guild_id = past_scenes.guild_id AND instr(recap, name))"""


@dataclass(kw_only=True)
class Prepared(Row):
    """Its id is its server's."""

    title: str
    briefing: str
    scenes: tuple[PreparedScene, ...] = field(metadata=AS_JSON)
    # Where its cast card or its latest scene is.
    channel_id: int | None = None
    scene_id: int | None = None


class Games(Table[Prepared]):
    name, row_type = "games", Prepared


@dataclass(kw_only=True)
class Part(Row):
    """One of the cast or of the game's NPCs."""

    guild_id: int
    character_id: int
    # As a reset makes it, with no player. The scenes know it by this name.
    as_loaded: Person = field(metadata=AS_JSON)


class Parts(Table[Part]):
    name, row_type = "parts", Part

    def of(self, guild_id: int) -> list[Part]:
        return self._all("WHERE guild_id = ? ORDER BY id", guild_id)

    def played_by(self, character_id: int) -> Part | None:
        return self._first("WHERE character_id = ?", character_id)

    def has_held(self, guild_id: int, user_id: int) -> bool:
        """Say whether the person plays one of the cast, or has done."""
        sql = """SELECT 1 FROM parts JOIN characters ON characters.id = parts.character_id
                 WHERE parts.guild_id = ?1 AND (owner_id = ?2 OR EXISTS (
                     SELECT 1 FROM ledger WHERE character_id = characters.id
                         AND kind = 'transferred' AND ?2 IN (from_user_id, to_user_id)))"""
        return bool(self._column(sql, guild_id, user_id))


@dataclass(kw_only=True)
class Past(Row):
    guild_id: int
    title: str
    began: int
    recap: str


class PastScenes(Table[Past]):
    name, row_type = "past_scenes", Past

    def of(self, guild_id: int) -> list[Past]:
        return self._all("WHERE guild_id = ? ORDER BY began, id", guild_id)

    def known(self, guild_id: int) -> set[tuple[str, int]]:
        """Give the title and the start of each scene whose story the server has."""
        sql = """SELECT title, began FROM past_scenes WHERE guild_id = ?1
                 UNION SELECT name, started_at FROM scenes WHERE guild_id = ?1"""
        return set(self._execute(sql, (guild_id,)).fetchall())

    def any_on(self, guild_id: int) -> bool:
        return bool(self._column("SELECT 1 FROM past_scenes WHERE guild_id = ? LIMIT 1", guild_id))


POLICIES = (
    Policy("games", nothing_personal="What a Navigator has prepared is its server's."),
    Policy("parts", nothing_personal="A part is its server's, and names no player."),
    Policy(
        "past_scenes",
        export={
            "recaps_from_other_servers": Section(
                f"SELECT guild_id, title, recap FROM past_scenes WHERE {_NAMES_THEM} ORDER BY id"
            )
        },
        erase_at_once=[f"DELETE FROM past_scenes WHERE {_NAMES_THEM}"],
    ),
)

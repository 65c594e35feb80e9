"""A server's script and its parts, and the recaps that came from another server."""

from dataclasses import dataclass, field

from bot.gamefile.game import Person, PreparedScene
from bot.store.base import AS_JSON, Row, Table
from bot.store.guilds import Pace
from bot.store.policy import THEIRS, Policy


@dataclass(kw_only=True)
class Script(Row):
    """A game's title, briefing, pace and scenes, as written. The row's id is the server's id."""

    title: str
    briefing: str
    pace: Pace | None
    scenes: tuple[PreparedScene, ...] = field(metadata=AS_JSON)


class Scripts(Table[Script]):
    name, row_type = "games", Script


@dataclass(kw_only=True)
class Part(Row):
    """A cast member or NPC of a script, with the character that plays the part in this run."""

    guild_id: int
    # None where one of the server's own characters had the part's name.
    character_id: int | None
    # As the author wrote it. The script's scenes refer to the part by this name.
    person: Person = field(metadata=AS_JSON)


class Parts(Table[Part]):
    name, row_type = "parts", Part

    def of(self, guild_id: int) -> list[Part]:
        return self._kept("WHERE guild_id = ? ORDER BY id", guild_id)

    def played_by(self, character_id: int) -> Part | None:
        return self._first("WHERE character_id = ?", character_id)

    def has_held(self, guild_id: int, user_id: int) -> bool:
        """Say whether the person plays, or has ever played, a part of the server's cast."""
        sql = """SELECT 1 FROM parts JOIN characters ON characters.id = parts.character_id
                 WHERE parts.guild_id = ?1 AND (owner_id = ?2 OR EXISTS (
                     SELECT 1 FROM ledger WHERE character_id = characters.id
                         AND kind = 'transferred' AND ?2 IN (from_user_id, to_user_id)))"""
        return bool(self._column(sql, guild_id, user_id))

    def was_taken(self, character_id: int) -> bool:
        """Say whether a player has ever taken the character from a game's cast card."""
        sql = """SELECT 1 FROM ledger JOIN ledger AS cause ON cause.id = ledger.cause_id
                 WHERE ledger.character_id = ? AND ledger.kind = 'transferred'
                     AND cause.kind = 'game' AND ledger.to_user_id NOT NULL"""
        return bool(self._column(sql, character_id))


@dataclass(kw_only=True)
class Past(Row):
    """The recap of a scene from another server, which only Navigators read."""

    guild_id: int
    title: str
    began: int
    recap: str
    # The characters from the same file that the recap names.
    character_ids: list[int] = field(metadata=AS_JSON)


class PastScenes(Table[Past]):
    name, row_type = "past_scenes", Past

    def of(self, guild_id: int) -> list[Past]:
        return self._all("WHERE guild_id = ? ORDER BY began, id", guild_id)

    def known(self, guild_id: int) -> set[tuple[str, int]]:
        """Give the title and start time of each scene that the server has played or imported."""
        sql = """SELECT title, began FROM past_scenes WHERE guild_id = ?1
                 UNION SELECT name, started_at FROM scenes WHERE guild_id = ?1"""
        return set(self._execute(sql, (guild_id,)).fetchall())

    def count(self, guild_id: int) -> int:
        return int(self._column("SELECT count(*) FROM past_scenes WHERE guild_id = ?", guild_id)[0])


POLICIES = (
    Policy("games", nothing_personal="What a Navigator has prepared is its server's."),
    Policy("parts", nothing_personal="A part is its server's, and holds nothing of a player's."),
    # Not exported, since it may be from a channel that was closed to the person.
    Policy(
        "past_scenes",
        erase_at_once=[
            f"""DELETE FROM past_scenes WHERE EXISTS (
                    SELECT 1 FROM json_each(character_ids) WHERE value IN {THEIRS})"""
        ],
    ),
)

"""Scenes, and the challenges and intents to kill that happen at the table."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.rules.levels import Level
from bot.store.base import AS_JSON, Row, Table
from bot.store.guilds import Pace

_ATTEMPTS = "SELECT 1 FROM contests WHERE challenge_id = challenges.id"
_NOT_OVER = f"""NOT closed AND NOT EXISTS (
    {_ATTEMPTS} AND (winner = 'initiator' OR one_try AND winner = 'defender'))"""


class IntentState(StrEnum):
    OPEN = "open"
    STOPPED = "stopped"
    VICTIM_WOKE = "victim_woke"
    LAPSED = "lapsed"
    WITHDRAWN = "withdrawn"
    REFUSED = "refused"
    KILLED = "killed"


@dataclass(kw_only=True)
class Scene(Row):
    guild_id: int
    channel_id: int
    # The channel above a public thread.
    parent_id: int | None = None
    name: str
    pace: Pace | None = None
    started_by: int | None
    started_at: int
    ended_at: int | None = None
    # 0 without turns.
    turn: int = 0
    # The entry that opened the turn, or that handed it to the NPCs.
    turn_id: int | None = None
    idle_turns: int = 0

    @property
    def scene_id(self) -> int:
        """So that it can stand for the place where it is played."""
        return self.id


@dataclass(kw_only=True)
class Challenge(Row):
    guild_id: int
    channel_id: int
    scene_id: int | None
    name: str
    level: Level
    minutes: int | None
    one_try: bool
    skill: str | None = None
    closed: bool = False
    helper_ids: list[int] = field(default_factory=list, metadata=AS_JSON)


@dataclass(kw_only=True)
class Intent(Row):
    guild_id: int
    channel_id: int
    scene_id: int | None
    killer_id: int
    victim_id: int
    state: IntentState = IntentState.OPEN
    struck: bool = False
    allowed: bool = False


class Scenes(Table[Scene]):
    name, row_type = "scenes", Scene

    def running(self, channel_id: int) -> Scene | None:
        return self._first("WHERE channel_id = ? AND ended_at IS NULL", channel_id)

    def all_running(self, guild_id: int) -> list[Scene]:
        return self._all("WHERE guild_id = ? AND ended_at IS NULL ORDER BY id DESC", guild_id)

    def latest_first(self, guild_id: int) -> list[Scene]:
        return self._all("WHERE guild_id = ? ORDER BY id DESC", guild_id)

    def in_channel(self, guild_id: int, channel_id: int) -> list[Scene]:
        clause = "WHERE guild_id = ? AND channel_id = ? ORDER BY id DESC"
        return self._all(clause, guild_id, channel_id)

    def in_deleted_channels(self, guild_id: int) -> list[Scene]:
        clause = "WHERE guild_id = ? AND channel_id IN (SELECT id FROM deleted_channels)"
        return self._all(clause, guild_id)

    def featuring(self, guild_id: int, character_id: int) -> list[int]:
        sql = """SELECT id FROM scenes JOIN scene_cast ON scene_id = id
                 WHERE guild_id = ? AND ended_at IS NULL AND character_id = ?"""
        return self._column(sql, guild_id, character_id)

    def cast(self, scene_id: int) -> list[int]:
        return self._column("SELECT character_id FROM scene_cast WHERE scene_id = ?", scene_id)

    def played_by(self, scene_id: int, owner_id: int) -> list[int]:
        """The person's living characters that have acted in the scene, the active one first."""
        sql = """SELECT id FROM scene_cast JOIN characters ON id = character_id
                 WHERE scene_id = ? AND played AND owner_id = ? AND NOT (retired OR dead)
                 ORDER BY active DESC, played DESC"""
        return self._column(sql, scene_id, owner_id)

    def set_played(self, scene_id: int, character_id: int, when: int) -> None:
        sql = "UPDATE scene_cast SET played = ? WHERE scene_id = ? AND character_id = ?"
        self._execute(sql, (when, scene_id, character_id))

    def enter(self, scene_id: int, character_id: int) -> bool:
        """False if the character was there already."""
        sql = "INSERT OR IGNORE INTO scene_cast (scene_id, character_id) VALUES (?, ?)"
        return self._execute(sql, (scene_id, character_id)).rowcount > 0


class Challenges(Table[Challenge]):
    name, row_type = "challenges", Challenge

    def in_scene(self, scene: Scene) -> list[Challenge]:
        return self._all("WHERE guild_id = ? AND scene_id = ?", scene.guild_id, scene.id)

    def assisted_by(self, guild_id: int, character_id: int) -> list[int]:
        """Those that the character assists and that nobody has closed or overcome."""
        sql = f"""SELECT id FROM challenges WHERE guild_id = ? AND {_NOT_OVER}
                  AND ? IN (SELECT value FROM json_each(helper_ids))"""
        return self._column(sql, guild_id, character_id)

    def is_open(self, challenge_id: int | None) -> bool:
        sql = f"""SELECT id FROM challenges WHERE id = ? AND {_NOT_OVER}"""
        return bool(self._column(sql, challenge_id))


class Intents(Table[Intent]):
    name, row_type = "intents", Intent

    def open(self, guild_id: int) -> list[Intent]:
        return self._all("WHERE guild_id = ? AND state = 'open' ORDER BY id", guild_id)

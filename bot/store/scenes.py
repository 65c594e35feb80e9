"""Scenes, and who sits in each."""

from dataclasses import dataclass

from bot.store.base import Row, Table
from bot.store.guilds import Pace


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

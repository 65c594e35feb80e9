"""Settings of servers, people and the bot, with the known Navigators and deleted channels."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from bot.store.base import Queries, Row, Table
from bot.store.policy import Policy, Section


class Pace(StrEnum):
    LIVE = "live"
    PLAY_BY_POST = "play-by-post"
    NONE = "none"


class Dms(StrEnum):
    OFF = "off"
    ON = "on"
    BOUNCED = "bounced"


@dataclass(kw_only=True)
class Guild(Row):
    navigator_role_id: int | None = None
    kill_window_minutes: int | None = None
    needs_approval: bool = False
    pace: Pace = Pace.PLAY_BY_POST
    require_traits: bool = False
    navigator_channel_id: int | None = None
    purging: bool = False


@dataclass(kw_only=True)
class User(Row):
    dms: Dms = Dms.OFF


@dataclass(kw_only=True)
class DeletedChannel(Row):
    guild_id: int


class DeletedChannels(Table[DeletedChannel]):
    name, row_type = "deleted_channels", DeletedChannel

    def in_use(self) -> list[tuple[int, int]]:
        """List (server id, channel id) of each channel with unfinished play, unless known deleted.

        That is a running scene or tourney, an open intent to kill, or an unsettled contest.
        """
        sql = """SELECT * FROM (
                     SELECT guild_id, channel_id FROM scenes WHERE ended_at IS NULL
                     UNION SELECT guild_id, channel_id FROM intents WHERE state = 'open'
                     UNION SELECT guild_id, channel_id FROM tourneys WHERE NOT ended
                     UNION SELECT guild_id, channel_id FROM contests INDEXED BY unsettled_contests
                         WHERE state IN ('gathering', 'open', 'overdue')
                 ) WHERE channel_id NOT IN (SELECT id FROM deleted_channels)"""
        return self._execute(sql).fetchall()


class Guilds(Table[Guild]):
    name, row_type = "guilds", Guild

    def ensure(self, guild_id: int) -> Guild:
        return self.get(guild_id) or self.add(Guild(id=guild_id))

    def ids(self) -> set[int]:
        return set(self._column("SELECT id FROM guilds"))

    def take_number(self, guild_id: int) -> int:
        """Give out the server's next public number."""
        sql = "UPDATE guilds SET last_number = last_number + 1 WHERE id = ? RETURNING last_number"
        return int(self._column(sql, guild_id)[0])


class Users(Table[User]):
    name, row_type = "users", User

    def dms(self, user_id: int) -> Dms:
        user = self.get(user_id)
        return user.dms if user else Dms.OFF

    def set_dms(self, user_id: int, dms: Dms) -> None:
        user = self.get(user_id) or self.add(User(id=user_id))
        user.dms = dms
        self.save(user)


class Navigators(Queries):
    """The table of who was a Navigator on each server when they last acted, and when that was."""

    def remember(self, guild_id: int, user_id: int, now: int) -> None:
        sql = """INSERT INTO navigators VALUES (?, ?, ?) ON CONFLICT DO UPDATE
                 SET seen_at = excluded.seen_at WHERE seen_at != excluded.seen_at"""
        self._execute(sql, (guild_id, user_id, now))

    def forget(self, guild_id: int, user_id: int) -> None:
        sql = "DELETE FROM navigators WHERE guild_id = ? AND user_id = ?"
        self._execute(sql, (guild_id, user_id))

    def latest_first(self, guild_id: int) -> list[int]:
        sql = "SELECT user_id FROM navigators WHERE guild_id = ? ORDER BY seen_at DESC"
        return self._column(sql, guild_id)


class Meta(Queries):
    """The bot's own counters and notes, by key."""

    def get(self, key: str) -> Any:
        return next(iter(self._column("SELECT value FROM meta WHERE key = ?", key)), None)

    def set(self, key: str, value: str | int) -> None:
        self._execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


POLICIES = (
    Policy("guilds", nothing_personal="It holds a server's settings."),
    Policy("deleted_channels", nothing_personal="It holds the ids of channels."),
    Policy("meta", nothing_personal="It holds the bot's own counters."),
    Policy(
        "users",
        export={"preferences": Section("SELECT dms FROM users WHERE id = :user")},
        erase_at_once=["DELETE FROM users WHERE id = :user"],
    ),
    Policy(
        "navigators",
        export={
            "navigator_of": Section(
                "SELECT guild_id, seen_at FROM navigators WHERE user_id = :user ORDER BY guild_id"
            )
        },
        erase_at_once=["DELETE FROM navigators WHERE user_id = :user"],
    ),
)

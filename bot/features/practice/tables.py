"""The stored state of practice bouts and drills, and each person's weekly drill scores."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.rules.contest import Throws
from bot.rules.levels import Level, Levels
from bot.rules.wounds import WOUND_POINTS, Weapon
from bot.store.base import AS_JSON, Queries, Row, Table
from bot.store.policy import WINDOW, Policy, Section

_WEEK = 7 * 86400
# Unix time began on a Thursday.
_FIRST_MONDAY = 4 * 86400


class Sparring(StrEnum):
    STEADY = "steady"
    READER = "reader"


@dataclass
class Fighter:
    # None for the bot.
    user_id: int | None
    name: str
    level: Level
    points: int = WOUND_POINTS
    throw: int | None = field(default=None, repr=False)


@dataclass
class BoutState:
    fighters: tuple[Fighter, Fighter]
    weapon: Weapon
    bot: Sparring | None
    exchange: int = 0
    # Which fighter attacks now.
    attacker: int = 0
    last: Throws | None = None
    # What the bot expected when it picked, and what it had expected before the last exchange.
    hunch: str | None = None
    gave_away: str | None = None


@dataclass(kw_only=True)
class Bout(Row):
    guild_id: int | None
    host_id: int
    friend_id: int | None
    state: BoutState = field(metadata=AS_JSON)
    # Only for a bout between friends.
    channel_id: int | None = None
    message_id: int | None = None
    played_at: int | None = None


class Bouts(Table[Bout]):
    name, row_type = "bouts", Bout

    def with_friends(self, guild_id: int | None, user_id: int, since: int) -> list[Bout]:
        """List a person's bouts with friends played since the time `since`, the latest first.

        With no `guild_id`, they are from every server.
        """
        clause = """INDEXED BY friendly_bouts WHERE played_at >= ? AND ? IN (host_id, friend_id)
                    AND coalesce(guild_id = ?, TRUE) ORDER BY played_at DESC"""
        return self._all(clause, since, user_id, guild_id)


@dataclass(frozen=True)
class Question:
    topic: str
    levels: Levels
    throws: Throws
    thumbs: tuple[bool, bool]
    assistants: int = 0
    weapon: Weapon | None = None
    points: int = WOUND_POINTS


@dataclass
class DrillState:
    question: Question
    asked: int = 0
    right: int = 0
    streak: int = 0
    # Per topic, how many right answers are owed before it stops coming back.
    owed: dict[str, int] = field(default_factory=dict)


@dataclass(kw_only=True)
class Drill(Row):
    """One person's progress in drills. The row's id is the person's user id."""

    state: DrillState = field(metadata=AS_JSON)


class Drills(Table[Drill]):
    name, row_type = "drills", Drill


class DrillWeek(NamedTuple):
    # Monday at 00:00 UTC.
    began_at: int
    asked: int
    correct: int

    @property
    def accuracy(self) -> float:
        return self.correct / self.asked


class DrillWeeks(Queries):
    def count(self, user_id: int, at: int, correct: bool) -> None:
        sql = """INSERT INTO drill_weeks VALUES (?, ?, 1, ?) ON CONFLICT DO UPDATE
                 SET asked = asked + 1, correct = correct + excluded.correct"""
        self._execute(sql, (user_id, at - (at - _FIRST_MONDAY) % _WEEK, correct))

    def latest(self, user_id: int, limit: int) -> list[DrillWeek]:
        """List the person's latest weeks that have an answer, the oldest first."""
        sql = """SELECT began_at, asked, correct FROM drill_weeks WHERE user_id = ?
                 ORDER BY began_at DESC LIMIT ?"""
        return [DrillWeek(*row) for row in self._execute(sql, (user_id, limit))][::-1]


POLICIES = (
    Policy(
        "bouts",
        export={
            "bouts": Section(
                """SELECT guild_id, channel_id, played_at, json_remove(
                       json_extract(state, '$.fighters[' || (host_id != :user) || ']'), '$.throw'
                   ) AS fighter FROM bouts WHERE :user IN (host_id, friend_id) ORDER BY id""",
                json_columns=["fighter"],
            )
        },
        erase_in_steps=[f"DELETE FROM bouts WHERE {WINDOW} AND :user IN (host_id, friend_id)"],
        purge_in_steps=True,
    ),
    Policy(
        "drills",
        export={
            "drill": Section(
                """SELECT json_extract(state, '$.asked') AS asked,
                       json_extract(state, '$.right') AS "right" FROM drills WHERE id = :user"""
            )
        },
        erase_at_once=["DELETE FROM drills WHERE id = :user"],
    ),
    Policy(
        "drill_weeks",
        export={
            "drill_weeks": Section(
                """SELECT began_at, asked, correct FROM drill_weeks WHERE user_id = :user
                   ORDER BY began_at"""
            )
        },
        erase_at_once=["DELETE FROM drill_weeks WHERE user_id = :user"],
    ),
)

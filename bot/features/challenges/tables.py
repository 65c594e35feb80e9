"""Challenges, and the obstacle behind each check."""

from dataclasses import dataclass, field
from fractions import Fraction

from bot.rules.chain import story_minutes
from bot.rules.levels import Level
from bot.rules.rulings import Ruling, Verdict
from bot.store.base import AS_JSON, Row, Table
from bot.store.policy import Policy
from bot.store.scenes import Scene

_ATTEMPTS = "SELECT 1 FROM contests WHERE challenge_id = challenges.id"
_NOT_OVER = f"""NOT closed AND NOT EXISTS (
    {_ATTEMPTS} AND (winner = 'initiator' OR one_try AND winner = 'defender'))"""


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
    # A prepared check's title. A check's `name` is its skill.
    title: str | None = None
    closed: bool = False
    # None for the obstacle of a check.
    number: int | None = None
    helper_ids: list[int] = field(default_factory=list, metadata=AS_JSON)


class Challenges(Table[Challenge]):
    name, row_type = "challenges", Challenge

    def in_scene(self, scene: Scene) -> list[Challenge]:
        return self._all("WHERE guild_id = ? AND scene_id = ?", scene.guild_id, scene.id)

    def outside_scenes(self, guild_id: int, channel_id: int) -> list[Challenge]:
        """List the open challenges of a channel that belong to no scene."""
        clause = f"WHERE guild_id = ? AND scene_id IS NULL AND channel_id = ? AND {_NOT_OVER}"
        return self._all(clause, guild_id, channel_id)

    def assisted_by(self, guild_id: int, character_id: int) -> list[int]:
        """List the ids of the open challenges that the character assists."""
        sql = f"""SELECT id FROM challenges WHERE guild_id = ? AND {_NOT_OVER}
                  AND ? IN (SELECT value FROM json_each(helper_ids))"""
        return self._column(sql, guild_id, character_id)

    def is_open(self, challenge_id: int | None) -> bool:
        sql = f"SELECT id FROM challenges WHERE id = ? AND {_NOT_OVER}"
        return bool(self._column(sql, challenge_id))


def minutes_taken(challenge: Challenge, verdict: Verdict) -> Fraction:
    """Give an attempt's story minutes, adjusted to the level that the challenge was played at.

    A void attempt, or one at a challenge with no time set, takes 0.
    """
    if not challenge.minutes or verdict.ruling is Ruling.VOID:
        return Fraction(0)
    effective = verdict.levels.defender if verdict.levels else challenge.level
    return story_minutes(challenge.minutes, challenge.level, effective)


POLICIES = (
    Policy("challenges", nothing_personal="A challenge is its server's.", purge_in_steps=True),
)

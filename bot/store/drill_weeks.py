"""How many drill questions each person answered in a week, and how many of them rightly."""

import sqlite3
from typing import NamedTuple

_WEEK = 7 * 86400
# Unix time began on a Thursday.
_FIRST_MONDAY = 4 * 86400


class DrillWeek(NamedTuple):
    # Monday at 00:00 UTC.
    began_at: int
    asked: int
    correct: int

    @property
    def accuracy(self) -> float:
        return self.correct / self.asked


class DrillWeeks:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def count(self, user_id: int, at: int, correct: bool) -> None:
        sql = """INSERT INTO drill_weeks VALUES (?, ?, 1, ?) ON CONFLICT DO UPDATE
                 SET asked = asked + 1, correct = correct + excluded.correct"""
        self._execute(sql, (user_id, at - (at - _FIRST_MONDAY) % _WEEK, correct))

    def latest(self, user_id: int, limit: int) -> list[DrillWeek]:
        """Only weeks with an answer, the oldest first."""
        sql = """SELECT began_at, asked, correct FROM drill_weeks WHERE user_id = ?
                 ORDER BY began_at DESC LIMIT ?"""
        return [DrillWeek(*row) for row in self._execute(sql, (user_id, limit))][::-1]

"""Deadlines: the reminders, timeouts and purges that happen at a set time."""

from dataclasses import dataclass
from enum import StrEnum

from bot.store.base import Row, Table
from bot.store.policy import Policy


class Due(StrEnum):
    REMINDER = "reminder"
    CONTEST = "contest"
    KILL_WINDOW = "kill_window"
    TURN_REMINDER = "turn_reminder"
    TURN = "turn"
    PURGE = "purge"
    PREVIEW = "preview"


@dataclass(kw_only=True)
class Deadline(Row):
    guild_id: int
    kind: Due
    subject_id: int
    set_at: int
    due_at: int
    failures: int = 0


class Deadlines(Table[Deadline]):
    name, row_type = "deadlines", Deadline

    def find(self, kind: Due, subject_id: int) -> Deadline | None:
        return next(iter(self._kept("WHERE subject_id = ? AND kind = ?", subject_id, kind)), None)

    def cancel(self, kind: Due, subject_id: int) -> None:
        if deadline := self.find(kind, subject_id):
            self.delete(deadline)

    def due(self, now: int, limit: int) -> list[Deadline]:
        return self._all("WHERE due_at <= ? ORDER BY due_at, id LIMIT ?", now, limit)

    def earliest(self) -> int | None:
        return next(iter(self._column("SELECT due_at FROM deadlines ORDER BY 1 LIMIT 1")), None)

    def earliest_in_play(self) -> int | None:
        sql = "SELECT due_at FROM deadlines WHERE kind != 'purge' ORDER BY 1 LIMIT 1"
        return next(iter(self._column(sql)), None)

    def in_play(self) -> list[Deadline]:
        return self._all("WHERE kind != 'purge'")

    def postpone(self, kind: Due, subject_id: int, until: int) -> None:
        sql = "UPDATE deadlines SET due_at = ? WHERE subject_id = ? AND kind = ?"
        self._execute(sql, (until, subject_id, kind))

    def purges(self) -> list[Deadline]:
        return self._all("WHERE kind = 'purge'")


POLICIES = (
    Policy(
        "deadlines",
        nothing_personal="It holds times, and the ids of other rows.",
        purge_at_once=["DELETE FROM deadlines WHERE guild_id = :guild"],
    ),
)

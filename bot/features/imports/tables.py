"""Remembered choices of how to read a spreadsheet's columns."""

from dataclasses import dataclass, field

from bot.store.base import AS_JSON, Row, Table
from bot.store.policy import Policy, Section


@dataclass(kw_only=True)
class ColumnChoice(Row):
    guild_id: int
    # None for the Navigators, who share theirs.
    user_id: int | None
    # The fingerprint of all the file's headers.
    headers: int
    # By a column's title, the name of its use.
    uses: dict[str, str] = field(metadata=AS_JSON)


class ColumnChoices(Table[ColumnChoice]):
    name, row_type = "column_choices", ColumnChoice

    def of(self, guild_id: int, user_id: int | None) -> list[ColumnChoice]:
        return self._all("WHERE guild_id = ? AND user_id IS ? ORDER BY id", guild_id, user_id)


POLICIES = (
    Policy(
        "column_choices",
        export={
            "column_choices": Section(
                "SELECT guild_id, uses FROM column_choices WHERE user_id = :user ORDER BY id",
                json_columns=["uses"],
            )
        },
        erase_at_once=["DELETE FROM column_choices WHERE user_id = :user"],
    ),
)

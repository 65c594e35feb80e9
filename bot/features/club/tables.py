"""Claims to characters that await a Navigator."""

from dataclasses import dataclass

from bot.store.base import Row, Table
from bot.store.policy import Policy, Section, name_of


@dataclass(kw_only=True)
class Claim(Row):
    guild_id: int
    character_id: int
    user_id: int


class Claims(Table[Claim]):
    name, row_type = "claims", Claim

    def waiting(self, guild_id: int) -> list[Claim]:
        return self._all("WHERE guild_id = ? ORDER BY id", guild_id)

    def by(self, user_id: int) -> list[Claim]:
        return self._all("WHERE user_id = ?", user_id)


POLICIES = (
    Policy(
        "claims",
        export={
            "claims": Section(
                f"""SELECT guild_id, {name_of("character_id")} AS character FROM claims
                    WHERE user_id = :user ORDER BY id"""
            )
        },
        erase_at_once=["DELETE FROM claims WHERE user_id = :user"],
    ),
)

"""Intents to kill."""

from dataclasses import dataclass
from enum import StrEnum

from bot.store.base import Row, Table
from bot.store.policy import Policy


class IntentState(StrEnum):
    OPEN = "open"
    STOPPED = "stopped"
    VICTIM_WOKE = "victim_woke"
    LAPSED = "lapsed"
    WITHDRAWN = "withdrawn"
    REFUSED = "refused"
    KILLED = "killed"


@dataclass(kw_only=True)
class Intent(Row):
    guild_id: int
    channel_id: int
    scene_id: int | None
    number: int
    killer_id: int
    victim_id: int
    state: IntentState = IntentState.OPEN
    struck: bool = False
    allowed: bool = False


class Intents(Table[Intent]):
    name, row_type = "intents", Intent

    def open(self, guild_id: int) -> list[Intent]:
        return self._kept("WHERE guild_id = ? AND state = 'open' ORDER BY id", guild_id)


POLICIES = (
    Policy(
        "intents",
        nothing_personal="It names characters only by their ids.",
        purge_at_once=["DELETE FROM intents WHERE guild_id = :guild AND state = 'open'"],
        purge_in_steps=True,
    ),
)

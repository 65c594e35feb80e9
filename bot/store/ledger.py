"""The append-only record of everything that happens to a character."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.rules.rulings import Ruling, Verdict
from bot.rules.sheet import Stance
from bot.store.base import AS_JSON, Row, Table
from bot.store.contests import StandIn


class Kind(StrEnum):
    DECLARED = "declared"
    ROUND = "round"
    OUTCOME = "outcome"
    CORRECTION = "correction"
    REOPENED = "reopened"
    RULING = "ruling"
    OBJECTION = "objection"
    WOUND = "wound"
    HEAL = "heal"
    DEATH = "death"
    REVIVAL = "revival"
    UNDO = "undo"
    CHALLENGE = "challenge"
    INTENT = "intent"
    INTENT_ENDED = "intent_ended"
    APPROVED = "approved"
    RETURNED = "returned"
    RELEGATED = "relegated"
    RESTORED = "restored"
    SCENE_ENDED = "scene_ended"


@dataclass(frozen=True)
class Played:
    """One side of a result. A defence that was never named has no stance."""

    stance: Stance | None
    by_orders: bool
    stand_in: StandIn | None


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    initiator: Played
    defender: Played
    ruling_ids: tuple[int, ...]


@dataclass(kw_only=True)
class Entry(Row):
    guild_id: int
    channel_id: int
    scene_id: int | None = None
    at: int
    kind: Kind
    actor_id: int | None = None
    actor_name: str | None = None
    character_id: int | None = None
    # The killer, where the entry is about a killing.
    other_id: int | None = None
    contest_id: int | None = None
    # The entry that this one corrects or takes back.
    refers_to: int | None = None
    # A consequence of an earlier entry, and undone only by undoing that one.
    caused: bool = False
    amount: int = 0
    # The character's Wound Points afterwards, as they were announced.
    points: int | None = None
    ruling: Ruling | None = None
    note: str | None = None
    result: Result | None = field(default=None, metadata=AS_JSON)


class Ledger(Table[Entry]):
    name, row_type = "ledger", Entry

    def of_character(self, character_id: int) -> list[Entry]:
        return self._all("WHERE character_id = ? ORDER BY id", character_id)

    def of_contest(self, contest_id: int) -> list[Entry]:
        return self._all("WHERE contest_id = ? ORDER BY id", contest_id)

    def rulings_and_undos(self, contest_id: int) -> list[Entry]:
        clause = "WHERE contest_id = ? AND kind IN ('ruling', 'undo') ORDER BY id"
        return self._all(clause, contest_id)

    def of_scene(self, scene_id: int) -> list[Entry]:
        return self._all("WHERE scene_id = ? ORDER BY id", scene_id)

    def latest(self, guild_id: int, channel_id: int, limit: int) -> list[Entry]:
        clause = "WHERE guild_id = ? AND channel_id = ? ORDER BY id DESC LIMIT ?"
        return self._all(clause, guild_id, channel_id, limit)

    def taken_back(self, entry_id: int) -> bool:
        clause = "WHERE refers_to = ? AND kind IN ('undo', 'reopened')"
        return self._first(clause, entry_id) is not None

"""What a long game adds to its scenes: actions in a turn, edges and treatments."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.rules.sheet import Stance
from bot.store.base import AS_JSON, Row, Table


@dataclass(kw_only=True)
class TurnAction(Row):
    """With none of the three it is a pass, or a stated intent."""

    scene_id: int
    character_id: int
    contest_id: int | None = None
    challenge_id: int | None = None
    treatment_id: int | None = None


@dataclass(kw_only=True)
class StandingEdge(Row):
    guild_id: int
    # None for one that holds on the whole server.
    scene_id: int | None
    character_id: int
    levels: int
    reason: str | None
    once: bool
    used: bool = False


class TreatmentState(StrEnum):
    ASKED = "asked"
    ALLOWED = "allowed"
    TESTED = "tested"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


@dataclass(kw_only=True)
class Treatment(Row):
    guild_id: int
    channel_id: int
    scene_id: int | None
    healer_id: int
    patient_id: int
    stance: Stance | None = field(metadata=AS_JSON)
    state: TreatmentState = TreatmentState.ASKED


class TurnActions(Table[TurnAction]):
    name, row_type = "turn_actions", TurnAction

    def of(self, scene_id: int) -> list[TurnAction]:
        return self._all("WHERE scene_id = ?", scene_id)

    def standing(self, scene_id: int) -> list[TurnAction]:
        """A contest that is void or undone gives its actions back, until it is reopened."""
        clause = """WHERE scene_id = ? AND NOT EXISTS (
            SELECT 1 FROM contests LEFT JOIN ledger ON ledger.id = result_id
            WHERE contests.id = turn_actions.contest_id
            AND (state = 'undone' OR json_extract(result, '$.verdict.ruling') = 'void'))"""
        return self._all(clause, scene_id)


class Edges(Table[StandingEdge]):
    name, row_type = "edges", StandingEdge

    def current(
        self, guild_id: int, scene_id: int | None, character_id: int
    ) -> StandingEdge | None:
        """Each one set takes the place of the one before, which returns if it is undone."""
        clause = """WHERE guild_id = ? AND character_id = ?
                    AND (scene_id IS NULL OR scene_id = ?) ORDER BY id DESC"""
        latest = self._first(clause, guild_id, character_id, scene_id)
        return latest if latest and latest.levels and not latest.used else None


class Treatments(Table[Treatment]):
    name, row_type = "treatments", Treatment

    def asked(self, guild_id: int) -> list[Treatment]:
        return self._all("WHERE guild_id = ? AND state = 'asked' ORDER BY id", guild_id)

"""Requests to treat someone."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.rules.sheet import Stance
from bot.store.base import AS_JSON, Row, Table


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


class Treatments(Table[Treatment]):
    name, row_type = "treatments", Treatment

    def asked(self, guild_id: int) -> list[Treatment]:
        return self._all("WHERE guild_id = ? AND state = 'asked' ORDER BY id", guild_id)

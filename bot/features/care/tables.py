"""Requests to treat someone."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.rules.sheet import Stance
from bot.store.base import AS_JSON, Row, Table
from bot.store.policy import THEIRS, WINDOW, Policy, Section, name_of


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


POLICIES = (
    Policy(
        "treatments",
        export={
            "treatments": Section(
                f"""SELECT id AS _entry, guild_id, channel_id, {name_of("healer_id")} AS healer,
                        {name_of("patient_id")} AS patient, stance, state
                    FROM treatments WHERE healer_id IN {THEIRS} ORDER BY id""",
                json_columns=["stance"],
            )
        },
        erase_in_steps=[
            f"UPDATE treatments SET stance = NULL WHERE {WINDOW} AND healer_id IN {THEIRS}"
        ],
        purge_in_steps=True,
    ),
)

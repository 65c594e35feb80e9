"""What each character has done in its scene's present turn."""

from dataclasses import dataclass

from bot.store.base import Row, Table


@dataclass(kw_only=True)
class TurnAction(Row):
    """With none of the three it is a pass, or a stated intent."""

    scene_id: int
    character_id: int
    contest_id: int | None = None
    challenge_id: int | None = None
    treatment_id: int | None = None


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

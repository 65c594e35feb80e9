"""What each character has done in its scene's present turn."""

from dataclasses import dataclass

from bot.store.base import Row, Table
from bot.store.policy import WINDOW, Policy, Section, name_of


@dataclass(kw_only=True)
class TurnAction(Row):
    scene_id: int
    character_id: int
    # The character's owner at the time of the action.
    player_id: int | None
    # What the action was spent on. With none of these it is never given back.
    contest_id: int | None = None
    challenge_id: int | None = None
    entry_id: int | None = None


class TurnActions(Table[TurnAction]):
    name, row_type = "turn_actions", TurnAction

    def of(self, scene_id: int) -> list[TurnAction]:
        return self._all("WHERE scene_id = ?", scene_id)

    def counting(self, scene_id: int) -> list[TurnAction]:
        """List the scene's actions that have not been given back."""
        given_back = self.given_back(scene_id)
        return [action for action in self.of(scene_id) if action not in given_back]

    def given_back(self, scene_id: int) -> list[TurnAction]:
        """List the scene's actions whose contest is void or undone, or whose entry is undone."""
        clause = """WHERE scene_id = ? AND (
            EXISTS (
                SELECT 1 FROM contests LEFT JOIN ledger ON ledger.id = result_id
                WHERE contests.id = turn_actions.contest_id
                AND (state = 'undone' OR json_extract(result, '$.verdict.ruling') = 'void'))
            OR EXISTS (
                SELECT 1 FROM ledger
                WHERE refers_to = entry_id AND kind IN ('undo', 'reopened')))"""
        return self._all(clause, scene_id)


POLICIES = (
    Policy(
        "turn_actions",
        export={
            # Not what the action was, which may be a secret.
            "turn_actions": Section(
                f"""SELECT guild_id, channel_id, turn, {name_of("character_id")} AS character
                    FROM turn_actions JOIN scenes ON scenes.id = scene_id
                    WHERE player_id = :user ORDER BY turn_actions.id"""
            )
        },
        erase_in_steps=[
            f"UPDATE turn_actions SET player_id = NULL WHERE {WINDOW} AND player_id = :user"
        ],
    ),
)

"""The moves that a contest can make, and what each needs. docs/architecture.md draws them."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.features.contests.actions.loaded import LoadedContest
from bot.store.contests import State


class Move(StrEnum):
    LOCK = auto()
    EXPIRE = auto()
    RESUME = auto()
    SETTLE = auto()
    VOID = auto()
    CORRECT = auto()
    REOPEN = auto()
    REGATHER = auto()
    UNDO = auto()


class Transition(NamedTuple):
    sources: tuple[State, ...]
    target: State
    # Neither the initiator nor the defender is dead, removed or erased.
    needs_both_sides: bool = False
    # The scene that the contest was played in, if any, has not ended.
    needs_scene: bool = False


GATHERING, OPEN, OVERDUE, SETTLED, UNDONE = State

TRANSITIONS = {
    Move.LOCK: Transition((GATHERING,), OPEN, needs_both_sides=True),
    Move.EXPIRE: Transition((OPEN,), OVERDUE, needs_both_sides=True),
    Move.RESUME: Transition((OVERDUE,), OPEN, needs_both_sides=True),
    Move.SETTLE: Transition((OPEN, OVERDUE), SETTLED, needs_both_sides=True),
    Move.VOID: Transition((GATHERING, OPEN, OVERDUE), SETTLED),
    Move.CORRECT: Transition((SETTLED,), SETTLED),
    Move.REOPEN: Transition((SETTLED,), OPEN, needs_both_sides=True, needs_scene=True),
    Move.REGATHER: Transition((SETTLED,), GATHERING, needs_both_sides=True, needs_scene=True),
    Move.UNDO: Transition((GATHERING, OPEN, OVERDUE, SETTLED), UNDONE),
}


def why_not_moved(loaded: LoadedContest, move: Move) -> str | None:
    """Say what blocks the move, a gone character or an ended scene, as a clause. None if nothing.

    It does not check that the move is allowed from the contest's present state.
    """
    transition, scene_id = TRANSITIONS[move], loaded.contest.scene_id
    gone = loaded.departed
    if transition.needs_both_sides and gone:
        return f"{gone[0].name} is {'dead' if gone[0].name_key else 'no longer in the game'}"
    if transition.needs_scene and scene_id and loaded.ctx.store.scenes[scene_id].ended_at:
        return "its scene has ended"
    return None

"""Finding habits in a person's earlier throws, and the bot's best throw against them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import erfc, log, sqrt
from random import Random

from bot.rules.contest import FINGERS, Role, Throws, winner
from bot.rules.levels import Levels

REMEMBERED_THROWS = 200
ENOUGH_FOR_A_HABIT = 30
# How often a uniform thrower may be told, wrongly, that they have some habit.
_FALSE_ALARM = 0.01


@dataclass(frozen=True)
class Habit:
    """A pattern that a person's throws may follow, such as repeating the last number."""

    description: str
    # The throws that would show the habit next, given the last two.
    shown_by: Callable[[int, int], frozenset[int]]


def _with_parity(parity: int) -> frozenset[int]:
    return frozenset(fingers for fingers in FINGERS if fingers % 2 == parity % 2)


def _favourite(fingers: int) -> Habit:
    hand = {0: "no fingers", 1: "1 finger"}.get(fingers, f"{fingers} fingers")
    return Habit(f"you show {hand}", lambda _, __: frozenset({fingers}))


_HABITS = (
    Habit("you throw odd", lambda _, __: _with_parity(1)),
    Habit("you throw even", lambda _, __: _with_parity(0)),
    Habit("you switch between odd and even", lambda _, last: _with_parity(last + 1)),
    Habit("you stay on odd or even", lambda _, last: _with_parity(last)),
    Habit("you change parity every second throw", lambda before, _: _with_parity(before + 1)),
    Habit("you repeat your last number", lambda _, last: frozenset({last})),
    *map(_favourite, FINGERS),
)


@dataclass(frozen=True)
class Reading:
    """How often a person's throws showed one habit, against how often chance would."""

    habit: Habit
    times: int
    out_of: int
    by_chance: float

    @property
    def evidence(self) -> float:
        """Give the log-likelihood ratio of the observed rate to chance, or 0 if no higher."""
        rate, chance = self.times / self.out_of, self.by_chance
        if rate <= chance:
            return 0.0
        misses = self.out_of - self.times
        against = misses * log((1 - rate) / (1 - chance)) if misses else 0.0
        return self.times * log(rate / chance) + against

    @property
    def beyond_chance(self) -> bool:
        one_sided = erfc(sqrt(self.evidence)) / 2
        return self.out_of >= ENOUGH_FOR_A_HABIT and one_sided < _FALSE_ALARM / len(_HABITS)

    def __str__(self) -> str:
        expected = self.by_chance * self.out_of
        chance = f"about {expected:.0f}" if expected >= 1 else "less than 1"
        return (
            f"{self.habit.description} in {self.times} of {self.out_of} throws, "
            f"where chance gives {chance}"
        )


def strongest(history: Sequence[int]) -> Reading | None:
    """Find the best-evidenced habit that a history shows more than once. It may be luck."""
    runs = Counter(zip(history, history[1:], history[2:], strict=False))
    if not runs:
        return None
    readings = [
        Reading(
            habit,
            sum(n for (a, b, throw), n in runs.items() if throw in habit.shown_by(a, b)),
            runs.total(),
            len(habit.shown_by(0, 0)) / len(FINGERS),
        )
        for habit in _HABITS
    ]
    repeated = (reading for reading in readings if reading.times > 1 and reading.evidence)
    return max(repeated, key=lambda reading: reading.evidence, default=None)


def counter_throw(
    history: Sequence[int], levels: Levels, role: Role, rng: Random
) -> tuple[int, Reading | None]:
    """Choose the bot's best throw as `role` against the strongest habit, and give that habit.

    With no habit in the player's `history`, the throw is random.
    """
    reading = strongest(history)
    if reading is None:
        return rng.choice(FINGERS), None
    expected = reading.habit.shown_by(*history[-2:])

    def wins(mine: int) -> int:
        pairs = [(mine, t) if role is Role.INITIATOR else (t, mine) for t in expected]
        return sum(winner(levels, Throws(*pair)) is role for pair in pairs)

    most = max(map(wins, FINGERS))
    return rng.choice([mine for mine in FINGERS if wins(mine) == most]), reading

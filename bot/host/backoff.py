"""How long to wait before trying Discord again."""

from collections.abc import Iterator
from random import uniform

FIRST_WAIT, LONGEST_WAIT = 1.0, 60.0
# Discord allows one IDENTIFY in five seconds, and resets the token at 1,000 in a day.
IDENTIFY_GAP = 5.0
IDENTIFY_REFILL = 5 * 60
SPARE_IDENTIFIES = 10


def waits() -> Iterator[float]:
    wait = FIRST_WAIT
    while True:
        yield uniform(wait / 2, wait)
        wait = min(wait * 2, LONGEST_WAIT)


class IdentifyBudget:
    """A token bucket that all shards share: a few new sessions at once, then 288 a day."""

    def __init__(self, shards: int) -> None:
        self._burst = (shards + SPARE_IDENTIFIES) * IDENTIFY_REFILL
        self._full_at = self._last = float("-inf")

    def wait(self, now: float, sessions: int = 1) -> float:
        """Say how long it is until that many sessions can start, one after another."""
        enough_at = self._full_at - self._burst + (sessions - 1) * IDENTIFY_REFILL
        return max(0, self._last + IDENTIFY_GAP - now, enough_at - now)

    def spend(self, now: float) -> None:
        self._last = now
        self._full_at = max(self._full_at, now) + IDENTIFY_REFILL

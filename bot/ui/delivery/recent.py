"""Values that are forgotten after a while."""

from collections.abc import Callable
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Recent(Generic[K, V]):
    def __init__(self, clock: Callable[[], float], seconds: float) -> None:
        self._clock, self._seconds = clock, seconds
        self._items: dict[K, tuple[float, V]] = {}

    def __len__(self) -> int:
        return len(self._items)

    def put(self, key: K, value: V) -> None:
        self.discard(key)
        while self._items and self.get(oldest := next(iter(self._items))) is None:
            del self._items[oldest]
        self._items[key] = self._clock(), value

    def get(self, key: K, within: float | None = None) -> V | None:
        if key not in self._items:
            return None
        since, value = self._items[key]
        return value if self._clock() - since < (within or self._seconds) else None

    def discard(self, key: K) -> None:
        self._items.pop(key, None)

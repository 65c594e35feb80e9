"""A mapping whose values are forgotten after a set time."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Recent(Generic[K, V]):
    def __init__(self, clock: Callable[[], float], seconds: float) -> None:
        self._clock, self._seconds = clock, seconds
        # Finding the oldest key of a plain dict slows as keys are deleted.
        self._items: OrderedDict[K, tuple[float, V]] = OrderedDict()

    def __len__(self) -> int:
        return len(self._items)

    def put(self, key: K, value: V) -> None:
        items, now = self._items, self._clock()
        items[key] = now, value
        items.move_to_end(key)
        while now - next(iter(items.values()))[0] >= self._seconds:
            items.popitem(last=False)

    def get(self, key: K, within: float | None = None) -> V | None:
        if key not in self._items:
            return None
        since, value = self._items[key]
        return value if self._clock() - since < (within or self._seconds) else None

    def discard(self, key: K) -> None:
        self._items.pop(key, None)

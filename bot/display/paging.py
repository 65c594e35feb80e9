"""Splitting a list that is too long for one message into pages."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from bot.display.message import Button

T = TypeVar("T")
MENU_OPTIONS = 25


class Page(Generic[T]):
    def __init__(self, everything: Sequence[T], number: int, size: int = MENU_OPTIONS) -> None:
        self.last = max(len(everything) - 1, 0) // size
        self.number = min(number, self.last)
        self.items = everything[self.number * size : (self.number + 1) * size]

    @property
    def place(self) -> str | None:
        return f"Page {self.number + 1} of {self.last + 1}" if self.last else None

    def buttons(self, custom_id: Callable[[int], str], what: str = "") -> list[Button]:
        steps = (("Previous", self.number - 1), ("Next", self.number + 1))
        return [
            Button(f"{label} {what}".strip(), custom_id(number))
            for label, number in steps
            if 0 <= number <= self.last
        ]

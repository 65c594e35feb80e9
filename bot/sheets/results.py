"""What reading gives back."""

from dataclasses import dataclass, field

from bot.rules.sheet import Sheet


class Unreadable(Exception):
    """The upload is not a sheet at all."""


@dataclass(frozen=True, order=True)
class Problem:
    line: int
    message: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}"


@dataclass(frozen=True)
class Found:
    """A sheet, the line of its name, and what only an NPC's sheet may add."""

    sheet: Sheet
    line: int
    wound_points: int | None = None
    defence: str | None = None
    skill_lines: dict[str, int] = field(default_factory=dict)
    hidden: bool = False


@dataclass
class Reading:
    found: list[Found] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # None for a workbook.
    text: str | None = None
    not_unicode: bool = False

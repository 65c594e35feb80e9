"""What a line or a cell can say. Prose and tables both come down to these."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot import limits
from bot.rules.sheet import Rank, Trait
from bot.sheets.results import Weight
from bot.sheets.vocabulary import without_addresses


@dataclass(frozen=True)
class Field:
    key: str
    value: str
    # A further item of a list under the label.
    continues: bool = False


@dataclass(frozen=True)
class Note:
    label: str
    text: str
    # Written as “Note (label): text”, or in a column, so never anything else.
    explicit: bool = False


@dataclass(frozen=True)
class Entry:
    name: str
    rank: Rank
    trait: Trait | None = None
    # The last of a list, where “and” may join two skills.
    ends_list: bool = False
    # Written as “Saber - GREAT”, so its name stands whatever it holds.
    exact: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Skills:
    entries: tuple[Entry, ...]
    # With only a space before the level, it could as well be a sentence that ends in “good”.
    loose: bool = False
    text: str = ""
    # The text is a list of names at one level, which the next line may carry on.
    is_list: bool = False


@dataclass(frozen=True)
class TraitHeading:
    trait: Trait | None
    label: str = ""


@dataclass(frozen=True)
class RankHeading:
    rank: Rank


@dataclass(frozen=True)
class SkillsHeading:
    pass


@dataclass(frozen=True)
class Words:
    """Text with no level: a title, more of a note, or skills under a heading such as “GOOD:”."""

    text: str
    # What makes it a heading, such as “##”.
    mark: str = ""
    bulleted: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Remark:
    """A `Problem` that has yet to learn its line."""

    message: str
    weight: Weight = Weight.GUESS
    text: str = ""


@dataclass(frozen=True)
class NewSheet:
    """A table's next character."""


Statement = (
    Field | Note | Skills | TraitHeading | RankHeading | SkillsHeading | Words | Remark | NewSheet
)


class NumberedStatement(NamedTuple):
    """A statement and the number of the line or row that made it."""

    line: int
    statement: Statement


def quoted(text: str) -> str:
    """Quote the start of what somebody wrote, with no e-mail address."""
    text = without_addresses(text)
    return f"“{text}”" if len(text) <= limits.SKILL else f"“{text[: limits.SKILL - 1]}…”"


def left_out(text: str, weight: Weight = Weight.GUESS, why: str = "") -> Remark:
    return Remark(
        f"{quoted(text)} is left out{why and ': '}{why}.", weight, without_addresses(text)
    )

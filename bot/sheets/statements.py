"""The statements that both prose and tables are turned into: fields, notes, skills, headings."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeGuard

from bot import limits
from bot.rules.sheet import Rank, Trait
from bot.sheets.results import Weight
from bot.sheets.vocabulary import without_addresses


@dataclass(frozen=True)
class Field:
    """A labelled value that a sheet has a place for, such as its name or vocation, by its `key`."""

    key: str
    value: str
    # The value is a further item of a list under the label.
    continues: bool = False


@dataclass(frozen=True)
class Note:
    label: str
    text: str
    # Written as “Note (label): text”, or in a column, so never anything else.
    explicit: bool = False


@dataclass(frozen=True)
class Entry:
    """One skill as it was read, with its level."""

    name: str
    rank: Rank
    trait: Trait | None = None
    # The last of a list, where “and” may join two skills.
    ends_list: bool = False
    # Written as “Saber - GREAT”, so the name is trusted however odd it looks.
    exact: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Skills:
    entries: tuple[Entry, ...]
    # Only a space precedes the level, so the line could be a sentence that ends in “good”.
    loose: bool = False
    text: str = ""
    # The text is a list of names at one level, which the next line may carry on.
    is_list: bool = False

    def under(self, trait: Trait | None) -> "Skills":
        """Put each skill that has no trait of its own under `trait`."""
        entries = (replace(entry, trait=entry.trait or trait) for entry in self.entries)
        return replace(self, entries=tuple(entries))


@dataclass(frozen=True)
class TraitHeading:
    trait: Trait | None
    label: str = ""


@dataclass(frozen=True)
class RankHeading:
    rank: Rank


@dataclass(frozen=True)
class SkillsHeading:
    """A line that only says “Skills”."""


@dataclass(frozen=True)
class Words:
    """Text with no level: a title, more of a note, or skills under a heading such as “GOOD:”."""

    text: str
    # The markup that makes the line a heading, such as “##”.
    mark: str = ""
    bulleted: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Remark:
    """A `Problem` without its line number."""

    message: str
    weight: Weight = Weight.GUESS
    text: str = ""
    trait: Trait | None = None


@dataclass(frozen=True)
class NewSheet:
    """Marks the start of a table's next character."""


Statement = (
    Field | Note | Skills | TraitHeading | RankHeading | SkillsHeading | Words | Remark | NewSheet
)


class NumberedStatement(NamedTuple):
    """A statement with the number of the line or row that it came from."""

    line: int
    statement: Statement


def numbered(line: int, *statements: Statement) -> list[NumberedStatement]:
    return [NumberedStatement(line, statement) for statement in statements]


def is_field(statement: Statement, *keys: str) -> TypeGuard[Field]:
    return isinstance(statement, Field) and statement.key in keys


def quoted(text: str) -> str:
    """Put text in quotation marks, without e-mail addresses, and cut to 60 characters."""
    text = without_addresses(text)
    return f"“{text}”" if len(text) <= limits.SKILL else f"“{text[: limits.SKILL - 1]}…”"


def left_out(text: str, weight: Weight = Weight.GUESS, why: str = "") -> Remark:
    """Make the remark that some text is left out of the sheet, and why."""
    message = f"{quoted(text)} is left out{why and ': '}{why}."
    return Remark(message, weight, without_addresses(text))

"""Messages as plain values. `views` turns them into Discord's components."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import NamedTuple

from bot.display.presses import Press
from bot.display.text import lines

MOST_CONTENT = 2000


class Style(StrEnum):
    """A button's colour, under Discord's name for it."""

    SECONDARY = auto()
    PRIMARY = auto()
    DANGER = auto()


PRIMARY, DANGER = Style.PRIMARY, Style.DANGER


@dataclass(frozen=True)
class Pings:
    """The users and roles that a message pings. As text, their mentions."""

    users: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()

    @classmethod
    def of(cls, *user_ids: int | None) -> "Pings":
        """Ping each person once, since Discord rejects a message that lists anyone twice."""
        return cls(tuple(dict.fromkeys(filter(None, user_ids))))

    def __or__(self, other: "Pings") -> "Pings":
        users = Pings.of(*self.users, *other.users).users
        return Pings(users, tuple(dict.fromkeys((*self.roles, *other.roles))))

    def __bool__(self) -> bool:
        return bool(self.users or self.roles)

    def __str__(self) -> str:
        return " ".join([*(f"<@&{i}>" for i in self.roles), *(f"<@{i}>" for i in self.users)])


NOBODY = Pings()


@dataclass(slots=True)
class Button:
    label: str
    custom_id: str
    style: Style = Style.SECONDARY
    emoji: str | None = None


CANCEL = Button("Cancel", Press.CANCEL())
ACT = Button("Act", Press.ACT(), PRIMARY)
PENDING = Button("What waits on me", Press.PENDING())
TAKE = Button("Take a character", Press.FREE_PARTS(), PRIMARY)


@dataclass(slots=True)
class Option:
    label: str
    value: str | int
    description: str | None = None
    selected: bool = False


@dataclass(slots=True)
class Menu:
    placeholder: str
    custom_id: str
    options: Sequence[Option]
    several: bool = False
    # The least and the most that must be picked together.
    between: tuple[int, int] | None = None


Row = Sequence[Button] | Menu


@dataclass(frozen=True)
class Picture:
    file_name: str
    data: bytes = field(repr=False)
    alt: str


@dataclass(frozen=True)
class Panel:
    """A box below the content. Its title and body are Markdown, and its footer is small print."""

    body: str
    title: str | None = None
    footer: str | None = None
    # Small, beside the title.
    portrait: Picture | None = None
    # Full width, between the title and the body.
    gallery: Sequence[Picture] = ()


@dataclass(slots=True)
class Message:
    content: str = ""
    rows: Sequence[Row] = ()
    panel: Panel | None = None
    pings: Pings = NOBODY
    files: Mapping[str, str | bytes] = field(default_factory=dict)
    # The message replaces a layout, and so has to be a layout too.
    layout: bool = False
    # The message is no longer true, and is deleted. Its words stay only if Discord refuses that.
    obsolete: bool = False

    @property
    def has_controls(self) -> bool:
        return any(self.rows)

    @property
    def has_emoji(self) -> bool:
        return any(one.emoji for row in self.rows if not isinstance(row, Menu) for one in row)

    @property
    def pictures(self) -> list[Picture]:
        return list(filter(None, (self.panel.portrait, *self.panel.gallery))) if self.panel else []

    def as_text(self) -> "Message":
        """Put the panel's words into the content, and its pictures among the files."""
        if self.panel is None:
            return self
        title, body, footer = self.panel.title, self.panel.body, self.panel.footer
        parts = filter(None, (self.content, title, body, footer and f"-# {footer}"))
        files = {**self.files, **{one.file_name: one.data for one in self.pictures}}
        return replace(self, content=lines(*parts), panel=None, files=files)

    def leading_to(self, line: "Line | None") -> "Message":
        """Copy the message with a button back to /pending and, given a `line`, that next task."""
        # Discord takes no custom id twice.
        added = PENDING.custom_id, line and line.custom_id
        rows = [
            row if isinstance(row, Menu) else [b for b in row if b.custom_id not in added]
            for row in self.rows
        ]
        if line is None:
            return replace(self, rows=[*rows, [PENDING]])
        onward = [Button(f"Next: {line.label}", line.custom_id, PRIMARY)] if line.label else []
        content = lines(self.content or None, f"**Next:** {line.text}")
        return replace(self, content=content, rows=[*rows, [*onward, PENDING]])

    def without_pictures(self) -> "Message":
        return replace(self, panel=self.panel and replace(self.panel, portrait=None, gallery=()))

    def without_emoji(self) -> "Message":
        rows = [
            row if isinstance(row, Menu) else [replace(one, emoji=None) for one in row]
            for row in self.rows
        ]
        return replace(self, rows=rows)


@dataclass(slots=True)
class Frame:
    """What a post is drawn with besides its subject: mark, pings, server name and an edit flag."""

    # The words that the message must end with, where no user's text can stand.
    mark: str
    # Everyone whom the message pings, and the Navigators among them.
    pings: Pings = NOBODY
    navigators: Pings = NOBODY
    # Whether this is an edit.
    posted: bool = False
    server: str = ""


class Line(NamedTuple):
    """A task's line in /pending, with the label and custom id of its button if it has one."""

    text: str
    label: str = ""
    custom_id: str = ""


def in_rows(buttons: Sequence[Button], each: int) -> list[Row]:
    return [buttons[start : start + each] for start in range(0, len(buttons), each)]

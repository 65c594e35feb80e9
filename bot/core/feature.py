"""What a feature tells the core about itself. Each has one `feature.py` that fills this in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from bot.core.context import Context, Place
from bot.core.tasks import Scope, Task
from bot.store.characters import Character
from bot.store.contests import Contest
from bot.store.deadlines import Due
from bot.store.ledger import Entry, Kind
from bot.store.policy import Policy
from bot.store.posts import Post, PostKind
from bot.store.scenes import Scene
from bot.store.store import CORE_POLICIES


class Subject(Protocol):
    """What a post shows."""

    @property
    def mark(self) -> str:
        """What it is called at the foot of a message, such as “Contest 12”."""


S = TypeVar("S", bound=Subject)


def _nothing(*_: object) -> None:
    """Stand in for a hook that a feature does not need."""


def _none(*_: object) -> Sequence[Any]:
    return ()


@dataclass(frozen=True)
class PostType(Generic[S]):
    """How to load, mark and draw one kind of post."""

    load: Callable[[Context, Post], S]
    # From the subject and a `Frame` to a `Message`, or None if it is no longer worth sending.
    draw: Callable[[S, Any], Any]
    # Whom it pings. If that is the Navigators, their own channel gets a pointer to it.
    calls_on: Callable[[S], Sequence[Task]] = _none
    # It only alerts, so it is deleted once it has nothing to say.
    is_call: bool = False
    # Goes before the subject's mark, as in “Call to contest 12”.
    lead: str = ""
    # The kinds of earlier post about its subject that say the same, and go when it is posted.
    replaces: tuple[PostKind, ...] = ()
    # What a pointer in the Navigators' channel says of it.
    asks: str = "A contest waits for a Navigator"

    def mark(self, subject: S) -> str:
        """Give the words that end the message, by which a retry finds it."""
        return f"{self.lead} {subject.mark.lower()}" if self.lead else subject.mark


@dataclass(frozen=True)
class Undo:
    """How an entry outside any contest is taken back. Wounds are replayed without it anyway."""

    # Why it cannot be now, as the end of a sentence.
    obstacle: Callable[[Context, Entry], str | None] = _nothing
    # Given the entry, and the undo whose message tells of it.
    apply: Callable[[Context, Entry, Entry], None] = _nothing
    is_secret: Callable[[Context, Entry], bool] = lambda _, entry: entry.secret


@dataclass(frozen=True)
class EntryType:
    """How one kind of ledger entry is told. Its words and buttons are drawn from an `EntryView`."""

    # A template for `entries.fill`, or a function that gives the sentence.
    sentence: str | Callable[[Any], str]
    icon: str = "📋"
    # What its player can do next, for the public notice.
    advice: Callable[[Any], str | None] = _nothing
    buttons: Callable[[Any], Sequence[Any]] = _none
    # One sentence names everyone whom one command gave such an entry.
    names_several: bool = False
    # It gets a line in the message of the entry that caused it.
    told_by_cause: bool = False
    in_transcript: bool = True
    # Goes before its contest's mark, as in “Ruling on contest 12”.
    lead: str = "Record of"
    awaits_navigator: Callable[[Context, Entry], bool | None] = _nothing
    undo: Undo | None = None


class Timer(NamedTuple):
    """What one kind of deadline does, given its subject's id."""

    fire: Callable[[Context, int], None]
    # Redraws whatever shows the deadline, after an outage has moved it.
    redraw: Callable[[Context, int], None] = _nothing


@dataclass(frozen=True)
class Feature:
    posts: Mapping[PostKind, PostType[Any]] = field(default_factory=dict)
    entries: Mapping[Kind, EntryType] = field(default_factory=dict)
    deadlines: Mapping[Due, Timer] = field(default_factory=dict)
    # The `Routes` of its buttons, menus and forms.
    routes: Sequence[Any] = ()
    # What is personal in each of its tables.
    policies: Sequence[Policy] = ()

    # Everything that play waits for, whoever it falls to.
    tasks: Callable[[Context, Scope], Iterable[Task]] = _none
    # What else /pending lists for the actor. Only as many are taken as it shows.
    own_tasks: Callable[[Context], Iterable[Task]] = _none
    # What the actor has read and no recap holds, which /pending keeps behind a button.
    already_read: Callable[[Context], Iterable[Task]] = _none
    # A task's `Line` in /pending.
    task_line: Callable[[Context, Task], Any] = _nothing
    # Alerts whoever has a task now, since the person who was called has gone.
    call_again: Callable[[Context, Task], None] = _nothing

    # It has fallen, woken, died, been healed in full or renamed, left play or changed players.
    character_changed: Callable[[Context, Character, Entry | None], None] = _nothing
    # Deletes whatever of its sheet the feature holds for somebody else, as in a preview.
    forget_copies: Callable[[Context, Character], None] = _nothing
    # With the result that settled or corrected it, or None if it was undone while open.
    contest_ended: Callable[[Context, Contest, Entry | None], None] = _nothing
    # Called for the scene's channel, and for each thread that it covers.
    scene_started: Callable[[Context, Scene, int], None] = _nothing
    # Once an action is over, for each scene that it touched.
    scene_changed: Callable[[Context, Scene], None] = _nothing
    scene_closing: Callable[[Context, Scene], None] = _nothing
    # With the channel in which to tell of it, if there is one.
    channel_lost: Callable[[Context, Place, int | None], None] = _nothing
    after_outage: Callable[[Context], None] = _nothing


class Features(list[Feature]):
    """The features, in the order in which they hear of a change."""

    def __init__(self, *features: Feature) -> None:
        super().__init__(features)
        # A purge goes in this order, and a feature's rows refer to the core's.
        self.policies = [*(it for one in features for it in one.policies), *CORE_POLICIES]
        self.posts = {kind: it for one in features for kind, it in one.posts.items()}
        self.entries = {kind: it for one in features for kind, it in one.entries.items()}
        self.deadlines = {kind: it for one in features for kind, it in one.deadlines.items()}

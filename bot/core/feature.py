"""The contract between the core and a feature. Each feature's `feature.py` fills in a `Feature`."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from bot.core.context import Context, Place
from bot.core.tasks import Scope, Task
from bot.display.message import Button, Frame, Line, Message
from bot.rules.rulings import Verdict
from bot.store.characters import Character
from bot.store.contests import Contest, Purpose
from bot.store.deadlines import Due
from bot.store.ledger import Entry, Kind
from bot.store.policy import Policy
from bot.store.posts import Post, PostKind
from bot.store.scenes import Scene
from bot.store.store import CORE_POLICIES


class Subject(Protocol):
    """The loaded state from which a post is drawn."""

    @property
    def mark(self) -> str:
        """The subject's name at the foot of a message, such as “Contest 12”."""


S = TypeVar("S", bound=Subject)
# Takes a `Reply`, and then the arguments in the pressed control's custom id.
Handler = Callable[..., Awaitable[None]]


def _nothing(*_: object) -> None:
    """Do nothing, as the default for a hook that a feature does not need."""


def _empty(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class PostType(Generic[S]):
    """How to load and draw one kind of post, and whom the post pings."""

    load: Callable[[Context, Post], S]
    # Gives None if the message is no longer worth sending.
    draw: Callable[[S, Frame], Message | None]
    # The tasks whose people the post pings. The Navigators' own channel gets a pointer instead.
    calls_on: Callable[[S], Sequence[Task]] = _empty
    # The post is a ping, deleted once nobody is awaited.
    is_call: bool = False
    # Goes before the subject's mark, as in “Call to contest 12”.
    lead: str = ""
    # The kinds of earlier post about the same subject that are deleted when this one is posted.
    replaces: tuple[PostKind, ...] = ()
    # What a pointer in the Navigators' channel says of the post.
    asks: str = "A contest waits for a Navigator"

    def mark(self, subject: S) -> str:
        """Give the words that end the message, by which a retry finds the message."""
        return f"{self.lead} {subject.mark.lower()}" if self.lead else subject.mark


@dataclass(frozen=True)
class Undo:
    """The functions that refuse or apply the undo of one kind of entry, and say if it is secret.

    They are for entries outside any contest. Wounds need none, since they are replayed.
    """

    # Why the entry cannot be undone now, as the end of a sentence.
    why_not: Callable[[Context, Entry], str | None] = _nothing
    # Reverses the entry's effects, given the entry and the undo's own entry.
    apply: Callable[[Context, Entry, Entry], None] = _nothing
    is_secret: Callable[[Context, Entry], bool] = lambda _, entry: entry.secret


@dataclass(frozen=True, kw_only=True)
class EntryView:
    """A ledger entry with the characters and entries that its sentence names."""

    entry: Entry
    type: "EntryType"
    # Empty for an entry that has no message and no contest.
    mark: str
    character: Character | None
    other: Character | None
    # The entry that an undo takes back.
    undone: "EntryView | None"
    # The NPCs of a removal or a restoring.
    removed: list[Character]
    # Further characters whose players the notice pings, and players whom a call pings instead.
    also_concerns: Sequence[Character | None] = ()
    called_apart: Sequence[int | None] = ()
    # The rest is loaded only for the entry's own notice. A result has a notice of its own, and so
    # is no consequence.
    consequences: "list[EntryView]" = field(default_factory=list)
    # What the entry asks of a Navigator, until that is answered.
    tasks: Sequence[Task] = ()
    taken_back: bool = False


@dataclass(frozen=True)
class EntryType:
    """How one kind of ledger entry is told: in its public notice, the undo menu and transcripts."""

    # A template for `notices.fill`, or a function that gives the sentence.
    sentence: str | Callable[[EntryView], str]
    icon: str = "📋"
    # A line of the notice that says what the player can do next.
    advice: Callable[[EntryView], str | None] = _nothing
    buttons: Callable[[EntryView], Sequence[Button]] = _empty
    # One sentence names everyone whom one command gave such an entry.
    names_several: bool = False
    # The entry's line in the notice of the entry that caused it. True uses its sentence.
    told_by_cause: bool | Callable[[EntryView], str | None] = False
    in_transcript: bool = True
    # Goes before its contest's mark, as in “Ruling on contest 12”.
    lead: str = "Record of"
    awaits_navigator: Callable[[Context, Entry], bool | None] = _nothing
    undo: Undo | None = None
    # Adds the feature's own state to the view. The flag says that the view is for the notice.
    extend: Callable[[Context, EntryView, bool], EntryView] | None = None
    # Draws the whole notice, in place of the usual one.
    draw: Callable[[EntryView], Message] | None = None


class ObstacleView(NamedTuple):
    """The title of the challenge or check that a contest attempts, and an attempt's story time."""

    title: str | None = None
    # The story time that an attempt with a given verdict takes.
    minutes: Callable[[Verdict], Fraction] | None = None


@dataclass(frozen=True)
class PurposeType:
    """The sentences, icon and hooks for the messages of the contests with one `Purpose`.

    In a template, {i} is the initiator, {d} the defender and {p} the patient.
    """

    declared: str
    won: str
    lost: str
    # None takes the icon of an attack or of a plain contest, whichever it is.
    icon: str | None = None
    # The name of the defending side, where that is no character.
    obstacle: str = ""
    terms: Callable[[Context, Contest], ObstacleView] = lambda _, __: ObstacleView()
    # Whether a failure's outcome offers Attempt.
    can_retry: Callable[[Context, Contest], bool | None] = _nothing
    # Has the feature's own posts about the contest redrawn.
    redraw: Callable[[Context, Contest], None] = _nothing


class Timer(NamedTuple):
    """The functions that fire one kind of deadline and redraw it, given its subject's id."""

    fire: Callable[[Context, int], None]
    # Redraws whatever shows the deadline, after an outage has moved it.
    redraw: Callable[[Context, int], None] = _nothing


@dataclass(frozen=True)
class Feature:
    """What one feature adds: types of post and entry, deadlines, handlers, policies and hooks.

    The hooks are for what lies below the feature, and so cannot import it. Where a hook says
    nothing of order, its result is the same in any order of the registry.
    """

    posts: Mapping[PostKind, PostType[Any]] = field(default_factory=dict)
    entries: Mapping[Kind, EntryType] = field(default_factory=dict)
    purposes: Mapping[Purpose, PurposeType] = field(default_factory=dict)
    deadlines: Mapping[Due, Timer] = field(default_factory=dict)
    # The handlers of its buttons, menus and forms, by each control's name.
    routes: Mapping[str, Handler] = field(default_factory=dict)
    # What is personal in each of its tables. Exports, erasures and purges go in registry order.
    policies: Sequence[Policy] = ()

    # Lists what play waits for, whoever it falls to. /pending shows tasks in registry order.
    tasks: Callable[[Context, Scope], Iterable[Task]] = _empty
    # Lists what else /pending offers the actor. Only as many are taken as a page shows.
    own_tasks: Callable[[Context], Iterable[Task]] = _empty
    # Draws one of the feature's tasks for /pending. A feature that lists tasks must give this.
    task_line: Callable[[Context, Task], Line] | None = None
    # Draws the controls with which a player does a secret task.
    task_prompt: Callable[[Context, Task], Message | None] = lambda *_: None
    # Pings whoever has the task now, since the person who was first pinged has left or come back.
    call_again: Callable[[Context, Task], None] = _nothing

    # Finds the intent to kill that a character's contest against an opponent would intervene in.
    intent_against: Callable[[Context, Place, Character, int | None], int | None] = _nothing
    # Says why only a Navigator may hand the character to another player.
    why_not_handed_on: Callable[[Context, Character], str | None] = _nothing
    # A player has been given the character that they asked for.
    claimed: Callable[[Context, Character], None] = _nothing

    # A character has fallen, woken, died, been healed in full or renamed, left play or changed
    # players. In registry order: an intent must lapse before its interventions become void.
    character_changed: Callable[[Context, Character, Entry | None], None] = _nothing
    # A character has joined or left the attacking side of a contest.
    attacker_changed: Callable[[Context, Character], None] = _nothing
    # Deletes any copy of the character's sheet that is held for somebody else, as in a preview.
    forget_copies: Callable[[Context, Character], None] = _nothing
    # A contest has a new result, or None if it was undone while open. Whatever the features
    # record of that enters the ledger in registry order.
    contest_ended: Callable[[Context, Contest, Entry | None], None] = _nothing
    # An action has touched the scene, and is over.
    scene_changed: Callable[[Context, Scene], None] = _nothing
    # A channel is deleted. The id is of another channel in which to tell of that, if there is one.
    channel_lost: Callable[[Context, Place, int | None], None] = _nothing
    after_outage: Callable[[Context], None] = _nothing


class Features:
    """The features in registry order, with their types of post, entry, purpose and deadline."""

    def register(self, *features: Feature) -> None:
        """Store the features, and merge their policies and types. Until then, any use raises."""
        self._features = features
        # A purge goes in this order, and a feature's rows refer to the core's.
        self.policies = [*(it for one in features for it in one.policies), *CORE_POLICIES]
        self.posts = {kind: it for one in features for kind, it in one.posts.items()}
        self.entries = {kind: it for one in features for kind, it in one.entries.items()}
        self.purposes = {kind: it for one in features for kind, it in one.purposes.items()}
        self.deadlines = {kind: it for one in features for kind, it in one.deadlines.items()}

    def __iter__(self) -> Iterator[Feature]:
        return iter(self._features)


# `bot/features/registry.py` fills it, since the core imports no feature.
FEATURES = Features()

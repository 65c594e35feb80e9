"""What every action is given: the store, who is acting, the time and a source of chance."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from random import Random
from typing import NamedTuple, Protocol, TypeVar

from bot.store.base import Row, Table
from bot.store.characters import Character
from bot.store.guilds import Guild
from bot.store.posts import Post
from bot.store.scenes import Scene
from bot.store.store import Store, Unavailable, savepoint

log = logging.getLogger(__name__)
R = TypeVar("R", bound=Row)


class Way(Enum):
    """Where a person can go on from a refusal, by a button under it."""

    ACT = auto()
    PENDING = auto()
    FREE_PARTS = auto()
    CHARACTERS = auto()
    OWN_CHARACTERS = auto()
    NPCS = auto()
    BOARD = auto()
    SCENES = auto()
    GAME = auto()
    REVIEW = auto()


class Refusal(Exception):
    """A plain sentence that tells the player why not. The action that raises it changes nothing."""

    def __init__(self, sentence: str, way: Way | None = None) -> None:
        super().__init__(sentence)
        self.way = way


class NotNavigator(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Only a Navigator can do that: someone with Manage Server or the role chosen in /setup."
        )


class NotOnRecord(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That is not on this server's record. If you typed a number, check it.", Way.PENDING
        )


class Finished(Refusal):
    """A refusal that replaces the pressed private message, which has nothing left to offer."""


class Actor(NamedTuple):
    """The person behind an action, with their server, channel and roles."""

    user_id: int
    name: str = ""
    guild_id: int | None = None
    channel_id: int = 0
    # The channel above a public thread, whose scene the thread shares.
    parent_id: int | None = None
    manages_server: bool = False
    role_ids: frozenset[int] = frozenset()
    interaction_id: int | None = None
    # The other servers that they are not on, where the handler has asked Discord.
    not_on: frozenset[int] = frozenset()


THE_BOT = Actor(0)


class Place(Protocol):
    """Anything with the ids of a server, a channel and perhaps a scene, such as a contest."""

    @property
    def guild_id(self) -> int: ...
    @property
    def channel_id(self) -> int: ...
    @property
    def scene_id(self) -> int | None: ...


class Here(NamedTuple):
    """The ids of a server, a channel and perhaps a scene, as a `Place` that is no stored row."""

    guild_id: int
    channel_id: int
    scene_id: int | None


@dataclass(slots=True)
class AfterCommit:
    """What an action leaves to do: posts to send, a timer to set, prompts to close, deletions."""

    posted: list[Post] = field(default_factory=list)
    destinations: set[int] = field(default_factory=set)
    wake_at: int | None = None
    # The scenes that the action touched, which are reviewed before the commit.
    scenes: set[int] = field(default_factory=set)
    # Contests whose prompts have nothing left to offer.
    finished: set[int] = field(default_factory=set)
    # Secret contests whose open prompts may be a former player's, who is told no more.
    handed_on: set[int] = field(default_factory=set)
    # A deletion has begun, which has to be finished and then scrubbed from the files.
    deleting: bool = False
    # The actor has just got a character, or got one back, that may be in a secret contest.
    took_over: bool = False

    def wake_by(self, when: int) -> None:
        self.wake_at = min(when, self.wake_at or when)


@dataclass
class Context:
    store: Store
    actor: Actor
    now: int
    rng: Random
    after_commit: AfterCommit = field(default_factory=AfterCommit)

    @property
    def guild_id(self) -> int:
        if self.actor.guild_id is None:
            raise Refusal("That belongs to a server. Use it in the channel where you play.")
        return self.actor.guild_id

    @cached_property
    def guild(self) -> Guild:
        return self.store.guilds.get(self.guild_id) or Guild(id=self.guild_id)

    @cached_property
    def scene(self) -> Scene | None:
        scenes, parent_id = self.store.scenes, self.actor.parent_id
        own = scenes.running(self.actor.channel_id)
        return own or (scenes.running(parent_id) if parent_id else None)

    @property
    def here(self) -> Here:
        return Here(self.guild_id, self.actor.channel_id, self.scene.id if self.scene else None)

    @property
    def cast(self) -> list[int]:
        """The ids of the characters seated in this channel's scene, if one is running."""
        return self.store.scenes.cast(self.scene.id) if self.scene else []

    @property
    def navigates(self) -> bool:
        actor = self.actor
        if actor.guild_id is None:
            return False
        return actor.manages_server or self.guild.navigator_role_id in actor.role_ids

    def require_navigator(self) -> None:
        if not self.navigates:
            raise NotNavigator

    def controls(self, character: Character | None) -> bool:
        """Say whether the actor owns the character, or is a Navigator and it has no player.

        An NPC has none, and nor has a character whose player left. Nobody controls an erased one.
        """
        if character is None:
            return False
        if character.owner_id == self.actor.user_id:
            # A DM does not show that they are back.
            return not character.absent or self.actor.guild_id is not None
        erased = not (character.npc or character.name_key)
        return character.player_id is None and not erased and self.navigates

    def attempt(self, what: str, action: Callable[["Context"], object]) -> bool:
        """Run a job under a savepoint. If it raises, roll it back, log it as `what` and give False.

        A database outage is raised instead. Rows that this context has loaded may be stale after.
        """
        after_commit = AfterCommit()
        try:
            with savepoint(self.store.connection) as store:
                action(replace(self, store=store, after_commit=after_commit))
        except Unavailable:
            raise
        except Exception:
            log.exception("Set aside %s", what)
            return False
        self.after_commit.destinations |= after_commit.destinations
        self.after_commit.scenes |= after_commit.scenes
        self.after_commit.finished |= after_commit.finished
        self.after_commit.handed_on |= after_commit.handed_on
        self.after_commit.deleting |= after_commit.deleting
        if after_commit.wake_at:
            self.after_commit.wake_by(after_commit.wake_at)
        return True

    def unsigned(self) -> "Context":
        """Copy the context with the bot as its actor, for what follows from an action by itself."""
        return replace(self, actor=THE_BOT)

    def touch(self, place: Place) -> None:
        """Note the place's scene, if any, for each feature's `scene_changed` after the action."""
        if place.scene_id:
            self.after_commit.scenes.add(place.scene_id)

    def find(self, table: Table[R], row_id: int) -> R:
        """Load the row behind an id from a button or an option, or refuse if this server has none.

        A DM has no server to limit the search to, so callers check that the row is the actor's own.
        """
        guild_id = self.actor.guild_id
        row = table.within(guild_id, row_id) if guild_id else table.get(row_id)
        if row is None:
            raise NotOnRecord
        return row

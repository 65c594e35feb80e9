"""Running each action in a transaction, and the upkeep that goes with every write."""

import asyncio
from collections.abc import Callable
from random import Random, SystemRandom
from typing import Protocol, TypeVar

from bot.core.conditions import review_scenes
from bot.core.context import Actor, AfterCommit, Context
from bot.core.presence import hand_over, notice_actor, notice_name, require_not_purging
from bot.core.timekeeping import follow_clock
from bot.store.database import Database
from bot.store.store import Store

T = TypeVar("T")


class Act(Protocol):
    """A function that runs an action as the bot, and then the action's after-commit work."""

    async def __call__(self, action: Callable[[Context], T]) -> T: ...


def perform(ctx: Context, action: Callable[[Context], T]) -> T:
    """Run the action, and then review each scene that it touched."""
    value = action(ctx)
    review_scenes(ctx)
    return value


class Game:
    """Runs each action in a transaction, with a `Context` for its actor and the present time."""

    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.database = database
        self.clock = clock
        self.rng: Random = SystemRandom()
        self._latest = 0

    def read(self, actor: Actor, action: Callable[[Context], T]) -> "asyncio.Future[T]":
        return self.database.read(self._reading(actor, action))

    def read_long(self, actor: Actor, action: Callable[[Context], T]) -> "asyncio.Future[T]":
        return self.database.read_long(self._reading(actor, action))

    def _reading(self, actor: Actor, action: Callable[[Context], T]) -> Callable[[Store], T]:
        now = int(self.clock())

        def look(store: Store) -> T:
            ctx = Context(store, actor, now, self.rng)
            if actor.guild_id:
                require_not_purging(ctx)
            return action(ctx)

        return look

    def write(
        self, actor: Actor, action: Callable[[Context], T], *, later: bool = False
    ) -> "asyncio.Future[tuple[T, AfterCommit]]":
        now = int(self.clock())

        def play(store: Store) -> tuple[T, AfterCommit]:
            ctx = Context(store, actor, now, self.rng)
            # Before the action, since a deadline that it sets goes by the new time already.
            follow_clock(ctx, self._latest)
            back = actor.guild_id and notice_actor(ctx)
            value, self._latest = perform(ctx, action), now
            if back:
                ctx.after_commit.took_over = True
                # After the action, whose own message is its answer.
                perform(ctx, lambda ctx: hand_over(ctx, ctx.guild_id, (), (), [actor.user_id]))
            # After the action, which may have given them their first character.
            if actor.guild_id:
                notice_name(ctx)
            return value, ctx.after_commit

        return self.database.write(play, later=later)

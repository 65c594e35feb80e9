"""Running actions against the database."""

import asyncio
from collections.abc import Callable
from random import Random, SystemRandom
from typing import TypeVar

from bot.game.turn import Actor, Followup, Turn
from bot.store.database import Database
from bot.store.tables import Store

T = TypeVar("T")


class Game:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.database = database
        self.clock = clock
        self.rng: Random = SystemRandom()

    def read(self, actor: Actor, action: Callable[[Turn], T]) -> "asyncio.Future[T]":
        now = int(self.clock())
        return self.database.read(lambda store: action(Turn(store, actor, now, self.rng)))

    def write(
        self, actor: Actor, action: Callable[[Turn], T]
    ) -> "asyncio.Future[tuple[T, Followup]]":
        now = int(self.clock())

        def play(store: Store) -> tuple[T, Followup]:
            turn = Turn(store, actor, now, self.rng)
            if actor.guild_id:
                store.guilds.ensure(actor.guild_id)
            return action(turn), turn.followup

        return self.database.write(play)

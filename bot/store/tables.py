"""All the tables, as one action sees them."""

import sqlite3
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from bot.store.characters import Characters, Drafts, Sheets
from bot.store.contests import Contests, Rounds, Sides
from bot.store.deadlines import Deadlines
from bot.store.guilds import Guilds, Meta, Users
from bot.store.ledger import Ledger
from bot.store.people import People
from bot.store.posts import Posts
from bot.store.practice import Bouts, Drills, RevealedThrows
from bot.store.scenes import Challenges, Intents, Scenes

T = TypeVar("T")


def _on_first_use(table: Callable[[sqlite3.Connection], T]) -> "cached_property[T]":
    return cached_property(lambda store: table(store.connection))


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    bouts = _on_first_use(Bouts)
    challenges = _on_first_use(Challenges)
    characters = _on_first_use(Characters)
    contests = _on_first_use(Contests)
    deadlines = _on_first_use(Deadlines)
    drafts = _on_first_use(Drafts)
    drills = _on_first_use(Drills)
    guilds = _on_first_use(Guilds)
    intents = _on_first_use(Intents)
    ledger = _on_first_use(Ledger)
    meta = _on_first_use(Meta)
    people = _on_first_use(People)
    posts = _on_first_use(Posts)
    revealed_throws = _on_first_use(RevealedThrows)
    rounds = _on_first_use(Rounds)
    scenes = _on_first_use(Scenes)
    sheets = _on_first_use(Sheets)
    sides = _on_first_use(Sides)
    users = _on_first_use(Users)

"""`Store`, which gives one action its tables, and the savepoints under which actions run."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar, cast

from bot.store import (
    characters,
    contests,
    deadlines,
    deletions,
    guilds,
    ledger,
    passages,
    posts,
    scenes,
)
from bot.store.characters import Characters, Drafts, Sheets
from bot.store.contests import Contests, Rounds, Sides
from bot.store.deadlines import Deadlines
from bot.store.deletions import Erasures, Purges
from bot.store.guilds import DeletedChannels, Guilds, Meta, Navigators, Users
from bot.store.ledger import Ledger
from bot.store.passages import Passages, Pictures
from bot.store.posts import Posts
from bot.store.scenes import Runs, Scenes

T = TypeVar("T")

# A row comes before those that it refers to, which is the order of a purge.
_MODULES = passages, deletions, deadlines, posts, scenes, ledger, contests, characters, guilds
CORE_POLICIES = [policy for module in _MODULES for policy in module.POLICIES]

# What SQLite says of a mistake in a statement, as opposed to a database that is failing.
_MISTAKES = (
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_RANGE,
    sqlite3.SQLITE_TOOBIG,
)


class Unavailable(Exception):
    """The database is full, locked or failing. Nothing was changed."""


def is_outage(error: Exception) -> bool:
    """Say whether the error is of a failing database, and not a mistake in a statement."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF not in _MISTAKES


@contextmanager
def savepoint(connection: sqlite3.Connection) -> Iterator["Store"]:
    """Give a store whose changes, and nobody else's, are rolled back if the block raises."""
    try:
        connection.execute("SAVEPOINT action")
        try:
            yield Store(connection)
        except Exception:
            # A full disk makes SQLite roll back the whole transaction by itself.
            if connection.in_transaction:
                connection.execute("ROLLBACK TO action")
            raise
        finally:
            if connection.in_transaction:
                connection.execute("RELEASE action")
    except sqlite3.Error as error:
        if is_outage(error):
            raise Unavailable(str(error)) from error
        raise


@contextmanager
def rehearsal(connection: sqlite3.Connection) -> Iterator["Store"]:
    """Give a store whose changes are all rolled back afterwards."""
    with savepoint(connection) as store:
        yield store
        connection.execute("ROLLBACK TO action")


class _OnFirstUse(Generic[T]):
    """An attribute of `Store` that builds its table object on first use, to keep actions cheap."""

    def __init__(self, table: Callable[[sqlite3.Connection], T]) -> None:
        self._table = table

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, store: "Store", _: type) -> T:
        table = vars(store)[self._name] = self._table(store.connection)
        return table


class Store:
    characters = _OnFirstUse(Characters)
    contests = _OnFirstUse(Contests)
    deadlines = _OnFirstUse(Deadlines)
    deleted_channels = _OnFirstUse(DeletedChannels)
    drafts = _OnFirstUse(Drafts)
    erasures = _OnFirstUse(Erasures)
    guilds = _OnFirstUse(Guilds)
    ledger = _OnFirstUse(Ledger)
    meta = _OnFirstUse(Meta)
    navigators = _OnFirstUse(Navigators)
    passages = _OnFirstUse(Passages)
    pictures = _OnFirstUse(Pictures)
    posts = _OnFirstUse(Posts)
    purges = _OnFirstUse(Purges)
    rounds = _OnFirstUse(Rounds)
    runs = _OnFirstUse(Runs)
    scenes = _OnFirstUse(Scenes)
    sheets = _OnFirstUse(Sheets)
    sides = _OnFirstUse(Sides)
    users = _OnFirstUse(Users)

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def __getitem__(self, table: type[T]) -> T:
        """Give this store's instance of a feature's table class, built on first use."""
        if table.__name__ not in vars(self):
            vars(self)[table.__name__] = cast(Any, table)(self.connection)
        return cast(T, vars(self)[table.__name__])

    def forget_rows(self) -> None:
        """Drop the cached rows, for instance after SQL has changed them behind the cache."""
        for name in vars(self).keys() - {"connection"}:
            delattr(self, name)

"""All the tables, as one action sees them."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from bot.store.campaign import Edges, Treatments, TurnActions
from bot.store.characters import Characters, Claims, Drafts, Sheets
from bot.store.contests import Contests, Rounds, Sides
from bot.store.deadlines import Deadlines
from bot.store.deletions import Erasures, Purges
from bot.store.drill_weeks import DrillWeeks
from bot.store.guilds import DeletedChannels, Guilds, Meta, Navigators, Users
from bot.store.ledger import Ledger
from bot.store.people import People
from bot.store.portraits import Portraits
from bot.store.posts import Posts
from bot.store.practice import Bouts, Drills, RevealedThrows
from bot.store.recaps import Recaps
from bot.store.scenes import Challenges, Intents, Scenes
from bot.store.tourneys import Entrants, Pairings, Tourneys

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
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF not in _MISTAKES


@contextmanager
def savepoint(connection: sqlite3.Connection) -> Iterator["Store"]:
    """Work that takes back its own changes, and nobody else's, if it raises."""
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


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.bouts = Bouts(connection)
        self.challenges = Challenges(connection)
        self.characters = Characters(connection)
        self.claims = Claims(connection)
        self.contests = Contests(connection)
        self.deadlines = Deadlines(connection)
        self.deleted_channels = DeletedChannels(connection)
        self.drafts = Drafts(connection)
        self.drill_weeks = DrillWeeks(connection)
        self.drills = Drills(connection)
        self.edges = Edges(connection)
        self.entrants = Entrants(connection)
        self.erasures = Erasures(connection)
        self.guilds = Guilds(connection)
        self.intents = Intents(connection)
        self.ledger = Ledger(connection)
        self.meta = Meta(connection)
        self.navigators = Navigators(connection)
        self.pairings = Pairings(connection)
        self.people = People(connection)
        self.portraits = Portraits(connection)
        self.posts = Posts(connection)
        self.purges = Purges(connection)
        self.recaps = Recaps(connection)
        self.revealed_throws = RevealedThrows(connection)
        self.rounds = Rounds(connection)
        self.scenes = Scenes(connection)
        self.sheets = Sheets(connection)
        self.sides = Sides(connection)
        self.tourneys = Tourneys(connection)
        self.treatments = Treatments(connection)
        self.turn_actions = TurnActions(connection)
        self.users = Users(connection)

"""All the tables, as one action sees them."""

import sqlite3

from bot.store.characters import Characters, Drafts, Sheets
from bot.store.contests import Contests, Rounds, Sides
from bot.store.deadlines import Deadlines
from bot.store.guilds import Guilds, Meta, Users
from bot.store.ledger import Ledger
from bot.store.people import People
from bot.store.posts import Posts
from bot.store.practice import Bouts, Drills, RevealedThrows
from bot.store.scenes import Challenges, Intents, Scenes


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.bouts = Bouts(connection)
        self.challenges = Challenges(connection)
        self.characters = Characters(connection)
        self.contests = Contests(connection)
        self.deadlines = Deadlines(connection)
        self.drafts = Drafts(connection)
        self.drills = Drills(connection)
        self.guilds = Guilds(connection)
        self.intents = Intents(connection)
        self.ledger = Ledger(connection)
        self.meta = Meta(connection)
        self.people = People(connection)
        self.posts = Posts(connection)
        self.revealed_throws = RevealedThrows(connection)
        self.rounds = Rounds(connection)
        self.scenes = Scenes(connection)
        self.sheets = Sheets(connection)
        self.sides = Sides(connection)
        self.users = Users(connection)

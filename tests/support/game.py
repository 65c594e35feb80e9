"""The game layer on an in-memory database, with no Discord and no event loop."""

import sqlite3
from contextlib import closing
from functools import cache
from random import Random

from bot.core.context import Actor, Context
from bot.core.engine import perform
from bot.features.characters.actions import registering
from bot.features.characters.actions.registering import SavesAs, Submission
from bot.store.files import migrations
from bot.store.store import Store
from tests.support.sheets import sheet

GUILD, CHANNEL = 1, 2
NAVIGATOR = Actor(9, "nav", GUILD, CHANNEL, manages_server=True)
PLAYERS = {
    name: Actor(user_id, name.lower(), GUILD, CHANNEL)
    for user_id, name in enumerate(("Ada", "Bob", "Cy"), 10)
}


def registration(name):
    return lambda ctx: registering.submit(ctx, Submission(sheet(name), SavesAs.NEW))


@cache
def _new_database():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.executescript(";".join(migrations()))
        return connection.serialize()


class Bare:
    def __init__(self, seed=0):
        self.connection = sqlite3.connect(":memory:", isolation_level=None)
        self.connection.deserialize(_new_database())
        self.connection.execute("PRAGMA foreign_keys = ON")
        self.rng, self.now = Random(seed), 1_000_000
        Store(self.connection).guilds.ensure(GUILD)
        for name, actor in PLAYERS.items():
            self.play(actor, registration(name))

    def play(self, actor, action, *arguments):
        with self.connection:
            self.connection.execute("BEGIN")
            ctx = Context(Store(self.connection), actor, self.now, self.rng)
            return perform(ctx, lambda ctx: action(ctx, *arguments))

    def query(self, sql, *parameters):
        return self.connection.execute(sql, parameters).fetchall()

"""A database with a long history: real contests played through the game layer, then copied."""

from contextlib import closing
from random import Random

from bot.game.characters import registering
from bot.game.contests import declaring, responding
from bot.game.core.context import Actor, Context
from bot.rules.contest import Role
from bot.rules.wounds import Weapon
from bot.store import files
from bot.store.store import Store
from tests.wire.duellists import DEFENDER, NAMES

PARRY = 6
# For each table, the columns that hold an id, and the table that the id belongs to.
COPIED = {
    "contests": {"id": "contests", "result_id": "ledger"},
    "sides": {"id": "sides", "contest_id": "contests"},
    "ledger": {"id": "ledger", "contest_id": "contests"},
    "posts": {"id": "posts"},
    "revealed_throws": {"id": "revealed_throws"},
}


def seed(path, tables, contests):
    files.prepare(path, files.migrations())
    with closing(files.connect(path)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -2000000; BEGIN")
        for table in tables:
            _play_a_miss(connection, table)
        connection.execute("UPDATE posts SET state = 'shown', message_id = id")
        _copy(connection, contests // len(tables) - 1)
        connection.execute("COMMIT")


def _play_a_miss(connection, table):
    def ctx(person):
        actor = Actor(person.id, "player", table.guild_id, table.place.id)
        return Context(Store(connection), actor, 1_700_000_000, Random(0))

    Store(connection).guilds.ensure(table.guild_id)
    for person, template in zip((table.attacker, table.defender), NAMES, strict=True):
        registering.from_template(ctx(person), template)
    prompt = declaring.declare(ctx(table.attacker), DEFENDER, "Saber", Weapon.INCAPACITATING)
    contest_id = prompt.view.contest.id
    responding.throw(ctx(table.attacker), contest_id, Role.INITIATOR, 2)
    responding.throw(ctx(table.defender), contest_id, Role.DEFENDER, 4, PARRY)


def _copy(connection, times):
    size = {
        name: connection.execute(f"SELECT max(id) FROM {name}").fetchone()[0] for name in COPIED
    }
    for name, ids in COPIED.items():
        shifted = {column: f"{column} + :n * {size[owner]}" for column, owner in ids.items()}
        per_copy = f"CASE kind WHEN 'card' THEN {size['contests']} ELSE {size['ledger']} END"
        shifted["subject_id"] = f"subject_id + :n * {per_copy}"
        columns = [row[1] for row in connection.execute(f"PRAGMA table_info({name})")]
        values = ", ".join(shifted.get(column, column) for column in columns)
        sql = f"INSERT INTO {name} SELECT {values} FROM {name} WHERE id <= {size[name]}"
        connection.executemany(sql, ({"n": n} for n in range(1, times + 1)))

"""A database with a long history: real contests played through the game layer, then copied."""

from contextlib import closing, contextmanager
from random import Random
from types import SimpleNamespace

from bot.core.context import Actor, Context
from bot.features.characters.actions import registering
from bot.features.contests.actions import declaring, responding
from bot.features.npcs.actions.npcs import add as add_npc
from bot.features.registry import register_features
from bot.features.scenes.actions import scenes
from bot.rules.contest import Role
from bot.rules.levels import Level
from bot.rules.wounds import Weapon
from bot.store import files
from bot.store.store import Store
from tests.bench.mix import has_scene
from tests.support import by_order
from tests.wire import payloads
from tests.wire.duellists import DEFENDER, NAMES

PARRY = 6
HIT, MISS = (1, 4), (2, 4)
# A hit, its healing and a miss add this many rows to the ledger, and this many on the defender.
ROWS_A_CYCLE, ENTRIES_A_CYCLE = 5, 3
# For each table, the columns that hold an id, and the table that the id belongs to.
COPIED = {
    "contests": {"id": "contests", "result_id": "ledger"},
    "sides": {"id": "sides", "contest_id": "contests"},
    "ledger": {"id": "ledger", "contest_id": "contests"},
    "posts": {"id": "posts"},
    "revealed_throws": {"id": "revealed_throws"},
}


def seed(path, tables, contests):
    """Misses, shared evenly among the tables."""
    with _filling(path) as connection:
        for table in tables:
            _set_up(connection, table, scene=has_scene(table.guild_id))
        with _repeated(connection, contests // len(tables)):
            for table in tables:
                _exchange(connection, table, MISS)


def seed_campaign(path, table, rows):
    with _filling(path) as connection:
        _long_scene(connection, table, rows)


def seed_club(simulated, players, npcs, rows):
    """Give a simulated server that many more players and NPCs, and a long scene."""
    attacker, defender, navigator = (SimpleNamespace(id=n, navigator=n == 3) for n in (1, 2, 3))
    place = SimpleNamespace(id=simulated.channel.id, messages={})
    table = SimpleNamespace(guild_id=simulated.guild.id, place=place, navigator=navigator)
    table.attacker, table.defender = attacker, defender
    with closing(files.connect(simulated.settings.aester_database)) as connection:
        connection.execute("BEGIN")
        _long_scene(connection, table, rows)
        for number in range(players):
            member = _context(connection, table, SimpleNamespace(id=10 + number, navigator=False))
            registering.from_template(member, "duellist", f"Member {number}x")
        for number in range(npcs):
            add_npc(_context(connection, table, navigator), f"Extra {number}x", Level.FAIR)
        connection.execute("COMMIT")


def _long_scene(connection, table, rows):
    """One scene of that many ledger rows. Each cycle ends unhurt, so its copies follow on."""
    _set_up(connection, table, scene=True)
    with _repeated(connection, rows // ROWS_A_CYCLE):
        _exchange(connection, table, HIT)
        by_order.heal(_context(connection, table, table.navigator), DEFENDER)
        _exchange(connection, table, MISS)


@contextmanager
def _filling(path):
    files.prepare(path, files.migrations())
    with closing(files.connect(path)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -2000000; BEGIN")
        yield connection
        connection.execute("COMMIT")


def _context(connection, table, person):
    register_features()
    actor = Actor(
        person.id, "player", table.guild_id, table.place.id, manages_server=person.navigator
    )
    return Context(Store(connection), actor, 1_700_000_000, Random(0))


def _set_up(connection, table, *, scene):
    Store(connection).guilds.ensure(table.guild_id)
    for person, template in zip((table.attacker, table.defender), NAMES, strict=True):
        registering.from_template(_context(connection, table, person), template)
    if scene:
        ctx, place = _context(connection, table, table.navigator), table.place
        scenes.start(ctx, "On deck", characters=", ".join(NAMES.values()))
        place.messages[str(place.id)] = payloads.message(place.id, place.id, {})


def _exchange(connection, table, throws):
    def ctx(person):
        return _context(connection, table, person)

    prompt = declaring.declare(ctx(table.attacker), DEFENDER, "Saber", Weapon.INCAPACITATING)
    contest_id = prompt.view.contest.id
    responding.throw(ctx(table.attacker), contest_id, Role.INITIATOR, throws[0])
    responding.throw(ctx(table.defender), contest_id, Role.DEFENDER, throws[1], PARRY)


def _last_ids(connection):
    return {
        name: connection.execute(f"SELECT coalesce(max(id), 0) FROM {name}").fetchone()[0]
        for name in COPIED
    }


@contextmanager
def _repeated(connection, times):
    """What is played inside is there that many times, all of it delivered."""
    before = _last_ids(connection)
    yield
    connection.execute(
        "UPDATE posts SET state = 'shown', message_id = iif(kind = 'board', destination, id) "
        "WHERE state != 'shown'"
    )
    after = _last_ids(connection)
    size = {name: after[name] - before[name] for name in COPIED}
    for name, ids in COPIED.items():
        shifted = {column: f"{column} + :n * {size[owner]}" for column, owner in ids.items()}
        per_copy = f"CASE kind WHEN 'card' THEN {size['contests']} ELSE {size['ledger']} END"
        shifted["subject_id"] = f"subject_id + :n * {per_copy}"
        columns = [row[1] for row in connection.execute(f"PRAGMA table_info({name})")]
        values = ", ".join(shifted.get(column, column) for column in columns)
        played = f"id > {before[name]} AND id <= {after[name]}"
        sql = f"INSERT INTO {name} SELECT {values} FROM {name} WHERE {played}"
        connection.executemany(sql, ({"n": n} for n in range(1, times)))

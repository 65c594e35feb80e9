"""Every table says what of it is personal, and no person's id escapes an erasure."""

import re
from dataclasses import replace

import pytest

from bot.core.feature import FEATURES
from bot.store.policy import THEIRS
from tests.support.game import Bare

PERSON = re.compile(
    r"(?:\w+_)?(?:user|owner|actor|player|starter|host|friend|member|person|author|writer|sender"
    r"|recipient|claimant|navigator)s?_ids?|\w+_by|destination"
)
# A round, a contest, and the note of an erasure that is under way.
NOT_ERASED = {("rounds", "repeated_by"), ("edges", "used_by"), ("erasures", "user_id")}
TERMS = {"user": 1, "characters": "[]", "first": 1, "last": 2, "guild": 1}


@pytest.fixture
def game():
    return Bare()


def tables(game):
    sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return sorted(name for (name,) in game.query(sql))


def columns(game, table):
    return [name for (name,) in game.query("SELECT name FROM pragma_table_info(?)", table)]


def uncovered(game, policies):
    """List the columns that look like a person's id and that no erasure looks for."""
    erasing = {it.table: " ".join([*it.erase_at_once, *it.erase_in_steps]) for it in policies}
    # A person's characters are found by their owner before any statement runs.
    erasing["characters"] = erasing["characters"].replace(f"id IN {THEIRS}", "owner_id = :user")
    return [
        (table, column)
        for table in tables(game)
        for column in filter(PERSON.fullmatch, columns(game, table))
        if (table, column) not in NOT_ERASED
        and not re.search(rf"\b{column} = :user|:user IN \([^)]*\b{column}\b", erasing[table])
    ]


def test_each_table_has_one_policy(game):
    assert sorted(policy.table for policy in FEATURES.policies) == tables(game)


@pytest.mark.parametrize("policy", FEATURES.policies, ids=lambda policy: policy.table)
def test_a_policy_erases_or_says_why_not_and_its_statements_run(game, policy):
    erasing = [*policy.erase_at_once, *policy.erase_in_steps]
    assert bool(erasing) != bool(policy.nothing_personal)
    assert all(":first" in sql for sql in policy.erase_in_steps)
    for sql in (*erasing, *policy.purge_at_once, *(one.sql for one in policy.export.values())):
        game.connection.execute(sql, TERMS)


def test_each_column_that_looks_like_a_persons_id_is_erased(game):
    assert uncovered(game, FEATURES.policies) == []


def test_a_new_column_and_a_lost_statement_are_noticed(game):
    game.query("ALTER TABLE ledger ADD COLUMN approved_by INTEGER")
    policies = [
        replace(it, erase_in_steps=()) if it.table == "scenes" else it for it in FEATURES.policies
    ]
    assert uncovered(game, policies) == [("ledger", "approved_by"), ("scenes", "started_by")]


def test_an_export_has_each_list_once_and_no_row_id(game):
    sections = [pair for policy in FEATURES.policies for pair in policy.export.items()]
    assert len(dict(sections)) == len(sections)
    for _, section in sections:
        names = {column[0] for column in game.connection.execute(section.sql, TERMS).description}
        ids = {name for name in names if re.fullmatch(r"(?:\w+_)?ids?", name)}
        assert ids <= {"guild_id", "channel_id", "user_id"}


def test_a_purge_reaches_each_table_that_names_a_server(game):
    sql = 'SELECT "table", on_delete FROM pragma_foreign_key_list(?) WHERE "from" = \'guild_id\''
    for table in tables(game):
        if "guild_id" in columns(game, table):
            assert game.query(sql, table) == [("guilds", "CASCADE")], table

import sqlite3
from contextlib import closing

import pytest

from bot.host import installation
from bot.settings import Settings
from bot.store.files import migrations, prepare


@pytest.fixture(autouse=True)
def _own_machine(tmp_path, monkeypatch):
    """Nothing here may reach a bot that is really installed."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setattr("sys.stdin", None)
    monkeypatch.setattr("bot.settings.user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.setattr(installation, "user_state_path", lambda *_, **__: tmp_path / "state")
    monkeypatch.setattr(installation, "SERVICE_FILE", tmp_path / "aester.env")
    monkeypatch.setattr(installation, "SERVICE_DATABASE", tmp_path / "service/aester.sqlite3")


@pytest.fixture
def offline(monkeypatch):
    """`aester run` does everything but connect."""

    async def serve(*_):
        pass

    monkeypatch.setattr("bot.host.connection.run", serve)


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def marked(path, mark):
    prepare(path, migrations())
    query(path, f"INSERT INTO meta VALUES ('mark', '{mark}')")
    return path


def mark_of(path):
    return query(path, "SELECT value FROM meta WHERE key = 'mark'")[0][0]

import gc
import logging
import shutil

import pytest
from hypothesis import settings

from bot.features.registry import register_features
from bot.store.files import migrations, prepare
from tests.support.sheets import sheet
from tests.support.table import open_table

register_features()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Start with the tests that mostly wait, so that the other workers have the cores meanwhile."""
    items.sort(key=lambda item: item.path.parent.name != "wire")


def pytest_collection_finish():
    """Keep the garbage collector from going through every module and test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _no_errors_logged(caplog):
    """discord.py only logs what goes wrong in autocomplete and in events."""
    yield
    records = caplog.get_records("setup") + caplog.get_records("call")
    assert not [record.getMessage() for record in records if record.levelno >= logging.ERROR]


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """A database to copy, since running every migration takes longer than most tests."""
    path = tmp_path_factory.mktemp("new") / "aester.sqlite3"
    prepare(path, migrations())
    return path


@pytest.fixture
async def empty(tmp_path, new_database):
    """A server in which nobody has a character."""
    shutil.copy(new_database, tmp_path / "aester.sqlite3")
    async with open_table(tmp_path / "aester.sqlite3") as table:
        yield table


@pytest.fixture
async def table(empty):
    """Ada, Bob and Cy have the same skills, and there is a Navigator."""
    for person, name in ((empty.ada, "Ada"), (empty.bob, "Bob"), (empty.cy, "Cy")):
        await person.register(sheet(name))
    return empty


@pytest.fixture
async def hold(table):
    """A second channel of play."""
    channel = table.guild.create_text_channel("hold")
    await table.env.settle()
    return channel


@pytest.fixture
async def office(table):
    """The Navigators' channel."""
    channel = table.guild.create_text_channel("office")
    await table.env.settle()
    await table.nav.run("setup", navigator_channel=channel)
    return channel

"""The commands that need no Discord. Those that do are tested on the wire."""

import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from bot.cli import main
from bot.host.lock import sole_use
from bot.settings import Settings
from bot.store.files import migrations, prepare
from bot.store.store import Unavailable
from tests.support.sheets import ADA, SAMPLES, sheet

ROOT = Path(__file__).parent.parent
EXAMPLE = (ROOT / ".env.example").read_text()


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.host.installation.SERVICE_FILE", tmp_path / "no service")
    monkeypatch.setattr("sys.stdin", None)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    Path(".env").write_text(f"\ufeff{EXAMPLE}\nAESTER_DATABASE=game.sqlite3\n", "utf-8")
    return tmp_path / "game.sqlite3"


def test_check_prints_each_sheet_in_canonical_form(capsys):
    Path("two.txt").write_text((SAMPLES / "legal/ada-grouped.txt").read_text() + sheet("Eve"))
    assert main(["check", "two.txt"]) == 0
    assert capsys.readouterr().out == f"{ADA}\n{sheet('Eve')}"


def test_check_prints_any_script_in_any_locale():
    Path("one.txt").write_text(sheet("Ада"), "utf-8")
    command = [sys.executable, "-c", "from bot.cli import main; main(['check', 'one.txt'])"]
    environment = {"PYTHONIOENCODING": "ascii", "PYTHONPATH": str(ROOT)}
    printed = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    assert printed.decode() == sheet("Ада")


def test_logs_hide_interaction_tokens_and_library_payloads():
    script = (
        "import logging; from bot.logs import configure_logging; configure_logging('DEBUG');"
        "logging.getLogger('discord.gateway').debug('payload');"
        "logging.getLogger('discord').error('no reply from /interactions/12/s3cr.et/callback')"
    )
    logged = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True
    )
    assert logged.stderr.decode().endswith(
        "ERROR discord: no reply from /interactions/12/[token]/callback\n"
    )
    assert logged.stderr.count(b"\n") == 1


def test_check_lists_problems_with_their_lines(capsys):
    assert main(["check", str(SAMPLES / "refused/three-greats.txt")]) == 1
    assert [line[:8] for line in capsys.readouterr().out.splitlines()] == ["Line 1: ", "Line 10:"]


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("check nowhere.txt", "No such file"),
        ("run", "in .env as DISCORD_TOKEN"),
        ("backup copy", "There is no database"),
        ("restore .env", "not a database"),
    ],
)
def test_a_problem_is_one_sentence(capsys, database, command, says):
    assert main(command.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert says in line
    assert not database.exists()


def test_a_wrong_setting_is_named(capsys, monkeypatch):
    monkeypatch.setenv("AESTER_LOG_LEVEL", "loud")
    assert main(["doctor"]) == 1
    assert "AESTER_LOG_LEVEL" in capsys.readouterr().err


def test_the_example_names_every_setting_and_the_database_defaults_outside_the_package():
    assert [name for name in Settings.model_fields if f"{name.upper()}=" not in EXAMPLE] == []
    assert ROOT not in Settings(_env_file=None).aester_database.parents


def test_backup_then_restore_but_not_under_a_running_bot(capsys, database):
    prepare(database, migrations())
    with sole_use(database):
        assert main(["backup", "copy"]) == 0
        assert main(["restore", "copy"]) == 1
    assert "Another aester" in capsys.readouterr().err
    assert main(["restore", "copy"]) == 0
    assert "kept as" in capsys.readouterr().out


def test_a_backups_folder_that_cannot_be_listed_does_not_stop_a_restore(monkeypatch, database):
    prepare(database, migrations())
    (locked := database.parent / "backups").mkdir()
    assert main(["backup", "copy"]) == 0
    listed = Path.iterdir

    def iterdir(folder):
        if folder == locked:
            raise PermissionError(13, "Permission denied")
        return listed(folder)

    monkeypatch.setattr(Path, "iterdir", iterdir)
    assert main(["restore", "copy"]) == 0


def test_a_restore_names_what_it_kept_even_if_its_erasures_fail(monkeypatch, capsys, database):
    prepare(database, migrations())
    assert main(["backup", "copy"]) == 0
    monkeypatch.setattr("bot.store.database.Database.read", Mock(side_effect=Unavailable("full")))
    assert main(["restore", "copy"]) == 1
    said = capsys.readouterr()
    assert ("kept as" in said.out, "wait for the next start" in said.err) == (True, True)


def test_a_scheduled_task_is_not_asked_for_a_token(monkeypatch, capsys, database):
    monkeypatch.setattr("bot.cli.platform.system", lambda: "Windows")
    monkeypatch.setattr("sys.stdin", Mock(isatty=lambda: True))
    monkeypatch.setattr("bot.cli.getpass", Mock(side_effect=AssertionError("nobody would see it")))
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    assert main(["run"]) == 1
    assert "Put your bot's token" in capsys.readouterr().err

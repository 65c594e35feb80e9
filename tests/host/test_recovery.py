from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.cli import main
from bot.host import doctor, installation
from tests.host.conftest import mark_of, marked


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch, offline):
    """It has run once, and has a daily backup."""
    monkeypatch.setitem(doctor.CHECKS, "Token", lambda _: "not asked")
    database = marked(tmp_path / "aester/a.db", "game")
    monkeypatch.chdir(database.parent)
    Path(".env").write_text("DISCORD_TOKEN=a\nAESTER_DATABASE=a.db")
    found = installation.here()
    found.copies.back_up_if_due(datetime.now(UTC))
    assert main(["run"]) == 0
    return found


def refusal(capsys, *command):
    capsys.readouterr()
    assert main(command) == 1
    return "".join(capsys.readouterr())


def test_an_upgrade_that_leaves_the_game_behind_starts_no_empty_one(game, monkeypatch, capsys):
    folder = game.database.parent
    old = folder.rename(folder.with_name("old"))
    folder.mkdir()
    monkeypatch.chdir(folder)
    (old / ".env").rename(".env")
    for command in ("run", "run", "doctor"):
        assert f"used {game.database}, which is now missing" in refusal(capsys, command)
    (old / "a.db").rename("a.db")
    assert main(["run"]) == 0
    assert mark_of("a.db") == "game"


def test_a_new_name_starts_an_empty_game_only_when_told_to(game, monkeypatch, capsys):
    monkeypatch.setenv("AESTER_DATABASE", "b.db")
    said = refusal(capsys, "run")
    assert f"the last run used {game.database}" in said
    assert not Path("b.db").exists()
    Path(said.rpartition("delete ")[2].removesuffix(".\n")).unlink()
    assert main(["run"]) == 0
    assert Path("b.db").exists()


@pytest.mark.parametrize("command", ["run", "doctor", "backup copy"])
@pytest.mark.parametrize("damage", [lambda _: b"junk" * 999, lambda _: b"\n", lambda d: d[:9000]])
def test_a_ruined_database_names_the_backup(game, capsys, command, damage):
    game.database.write_bytes(damage(game.database.read_bytes()))
    assert f'aester restore "{game.copies.newest().path}"' in refusal(capsys, *command.split())


def test_doctor_fails_where_no_backup_can_be_made(monkeypatch, capsys):
    monkeypatch.setenv("AESTER_BACKUPS", "drive/safe")
    assert main(["doctor"]) == 0
    Path("drive").touch(exist_ok=False)
    said = refusal(capsys, "doctor")
    assert "(Not a directory): connect its drive, or set AESTER_BACKUPS" in said


def test_paths_as_people_type_them(game, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert main(["backup", "~/g.db"]) == main(["restore", "~/g.db"]) == 0
    assert mark_of(tmp_path / "g.db") == "game"
    assert "There is no folder nodir:" in refusal(capsys, "backup", "nodir/x.db")
    assert ".partial" not in refusal(capsys, "backup", "x" * 250)
    daily = game.copies.newest().path
    assert f'aester restore "{daily}"' in refusal(capsys, "restore", daily.name)
    assert f"are in {daily.parent}" in refusal(capsys, "restore", "other")

from pathlib import Path

import pytest

from bot.cli import main
from bot.host import installation
from bot.host.token import token_of
from tests.host.conftest import mark_of, marked

UNIT = (Path(__file__).parents[2] / "deploy/aester.service").read_text().splitlines()


@pytest.mark.parametrize(
    ("data", "says"),
    [
        ("DISCORD_TOKEN=a\r\n".encode("utf-16"), "save it as UTF-8"),
        ("# Æster\n".encode("cp1252"), "save it as UTF-8"),
        (rb'AESTER_DATABASE="C:\bots\aester\a.db"', "AESTER_DATABASE: double quotes"),
        (rb'AESTER_BACKUPS="D:\backups"', "AESTER_BACKUPS: double quotes"),
        (b'\nAESTER_BACKUPS="D:\\Games\n', "line"),
        (b"AESTER_DATABASE=~aester.db", "AESTER_DATABASE: ~aester.db is nobody's home"),
        (b"AESTER_DATABASE=.", "AESTER_DATABASE: . is a folder"),
        (b"AESTER_BACKUPS=.env", "is a file, not a folder"),
        (b"AESTER_SHARDS=none", "AESTER_SHARDS: it must be a whole number"),
        (b"AESTER_PRIVACY_URL=www.club.org/p", "whole web address, starting with https://"),
        (b"AESTER_DATABSE=a.db", "did you mean AESTER_DATABASE?"),
        (b"aster_backups=safe", "did you mean AESTER_BACKUPS?"),
        (b"AESTER_DB=a.db", "is not a setting"),
        (b"AESTER_DATABASE:a.db", "write it as AESTER_DATABASE=value"),
        (b"AESTER_DATABASE=Club #2/game.db", "single quotes"),
        (b"AESTER_BACKUPS= #2", "single quotes"),
    ],
)
def test_a_bad_setting_is_one_sentence(capsys, data, says):
    Path(".env").write_bytes(data)
    assert main(["backup", "copy"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert says in line


@pytest.mark.parametrize("typed", ["a.b", " a.b ", '"a.b"', "'a.b'", "Bot a.b", '"Bot a.b"'])
def test_a_token_is_read_as_people_paste_it(monkeypatch, typed):
    monkeypatch.setenv("DISCORD_TOKEN", typed)
    monkeypatch.setenv("AESTER_LOG_LEVEL", '"debug"')
    settings = installation.here().settings
    assert (token_of(settings), settings.aester_log_level) == ("a.b", "DEBUG")


def test_a_shell_in_the_checkout_reaches_the_service(tmp_path, capsys):
    for file in (Path(".env"), installation.SERVICE_FILE):
        file.write_text("AESTER_LOG_LEVEL=INFO")
    service = marked(installation.SERVICE_DATABASE, "service")
    trial = marked(tmp_path / "data/aester.sqlite3", "trial")
    assert main(["backup", "copy"]) == 0
    assert main(["restore", str(marked(tmp_path / "other", "other"))]) == 0
    assert [mark_of(path) for path in ("copy", service, trial)] == ["service", "other", "trial"]
    main(["doctor"])
    said = capsys.readouterr().out
    assert said.count(f"Settings: {installation.SERVICE_FILE}.") == 3
    assert f"Database: {service} is whole" in said


def test_a_folder_that_names_another_database_than_the_services_is_refused(tmp_path, capsys):
    installation.SERVICE_FILE.touch()
    Path(".env").write_text("AESTER_DATABASE=mine")
    assert main(["restore", str(marked(tmp_path / "copy", "copy"))]) == 1
    assert "The service uses" in capsys.readouterr().err
    assert not Path("mine").exists()


def test_the_unit_keeps_its_files_where_the_commands_look(monkeypatch):
    monkeypatch.undo()
    assert f"EnvironmentFile={installation.SERVICE_FILE}" in UNIT
    assert f"Environment=AESTER_DATABASE={installation.SERVICE_DATABASE}" in UNIT
    assert f"WorkingDirectory={installation.SERVICE_DATABASE.parent}" in UNIT


def test_the_unit_lets_a_child_process_work_finish_and_fail_alone():
    assert {"PrivateTmp=true", "KillMode=mixed", "OOMPolicy=continue"} <= set(UNIT)


def test_another_folder_reaches_the_bot_that_last_ran(tmp_path, monkeypatch, capsys, offline):
    game = marked(tmp_path / "bot/game.db", "game")
    (game.parent / ".env").write_text("DISCORD_TOKEN=a\nAESTER_DATABASE=game.db")
    copy = marked(tmp_path / "copy", "copy")
    assert main(["restore", "copy"]) == 1
    assert "No bot is set up here" in capsys.readouterr().err
    monkeypatch.chdir(game.parent)
    assert main(["run"]) == 0
    monkeypatch.chdir(tmp_path)
    assert main(["restore", str(copy)]) == 0
    assert mark_of(game) == "copy"
    assert f"Settings: {game.parent / '.env'}." in capsys.readouterr().out


def test_a_quoted_hash_a_comment_and_another_programs_setting_are_fine(tmp_path):
    Path(".env").write_text("AESTER_DATABASE='Club #2/a.db'\nAESTER_SHARDS=2 # big\nDATABASE=x")
    found = installation.here()
    assert (found.database, found.settings.aester_shards) == (tmp_path / "Club #2/a.db", 2)


def test_notepads_file_is_pointed_out(capsys):
    Path(".env.txt").touch()
    for cure in ("rename it to .env", "move its settings"):
        assert main(["doctor"]) == 1
        assert f".env.txt is not read, as its name ends in .txt: {cure}" in capsys.readouterr().err
        Path(".env").touch()

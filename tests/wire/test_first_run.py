"""A host's first commands, against the loopback Discord."""

import asyncio
import os
import pty
import sys
import time

import pytest

from tests.wire import payloads
from tests.wire.payloads import TOKEN
from tests.wire.people import PATIENCE, Person, text, until
from tests.wire.process import BotProcess
from tests.wire.server import Discord


@pytest.fixture
async def bot(tmp_path):
    async with Discord().listening() as discord:
        process = BotProcess(discord, tmp_path / "aester.sqlite3")
        yield process
        await process.kill()


async def in_a_terminal(bot, pasted, until):
    """All that `aester run` shows when it has no token and is given this one."""
    del bot.environment["DISCORD_TOKEN"]
    ours, theirs = pty.openpty()
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.wire.launch", str(bot.discord.port), "aester", "run"),
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        cwd=bot.database.parent,
        env=bot.environment,
        start_new_session=True,
    )
    os.close(theirs)
    shown = b""
    try:
        async with asyncio.timeout(60):
            while b"won't show" not in shown:
                shown += await asyncio.to_thread(os.read, ours, 4096)
            os.write(ours, f"{pasted}\n".encode())
            while not all(words.encode() in shown for words in until):
                shown += await asyncio.to_thread(os.read, ours, 4096)
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
        os.close(ours)
    return shown.decode()


async def test_a_pasted_token_is_hidden_checked_and_saved_privately(bot, tmp_path):
    file = tmp_path / ".env"
    file.write_text("DISCORD_TOKEN=\nAESTER_SHARDS=1")
    shown = await in_a_terminal(bot, f"Bot {TOKEN} ", ["Invite:", "Backed up"])
    assert file.read_text() == f"AESTER_SHARDS=1\nDISCORD_TOKEN={TOKEN}\n"
    log = tmp_path / "aester.sqlite3.log"
    (backup,) = (tmp_path / "backups").iterdir()
    assert {path.stat().st_mode & 0o777 for path in (file, log, backup)} == {0o600}
    assert f"Settings: {file}" in log.read_text()
    assert TOKEN not in shown + log.read_text()


async def test_a_wrong_token_is_not_saved(bot, tmp_path):
    await in_a_terminal(bot, "wrong", ["nothing was saved"])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", ["run", "doctor"])
async def test_a_good_token_hidden_by_the_environment_is_not_to_be_reset(bot, tmp_path, command):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    bot.environment["DISCORD_TOKEN"] = "old"
    await bot.spawn(command)
    assert await bot.exit_code() == 1
    assert "remove it from the environment" in bot.log
    assert "reset it" not in bot.log


def installing(*scopes):
    defaults = {"oauth2_install_params": {"scopes": scopes, "permissions": "0"}}
    return {"integration_types_config": {"0": defaults}}


@pytest.mark.parametrize(
    ("portal", "says"),
    [
        ({"integration_types_config": {"0": {}}}, "Application: fine"),
        (installing("applications.commands", "bot"), "Application: fine"),
        (installing("applications.commands"), "without the bot"),
        ({"custom_install_url": "https://discord.com/oauth2/authorize?scope=x"}, "without the bot"),
        ({"interactions_endpoint_url": "https://example.org"}, "Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "Code Grant"),
    ],
)
async def test_doctor_reads_the_applications_settings(bot, monkeypatch, portal, says):
    application = payloads.application() | portal
    monkeypatch.setattr(payloads, "application", lambda: application)
    await bot.spawn("doctor")
    assert await bot.exit_code() == (0 if "fine" in says else 1)
    assert says in bot.log
    assert "Invite: " in bot.log


async def test_the_owner_hears_of_backups_that_failed_before_a_restart(bot, tmp_path):
    (tmp_path / "backups").touch()
    (mark := tmp_path / "aester.sqlite3.backup-failed").touch()
    os.utime(mark, (0, 0))
    place = bot.discord.world.add_place(1 << 22)
    await bot.start()
    owner = Person(bot.discord, int(payloads.application()["owner"]["id"]))

    async def is_told():
        record = await owner.run(place, "pending")
        return await until(record, lambda: "backups are failing" in text(record.results[-1]), 1)

    # Backups run at a low priority, so on a busy machine the first answer may precede the failure.
    told, give_up = False, time.monotonic() + PATIENCE
    while not told and time.monotonic() < give_up:
        told = await is_told()
    assert told

"""A token that stops working, against the loopback Discord."""

from tests.wire import test_first_run
from tests.wire.payloads import TOKEN

bot = test_first_run.bot


async def test_a_rejected_token_is_asked_for_again(bot, tmp_path):
    file = tmp_path / ".env"
    file.write_text("DISCORD_TOKEN=old")
    shown = await test_first_run.in_a_terminal(bot, TOKEN, ["Invite:"])
    assert f"Discord rejected the token in {file}" in shown
    assert "INFO discord.client" not in shown
    assert file.read_text() == f"DISCORD_TOKEN={TOKEN}\n"


async def test_doctor_prints_no_log_lines(bot):
    await bot.spawn("doctor")
    assert await bot.exit_code() == 0
    assert " INFO " not in bot.log

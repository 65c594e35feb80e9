"""The real process through outages, and what may end it."""

import asyncio
import re
import shutil
import signal
import socket
import ssl
import subprocess
import time
from random import Random
from types import SimpleNamespace

import pytest

from bot.host.connection import LONGEST_HOLD, SPARE_IDENTIFIES, IdentifyBudget
from tests.wire.duellists import DEFENDER, Duellists
from tests.wire.gateway import CONNECTION_FAULTS
from tests.wire.process import BotProcess
from tests.wire.server import Discord


@pytest.fixture
async def discord():
    async with Discord().listening() as server:
        yield server


@pytest.fixture
async def bot(discord, tmp_path):
    process = BotProcess(discord, tmp_path / "aester.sqlite3", "impatient")
    yield process
    await process.kill()
    assert "Traceback" not in process.log
    assert " ERROR " not in process.log


async def eventually(bot, condition):
    for _ in range(1000):
        if condition():
            return
        assert bot.process.returncode is None, bot.log
        await asyncio.sleep(0.03)
    pytest.fail(bot.log)


async def test_play_goes_on_after_every_outage_and_the_time_is_given_back(bot, discord):
    gateway, table = discord.gateway, Duellists(discord, 0, Random(0))
    failing = ["/users/@me", "/oauth2/applications/@me", "/commands"]
    discord.fault = lambda _, path: failing and path.endswith(failing[0]) and failing.pop(0) and 503
    gateway.fail_next("503", "reconnect", "close", 4999)
    await bot.start()
    assert not failing
    await table.register()
    await table.attacker.run(table.place, "attack", target=DEFENDER, skill="Saber", weapon="deadly")
    deadline = "SELECT due_at FROM deadlines WHERE kind = 'contest'"
    [(before,)] = bot.query(deadline)

    identifies = gateway.identifies
    gateway.fail_next("503", "reconnect", "close", 4999)
    await gateway.ask_to_reconnect()
    await eventually(bot, gateway.up.is_set)
    assert gateway.identifies == identifies

    began = time.time()
    gateway.fail_next(*CONNECTION_FAULTS, 1000, 4009, *["503"] * 10)
    await gateway.drop(1000)
    await eventually(bot, gateway.up.is_set)
    lost = time.time() - began
    await eventually(bot, lambda: bot.query(deadline)[0][0] >= before + lost - 1)
    record = await table.attacker.run(table.place, "pending")
    assert record.answered_at is not None


async def test_a_removal_and_a_return_are_noticed_after_a_lost_session(bot, discord):
    tables = [Duellists(discord, number, Random(number)) for number in range(2)]
    bot.environment["AESTER_SHARDS"] = "2"
    await bot.start()
    await asyncio.gather(*(table.register() for table in tables))
    gone = tables[1].guild_id
    shard, purges = (gone >> 22) % 2, "SELECT guild_id FROM deadlines WHERE kind = 'purge'"

    places = discord.world.guilds.pop(gone)
    await discord.gateway.invalidate(shard)
    await eventually(bot, lambda: bot.query(purges) == [(gone,)])
    discord.world.guilds[gone] = places
    await discord.gateway.invalidate(shard)
    await eventually(bot, lambda: not bot.query(purges))


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_ends_a_resume_or_its_back_off(bot, discord, stop):
    bot.variant = "aester"
    await bot.start()
    await discord.gateway.begin_outage("no hello" if stop is signal.SIGTERM else "503")
    await eventually(bot, lambda: discord.gateway.connections > 1)
    bot.process.send_signal(stop)
    assert await bot.exit_code() == 0


async def test_a_start_with_no_network_waits_and_a_signal_ends_a_hung_login(bot):
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        listener.setblocking(False)
        bot.discord = SimpleNamespace(port=listener.getsockname()[1], gateway=bot.discord.gateway)
        await bot.spawn("run")
        await eventually(bot, lambda: bot.log.count("Could not reach Discord") > 2)
        listener.listen()
        login, _ = await asyncio.get_running_loop().sock_accept(listener)
        with login:
            bot.process.terminate()
            assert await bot.exit_code() == 0


@pytest.mark.parametrize(
    ("fault", "sentence"),
    [
        (4004, "Discord rejected DISCORD_TOKEN"),
        (4011, "raise AESTER_SHARDS"),
        (None, "Discord refused the bot's commands (HTTP 400"),
    ],
)
async def test_what_waiting_cannot_cure_is_one_sentence(bot, discord, fault, sentence):
    discord.gateway.outage = fault
    discord.fault = lambda method, _: 400 if method == "PUT" and not fault else None
    await bot.spawn("run")
    assert await bot.exit_code() == 1
    assert sentence in bot.log.splitlines()[-1]


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
async def test_an_untrusted_certificate_is_waited_out_unless_none_is_trusted(bot, tmp_path):
    for name in ("server", "other"):
        command = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
            f" -subj /CN={name} -keyout {name}.key -out {name}.pem"
        ).split()
        await asyncio.to_thread(subprocess.run, command, cwd=tmp_path, check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "server.pem", tmp_path / "server.key")
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=tls) as server:
        port = server.sockets[0].getsockname()[1]
        bot.discord = SimpleNamespace(port=port, gateway=bot.discord.gateway)
        bot.environment |= {"WIRE_TLS": "1", "SSL_CERT_FILE": "other.pem", "SSL_CERT_DIR": "none"}
        await bot.spawn("run")
        await eventually(bot, lambda: bot.log.count("Could not verify") > 1)
        await bot.kill()
        bot.environment["SSL_CERT_FILE"] = "none"
        await bot.spawn("run")
        assert await bot.exit_code() == 1
    assert "Python has no certificates" in bot.log.splitlines()[-1]


@pytest.mark.parametrize("shards", [1, 16])
def test_a_day_of_lost_sessions_stays_far_from_the_identify_limit(shards):
    budget, times = IdentifyBudget(shards), [0]
    while times[-1] < 24 * 3600:
        budget.spend(times[-1])
        times.append(times[-1] + budget.wait(times[-1]))
    assert times[: shards + 1] == [5 * n for n in range(shards + 1)]
    assert 288 < len(times) < 330


@pytest.mark.parametrize("shards", [1, 16])
def test_a_new_client_waits_until_all_its_shards_can_start(shards):
    budget, now = IdentifyBudget(shards), 0
    while (wait := budget.wait(now)) <= LONGEST_HOLD:
        budget.spend(now := now + wait)
    now += budget.wait(now, shards)
    for _ in range(shards):
        wait = budget.wait(now)
        assert wait <= LONGEST_HOLD
        budget.spend(now := now + wait)


async def test_a_long_wait_for_a_session_holds_no_connection(bot, discord):
    gateway = discord.gateway
    await bot.start()
    for _ in range(SPARE_IDENTIFIES + 2):
        await eventually(bot, gateway.up.is_set)
        await gateway.invalidate()
    await eventually(bot, lambda: re.search(r"Trying again in \d{3} s", bot.log))
    await eventually(bot, lambda: gateway.interruptions == gateway.connections)
    assert gateway.identifies == SPARE_IDENTIFIES + 2
    bot.process.terminate()
    assert await bot.exit_code() == 0

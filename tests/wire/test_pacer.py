"""Which calls the pacer holds back, and when."""

import asyncio
from unittest.mock import Mock

import aiohttp
import pytest

from bot.core import timekeeping
from bot.ui.delivery import pacer
from bot.ui.runtime import BACKLOG
from tests.wire import payloads, server

GLOBAL_CALL, EXEMPT_CALL = ("GET", "users/@me"), ("DELETE", "webhooks/1/token/messages/@original")


@pytest.fixture
async def call(monkeypatch):
    """Gives a call's status. A paced call would wait for days."""
    monkeypatch.setattr(pacer, "REQUESTS_PER_SECOND", 1e-6)
    headers = {"Authorization": f"Bot {payloads.TOKEN}"}
    async with (
        server.Discord().listening() as discord,
        aiohttp.ClientSession(connector=pacer.Pacer(ssl=True), headers=headers) as session,
    ):

        async def call(route):
            method, path = route
            url = f"http://127.0.0.1:{discord.port}/api/v10/{path}"
            async with session.request(method, url) as answer:
                await answer.text()
                return answer.status

        yield call


async def test_nothing_is_held_back_until_discord_refuses(call):
    assert [await asyncio.wait_for(call(GLOBAL_CALL), 20) for _ in range(3)] == [200] * 3


async def test_a_global_refusal_holds_back_global_calls_and_no_others(call, monkeypatch):
    monkeypatch.setattr(server, "GLOBAL_LIMIT", (0, 1))
    assert await call(GLOBAL_CALL) == 429
    calls = [asyncio.create_task(call(GLOBAL_CALL)) for _ in range(3)]
    for _ in range(20):
        await asyncio.wait_for(call(EXEMPT_CALL), 20)
    # The first may have a slot at once.
    assert not any(one.done() for one in calls[1:])
    for one in calls:
        one.cancel()


@pytest.mark.parametrize("served_meanwhile", [False, True])
async def test_only_what_nobody_is_sending_is_a_backlog(table, monkeypatch, served_meanwhile):
    runtime, owed = table.env.bot.runtime, list(range(1, 2 * BACKLOG))
    monkeypatch.setattr(runtime, "_pacer", pacing := Mock())
    monkeypatch.setattr(timekeeping, "tick", lambda ctx, after_outage: owed)
    served = [one for one in owed if served_meanwhile and runtime.sender.claim(one)]
    tick = asyncio.create_task(runtime._tick())
    await asyncio.sleep(0)
    for destination in served:
        runtime.sender.release(destination, None)
    await tick
    assert pacing.engage.called is not served_meanwhile

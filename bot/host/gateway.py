"""Keeping every shard connected.

This stands in for `AutoShardedClient.connect`, which gives up on some ordinary outages, swallows
a cancellation and has no limit on IDENTIFYs. The protocol itself is still discord.py's.
"""

import asyncio
import logging
from contextlib import suppress
from itertools import chain
from time import monotonic
from typing import Any

import discord
from discord.gateway import DiscordWebSocket, ReconnectWebSocket

from bot.host.backoff import IdentifyBudget, waits
from bot.ui.delivery.errors import NETWORK_ERRORS, describe

log = logging.getLogger(__name__)

HANDSHAKE_SECONDS = 90.0
CLOSE_SECONDS = 2
# A connection that lasted this long ended the outage before it.
STEADY_SECONDS = 5
# The address for resuming can stay down after the main one is back.
RESUME_ATTEMPTS = 6
FINAL_CLOSE_CODES = (4004, 4010, 4011, 4012, 4013, 4014)
# Closing with the first ends the session, and with the second leaves it to be resumed.
GOODBYE, BACK_SOON = 1000, 4000


async def stay_connected(client: discord.AutoShardedClient) -> None:
    """Until cancelled. Raises `ConnectionClosed` only where Discord says not to come back."""
    assert client.shard_count is not None
    numbers = client._connection.shard_ids = range(client.shard_count)
    _forget_departed_guilds(client)
    budget, identifying = IdentifyBudget(len(numbers)), asyncio.Lock()
    shards = [asyncio.create_task(_Shard(client, n, budget, identifying).run()) for n in numbers]
    try:
        ended, _ = await asyncio.wait(shards, return_when=asyncio.FIRST_COMPLETED)
        ended.pop().result()
    finally:
        for shard in shards:
            shard.cancel()
        await asyncio.gather(*shards, return_exceptions=True)


def _forget_departed_guilds(client: discord.AutoShardedClient) -> None:
    """READY lists all of a shard's servers, but discord.py only ever adds them to its own list."""
    state = client._connection

    def parse_ready(data: Any) -> None:
        listed = {int(guild["id"]) for guild in data["guilds"]}
        for guild in list(client.guilds):
            if guild.shard_id == data["shard"][0] and guild.id not in listed:
                state._remove_guild(guild)
        state.parse_ready(data)

    state.parsers["READY"] = parse_ready


class _Shard:
    def __init__(
        self, client: discord.Client, number: int, budget: IdentifyBudget, identifying: asyncio.Lock
    ) -> None:
        self._client, self._number = client, number
        self._budget, self._identifying = budget, identifying
        self._socket: DiscordWebSocket | None = None
        self._resumes_left = 0
        self._up_since: float | None = None

    async def run(self) -> None:
        pauses = chain(waits())
        try:
            while True:
                try:
                    await self._listen()
                except Exception as error:
                    cause = self._note_failure(error)
                self._client.dispatch("shard_disconnect", self._number)
                if self._up_since is not None and monotonic() - self._up_since > STEADY_SECONDS:
                    pauses = chain([0], waits())
                self._up_since = None
                await self._close(BACK_SOON)
                pause = next(pauses)
                level = logging.WARNING if pause else logging.INFO
                text = "Shard %d is disconnected (%s); trying again in %.0f s."
                log.log(level, text, self._number, cause, pause)
                await asyncio.sleep(pause)
        finally:
            await self._close(GOODBYE)

    def _note_failure(self, error: Exception) -> str:
        if isinstance(error, ReconnectWebSocket):
            if error.resume:
                return "the connection ended"
            self._resumes_left = 0
            return "the session ended"
        if isinstance(error, discord.ConnectionClosed):
            if error.code in FINAL_CLOSE_CODES:
                raise error
            return f"close code {error.code}"
        if not isinstance(error, NETWORK_ERRORS):
            log.error("Shard %d could not read an event", self._number, exc_info=error)
        return describe(error)

    async def _listen(self) -> None:
        if self._resumes_left and self._socket:
            self._resumes_left -= 1
            socket, greeting = await self._resume(self._socket), "RESUMED"
        else:
            socket, greeting = await self._identify(), "READY"
        self._socket = socket
        greeted = socket.wait_for(greeting, lambda _: True)
        # A gateway can answer heartbeats for ever without starting the session.
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            while not greeted.done():
                await socket.poll_event()
        self._resumes_left, self._up_since = RESUME_ATTEMPTS, monotonic()
        while True:
            await socket.poll_event()

    async def _resume(self, last: DiscordWebSocket) -> DiscordWebSocket:
        return await self._open(
            resume=True, gateway=last.gateway, session=last.session_id, sequence=last.sequence
        )

    async def _identify(self) -> DiscordWebSocket:
        async with self._identifying:
            if wait := self._budget.wait(monotonic()):
                log.info("Shard %d waits %.0f s to start a session.", self._number, wait)
                await asyncio.sleep(wait)
            # `initial` turns off discord.py's own wait.
            socket = await self._open(initial=True)
            self._budget.spend(monotonic())
            return socket

    async def _open(self, **how: Any) -> DiscordWebSocket:
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            return await DiscordWebSocket.from_client(self._client, shard_id=self._number, **how)

    async def _close(self, code: int) -> None:
        if self._socket:
            with suppress(*NETWORK_ERRORS):
                async with asyncio.timeout(CLOSE_SECONDS):
                    await self._socket.close(code)

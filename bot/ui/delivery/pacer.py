"""Keeping a backlog under Discord's global limit.

discord.py sends until it is refused, and 10,000 refusals in ten minutes get an address banned.
Pacing starts only on need, because Discord grants large bots a higher limit.
"""

import asyncio
from ssl import SSLContext
from time import monotonic
from typing import Any

import aiohttp
from aiohttp.connector import Connection

REQUESTS_PER_SECOND = 45
PACED_SECONDS = 10 * 60
_EXEMPT = ("/interactions/", "/webhooks/")


class Pacer(aiohttp.TCPConnector):
    """The bot's connections to Discord, which space out global calls after a refusal or `engage`.

    aiohttp's tracing could do the same, but slows every call, the exempt ones too.
    """

    def __init__(self, ssl: SSLContext | bool) -> None:
        super().__init__(limit=0, ssl=ssl)
        self._paced_until = self._next_slot = 0.0
        engage = self.engage

        class WatchedResponse(aiohttp.ClientResponse):
            async def read(self) -> bytes:
                if "X-RateLimit-Global" in self.headers:
                    engage()
                return await super().read()

        self._watched_response = WatchedResponse

    def engage(self) -> None:
        self._paced_until = monotonic() + PACED_SECONDS

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        if not any(part in req.url.path for part in _EXEMPT):
            req.response_class = self._watched_response
            if (now := monotonic()) < self._paced_until:
                self._next_slot = max(self._next_slot + 1 / REQUESTS_PER_SECOND, now)
                await asyncio.sleep(self._next_slot - now)
        return await super().connect(req, *args, **kwargs)

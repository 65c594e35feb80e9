"""Keeping a backlog under Discord's global limit.

discord.py sends until it is refused, and 10,000 refusals in ten minutes get an address banned.
Pacing starts only on need, because Discord grants large bots a higher limit.
"""

import asyncio
from time import monotonic

import aiohttp

REQUESTS_PER_SECOND = 45
PACED_SECONDS = 10 * 60
_EXEMPT = ("/interactions/", "/webhooks/")


class Pacer:
    def __init__(self) -> None:
        self._paced_until = self._next_slot = 0.0
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._wait_for_slot)
        self.trace.on_request_end.append(self._notice_refusal)

    def engage(self) -> None:
        self._paced_until = monotonic() + PACED_SECONDS

    async def _wait_for_slot(
        self, _: object, __: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        now = monotonic()
        if now < self._paced_until and not any(part in request.url.path for part in _EXEMPT):
            self._next_slot = max(self._next_slot + 1 / REQUESTS_PER_SECOND, now)
            await asyncio.sleep(self._next_slot - now)

    async def _notice_refusal(
        self, _: object, __: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        if "X-RateLimit-Global" in request.response.headers:
            self.engage()

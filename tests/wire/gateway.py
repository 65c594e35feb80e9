"""The loopback gateway: identify, heartbeat, dispatch and resume."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.wire import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Session:
    def __init__(self):
        self.socket = None
        self.sequence = 0
        self.replay = deque(maxlen=1000)

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.replay.append((self.sequence, frame))
        if self.socket:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)


class Gateway:
    def __init__(self, world):
        self.world = world
        self.url = None
        self.shards, self.sessions = 1, {}
        self.up = asyncio.Event()
        # Rises whenever a connection ends, so a caller can tell that the bot was up throughout.
        self.interruptions = 0

    async def dispatch(self, event, data):
        shard = (int(data.get("guild_id", 0)) >> 22) % self.shards
        if session := self.sessions.get(shard):
            await session.dispatch(event, data)

    async def drop(self):
        for session in list(self.sessions.values()):
            if session.socket:
                await session.socket.close(code=4000)

    async def serve(self, request):
        socket, session = web.WebSocketResponse(timeout=1), None
        await socket.prepare(request)
        try:
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                packet = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
                if packet["op"] == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif packet["op"] == IDENTIFY:
                    session = await self._identify(socket, *packet["d"].get("shard", (0, 1)))
                elif packet["op"] == RESUME:
                    session = await self._resume(socket, packet["d"])
                if sum(bool(s.socket) for s in self.sessions.values()) == self.shards:
                    self.up.set()
        except ConnectionError:
            pass
        if session and session.socket is socket:
            session.socket = None
            self.up.clear()
        self.interruptions += 1
        return socket

    async def _identify(self, socket, shard, shards):
        session = self.sessions[shard] = Session()
        session.socket, self.shards = socket, shards
        guilds = {i: p for i, p in self.world.guilds.items() if (i >> 22) % shards == shard}
        ready = {
            "user": payloads.BOT,
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": str(shard),
            "resume_gateway_url": self.url,
            "shard": [shard, shards],
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for guild_id, places in guilds.items():
            await session.dispatch("GUILD_CREATE", payloads.guild(guild_id, places))
        return session

    async def _resume(self, socket, data):
        session = self.sessions[int(data["session_id"])]
        for sequence, frame in list(session.replay):
            if sequence > data["seq"]:
                await socket.send_str(frame)
        session.socket = socket
        await session.dispatch("RESUMED", {})
        return session

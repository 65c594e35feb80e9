"""The loopback gateway: identify, heartbeat, dispatch and resume, and the ways that they fail."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.wire import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
RECONNECT, INVALID_SESSION = 7, 9
# What can meet a new connection. A number is a close code in answer to IDENTIFY or RESUME.
CONNECTION_FAULTS = ("503", "reset", "reconnect", "close", "invalid", "no hello", "no ready")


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
        self.connections = self.identifies = 0
        self.coming_faults = deque()
        # While set, the fault that meets every new connection.
        self.outage = None

    async def dispatch(self, event, data):
        shard = (int(data.get("guild_id", 0)) >> 22) % self.shards
        if session := self.sessions.get(shard):
            await session.dispatch(event, data)

    async def drop(self, code=4000):
        for session in list(self.sessions.values()):
            if socket := session.socket:
                session.socket = None
                self.up.clear()
                await socket.close(code=code)

    def fail_next(self, *faults):
        """Each meets one new connection, in order."""
        self.coming_faults.extend(faults)

    async def begin_outage(self, fault="503"):
        self.outage = fault
        await self.drop()

    def end_outage(self):
        self.outage = None

    async def ask_to_reconnect(self, shard=0):
        await self._dismiss(self.sessions.get(shard), {"op": RECONNECT, "d": None})

    async def invalidate(self, shard=0):
        """The session ends, and the events that it missed are lost."""
        await self._dismiss(self.sessions.pop(shard, None), {"op": INVALID_SESSION, "d": False})

    async def _dismiss(self, session, packet):
        if session and (socket := session.socket):
            session.socket = None
            self.up.clear()
            with suppress(ConnectionError):
                await socket.send_json(packet)

    async def serve(self, request):
        self.connections += 1
        fault = self.coming_faults.popleft() if self.coming_faults else self.outage
        if fault == "reset":
            request.transport.abort()
        if fault in ("503", "reset"):
            return web.Response(status=503)
        socket = web.WebSocketResponse(timeout=1)
        with suppress(ConnectionError):
            await socket.prepare(request)
            await self._greet(socket, fault)
            await self._converse(socket, fault)
        for session in self.sessions.values():
            if session.socket is socket:
                session.socket = None
                self.up.clear()
        self.interruptions += 1
        return socket

    async def _greet(self, socket, fault):
        if fault == "close":
            await socket.close(code=1001)
        elif fault == "reconnect":
            await socket.send_json({"op": RECONNECT, "d": None})
        elif fault == "invalid":
            await socket.send_json({"op": INVALID_SESSION, "d": False})
        elif fault != "no hello":
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})

    async def _converse(self, socket, fault):
        async for frame in socket:
            packet = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            self.identifies += packet["op"] == IDENTIFY
            if packet["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif isinstance(fault, int):
                await socket.close(code=fault)
            elif fault == "no ready":
                continue
            elif packet["op"] == IDENTIFY:
                await self._identify(socket, *packet["d"].get("shard", (0, 1)))
            elif packet["op"] == RESUME:
                await self._resume(socket, packet["d"])
            if sum(bool(s.socket) for s in self.sessions.values()) == self.shards:
                self.up.set()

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

    async def _resume(self, socket, data):
        session = self.sessions.get(int(data["session_id"] or -1))
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        for sequence, frame in list(session.replay):
            if sequence > data["seq"]:
                await socket.send_str(frame)
        session.socket = socket
        await session.dispatch("RESUMED", {})

"""A loopback Discord's REST side: only the routes that the bot uses, with limits and faults."""

import asyncio
import json
import re
import time
from collections import Counter
from contextlib import asynccontextmanager

from aiohttp import web

from tests.wire import payloads
from tests.wire.gateway import Gateway
from tests.wire.world import ApiError, World

GLOBAL_LIMIT, CHANNEL_LIMIT = (50, 1), (5, 5)
_IDS = re.compile(r"interaction-secret-\d+|\d{6,}|@original")


def _json(data, status=200, **headers):
    # discord.py wants the content type with no charset, and a Via header on a 429.
    headers |= {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _slow_down(seconds, *, everywhere=False):
    headers = {"X-RateLimit-Global": "true"} if everywhere else {}
    body = {"message": "rate limited", "retry_after": seconds, "global": everywhere}
    return _json(body, 429, **headers)


class Discord:
    def __init__(self, *, rate_limits=True):
        self.world = World()
        self.gateway = Gateway(self.world)
        self.rate_limits = self.world.strict = rate_limits
        # Given a method and a path, returns None, a status, or "lost" for a reply that is dropped.
        self.fault = lambda method, path: None
        self.calls, self.faults = Counter(), Counter()
        self.port = None
        self._windows, self._uploads = {}, {}

    @asynccontextmanager
    async def listening(self):
        runner = web.ServerRunner(web.Server(self._handle, access_log=None), shutdown_timeout=1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/"
        try:
            yield self
        finally:
            await runner.cleanup()

    def attach(self, upload):
        attachment_id = self.world.snowflake()
        self._uploads[f"/attachments/{attachment_id}"] = upload.content
        return payloads.attachment(attachment_id, upload, self.port)

    async def _handle(self, request):
        if request.path in self._uploads:
            return web.Response(body=self._uploads[request.path])
        if request.path == "/":
            return await self.gateway.serve(request)
        try:
            body = await self._body(request)
        except ConnectionError:
            return web.Response(status=499)
        method, path = request.method, request.path.removeprefix("/api/v10")
        parts, headers = path.split("/")[1:], {}
        self.calls[f"{method} {_IDS.sub('*', path)}"] += 1
        if parts[0] not in ("interactions", "webhooks"):
            if request.headers.get("Authorization") != f"Bot {payloads.TOKEN}":
                return _json({"message": "401: Unauthorized", "code": 0}, 401)
            if (refusal := await self._throttle(method, parts, headers)) is not None:
                return refusal
        fault = self.fault(method, path)
        if fault:
            self.faults[fault] += 1
            if parts[0] == "interactions" and (record := self.world.interactions.get(parts[2])):
                record.disturbed = True
            if fault != "lost":
                return _slow_down(0.3) if fault == 429 else _json({"message": "", "code": 0}, fault)
        try:
            response = _json(self._route(method, parts, body, request.query), **headers)
        except ApiError as error:
            response = _json(
                {"message": "refused", "code": error.code, "errors": error.errors}, error.status
            )
        if fault and request.transport:
            request.transport.abort()
        return response

    async def _body(self, request):
        if request.content_type == "multipart/form-data":
            return json.loads(
                (await request.clone(client_max_size=10 * 2**20).post())["payload_json"]
            )
        return json.loads(await request.read() or "null")

    async def _throttle(self, method, parts, headers):
        place = self.world.places[int(parts[1])] if parts[0] == "channels" else None
        for _ in range(600):
            if not (place and place.stalled):
                break
            await asyncio.sleep(0.05)
        if not self.rate_limits:
            return None
        left, reset = self._spend("global", *GLOBAL_LIMIT)
        if left < 0:
            self.faults["global limit"] += 1
            return _slow_down(reset, everywhere=True)
        if place:
            left, reset = self._spend((method, place.id), *CHANNEL_LIMIT)
            headers["X-RateLimit-Bucket"] = f"{method}-{len(parts)}"
            headers["X-RateLimit-Limit"] = str(CHANNEL_LIMIT[0])
            headers["X-RateLimit-Remaining"] = str(max(left, 0))
            headers["X-RateLimit-Reset-After"] = f"{reset:.3f}"
        return _slow_down(reset) if left < 0 else None

    def _spend(self, key, allowed, seconds):
        now = time.monotonic()
        ends, left = self._windows.get(key, (0, 0))
        if now >= ends:
            ends, left = now + seconds, allowed
        self._windows[key] = ends, left - 1
        return left - 1, ends - now

    def _route(self, method, parts, body, query):
        world = self.world
        world.check_emoji(body)
        match method, parts:
            case "POST", ["interactions", _, token, "callback"]:
                return world.answer(token, body)
            case "POST", ["webhooks", _, token]:
                return world.follow_up(token, body)
            case "PATCH", ["webhooks", _, token, "messages", message_id]:
                return world.edit_by_token(token, message_id, body)
            case "POST", ["channels", channel_id, "messages"]:
                return world.send(int(channel_id), body)
            case "PATCH", ["channels", channel_id, "messages", message_id]:
                place = world.reachable(int(channel_id))
                return world.edit(place, place.messages.get(message_id), body)
            case "DELETE", ["webhooks", _, token, "messages", message_id]:
                return world.delete_by_token(token, message_id)
            case "DELETE", ["channels", channel_id, "messages", message_id]:
                return world.delete(world.reachable(int(channel_id)), message_id)
            case "GET", ["channels", channel_id, "messages"]:
                after, limit = int(query.get("after", 0)), int(query["limit"])
                return world.history(int(channel_id), after, limit)
            case "GET", ["channels", channel_id]:
                return payloads.channel(world.reachable(int(channel_id)))
            case "GET", ["guilds", _, "members", user_id]:
                return world.member(int(user_id))
        return self._account(method, parts, body)

    def _account(self, method, parts, body):
        match method, parts:
            case "POST", ["users", "@me", "channels"]:
                return payloads.channel(self.world.dm(int(body["recipient_id"])))
            case "GET", ["users", "@me", "guilds"]:
                return [payloads.guild(guild_id, []) for guild_id in self.world.guilds]
            case "GET", ["users", "@me"]:
                return payloads.BOT
            case "GET", ["oauth2", "applications", "@me"]:
                return payloads.application()
            case "GET", ["applications", _, "emojis"]:
                return {"items": self.world.emojis}
            case "POST", ["applications", _, "emojis"]:
                self.world.emojis.append({"id": str(self.world.snowflake()), "name": body["name"]})
                return self.world.emojis[-1]
            case _, ["applications", application_id, "commands"]:
                if method == "PUT":
                    ids = {"application_id": application_id, "id": "1"}
                    self.world.commands = [command | ids for command in body]
                return self.world.commands
        raise ApiError(404, 0)

"""Delivering owed messages, one destination at a time each, so that none holds up another."""

import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import aiohttp
import discord

from bot.game.core.engine import Game
from bot.game.delivery import owed, results
from bot.game.delivery.owed import Outgoing
from bot.game.delivery.results import Delivery, DeliveryResult
from bot.store.posts import Post, PostKind
from bot.ui.core.message import Message
from bot.ui.delivery import posts

log = logging.getLogger(__name__)

NETWORK_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
# An interaction's token lasts 15 minutes, and edits made with it escape the global rate limit.
TOKEN_SECONDS = 14.5 * 60
# How far this machine's clock may run ahead of Discord's, and how far to search after that.
CLOCK_SKEW = 120
SEARCHED_MESSAGES = 2000
ARCHIVED_THREAD, OPENING_DMS_TOO_FAST, TOO_MANY_EDITS = 50083, 40003, 30046


def describe(error: Exception) -> str:
    """Without the error's own text, in which a URL could carry a token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def _may_pass(error: Exception) -> bool:
    if not isinstance(error, discord.HTTPException):
        return True
    busy = error.code in (OPENING_DMS_TOO_FAST, TOO_MANY_EDITS)
    return busy or error.status in (401, 408, 429) or error.status >= 500


class Sender:
    def __init__(
        self,
        client: discord.Client,
        game: Game,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
        wake_by: Callable[[float | None], None],
    ) -> None:
        self._client, self._game, self._spawn, self._wake_by = client, game, spawn, wake_by
        self._serving: set[int] = set()
        self._woken: set[int] = set()
        self._tokens: dict[int, tuple[float, discord.Webhook]] = {}

    def busy(self, destination: int) -> bool:
        return destination in self._serving

    def wake(self, destination: int) -> None:
        self._woken.add(destination)
        if destination not in self._serving:
            self._serving.add(destination)
            self._spawn(self._serve(destination))

    def take_over(self, result: DeliveryResult, token: discord.Webhook | None = None) -> None:
        """Record a message that an interaction answered with, and keep its token for edits."""
        now = self._game.clock()
        while self._tokens and self._tokens[oldest := next(iter(self._tokens))][0] < now:
            del self._tokens[oldest]
        if token and result.message_id:
            self._tokens[result.post.id] = (now + TOKEN_SECONDS, token)
        self._spawn(self._record(result))

    async def _serve(self, destination: int) -> None:
        try:
            while destination in self._woken:
                self._woken.discard(destination)
                outgoing, _ = await self._game.write_with_retry(
                    lambda ctx: owed.next_outgoing(ctx, destination)
                )
                if outgoing:
                    await self._record(await self._deliver(outgoing))
        finally:
            self._serving.discard(destination)

    async def _record(self, result: DeliveryResult) -> None:
        more, after_commit = await self._game.write_with_retry(
            lambda ctx: results.record_delivery(ctx, result)
        )
        self._wake_by(after_commit.wake_at)
        if more:
            self.wake(result.post.destination)

    async def _deliver(self, outgoing: Outgoing) -> DeliveryResult:
        post = outgoing.post
        try:
            if found := await self._find(post):
                return DeliveryResult(post, Delivery.FOUND, found)
            message = posts.draw(outgoing, self._client.get_guild(post.guild_id))
            if message is None:
                return DeliveryResult(post, Delivery.OBSOLETE)
            if post.message_id:
                await self._edit(post, post.message_id, message)
                return DeliveryResult(post, Delivery.SHOWN)
            return await self._send(post, message)
        except NETWORK_ERRORS as error:
            if post.message_id and getattr(error, "code", None) == ARCHIVED_THREAD:
                # The next message reopens the thread, and the next change redraws this one.
                return DeliveryResult(post, Delivery.SHOWN)
            log.warning("Could not deliver %s %d: %s", post.kind, post.subject_id, describe(error))
            return DeliveryResult(
                post, Delivery.FAILED if _may_pass(error) else Delivery.IMPOSSIBLE
            )
        except Exception:
            log.exception("Set aside %s %d", post.kind, post.subject_id)
            return DeliveryResult(post, Delivery.FAILED)

    async def _channel(self, post: Post) -> discord.PartialMessageable | discord.DMChannel:
        if post.kind is PostKind.DM_PROMPT:
            return await self._client.create_dm(discord.Object(post.destination))
        # An archived thread is not in the cache, and a partial channel needs none.
        return self._client.get_partial_messageable(post.destination)

    async def _send(self, post: Post, message: Message) -> DeliveryResult:
        channel = await self._channel(post)
        sent = await channel.send(nonce=f"{post.created_at:x}.{post.id}", **message.for_send())
        return DeliveryResult(post, Delivery.SHOWN, sent.id)

    async def _find(self, post: Post) -> int | None:
        """Discord forgets a nonce within minutes, so a retry looks for the message first."""
        if post.message_id or post.tried_at is None:
            return None
        channel = await self._channel(post)
        since = datetime.fromtimestamp(post.tried_at - CLOCK_SKEW, UTC)
        with suppress(discord.Forbidden):
            async for message in channel.history(after=since, limit=SEARCHED_MESSAGES):
                if message.author == self._client.user and posts.is_post(message, post):
                    return message.id
        return None

    async def _edit(self, post: Post, message_id: int, message: Message) -> None:
        expires, token = self._tokens.get(post.id, (0, None))
        if not message.has_controls:
            self._tokens.pop(post.id, None)
        if token and self._game.clock() < expires:
            try:
                await token.edit_message(message_id, **message.for_edit())
            except discord.HTTPException as error:
                if _may_pass(error) and error.status != 401:
                    raise
                self._tokens.pop(post.id, None)
            else:
                return
        channel = await self._channel(post)
        await channel.get_partial_message(message_id).edit(**message.for_edit())

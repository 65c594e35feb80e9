"""Delivering owed messages, in order for each destination, none of which holds up another."""

import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.core import delivery
from bot.core.context import Context
from bot.core.delivery import Delivery, DeliveryResult, Outgoing, record_and_wake, record_delivery
from bot.core.engine import Act, Game
from bot.core.presence import hand_over
from bot.display.message import Message
from bot.store.posts import DM_KINDS, Post, PostKind
from bot.ui import views
from bot.ui.delivery import errors, posts
from bot.ui.delivery.access import Access, Channels, Gone, Members
from bot.ui.delivery.editor import Editor
from bot.ui.delivery.errors import NETWORK_ERRORS, code_of, describe, may_pass
from bot.ui.delivery.recent import Recent

log = logging.getLogger(__name__)

# An interaction's token lasts 15 minutes, and edits made with it escape the global rate limit.
TOKEN_SECONDS = 14.5 * 60
# A token with this little left may not last until the throw.
TOKEN_MARGIN = 3 * 60
# Given a message that could not be posted, and the cause.
Fallback = Callable[[Message, str], Coroutine[Any, Any, None]]


class Sender:
    def __init__(
        self,
        client: discord.Client,
        game: Game,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
        act: Act,
        act_later: Callable[[Callable[[Context], None]], None],
    ) -> None:
        self._client, self._spawn, self._act, self._act_later = client, spawn, act, act_later
        self.access = Access(client, game.clock)
        self.members = Members(game.clock)
        self.channels = Channels(client, game, act)
        self._serving: set[int] = set()
        self._woken: set[int] = set()
        self._tokens: Recent[int, Editor] = Recent(game.clock, TOKEN_SECONDS)
        self._fallbacks: Recent[int, Fallback] = Recent(game.clock, TOKEN_SECONDS)

    def busy(self) -> set[int]:
        """Give the destinations that are being served at this moment."""
        return set(self._serving)

    def wake(self, destination: int) -> None:
        self._woken.add(destination)
        if self.claim(destination):
            self._spawn(self._serve(destination))

    def claim(self, destination: int) -> bool:
        """Mark an idle destination as busy until `release`. False if it was busy already."""
        idle = destination not in self._serving
        self._serving.add(destination)
        return idle

    def release(self, destination: int, first: Outgoing | None) -> None:
        """Free a claimed destination, after sending `first` and anything else it was woken for."""
        if first or destination in self._woken:
            self._spawn(self._serve(destination, first))
        else:
            self._serving.discard(destination)

    def if_unposted(self, post: Post, fallback: Fallback) -> None:
        self._fallbacks.put(post.id, fallback)

    def keep_token(self, message_id: int, edit: Editor) -> None:
        self._tokens.put(message_id, edit)

    def holds_token(self, message_id: int) -> bool:
        return self._tokens.get(message_id, within=TOKEN_SECONDS - TOKEN_MARGIN) is not None

    def take_over(self, outgoing: Outgoing, result: DeliveryResult) -> None:
        """Record, in the background, how a post reserved as an interaction's answer went."""
        self._spawn(self._after_answer(outgoing, result))

    async def _after_answer(self, outgoing: Outgoing, result: DeliveryResult) -> None:
        if result.message_id:
            self._fallbacks.discard(result.post.id)
        await self._act(lambda ctx: record_and_wake(ctx, result))
        # An answer cannot wait for Discord to say who is still there.
        if result.message_id and (gone := await self._gone(outgoing)):
            await self._hand_over(outgoing.post, gone, None)

    def _gone(self, outgoing: Outgoing) -> Awaitable[Gone]:
        return self.members.gone(outgoing, self._client.get_guild(outgoing.post.guild_id))

    async def is_member(self, guild_id: int, user_id: int, *, absent: bool = False) -> bool:
        """Say whether a person is on a server, and record it if they have left or come back."""
        there = await self.members.has(self._client.get_guild(guild_id), user_id, absent=absent)
        recorded_as_there = not absent
        if there != recorded_as_there:
            left, back = ([], [user_id]) if there else ([user_id], [])
            await self._act(lambda ctx: hand_over(ctx, guild_id, left, (), back))
        return there

    async def _serve(self, destination: int, first: Outgoing | None = None) -> None:
        """Send all that the destination is owed, recording each delivery as the next is loaded."""
        try:
            result = await self._attempt(first) if first else None
            while result or destination in self._woken:
                self._woken.discard(destination)
                outgoing = await self._act(
                    partial(delivery.next_outgoing, destination=destination, after=result)
                )
                result = await self._attempt(outgoing) if outgoing else None
        finally:
            self._serving.discard(destination)

    async def _attempt(self, outgoing: Outgoing) -> DeliveryResult | None:
        """Try to deliver the post, and give the result if the caller still has to record it.

        If someone whom a new post pings has left or come back, it is put back to be drawn again.
        """
        post = outgoing.post
        try:
            result = await self._deliver(outgoing)
        except NETWORK_ERRORS as error:
            result = self._failure(outgoing, error)
        except Exception:
            log.exception("Set aside %s %d", post.kind, post.subject_id)
            result = DeliveryResult(post, Delivery.FAILED)
        if isinstance(result, Gone):
            # The post is drawn again, for whoever is there.
            await self._hand_over(post, result, DeliveryResult(post, Delivery.RELEASED))
            return None
        if result.message_id:
            self._fallbacks.discard(post.id)
        repeatable = post.message_id and result.delivery in (Delivery.SHOWN, Delivery.DELETED)
        if repeatable and outgoing.last:
            # After a crash an edit or a deletion is only made again, so it needs no commit.
            self._act_later(partial(record_delivery, result=result))
            return None
        return result

    async def _hand_over(self, post: Post, gone: Gone, result: DeliveryResult | None) -> None:
        def action(ctx: Context) -> None:
            if result:
                record_and_wake(ctx, result)
            hand_over(ctx, post.guild_id, gone.left, gone.not_navigators, gone.back)

        await self._act(action)

    def _draw(self, outgoing: Outgoing) -> Message | None:
        return posts.draw(outgoing, self._client.get_guild(outgoing.post.guild_id))

    async def _deliver(self, outgoing: Outgoing) -> DeliveryResult | Gone:
        post = outgoing.post
        if found := await self._find(outgoing):
            return DeliveryResult(post, Delivery.FOUND, found.id, found.flags.components_v2)
        message = self._draw(outgoing)
        if message is None:
            return DeliveryResult(post, Delivery.OBSOLETE)
        tells_by_dm = post.kind in DM_KINDS and not message.obsolete
        if tells_by_dm and not await self.is_member(post.guild_id, post.destination):
            # Deleted rather than left as it is, since the edit may have been an erasure's.
            deleted = post.message_id and await self._delete(post, post.message_id)
            return DeliveryResult(post, Delivery.DELETED if deleted else Delivery.OBSOLETE)
        if not post.message_id and (gone := await self._gone(outgoing)):
            return gone
        if post.message_id:
            if message.obsolete and await self._delete(post, post.message_id):
                return DeliveryResult(post, Delivery.DELETED)
            await self._edit(post, post.message_id, message)
        message_id = post.message_id or await self._send(post, message)
        return DeliveryResult(post, Delivery.SHOWN, message_id, views.is_layout(message))

    def _failure(self, outgoing: Outgoing, error: Exception) -> DeliveryResult:
        post = outgoing.post
        if post.message_id and code_of(error) == errors.ARCHIVED_THREAD:
            # The next message reopens the thread, and the next change redraws this one.
            return DeliveryResult(post, Delivery.SHOWN)
        log.warning("Could not deliver %s %d: %s", post.kind, post.subject_id, describe(error))
        self.access.doubt(post.destination)
        if (fallback := self._fallbacks.get(post.id)) and (message := self._draw(outgoing)):
            self._fallbacks.discard(post.id)
            self._spawn(fallback(message, errors.cause(error)))
        if code_of(error) == errors.UNKNOWN_CHANNEL and post.kind not in DM_KINDS:
            self._spawn(self.channels.lose(post.guild_id, post.destination))
        return DeliveryResult(post, Delivery.FAILED if may_pass(error) else Delivery.IMPOSSIBLE)

    async def _channel(self, post: Post) -> discord.PartialMessageable | discord.DMChannel:
        if post.kind in DM_KINDS:
            return await self._client.create_dm(discord.Object(post.destination))
        # An archived thread is not in the cache, and a partial channel needs none.
        return self._client.get_partial_messageable(post.destination)

    async def _send(self, post: Post, message: Message) -> int:
        channel, nonce = await self._channel(post), f"{post.created_at:x}.{post.id}"
        return (await posts.send(channel, message, nonce)).id

    async def _find(self, outgoing: Outgoing) -> discord.Message | None:
        """Search the channel for the message of a post that was tried but has no message id."""
        post = outgoing.post
        if post.message_id or post.tried_at is None:
            return None
        channel, after = await self._channel(post), discord.Object(post.after_id)
        with suppress(discord.Forbidden):
            async for message in posts.own_since(self._client, channel, after):
                if message.id not in outgoing.namesakes and posts.is_post(message, outgoing):
                    return message
        return None

    async def _edit(self, post: Post, message_id: int, message: Message) -> None:
        if not await self._by_token(message_id, lambda token: token(message)):
            posted = (await self._channel(post)).get_partial_message(message_id)
            await errors.with_or_without_ornaments(partial(views.edit, posted.edit), message)
        if not (message.has_controls or post.kind is PostKind.BOARD):
            self._tokens.discard(message_id)

    async def _delete(self, post: Post, message_id: int) -> bool:
        """Delete the message. False if the bot may not, though it might still edit it."""
        try:
            if not await self._by_token(message_id, Editor.delete):
                await (await self._channel(post)).get_partial_message(message_id).delete()
        except discord.HTTPException as error:
            if error.code not in (errors.UNKNOWN_MESSAGE, errors.MISSING_PERMISSIONS):
                raise
            return error.code == errors.UNKNOWN_MESSAGE
        self._tokens.discard(message_id)
        return True

    async def delete_unrecorded(self, sent: Iterable[Post]) -> None:
        """Try once to delete the messages of posts whose rows have been erased."""
        for post in sent:
            with suppress(*NETWORK_ERRORS):
                await self._delete(post, post.message_id or 0)

    async def _by_token(
        self, message_id: int, request: Callable[[Editor], Awaitable[None]]
    ) -> bool:
        """Make the request by token, outside the global limit. False if no token works."""
        token = self._tokens.get(message_id)
        if token is None:
            return False
        try:
            await request(token)
        except discord.HTTPException as error:
            if may_pass(error) and error.status != 401:
                raise
            self._tokens.discard(message_id)
            return False
        return True

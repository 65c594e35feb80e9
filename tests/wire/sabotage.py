"""Ways to break the bot on purpose, to show that the fault run notices."""

import os
import secrets

from bot.game.contests import responding
from bot.game.contests.loaded import LoadedContest
from bot.rules.contest import Role
from bot.store import database
from bot.store.contests import State
from bot.store.store import Store
from bot.ui.delivery.sender import Delivery, DeliveryResult, Sender


def delivery():
    """A retry neither reuses its nonce nor looks for the message first."""

    async def send(self, post, message):
        channel = await self._channel(post)
        sent = await channel.send(nonce=secrets.token_hex(8), **message.for_send())
        return DeliveryResult(post, Delivery.SHOWN, sent.id)

    Sender._send = send


def transaction():
    """Each statement commits alone, and the process dies once between a wound and its contest."""

    def transact(self, batch):
        for job in batch:
            try:
                job.value = job.action(Store(self._conn))
            except Exception as error:
                job.error = error

    def save(self, save=LoadedContest.save):
        meta = self.ctx.store.meta
        if self.contest.state is State.SETTLED and not meta.get("died"):
            meta.set("died", 1)
            os._exit(1)
        save(self)

    database._Worker._transact, LoadedContest.save = transact, save


def acknowledgement():
    """An initiator's throw is acknowledged, and then taken back."""

    def throw(ctx, contest_id, role, *rest, throw=responding.throw):
        prompt = throw(ctx, contest_id, role, *rest)
        if role is Role.INITIATOR:
            ctx.store.connection.execute("ROLLBACK TO action")
        return prompt

    responding.throw = throw

"""Ways to break the bot on purpose, to show that the fault run notices."""

import os
import secrets
from dataclasses import replace

import discord

from bot.features.contests.actions import declaring, responding
from bot.features.contests.actions.referee import Referee
from bot.features.games.actions import loading
from bot.features.rulings.actions import undo as undoing
from bot.features.story.actions import reading
from bot.features.story.screens import words
from bot.features.turns.actions import moves
from bot.rules.contest import Role
from bot.store import database
from bot.store.store import Store
from bot.ui import views
from bot.ui.delivery.sender import Sender


def delivery():
    """A retry neither reuses its nonce nor looks for the message first."""

    async def send(self, post, message):
        channel = await self._channel(post)
        return (await channel.send(nonce=secrets.token_hex(8), **views.for_sending(message))).id

    async def find(self, outgoing):
        return None

    Sender._send, Sender._find = send, find


def transaction():
    """Each statement commits alone, and the process dies once between a wound and its contest."""

    def run(self, connection):
        for job in self._batch:
            try:
                job.value = job.action(Store(connection))
            except Exception as error:
                job.error = error

    def move(self, move, result=None, real=Referee._move):
        if result and not self.ctx.store.meta.get("died"):
            self.ctx.store.meta.set("died", 1)
            os._exit(1)
        real(self, move, result)

    database._Worker._run, Referee._move = run, move


def acknowledgement():
    """An initiator's throw is acknowledged, and then taken back."""

    def throw(ctx, contest_id, role, *rest, throw=responding.throw):
        prompt = throw(ctx, contest_id, role, *rest)
        if role is Role.INITIATOR:
            ctx.store.connection.execute("ROLLBACK TO action")
        return prompt

    responding.throw = throw


def undo():
    """An undo is acknowledged and not done."""
    undoing.undo = lambda *_: True


def turns():
    """Next turn moves on from whichever turn it is, so a second press skips one."""
    real = moves.move_on
    moves.move_on = lambda ctx, scene_id, *_: real(ctx, scene_id)


def secrecy():
    """A secret contest is declared like any other."""
    real = declaring.declare
    declaring.declare = lambda ctx, *terms: real(ctx, *terms[:-1], False)


def imports():
    """A file's last sheet is dropped."""
    real = discord.Attachment.read

    async def read(self):
        content = await real(self)
        return content.rpartition(b"Name:")[0] or content

    discord.Attachment.read = read


def erasure():
    """Erased rows are left in the write-ahead log."""

    async def scrub(self, any_size):
        return True

    database.Database.scrub = scrub


def whispers():
    """A whisper's pointer carries its words."""
    words.heading = lambda said: f"A note is passed: {said.passage.text}"


def cards():
    """A channel in which a card could not be edited gets no further message."""
    given_up = set()

    def failure(self, outgoing, error, failure=Sender._failure):
        given_up.add(outgoing.post.destination)
        return failure(self, outgoing, error)

    async def send(self, post, message, send=Sender._send):
        return post.after_id if post.destination in given_up else await send(self, post, message)

    Sender._failure, Sender._send = failure, send


def games():
    """A game file's last NPC is dropped."""
    real = loading.plan

    def plan(*terms):
        planned = real(*terms)
        return replace(planned, steps=planned.steps[:-1])

    loading.plan = plan


def edits():
    """A speech's new words are stored, and its message is not redrawn."""
    reading.redraw = lambda *_: None


def deletions():
    """A message that should go is only recorded as gone."""

    async def delete(self, post, message_id):
        return True

    Sender._delete = delete


def declarations():
    """A declaration is acknowledged, and then taken back."""

    def declare(ctx, *terms, declare=declaring.declare):
        prompt = declare(ctx, *terms)
        ctx.store.connection.execute("ROLLBACK TO action")
        return prompt

    declaring.declare = declare

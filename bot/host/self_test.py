"""`aester doctor --live`: trying the bot's emoji, sends, uploads, edits and deletes in a channel.

It opens neither the gateway nor the database, so a running bot and its games are not disturbed.
"""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from random import randbytes

import discord
from discord.utils import time_snowflake, utcnow

from bot.display.message import Menu, Message, Option, Panel, Picture
from bot.host.problems import HostingProblem
from bot.ui import hands, views
from bot.ui.delivery import errors, posts
from bot.ui.hands import throw_rows

UPLOAD_BYTES, SLOW_UPLOAD_SECONDS = 2**20, 10

_ADVICE = {
    errors.UNKNOWN_CHANNEL: "Right-click a text channel, with Developer Mode on, for its id.",
    errors.MISSING_ACCESS: "Invite the bot to that server, and let it view the channel.",
    errors.MISSING_PERMISSIONS: "Give the bot there all that its invite asks for.",
}


class SelfTest:
    def __init__(self, client: discord.Client, channel_id: int) -> None:
        self._client, self._channel = client, client.get_partial_messageable(channel_id)
        self._run = randbytes(4).hex()
        # Early enough for a clock that is somewhat wrong.
        self._began = discord.Object(time_snowflake(utcnow() - timedelta(minutes=10)))
        self._posted: dict[str, discord.Message] = {}

    async def run(self, tell: Callable[[str], None]) -> bool:
        """Run each step, report its result through `tell`, and say whether all passed.

        If the first message fails, the later steps are skipped. The test's messages are deleted.
        """

        async def attempt(name: str, step: Callable[[], Awaitable[str | None]]) -> bool:
            try:
                detail = await step()
            except HostingProblem as problem:
                tell(f"{name}: {problem}")
            except errors.NETWORK_ERRORS as error:
                tell(f"{name}: {_explained(error)}")
            else:
                tell(f"{name}: passed{f', {detail}' if detail else ''}.")
                return True
            return False

        passed = [await attempt("Hands", self._hands)]
        steps = {
            "Panel with a picture": self._panel,
            "Upload": self._upload,
            "Repeated send": self._repeat,
            "Edit": self._edit,
            "History": self._history,
        }
        try:
            passed.append(await attempt("Message with buttons", self._plain))
            if passed[-1]:
                passed += [await attempt(name, step) for name, step in steps.items()]
        finally:
            if left := await self._left_behind():
                passed.append(await attempt("Delete", partial(_delete, left)))
        return all(passed)

    def _mark(self, shape: str) -> str:
        return f"Self-test {self._run}, {shape}"

    def _send(self, shape: str, message: Message) -> Awaitable[discord.Message]:
        return posts.send(self._channel, message, f"{self._run}.{shape}")

    def _throws(self) -> Message:
        told = f"{hands.throw(3, wins=True)} against {hands.throw(2, wins=False)}"
        return Message(f"{told}\n-# {self._mark('plain')}", throw_rows("self_test:{}".format))

    async def _hands(self) -> None:
        await hands.upload_missing(self._client)

    async def _plain(self) -> None:
        self._posted["plain"] = await self._send("plain", self._throws())

    async def _panel(self) -> None:
        picture = Picture("hand.png", hands.pictures([hands.Hand(5)])["hand_5"], "A hand")
        panel = Panel("It goes in a moment.", "A panel", self._mark("panel"), picture)
        menu = Menu("A menu", "self_test:menu", [Option("Odd", 1), Option("Even", 2)])
        sent = self._posted["panel"] = await self._send("panel", Message("", [menu], panel))
        # If Discord refuses a picture, the bot sends the words alone, so look for the picture.
        boxes = (one for one in sent.components if isinstance(one, discord.Container))
        parts = (part for box in boxes for part in box.children)
        if not any(isinstance(part, discord.SectionComponent) for part in parts):
            raise HostingProblem("its picture was refused. Give the bot Attach Files there.")

    async def _upload(self) -> str:
        message = Message(f"-# {self._mark('file')}", files={"noise.bin": randbytes(UPLOAD_BYTES)})
        began = time.perf_counter()
        self._posted["file"] = await self._send("file", message)
        took = f"1 MB in {(seconds := time.perf_counter() - began):.1f} s"
        if seconds > SLOW_UPLOAD_SECONDS:
            raise HostingProblem(f"{took}, so files will be slow. Try a faster connection.")
        return took

    async def _repeat(self) -> None:
        again = await self._send("plain", self._throws())
        if again.id != self._posted["plain"].id:
            self._posted["again"] = again
            raise HostingProblem("it was posted twice, so an outcome could be. Please report this.")

    async def _edit(self) -> None:
        message = replace(self._throws(), rows=())
        if (await views.edit(self._posted["plain"].edit, message)).components:
            raise HostingProblem("its buttons stayed, so old cards would too. Please report this.")

    async def _history(self) -> None:
        before = discord.Object(self._posted["plain"].id - 1)
        ours = [one async for one in posts.own_since(self._client, self._channel, before)]
        for shape in self._posted.keys() - {"again"}:
            if not any(views.last_words(one).endswith(self._mark(shape)) for one in ours):
                raise HostingProblem(
                    "the bot cannot find its own message. Give it Read Message History there, "
                    "and in a voice channel Connect."
                )

    async def _left_behind(self) -> set[discord.Message]:
        """Find the test's messages in the channel, including any whose sending seemed to fail."""
        left = set(self._posted.values())
        with suppress(*errors.NETWORK_ERRORS):
            async for one in posts.own_since(self._client, self._channel, self._began):
                left |= {one} if self._mark("") in views.last_words(one) else set()
        return left


async def _delete(messages: set[discord.Message]) -> None:
    failures = []
    for message in messages:
        try:
            await message.delete()
        except errors.NETWORK_ERRORS as error:
            failures.append(error)
    if failures:
        raise HostingProblem(f"{_explained(failures[0])} Delete the test's messages yourself.")


def _explained(error: Exception) -> str:
    if errors.may_pass(error):
        return f"Discord did not answer ({errors.describe(error)}). Try again in a minute."
    advice = _ADVICE.get(errors.code_of(error) or 0, "Try another channel, or report this.")
    return f"refused ({errors.describe(error)}). {advice}"

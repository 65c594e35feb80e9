"""The real bot in a simulated Discord, served to a browser on this machine."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.client import create_bot
from bot.settings import Settings

PLAYERS = {"alice": "duellist", "bob": "aeronaut"}
WELCOME = (
    "Welcome aboard. alice plays Lucan Thistlewood and bob plays Captain Odile Marchbanks. "
    "Type /attack to begin, then switch viewer at the top of the page to respond."
)


@asynccontextmanager
async def table(folder: Path, port: int | None = None) -> AsyncIterator[Preview]:
    bot = create_bot(Settings(_env_file=None, aester_database=folder / "demo.sqlite3"))
    async with simcord.run(bot, check_errors=False) as env:
        try:
            env.backend.bot_user.name = "aester"
            guild = env.create_guild("The Captain's Table")
            channel = guild.create_text_channel("airship-deck")
            role = guild.create_role(
                "Navigator", permissions=discord.Permissions(manage_guild=True)
            )
            players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
            navigator = guild.add_member(env.create_user("navigator"), roles=[role])
            await env.settle()
            for player, template in zip(players, PLAYERS.values(), strict=True):
                await player.slash(channel, "dossier new", template=template)
            await navigator.send(channel, WELCOME)
            viewers = [*players, navigator]
            async with env.preview(
                channel, viewers=viewers, layout="channel", port=port
            ) as preview:
                yield preview
        finally:
            await bot.runtime.close()


async def serve(port: int | None) -> None:
    with TemporaryDirectory(prefix="aester-demo-") as folder:
        async with table(Path(folder), port) as preview:
            print(f"Open {preview.url}\nNothing leaves this machine. Ctrl-C stops it.", flush=True)
            await preview.wait_closed()

"""The real bot in a simulated Discord, served to a browser on this machine."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from pathlib import Path
from random import randint
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

import discord
import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview

from bot import child
from bot.client import create_bot
from bot.demo_typing import Viewer
from bot.settings import Settings
from bot.ui import hands

PLAYERS = {"alice": "duellist", "bob": "aeronaut", "carol": "physician"}
TICK = 0.05
WELCOME = (
    "You are alice, playing Lucan. Press **Respond** below, and then **Act** to do more. "
    "**Viewing as** switches player. This demo can't show DMs, pings or other channels."
)


async def seat(
    guild: simcord.GuildHandle, players: list[simcord.MemberActor], navigator: simcord.MemberActor
) -> None:
    """Make the demo's characters and NPCs, and give bob standing orders to defend.

    It uses a channel of its own, which keeps the first screen short.
    """
    channel = guild.create_text_channel("below-deck")
    for player, template in zip(players, PLAYERS.values(), strict=True):
        await player.slash(channel, "dossier new", template=template)
    await navigator.slash(channel, "npc add", name="Sky Pirate", level="fair", count=2)
    await navigator.slash(channel, "npc add", name="Bosun Grimsby", level="good")
    # The bot defends for bob, so that one viewer can finish an exchange alone.
    await players[1].slash(channel, "orders", defence="Parry", auto_throw=True)


async def _attack_alice(bob: simcord.MemberActor, channel: simcord.ChannelHandle) -> None:
    """Declare bob's attack on alice and seal a random throw, so that her throw settles it."""
    attack = await bob.slash(channel, "attack", target="alice", skill="Cutlass", weapon="deadly")
    await bob.click(attack.followups[-1], label=str(randint(0, 5)))


def hand_assets(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """Map each hand emoji's URL to its file name and PNG, which simcord discards on upload."""
    drawn = hands.pictures()
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", drawn[emoji.name])
        for emoji in env.backend.application_emojis.values()
    }


async def _keep_time(env: simcord.Env, preview: Preview) -> None:
    """Advance the simulated clock, and the page's, with real time. Neither moves by itself."""
    while True:
        began = monotonic()
        await asyncio.sleep(TICK)
        env.backend.advance_clock(monotonic() - began)
        preview.capture_time = env.now()


def _clear_menus_on_edit(env: simcord.Env) -> None:
    """Give an edited message's menus new ids, so that simcord's page forgets the last pick."""
    edit, ids = env.backend.edit_message, count(1000)

    def renumbering(*arguments: Any, **more: Any) -> Any:
        message = edit(*arguments, **more)
        for row in message.components:
            for control in row.get("components", ()):
                if "options" in control:
                    control["id"] = next(ids)
        return message

    env.backend.edit_message = renumbering  # type: ignore[method-assign]


@asynccontextmanager
async def table(folder: Path, port: int | None = None) -> AsyncIterator[Preview]:
    bot = create_bot(Settings(_env_file=None, aester_database=folder / "demo.sqlite3"))
    env = simcord.Env(bot)
    env.backend.bot_user.name = "aester"
    _clear_menus_on_edit(env)
    # Made now, or the start would wait for a child to draw the hands, past simcord's five seconds.
    for hand in hands.HANDS:
        env.backend.create_application_emoji(hand.name)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(env.shutdown)
        stack.enter_context(env.time_context())
        # After a failed start too, since an open database has a thread that would never end.
        stack.push_async_callback(bot.runtime.close)
        await env.start()
        guild = env.create_guild("The Captain's Table")
        channel = guild.create_text_channel("airship-deck")
        role = guild.create_role("Navigator", permissions=discord.Permissions(manage_guild=True))
        players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
        navigator = guild.add_member(env.create_user("navigator"), roles=[role])
        await env.settle()
        await seat(guild, players, navigator)
        await navigator.slash(channel, "say", text=WELCOME)
        await _attack_alice(players[1], channel)
        viewers = [Viewer(env, member, navigator, channel) for member in (*players, navigator)]
        preview = await stack.enter_async_context(
            env.preview(
                channel, viewers=viewers, layout="channel", port=port, assets=hand_assets(env)
            )
        )
        # Only now, so that a slow start cannot miss an interaction's three seconds.
        stack.callback(asyncio.create_task(_keep_time(env, preview)).cancel)
        yield preview


async def serve(port: int | None) -> None:
    # At a low priority, a busy machine starves a child for longer than simcord waits.
    child.NICENESS = 0
    with TemporaryDirectory(prefix="aester-demo-") as folder:
        async with table(Path(folder), port) as preview:
            print(f"Open {preview.url}\nNothing leaves this machine. Ctrl-C stops it.", flush=True)
            await preview.wait_closed()

"""The Discord client with its cogs, router and database. `bot/host` connects it."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.core import timekeeping
from bot.core.engine import Game
from bot.core.feature import FEATURES
from bot.features.registry import register_features
from bot.settings import Settings
from bot.store.database import Database
from bot.ui import hands
from bot.ui.delivery.errors import NETWORK_ERRORS, describe, may_pass
from bot.ui.delivery.pacer import Pacer
from bot.ui.router import Router
from bot.ui.runtime import BotBase, Runtime
from cogs import COGS
from cogs.channels import Channels

_SYNCED = "synced_commands"


class CommandsRefused(Exception):
    """Discord refused to register the slash commands. The message has its reasons."""


class Aester(BotBase):
    def __init__(self, settings: Settings, pacer: Pacer | None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            connector=pacer,
            max_messages=None,
            shard_count=settings.aester_shards,
        )
        self.shards_wanted = settings.aester_shards
        self.logged_in = asyncio.Event()
        # Whoever runs the bot may pace its sessions.
        self.before_session: Callable[[], Awaitable[None]] | None = None
        register_features()
        game = Game(Database(settings.aester_database), lambda: discord.utils.utcnow().timestamp())
        self.runtime = Runtime(self, game, pacer)
        self.router = Router(self.runtime, (feature.routes for feature in FEATURES))
        self.privacy_url = str(url) if (url := settings.aester_privacy_url) else None
        self.command_ids = {}
        self._opening: asyncio.Task[None] | None = None
        self._shards_up: set[int] = set()
        self._shards_seen: set[int] = set()

    async def setup_hook(self) -> None:
        # A stop must not leave the database half open, with a thread that nothing ends.
        self._opening = asyncio.create_task(self.runtime.open())
        await asyncio.shield(self._opening)
        self.runtime.spawn(hands.install(self))
        await self.add_cogs()
        try:
            await self._sync_if_changed()
        except discord.HTTPException as error:
            if may_pass(error):
                raise
            raise CommandsRefused(describe(error)) from error
        self.logged_in.set()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self.before_session:
            await self.before_session()

    async def add_cogs(self) -> None:
        for cog in COGS:
            await self.add_cog(cog())
        await self.add_cog(Channels(self))

    async def _sync_if_changed(self) -> None:
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = sha256(json.dumps([self.application_id, ours]).encode()).hexdigest()
        database = self.runtime.game.database
        known = await self.tree.fetch_commands()
        same_names = {command.name for command in known} == {command["name"] for command in ours}
        if not same_names or digest != await database.read(lambda store: store.meta.get(_SYNCED)):
            known = await self.tree.sync()
            await database.write(lambda store: store.meta.set(_SYNCED, digest))
        self.command_ids = {command.name: command.id for command in known}

    async def close(self) -> None:
        if self._opening:
            await asyncio.wait([self._opening])
        await self.runtime.close()
        await super().close()

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        # A client that is replaced soon after connecting still announces that it is ready.
        if not self.is_closed():
            super().dispatch(event_name, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.router.dispatch(interaction)

    @property
    def online(self) -> bool:
        return len(self._shards_up) == self.shards_wanted

    def _shard_up(self, shard_id: int) -> None:
        self._shards_up.add(shard_id)
        self._shards_seen.add(shard_id)
        if self.online:
            self.runtime.connected()

    async def _shard_down(self, shard_id: int) -> None:
        self._shards_up.discard(shard_id)
        await self.runtime.disconnected()

    async def _guild_ids(self) -> set[int]:
        # A server in an outage is still listed, as unavailable.
        return {guild.id for guild in self.guilds}

    async def _sync_guilds(self, *_: object) -> None:
        # Until every shard has listed its servers, a missing one proves nothing.
        if len(self._shards_seen) != self.shards_wanted or self.runtime.closing:
            return
        self.runtime.track(asyncio.current_task())
        guild_ids = await self._guild_ids()
        await self.runtime.act_with_retry(lambda ctx: timekeeping.sync_guilds(ctx, guild_ids))

    on_guild_join = on_guild_remove = _sync_guilds


class Unsharded(Aester):
    """The bot on one connection, which discord.py resumes after more kinds of failure."""

    async def on_connect(self) -> None:
        self._shard_up(0)

    on_resumed = on_connect
    on_ready = Aester._sync_guilds

    async def on_disconnect(self) -> None:
        await self._shard_down(0)


class Sharded(Aester, commands.AutoShardedBot):
    async def on_shard_connect(self, shard_id: int) -> None:
        self._shard_up(shard_id)

    on_shard_resumed = on_shard_connect
    # Not `on_ready`, which does not follow a new session on only one shard.
    on_shard_ready = Aester._sync_guilds

    async def on_shard_disconnect(self, shard_id: int) -> None:
        await self._shard_down(shard_id)

    async def _guild_ids(self) -> set[int]:
        """Fetch the bot's servers, since a sharded client's cache keeps any that it has left."""
        try:
            return {guild.id async for guild in self.fetch_guilds(limit=None, with_counts=False)}
        except NETWORK_ERRORS:
            # The cached servers include all that the bot is in, so none is purged by mistake.
            return await super()._guild_ids()


def create_bot(settings: Settings, pacer: Pacer | None = None) -> Aester:
    return (Sharded if settings.aester_shards > 1 else Unsharded)(settings, pacer)

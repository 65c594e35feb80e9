"""Asking Discord whether the bot can post in a channel, and which members and channels remain."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.core import presence
from bot.core.context import THE_BOT
from bot.core.delivery import Outgoing
from bot.core.engine import Act, Game
from bot.ui import pings
from bot.ui.delivery import errors
from bot.ui.delivery.errors import NETWORK_ERRORS
from bot.ui.delivery.recent import Recent

TRUSTED_SECONDS = 10 * 60
NOT_A_MEMBER = (
    "Only this app's commands were added to this server, not its bot, so it cannot post outcomes. "
    "Someone with Manage Server can add the bot with the link in /setup."
)
# How long after seeing a player the bot need not ask Discord: for a new card, and for a call.
CARD_SECONDS, CALL_SECONDS = 60 * 60, 60


def _missing_permissions(interaction: discord.Interaction) -> list[str]:
    granted, channel = interaction.app_permissions, interaction.channel
    thread = isinstance(channel, discord.Thread)
    voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    needs = {
        "View Channel": granted.view_channel,
        "Send Messages": granted.send_messages or thread,
        "Send Messages in Threads": granted.send_messages_in_threads or not thread,
        "Read Message History": granted.read_message_history,
        "Connect": granted.connect or not voice,
    }
    return [] if granted.administrator else [name for name, held in needs.items() if not held]


def can_post_in(channel: discord.TextChannel) -> bool:
    granted = channel.permissions_for(channel.guild.me)
    return granted.send_messages and granted.read_message_history


class Access:
    """Checks that the bot can post in an interaction's channel."""

    def __init__(self, client: discord.Client, clock: Callable[[], float]) -> None:
        self._client = client
        self._reachable: Recent[int, bool] = Recent(clock, TRUSTED_SECONDS)

    def doubt(self, channel_id: int) -> None:
        self._reachable.discard(channel_id)

    async def why_not_postable(self, interaction: discord.Interaction) -> str | None:
        """Say why the bot cannot post in this channel and how to fix that, or None if it can."""
        guild, channel = interaction.guild, interaction.channel
        if guild is None or channel is None:
            return None
        # discord.py stands in an unavailable server for one that the gateway has not described.
        if guild.unavailable and not await self._can_read(channel.id):
            return NOT_A_MEMBER
        if missing := _missing_permissions(interaction):
            return (
                f"The bot lacks {' and '.join(missing)} here. "
                "Ask a server admin to grant that, or play in another channel."
            )
        granted = interaction.app_permissions
        enters_any_thread = granted.manage_threads or granted.administrator
        if enters_any_thread or not isinstance(channel, discord.Thread):
            return None
        if channel.locked:
            return (
                "This thread is locked. Ask a moderator to unlock it, or play in another channel."
            )
        if channel.is_private() and not await self._can_read(channel.id):
            return "The bot is not in this private thread. @mention it in a message here to add it."
        return None

    async def _can_read(self, channel_id: int) -> bool:
        if self._reachable.get(channel_id):
            return True
        try:
            await anext(self._client.get_partial_messageable(channel_id).history(limit=1), None)
        except NETWORK_ERRORS as error:
            return errors.may_pass(error)
        self._reachable.put(channel_id, True)
        return True


@dataclass
class Gone:
    """The ids of people who have left the server, are no longer Navigators, or have come back."""

    left: set[int] = field(default_factory=set)
    not_navigators: set[int] = field(default_factory=set)
    back: set[int] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.left or self.not_navigators or self.back)


class Members:
    """Asks Discord whether those whom a post pings are still members, and still Navigators.

    Players who were seen lately are not asked about, unless they are recorded as having left.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._seen: Recent[tuple[int, int], bool] = Recent(clock, CARD_SECONDS)

    def saw(self, guild_id: int, user_id: int) -> None:
        self._seen.put((guild_id, user_id), True)

    async def has(self, guild: discord.Guild | None, user_id: int, *, absent: bool = False) -> bool:
        """Say whether a person is on the server. If Discord does not say, go by `absent`."""
        if guild is None or guild.unavailable:
            return not absent
        if absent or not self._seen.get((guild.id, user_id), TRUSTED_SECONDS):
            try:
                await guild.fetch_member(user_id)
            except NETWORK_ERRORS as error:
                return not absent and errors.code_of(error) != errors.UNKNOWN_MEMBER
            self.saw(guild.id, user_id)
        return True

    def _to_ask_about(self, outgoing: Outgoing, guild: discord.Guild) -> dict[int, bool]:
        """Map each person to look up to whether they are pinged as a Navigator."""
        within = CALL_SECONDS if outgoing.type.is_call else CARD_SECONDS
        unseen = {
            one.owner_id: False
            for one in (task.character for task in outgoing.tasks)
            if one and one.owner_id
            if one.absent or not self._seen.get((guild.id, one.owner_id), within)
        }
        called = pings.navigators(outgoing.on_call, guild).users
        return unseen | {user_id: True for user_id in called if user_id != guild.owner_id}

    async def gone(self, outgoing: Outgoing, guild: discord.Guild | None) -> Gone:
        gone = Gone()
        if guild is None or guild.unavailable:
            return gone
        characters = (task.character for task in outgoing.tasks if task.character)
        absent = {character.owner_id for character in characters if character.absent}
        for user_id, as_navigator in self._to_ask_about(outgoing, guild).items():
            try:
                member = await guild.fetch_member(user_id)
            except NETWORK_ERRORS as error:
                if errors.code_of(error) == errors.UNKNOWN_MEMBER and user_id not in absent:
                    gone.left.add(user_id)
                continue
            self.saw(guild.id, user_id)
            if user_id in absent:
                gone.back.add(user_id)
            role_id = outgoing.on_call.role_id if outgoing.on_call else None
            has_role = role_id and member.get_role(role_id)
            if as_navigator and not (has_role or member.guild_permissions.manage_guild):
                gone.not_navigators.add(user_id)
        return gone


class Channels:
    """Finds out which channels have been deleted, and closes what was played there."""

    def __init__(self, client: discord.Client, game: Game, act: Act) -> None:
        self._client, self._game, self._act = client, game, act

    async def check(self, guild_id: int | None = None) -> None:
        """Fetch each uncached channel with unfinished play, and close that play if it is deleted.

        `guild_id` limits the check to one server.
        """
        in_use = await self._game.database.read(lambda store: store.deleted_channels.in_use())
        for server_id, channel_id in in_use:
            guild = self._client.get_guild(server_id)
            if guild_id not in (None, server_id) or guild is None or guild.unavailable:
                continue
            if guild.get_channel_or_thread(channel_id) is None:
                try:
                    await self._client.fetch_channel(channel_id)
                except NETWORK_ERRORS as error:
                    if errors.code_of(error) == errors.UNKNOWN_CHANNEL:
                        await self.lose(server_id, channel_id)

    async def lose(self, guild_id: int, channel_id: int) -> None:
        recent = await self._game.read_long(
            THE_BOT, partial(presence.recent_channels, guild_id=guild_id)
        )
        guild = self._client.get_guild(guild_id)
        tell_in = _somewhere_else(guild, recent, channel_id) if guild else None
        await self._act(lambda ctx: presence.lose_channel(ctx, guild_id, channel_id, tell_in))


def _somewhere_else(guild: discord.Guild, recent: list[int], deleted_id: int) -> int | None:
    """Find another channel where the bot may post, preferring where people last played."""
    channels = (*map(guild.get_channel, recent), guild.system_channel, *guild.text_channels)
    usable = (c for c in channels if isinstance(c, discord.TextChannel) and c.id != deleted_id)
    return next((c.id for c in usable if can_post_in(c)), None)

"""Whether the people whom a message calls on are still there.

Without a privileged intent Discord never says that a member has left, so the bot asks.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import discord

from bot.core.owed import Outgoing
from bot.ui import pings
from bot.ui.delivery.errors import NETWORK_ERRORS, UNKNOWN_MEMBER, code_of
from bot.ui.delivery.recent import Recent

# How long a sight of a player spares a request: for a new card, and for any later call.
CARD_SECONDS, CALL_SECONDS = 60 * 60, 60


@dataclass
class Gone:
    """People who have left or lost their role, and those who had left and are back."""

    left: set[int] = field(default_factory=set)
    not_navigators: set[int] = field(default_factory=set)
    back: set[int] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.left or self.not_navigators or self.back)


class Members:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._seen: Recent[tuple[int, int], bool] = Recent(clock, CARD_SECONDS)

    def saw(self, guild_id: int, user_id: int) -> None:
        self._seen.put((guild_id, user_id), True)

    def _to_ask_about(self, outgoing: Outgoing, guild: discord.Guild) -> dict[int, bool]:
        """List each person, and whether they are called as a Navigator."""
        within = CALL_SECONDS if outgoing.type.is_call else CARD_SECONDS
        players = {task.character.owner_id for task in outgoing.tasks if task.character}
        unseen = {i: False for i in players if i and not self._seen.get((guild.id, i), within)}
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
                if code_of(error) == UNKNOWN_MEMBER and user_id not in absent:
                    gone.left.add(user_id)
                continue
            self.saw(guild.id, user_id)
            if user_id in absent:
                gone.back.add(user_id)
            role_id = outgoing.on_call.role_id if outgoing.on_call else None
            navigates = member.guild_permissions.manage_guild or (
                role_id and member.get_role(role_id)
            )
            if as_navigator and not navigates:
                gone.not_navigators.add(user_id)
        return gone

"""Working out which players and Navigators a message pings."""

from collections.abc import Iterable

import discord

from bot.core.presence import OnCall
from bot.core.tasks import Task
from bot.display.message import NOBODY, Pings

# This many mentions fit one message.
MOST_PINGED = 75


def navigators(on_call: OnCall | None, guild: discord.Guild | None) -> Pings:
    """Give the pings for a Navigator: the role and the scene's starter, where there are any.

    With no starter and no role that can be pinged, add the latest Navigator or else the owner.
    """
    if on_call is None:
        return NOBODY
    if guild is None or guild.unavailable:
        # Its roles are unknown, so a person is called as well.
        roles = (on_call.role_id,) if on_call.role_id else ()
        return Pings(roles=roles) | Pings.of(on_call.starter_id or on_call.latest_id)
    role = guild.get_role(on_call.role_id) if on_call.role_id else None
    user_id = on_call.starter_id
    if not (user_id or (role and can_ping(role))):
        user_id = on_call.latest_id or guild.owner_id
    return Pings(roles=(role.id,) if role else ()) | Pings.of(user_id)


def can_ping(role: discord.Role) -> bool:
    return role.mentionable or role.guild.me.guild_permissions.mention_everyone


def pings_for(tasks: Iterable[Task], on_call: Pings) -> Pings:
    """Give the pings for each task's player, and `on_call` if any task has no player."""
    player_ids = [task.player_id for task in tasks]
    players = Pings(Pings.of(*player_ids).users[:MOST_PINGED])
    return players | (on_call if None in player_ids else NOBODY)

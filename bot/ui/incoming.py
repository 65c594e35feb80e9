"""Reading an interaction: who sent it, from where, and what they picked or typed."""

from typing import Any

import discord

from bot.core.context import Actor
from bot.display.presses import SUFFIX
from bot.names import tidy

# Read Message History lets a retry see whether its message already arrived.
INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
)


def invite_link(application_id: int | None) -> str:
    return discord.utils.oauth_url(str(application_id), permissions=INVITE_PERMISSIONS)


def actor(interaction: discord.Interaction) -> Actor:
    user, channel, granted = interaction.user, interaction.channel, interaction.permissions
    public_thread = isinstance(channel, discord.Thread) and not channel.is_private()
    return Actor(
        user_id=user.id,
        name=tidy(user.display_name),
        guild_id=interaction.guild_id,
        channel_id=interaction.channel_id or user.id,
        parent_id=getattr(channel, "parent_id", None) if public_thread else None,
        manages_server=granted.manage_guild or granted.administrator,
        # `roles` is empty for a server that the gateway has not described.
        role_ids=frozenset(getattr(user, "_roles", ())),
        interaction_id=interaction.id,
    )


def threads(interaction: discord.Interaction) -> dict[int, list[int]]:
    """List the ids of the server's active public threads, by the id of their channel."""
    found: dict[int, list[int]] = {}
    for thread in interaction.guild.threads if interaction.guild else ():
        if not thread.is_private():
            found.setdefault(thread.parent_id, []).append(thread.id)
    return found


def from_private(interaction: discord.Interaction) -> bool:
    """Say whether the pressed message is ephemeral or in a DM. False if nothing was pressed."""
    message = interaction.message
    return message is not None and (message.flags.ephemeral or interaction.guild_id is None)


def _data(interaction: discord.Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})


def custom_id(interaction: discord.Interaction) -> str:
    return str(_data(interaction).get("custom_id", ""))


def is_pick(interaction: discord.Interaction) -> bool:
    return bool(_data(interaction).get("component_type") == discord.ComponentType.select.value)


def chosen(interaction: discord.Interaction) -> list[str]:
    """List what was picked in a menu, or the one option that a button stands for."""
    if interaction.type is not discord.InteractionType.component or is_pick(interaction):
        return list(_data(interaction).get("values", ()))
    return custom_id(interaction).split(SUFFIX, 1)[1:]


def offered(interaction: discord.Interaction) -> list[str]:
    """List every value in the menu that was used."""
    rows = interaction.message.components if interaction.message else []
    menus = [menu for row in rows for menu in getattr(row, "children", ())]
    used = next(menu for menu in menus if menu.custom_id == custom_id(interaction))
    return [option.value for option in used.options]


def typed(interaction: discord.Interaction) -> str:
    """Give the text of a submitted form."""
    return next((field["value"] or "" for field in _fields(interaction) if "value" in field), "")


def filled_in(interaction: discord.Interaction) -> dict[str, str]:
    """Give the picks in a submitted form's menus, by menu. Several make a list with commas."""
    menus = (field for field in _fields(interaction) if field.get("values"))
    return {menu["custom_id"]: ", ".join(menu["values"]) for menu in menus}


def _fields(interaction: discord.Interaction) -> list[dict[str, Any]]:
    parts = _data(interaction).get("components", ())
    return [part["component"] for part in parts if "component" in part]

"""What would go wrong in a server and a channel, found before a game does."""

from collections.abc import Iterator

import discord

from bot.store.guilds import Guild
from bot.ui.incoming import invite_link
from bot.ui.pings import can_ping

_FALLBACK = "Calls go to whoever started the scene, or else to whoever last acted as a Navigator."


def checks(interaction: discord.Interaction, settings: Guild, obstacle: str | None) -> list[str]:
    """List what would go wrong. `obstacle` is why the bot cannot post in this channel."""
    guild = interaction.guild
    found = [obstacle] if obstacle else []
    if guild is None or guild.unavailable:
        link = invite_link(interaction.application_id)
        return [*found, f"[Add the bot to this server](<{link}>)."] if obstacle else []
    return [*found, *_permissions(interaction), *_navigators(guild, settings.navigator_role_id)]


def _permissions(interaction: discord.Interaction) -> Iterator[str]:
    granted = interaction.app_permissions
    if granted.administrator:
        return
    if not granted.attach_files:
        yield "The bot lacks Attach Files here, so it cannot post pictures or a transcript."
    if not (granted.send_messages_in_threads or isinstance(interaction.channel, discord.Thread)):
        yield "The bot lacks Send Messages in Threads, so nobody can play in threads here."


def _navigators(guild: discord.Guild, role_id: int | None) -> Iterator[str]:
    role = guild.get_role(role_id) if role_id else None
    if role_id is None:
        yield f"There is no Navigator role to call; `navigator_role` sets one. {_FALLBACK}"
    elif role is None:
        yield f"The Navigator role has been deleted; `navigator_role` sets another. {_FALLBACK}"
    elif not can_ping(role):
        yield (
            "The Navigator role cannot be pinged. "
            f"Let anyone @mention it, in its settings. {_FALLBACK}"
        )

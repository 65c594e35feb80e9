"""/setup's summary and warnings, and the pointer in the Navigators' channel."""

from collections.abc import Iterator

import discord

from bot.core.delivery import needs_navigators
from bot.core.pace import ALLOWANCES, MINUTE
from bot.display.message import PRIMARY, Button, Frame, Message
from bot.display.presses import Press
from bot.display.text import duration, lines
from bot.features.contests.screens.wording import ruling_button
from bot.features.scenes.screens import PACES
from bot.features.server.actions.setup import Pointer
from bot.store.guilds import Guild
from bot.ui.incoming import invite_link
from bot.ui.pings import can_ping

_FALLBACK = "Calls go to whoever started the scene, or else to whoever last acted as a Navigator."


def summary(guild: Guild, problems: list[str]) -> Message:
    allowance = ALLOWANCES[guild.pace]
    role = f", and <@&{guild.navigator_role_id}>" if guild.navigator_role_id else ""
    deadline = f", {duration(allowance.deadline // MINUTE)} a contest" if allowance.deadline else ""
    window = duration(guild.kill_window_minutes or allowance.kill_window // MINUTE)
    channel_id = guild.navigator_channel_id
    calls = f"<#{channel_id}>" if channel_id else "the channel of play"
    warnings = [f"⚠️ {problem}" for problem in problems]
    clear = Button("Call Navigators in the channel of play", Press.CLEAR_CHANNEL())
    content = lines(
        f"**Navigators:** anyone with Manage Server{role}",
        f"**Their calls go to:** {calls}",
        f"**Pace:** {PACES[guild.pace]}{deadline}",
        f"**Kill window:** {window}{'' if guild.kill_window_minutes else ' (by the pace)'}",
        f"**Approval:** {'every dossier' if guild.needs_approval else 'only SUPERIOR skills'}",
        f"**Traits:** {'required' if guild.require_traits else 'optional'}",
        "-# Run `/setup` with an option to change it.",
        *(warnings or ["✅ Nothing is in the way of play here."]),
    )
    return Message(content, [[clear] if channel_id else []])


def checks(interaction: discord.Interaction, settings: Guild, why_not: str | None) -> list[str]:
    """List warnings about the bot's permissions here and the Navigator role, for /setup.

    `why_not` is why the bot cannot post here, if it cannot.
    """
    guild = interaction.guild
    found = [why_not] if why_not else []
    if guild is None or guild.unavailable:
        link = invite_link(interaction.application_id)
        return [*found, f"[Add the bot to this server](<{link}>)."] if why_not else []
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


def draw_pointer(seen: Pointer, frame: Frame) -> Message | None:
    """Draw a pointer to a post that needs a Navigator, or None once no Navigator is needed."""
    place = needs_navigators(seen.tasks)
    if place is None:
        return None
    button = Button("See what waits", Press.PENDING(), PRIMARY)
    if seen.objected_to:
        button = ruling_button(Press.RULE_ON(seen.objected_to))
    content = lines(
        f"🧭 {seen.asks} in <#{place.channel_id}>. {frame.pings}".strip(), f"-# {frame.mark}"
    )
    return Message(content, [[button]], pings=frame.pings)

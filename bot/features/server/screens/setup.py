"""A server's settings."""

from bot.core.pace import ALLOWANCES, MINUTE
from bot.display.message import Button, Message
from bot.display.presses import Press
from bot.display.text import duration, lines
from bot.features.scenes.screens.board import PACES
from bot.store.guilds import Guild


def summary(guild: Guild, problems: list[str]) -> Message:
    allowance = ALLOWANCES[guild.pace]
    role = f", and <@&{guild.navigator_role_id}>" if guild.navigator_role_id else ""
    deadline = f", {duration(allowance.deadline // MINUTE)} a contest" if allowance.deadline else ""
    window = duration(guild.kill_window_minutes or allowance.kill_window // MINUTE)
    channel_id = guild.navigator_channel_id
    calls = f"<#{channel_id}>" if channel_id else "the channel of play"
    clear = Button("Call Navigators in the channel of play", Press.CLEAR_CHANNEL())
    return Message(
        lines(
            f"**Navigators:** anyone with Manage Server{role}",
            f"**Their calls go to:** {calls}",
            f"**Pace:** {PACES[guild.pace]}{deadline}",
            f"**Kill window:** {window}{'' if guild.kill_window_minutes else ' (by the pace)'}",
            f"**Approval:** {'every dossier' if guild.needs_approval else 'only SUPERIOR skills'}",
            f"**Traits:** {'required' if guild.require_traits else 'optional'}",
            "-# Run `/setup` with an option to change it.",
            *(
                [f"⚠️ {problem}" for problem in problems]
                or ["✅ Nothing is in the way of play here."]
            ),
        ),
        [[clear] if channel_id else []],
    )

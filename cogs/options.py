"""What the cogs share: option types, and `reply_to`, which answers a command."""

from collections.abc import Mapping
from typing import Any

import discord
from discord.app_commands import Choice, Range, Transform, Transformer

from bot import limits
from bot.core.lookup import PROSE_LENGTH
from bot.features.scenes.screens import PACES
from bot.rules.levels import Level
from bot.rules.wounds import Weapon
from bot.store.guilds import Pace
from bot.ui.reply import Reply
from bot.ui.runtime import BotBase

Interaction = discord.Interaction[BotBase]
# `guild_only` is merged with the tree's contexts, and so would still offer a command in DMs.
in_servers = discord.app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)


def reply_to(interaction: Interaction) -> Reply:
    return Reply(interaction.client.runtime, interaction)


class OneOf(Transformer[BotBase]):
    """An option with fixed choices, given as {value: (label, what the command receives)}."""

    def __init__(self, options: Mapping[str, tuple[str, Any]]) -> None:
        self._options = options

    @property
    def choices(self) -> list[Choice[int | float | str]]:
        return [Choice(name=label, value=value) for value, (label, _) in self._options.items()]

    async def transform(self, interaction: Interaction, value: str, /) -> Any:
        return self._options[value][1]


_LEVELS = OneOf({level.name.lower(): (level.label, level) for level in Level})
_WEAPONS = OneOf({weapon: (f"{weapon} ({weapon.damage})", weapon) for weapon in Weapon})
_PACES = OneOf({pace: (label, pace) for pace, label in PACES.items()})

LevelOption = Transform[Level, _LEVELS]
WeaponOption = Transform[Weapon, _WEAPONS]
PaceOption = Transform[Pace, _PACES]
Points = Range[int, 1, limits.NPC_POINTS]
Prose = Range[str, 1, PROSE_LENGTH]
Number = Range[int, 1]

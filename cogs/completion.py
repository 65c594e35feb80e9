"""Autocomplete for the cogs' options. A suggestion's label is its value, as either may arrive."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from discord.app_commands import Choice, Namespace

from bot.game.contests import rulings, undo
from bot.game.core.context import Refusal, Turn
from bot.game.scenes import scenes
from bot.game.server import suggestions
from bot.game.server.suggestions import Who
from bot.store.database import Unavailable
from bot.ui.core import incoming
from bot.ui.reply import PATIENCE
from bot.ui.screens.contests.rulings import contest_label, entry_label
from cogs.options import Interaction

V = TypeVar("V", str, int)
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[V]]]]


async def _ask(interaction: Interaction, action: Callable[[Turn], list[Any]]) -> list[Any]:
    """Autocomplete can neither be deferred nor refused, so the fallback is no suggestions."""
    with suppress(Refusal, Unavailable, TimeoutError):
        async with asyncio.timeout(PATIENCE):
            return await interaction.client.runtime.game.read(incoming.actor(interaction), action)
    return []


def _names(suggest: Callable[[Turn, str, Namespace], list[str]]) -> Completer[str]:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        filled = interaction.namespace
        found = await _ask(interaction, lambda turn: suggest(turn, typed, filled))
        return [Choice(name=name, value=name) for name in found]

    return complete


def _numbered(list_all: Callable[[Turn], dict[str, int]]) -> Completer[int]:
    def suggest(turn: Turn, typed: str) -> list[Choice[int]]:
        numbers = list_all(turn)
        return [Choice(name=n, value=numbers[n]) for n in suggestions.matching(typed, numbers)]

    async def complete(interaction: Interaction, typed: str) -> list[Choice[int]]:
        return await _ask(interaction, lambda turn: suggest(turn, str(typed)))

    return complete


def _characters(who: Who) -> Completer[str]:
    return _names(lambda turn, typed, _: suggestions.characters(turn, typed, who))


anyone = _characters(Who.ANYONE)
standing = _characters(Who.STANDING)
fallen = _characters(Who.FALLEN)
playable = _characters(Who.PLAYABLE)
own = _names(lambda turn, typed, _: suggestions.own(turn, typed))
npcs = _names(lambda turn, typed, _: suggestions.npcs(turn, typed))
skills = _names(lambda turn, typed, filled: suggestions.skills(turn, typed, filled.character))
practice_skills = _names(
    lambda turn, typed, filled: suggestions.practice_skills(turn, typed, filled.character)
)
defences = _names(lambda turn, typed, filled: suggestions.defences(turn, typed, filled.character))
npc_skills = _names(
    lambda turn, typed, filled: suggestions.npc_skills(turn, typed, filled.name or filled.npcs)
)
contests = _numbered(lambda turn: {contest_label(v): v.contest.id for v in rulings.docket(turn)})
events = _numbered(lambda turn: {entry_label(v): v.entry.id for v in undo.candidates(turn)})
past_scenes = _numbered(lambda turn: {f"{s.id}: {s.name}": s.id for s in scenes.in_channel(turn)})

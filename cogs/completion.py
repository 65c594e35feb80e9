"""Autocomplete for the cogs' options. A suggestion's label may arrive in place of its value."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from discord.app_commands import Choice

from bot.core.context import Context, Refusal
from bot.display.text import clip
from bot.features.npcs.actions.removal import restorable
from bot.features.rulings.actions import rulings
from bot.features.rulings.actions.rulings import typed_as
from bot.features.rulings.actions.undo import candidates
from bot.features.rulings.screens import contest_label, suggestion
from bot.features.scenes.actions.ending import endable
from bot.features.server.actions import suggestions
from bot.features.server.actions.suggestions import Who
from bot.features.story.actions.recap import visible
from bot.features.story.actions.transcript import available
from bot.features.story.handlers import readable
from bot.store.scenes import Scene
from bot.store.store import Unavailable
from bot.ui import incoming
from bot.ui.responder import PATIENCE
from cogs.options import Interaction

V = TypeVar("V", str, int)
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[V]]]]


async def _ask(interaction: Interaction, action: Callable[[Context], list[Any]]) -> list[Any]:
    """Read suggestions, or give none on a refusal or a delay, since autocomplete cannot wait."""
    with suppress(Refusal, Unavailable, TimeoutError):
        async with asyncio.timeout(PATIENCE):
            return await interaction.client.runtime.game.read(incoming.actor(interaction), action)
    return []


def _names(suggest: Callable[..., list[str]], *options: str) -> Completer[str]:
    """Make a completer of `suggest`, which gets the typed text and the named options' values."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        filled = [getattr(interaction.namespace, option) for option in options]
        found = await _ask(interaction, lambda ctx: suggest(ctx, typed, *filled))
        return [Choice(name=clip(name, 100), value=name) for name in found]

    return complete


def _numbered(labelled: Callable[[Context, str], dict[str, int]]) -> Completer[int]:
    def suggest(ctx: Context, typed: str) -> list[Choice[int]]:
        numbers = labelled(ctx, typed)
        labels = suggestions.matching(typed, numbers)
        return [Choice(name=clip(label, 100), value=numbers[label]) for label in labels]

    async def complete(interaction: Interaction, typed: str) -> list[Choice[int]]:
        return await _ask(interaction, lambda ctx: suggest(ctx, str(typed)))

    return complete


def _characters(who: Who) -> Completer[str]:
    return _names(lambda ctx, typed: suggestions.characters(ctx, typed, who))


def _scenes(listed: Callable[[Context], list[Scene]]) -> Completer[int]:
    return _numbered(lambda ctx, _: {f"{s.number}: {s.name}": s.number for s in listed(ctx)})


anyone = _characters(Who.ANYONE)
standing = _characters(Who.STANDING)
fallen = _characters(Who.FALLEN)
wounded = _characters(Who.WOUNDED)
playable = _characters(Who.PLAYABLE)
declaring = _characters(Who.DECLARING)
speakers = _names(suggestions.speakers)
listeners = _names(suggestions.listeners)
own = _names(suggestions.own)
managed = _names(suggestions.managed)
portrayable = _names(suggestions.portrayable)
several = _names(suggestions.several)
several_fallen = _names(lambda ctx, typed: suggestions.several(ctx, typed, Who.FALLEN))
hidden_npcs = _names(suggestions.hidden_npcs)
any_skill = _names(suggestions.any_skill)
claimable = _names(suggestions.claimable)
npcs = _names(suggestions.npcs)
skills = _names(suggestions.skills, "character")
practice_skills = _names(suggestions.practice_skills, "character")
defences = _names(suggestions.defences, "character")
npc_skills = _names(
    lambda ctx, typed, name, npcs: suggestions.npc_skills(ctx, typed, name or npcs), "name", "npcs"
)
contests = _numbered(
    lambda ctx, typed: {
        contest_label(v): typed_as(v.contest)
        for v in rulings.rulable_contests(ctx, name=typed).views
    }
)
entries = _numbered(lambda ctx, _: {suggestion(v, ctx.now): -v.entry.id for v in candidates(ctx)})
past_scenes = _scenes(available)
running_scenes = _scenes(endable)
removed_npcs = _names(lambda ctx, typed: suggestions.matching(typed, restorable(ctx)))


async def visible_scenes(interaction: Interaction, typed: str) -> list[Choice[int]]:
    channels = readable(interaction)
    return await _scenes(lambda ctx: visible(ctx, channels))(interaction, typed)

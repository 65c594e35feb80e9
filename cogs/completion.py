"""Autocomplete for the cogs' options. A suggestion's label may arrive in place of its value."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from discord.app_commands import Choice, Namespace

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
from bot.store.store import Unavailable
from bot.ui import incoming
from bot.ui.responder import PATIENCE
from cogs.options import Interaction

V = TypeVar("V", str, int)
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[V]]]]


async def _ask(interaction: Interaction, action: Callable[[Context], list[Any]]) -> list[Any]:
    """Autocomplete can neither be deferred nor refused, so the fallback is no suggestions."""
    with suppress(Refusal, Unavailable, TimeoutError):
        async with asyncio.timeout(PATIENCE):
            return await interaction.client.runtime.game.read(incoming.actor(interaction), action)
    return []


def _names(suggest: Callable[[Context, str, Namespace], list[str]]) -> Completer[str]:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        filled = interaction.namespace
        found = await _ask(interaction, lambda ctx: suggest(ctx, typed, filled))
        return [Choice(name=clip(name, 100), value=name) for name in found]

    return complete


def _numbered(labelled: Callable[[Context, str], dict[str, int]]) -> Completer[int]:
    def suggest(ctx: Context, typed: str) -> list[Choice[int]]:
        numbers = labelled(ctx, typed)
        return [
            Choice(name=clip(n, 100), value=numbers[n])
            for n in suggestions.matching(typed, numbers)
        ]

    async def complete(interaction: Interaction, typed: str) -> list[Choice[int]]:
        return await _ask(interaction, lambda ctx: suggest(ctx, str(typed)))

    return complete


def _characters(who: Who) -> Completer[str]:
    return _names(lambda ctx, typed, _: suggestions.characters(ctx, typed, who))


anyone = _characters(Who.ANYONE)
standing = _characters(Who.STANDING)
fallen = _characters(Who.FALLEN)
wounded = _characters(Who.WOUNDED)
playable = _characters(Who.PLAYABLE)
declaring = _characters(Who.DECLARING)
speakers = _names(lambda ctx, typed, _: suggestions.speakers(ctx, typed))
listeners = _names(lambda ctx, typed, _: suggestions.listeners(ctx, typed))
own = _names(lambda ctx, typed, _: suggestions.own(ctx, typed))
managed = _names(lambda ctx, typed, _: suggestions.managed(ctx, typed))
portrayable = _names(lambda ctx, typed, _: suggestions.portrayable(ctx, typed))
several = _names(lambda ctx, typed, _: suggestions.several(ctx, typed))
several_fallen = _names(lambda ctx, typed, _: suggestions.several(ctx, typed, Who.FALLEN))
hidden_npcs = _names(lambda ctx, typed, _: suggestions.hidden_npcs(ctx, typed))
any_skill = _names(lambda ctx, typed, _: suggestions.any_skill(ctx, typed))
claimable = _names(lambda ctx, typed, _: suggestions.claimable(ctx, typed))
npcs = _names(lambda ctx, typed, _: suggestions.npcs(ctx, typed))
skills = _names(lambda ctx, typed, filled: suggestions.skills(ctx, typed, filled.character))
practice_skills = _names(
    lambda ctx, typed, filled: suggestions.practice_skills(ctx, typed, filled.character)
)
defences = _names(lambda ctx, typed, filled: suggestions.defences(ctx, typed, filled.character))
npc_skills = _names(
    lambda ctx, typed, filled: suggestions.npc_skills(ctx, typed, filled.name or filled.npcs)
)
contests = _numbered(
    lambda ctx, typed: {
        contest_label(v): typed_as(v.contest)
        for v in rulings.rulable_contests(ctx, name=typed).views
    }
)
entries = _numbered(lambda ctx, _: {suggestion(v, ctx.now): -v.entry.id for v in candidates(ctx)})
past_scenes = _numbered(lambda ctx, _: {f"{s.number}: {s.name}": s.number for s in available(ctx)})
running_scenes = _numbered(lambda ctx, _: {f"{s.number}: {s.name}": s.number for s in endable(ctx)})
removed_npcs = _names(lambda ctx, typed, _: suggestions.matching(typed, restorable(ctx)))


async def visible_scenes(interaction: Interaction, typed: str) -> list[Choice[int]]:
    channels = readable(interaction)
    complete = _numbered(
        lambda ctx, _: {f"{s.number}: {s.name}": s.number for s in visible(ctx, channels)}
    )
    return await complete(interaction, typed)

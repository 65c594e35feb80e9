"""Clearing a game away, or resetting it for the next group."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bot.core.audience import only_visible
from bot.core.context import Context, Refusal
from bot.core.fingerprints import fingerprint
from bot.core.outbox import redraw
from bot.features.characters.actions import saving
from bot.features.club.actions import standing
from bot.features.games.actions import people
from bot.features.games.actions.running import end_running_scene, open_contests
from bot.features.games.actions.table import in_play, prepared
from bot.features.games.tables import Games, Parts
from bot.features.npcs.actions import removal
from bot.sheets.names import fold
from bot.store.characters import Character
from bot.store.posts import PostKind


class Finish(StrEnum):
    RESET = auto()
    CLEAR = auto()
    # The players keep the characters that they took.
    LEAVE_TAKEN = auto()


@dataclass(frozen=True)
class Finishing:
    """What would go, for a Navigator to agree to first."""

    title: str
    characters: list[Character]
    open_contests: list[int]

    @property
    def version(self) -> int:
        players = [(one.id, one.owner_id) for one in self.characters]
        return fingerprint((self.title, players, self.open_contests))


def propose(ctx: Context) -> Finishing:
    ctx.require_navigator()
    characters = [one for _, one in in_play(ctx, ctx.guild_id)]
    theirs = (it for one in characters for it in ctx.store.contests.involving(ctx.guild_id, one.id))
    contest_ids = {*open_contests(ctx), *(one.id for one in only_visible(ctx, list(theirs)))}
    return Finishing(prepared(ctx).title, characters, sorted(contest_ids))


def finish(ctx: Context, how: Finish, version: int) -> Finishing | None:
    """Take the game's characters out of play, or ask again if others would go than were named."""
    proposed = propose(ctx)
    if proposed.version != version:
        return proposed
    end_running_scene(ctx)
    going = [one for one in proposed.characters if not (how is Finish.LEAVE_TAKEN and one.owner_id)]
    told = people.unposted(ctx, proposed.title)
    if npcs := [one for one in going if one.npc]:
        removal.clear(ctx, people.offstage(ctx).here, npcs)
    for character in (one for one in going if not one.npc):
        standing.strike_off(ctx, character, told)
    if how is Finish.RESET:
        _reset(ctx)
    else:
        for part in ctx.store[Parts].of(ctx.guild_id):
            ctx.store[Parts].delete(part)
        ctx.store[Games].delete(prepared(ctx))
    redraw(ctx, ctx.guild_id, PostKind.CAST, PostKind.UNCLAIMED)
    return None


def _reset(ctx: Context) -> None:
    """Make each part afresh, so that nothing of the last group clings to it."""
    game, parts = prepared(ctx), ctx.store[Parts].of(ctx.guild_id)
    if full := saving.over_limit(ctx, sum(part.as_loaded.npc for part in parts), npc=True):
        raise Refusal(full)
    told = people.unposted(ctx, game.title)
    for part in parts:
        if ctx.store.characters.named(ctx.guild_id, fold(name := part.as_loaded.name)):
            raise Refusal(f"Another character is now called {name}. Rename them first.")
        part.character_id = people.create(ctx, part.as_loaded, told).id
        ctx.store[Parts].save(part)
    game.scenes = tuple(
        replace(scene, used=False, things=tuple(replace(one, used=False) for one in scene.things))
        for scene in game.scenes
    )
    ctx.store[Games].save(game)

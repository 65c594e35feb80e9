"""Ending a run: clearing the game away, or resetting it for the next group."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum, auto

from bot.core.audience import only_visible
from bot.core.context import Context, Refusal
from bot.core.drafts import fingerprint
from bot.core.outbox import redraw
from bot.features.characters.actions import saving
from bot.features.contests.actions.views import ContestView, view_of
from bot.features.games.actions import people
from bot.features.games.actions.table import in_play, loaded, open_contests, running_scenes
from bot.features.games.tables import Parts, Scripts
from bot.features.scenes.actions import ending
from bot.names import fold
from bot.store.characters import Character
from bot.store.posts import PostKind
from bot.store.scenes import Run, Scene


class Finish(StrEnum):
    RESET = auto()
    CLEAR = auto()
    # The players keep the characters that they took.
    LEAVE_TAKEN = auto()


@dataclass(frozen=True)
class Finishing:
    """The characters, scenes and contests that ending a run would remove, shown for agreement."""

    title: str
    characters: list[Character]
    scenes: list[Scene]
    contests: list[ContestView]

    @property
    def version(self) -> int:
        players = [(one.id, one.owner_id) for one in self.characters]
        ended = [one.id for one in self.scenes], [one.contest.id for one in self.contests]
        return fingerprint((self.title, players, ended))


def propose(ctx: Context) -> Finishing:
    """Show a Navigator what ending the run would remove."""
    ctx.require_navigator()
    characters, scenes = [one for _, one in in_play(ctx, ctx.guild_id)], running_scenes(ctx)
    return Finishing(loaded(ctx)[0].title, characters, scenes, cut_short(ctx, scenes, characters))


def finish(ctx: Context, how: Finish, version: int) -> Finishing | None:
    """End the run for a Navigator, remove its characters, and remake them or delete the script.

    If `version` is not the current proposal's, change nothing and give that proposal.
    """
    proposed = propose(ctx)
    if proposed.version != version:
        return proposed
    channel_id = loaded(ctx)[1].channel_id
    end_run(ctx)
    going = [one for one in proposed.characters if not (how is Finish.LEAVE_TAKEN and one.owner_id)]
    people.remove(ctx, going, people.unposted(ctx, proposed.title))
    if how is Finish.RESET:
        _make_parts(ctx, proposed.title)
        ctx.store.runs.add(Run(guild_id=ctx.guild_id, channel_id=channel_id))
    else:
        delete_script(ctx)
    redraw(ctx, ctx.guild_id, PostKind.CAST, PostKind.UNCLAIMED)
    return None


def cut_short(ctx: Context, scenes: list[Scene], going: list[Character]) -> list[ContestView]:
    """List the open contests, visible to the actor, of the scenes and of the `going` characters."""
    found = {one.contest.id: one for one in open_contests(ctx, scenes)}
    theirs = (it for one in going for it in ctx.store.contests.involving(ctx.guild_id, one.id))
    found |= {one.id: view_of(ctx, one) for one in only_visible(ctx, theirs)}
    return [found[contest_id] for contest_id in sorted(found)]


def end_run(ctx: Context) -> None:
    """End the run and its scenes, which closes its recaps to all but its players and Navigators."""
    store, (_, run) = ctx.store, loaded(ctx)
    for scene in running_scenes(ctx):
        ending.close(ctx, scene, ending.Ending.THROW, [])
    cast = (one for _, one in in_play(ctx, ctx.guild_id) if not one.npc)
    # A scene that was started by hand gives as much away, if the cast was in it.
    for scene in (it for one in cast for it in store.scenes.ever_featuring(run.guild_id, one.id)):
        if scene.ended_at and scene.run_id is None:
            scene.run_id = run.id
            store.scenes.save(scene)
    store.runs.keep_players(run.id)
    run.ended = True
    store.runs.save(run)


def delete_script(ctx: Context, keeping_pictures: Collection[str] = ()) -> None:
    """Delete the server's script and parts, and its unused pictures but `keeping_pictures`."""
    store = ctx.store
    for part in store[Parts].of(ctx.guild_id):
        store[Parts].delete(part)
    if script := store[Scripts].get(ctx.guild_id):
        store[Scripts].delete(script)
    store.pictures.drop_unused(ctx.guild_id, keeping_pictures)


def _make_parts(ctx: Context, title: str) -> None:
    """Make a fresh character of each part, unless another character has the part's name."""
    parts = ctx.store[Parts].of(ctx.guild_id)
    if full := saving.over_limit(ctx, sum(part.person.npc for part in parts), npc=True):
        raise Refusal(full)
    told = people.unposted(ctx, title)
    for part in parts:
        is_taken = ctx.store.characters.named(ctx.guild_id, fold(part.person.name))
        part.character_id = None if is_taken else people.create(ctx, part.person, told).id
        ctx.store[Parts].save(part)

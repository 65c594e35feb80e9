"""Which scenes a person may look back on. Being a Navigator adds none."""

from collections.abc import Mapping

from bot.core.context import Context, Refusal
from bot.features.story.tables import Recaps
from bot.store.scenes import Scene

# Whether the person may read each channel that Discord has described. Private threads, archived
# threads and deleted channels are missing.
Readable = Mapping[int, bool]


def can_see(ctx: Context, readable: Readable, scene: Scene) -> bool:
    return _can_read(ctx, readable, scene) and not _would_spoil(ctx, scene)


def _would_spoil(ctx: Context, scene: Scene) -> bool:
    """Say whether it is from a run that has ended, and that the actor had no part in."""
    runs, user_id = ctx.store.runs, ctx.actor.user_id
    if scene.run_id is None or not runs[scene.run_id].ended or ctx.navigates:
        return False
    played = runs.had_player(scene.run_id, user_id)
    return not (played or ctx.store[Recaps].played_in(scene.id, user_id))


def in_same_run(ctx: Context, readable: Readable, scene: Scene) -> list[Scene]:
    """List, in order, the scenes of its run that the actor may see. With no run, it is alone."""
    scenes = ctx.store.scenes.of_run(scene.run_id) if scene.run_id else [scene]
    return [one for one in scenes if one is scene or can_see(ctx, readable, one)]


def _can_read(ctx: Context, readable: Readable, scene: Scene) -> bool:
    if not ctx.store.deleted_channels.get(scene.channel_id):
        for channel_id in (scene.channel_id, scene.parent_id):
            if channel_id is not None and channel_id in readable:
                return readable[channel_id]
    user_id = ctx.actor.user_id
    return scene.started_by == user_id or ctx.store[Recaps].played_in(scene.id, user_id)


def visible(ctx: Context, readable: Readable) -> list[Scene]:
    """List the scenes that the actor may see, the latest first."""
    return [s for s in ctx.store.scenes.latest_first(ctx.guild_id) if can_see(ctx, readable, s)]


def chosen(ctx: Context, readable: Readable, scene_id: int | None) -> Scene:
    """Find the scene named, or else the one running here, the latest here, or the latest."""
    if scene_id is not None:
        scene = ctx.store.scenes.within(ctx.guild_id, scene_id)
        if scene is None or not can_see(ctx, readable, scene):
            raise Refusal("You can see no scene with that number. /scene list shows those you can.")
        return scene
    scenes = visible(ctx, readable)
    if not scenes:
        raise Refusal(
            "There is no scene that you can see. A Navigator starts one with /scene start."
        )
    here = (ctx.actor.channel_id, ctx.actor.parent_id)
    return min(scenes, key=lambda scene: (scene is not ctx.scene, scene.channel_id not in here))


def forget_parent(ctx: Context, guild_id: int, thread_id: int) -> None:
    """Detach a deleted thread's scenes, which would pass for an archived one's."""
    for scene in ctx.store.scenes.in_channel(guild_id, thread_id):
        scene.parent_id = None
        ctx.store.scenes.save(scene)

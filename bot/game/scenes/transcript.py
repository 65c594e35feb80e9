"""A scene's entries, as each was announced."""

from dataclasses import dataclass, replace

from bot.game.contests.entries import EntryView, entry_view, named_at
from bot.game.contests.views import SideView
from bot.game.core.context import Context, Refusal
from bot.game.core.ledger import is_secret
from bot.store.characters import Character
from bot.store.ledger import Kind
from bot.store.scenes import Scene

_UNTOLD = (
    Kind.RENAMED,
    Kind.REMOVED,
    Kind.REINSTATED,
    Kind.SUBMITTED,
    Kind.CLAIMED,
    Kind.CLAIM_REFUSED,
)


@dataclass(frozen=True)
class Transcript:
    scene: Scene
    entries: list[EntryView]
    # Its channel is deleted, and may have been more private than this one.
    privately: bool


def in_channel(ctx: Context) -> list[Scene]:
    ctx.require_navigator()
    scenes, actor = ctx.store.scenes, ctx.actor
    own = scenes.in_channel(ctx.guild_id, actor.channel_id)
    return scenes.in_channel(ctx.guild_id, actor.parent_id) if actor.parent_id and not own else own


def available(ctx: Context) -> list[Scene]:
    return [*in_channel(ctx), *ctx.store.scenes.in_deleted_channels(ctx.guild_id)]


def transcript(ctx: Context, scene_id: int | None = None) -> Transcript:
    """Not of another channel's scenes, since the file is posted where everyone here can read it."""
    scenes = available(ctx) if scene_id else in_channel(ctx)
    scene = next((scene for scene in scenes if scene_id in (None, scene.id)), None)
    if scene is None:
        raise Refusal("No such scene was played in this channel. /scene start begins one.")
    entries = (entry for entry in ctx.store.ledger.of_scene(scene.id) if entry.kind not in _UNTOLD)
    public = (entry for entry in entries if not is_secret(ctx, entry))
    views = [_as_named_then(ctx, entry_view(ctx, entry), entry.id) for entry in public]
    return Transcript(scene, views, scene not in in_channel(ctx))


def _as_named_then(ctx: Context, view: EntryView, entry_id: int) -> EntryView:
    def then(character: Character) -> Character:
        return named_at(ctx, character, entry_id)

    def side_then(side: SideView) -> SideView:
        return replace(side, name=then(side.character).name) if side.character else side

    contest = view.contest and replace(
        view.contest,
        initiator=side_then(view.contest.initiator),
        defender=side_then(view.contest.defender),
        assistants=list(map(side_then, view.contest.assistants)),
    )
    return replace(
        view,
        character=view.character and then(view.character),
        other=view.other and then(view.other),
        contest=contest,
        undone=view.undone and _as_named_then(ctx, view.undone, entry_id),
    )

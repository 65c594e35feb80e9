"""Starting a scene, its pace, and its board of everyone involved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core import lookup
from bot.core.bands import characters_named
from bot.core.context import Context, Refusal
from bot.core.outbox import post, redraw_board
from bot.core.pace import pace_at
from bot.core.seats import involve, running_scene, seat
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.views import ContestView, view_of
from bot.features.contests.tables import Edges, StandingEdge
from bot.features.turns.actions import flow
from bot.features.turns.actions.flow import Turn
from bot.sheets import limits
from bot.store.characters import Character
from bot.store.contests import Contest
from bot.store.guilds import Pace
from bot.store.posts import PostKind
from bot.store.scenes import Scene


@dataclass(frozen=True)
class Board:
    scene: Scene
    pace: Pace
    cast: list[Character]
    edges: dict[int, StandingEdge]
    turn: Turn | None
    # Only for a private copy.
    contests: Sequence[ContestView] = ()

    @property
    def mark(self) -> str:
        return f"Scene {self.scene.id}"


def unsettled(ctx: Context, scene: Scene) -> list[Contest]:
    return [c for c in ctx.store.contests.unsettled(scene.guild_id) if c.scene_id == scene.id]


def cast(ctx: Context, scene: Scene) -> list[Character]:
    everyone = (ctx.store.characters[i] for i in ctx.store.scenes.cast(scene.id))
    return sorted((c for c in everyone if not c.retired), key=lambda c: (c.npc, c.id))


def board(ctx: Context, scene: Scene) -> Board:
    """What everyone may see."""
    seen = [character for character in cast(ctx, scene) if not character.hidden]
    edges = (ctx.store[Edges].current(scene.guild_id, scene.id, character.id) for character in seen)
    return Board(
        scene=scene,
        pace=pace_at(ctx, scene),
        cast=seen,
        edges={edge.character_id: edge for edge in edges if edge},
        turn=flow.current(ctx, scene) if scene.turn else None,
    )


def status(ctx: Context) -> Board:
    scene = running_scene(ctx)
    contests = [view_of(ctx, contest) for contest in unsettled(ctx, scene) if not contest.secret]
    return replace(board(ctx, scene), contests=contests)


def start(
    ctx: Context,
    name: str,
    pace: Pace | None = None,
    in_turns: bool = False,
    characters: str | None = None,
) -> Scene:
    ctx.require_navigator()
    store, channel_id = ctx.store, ctx.actor.channel_id
    if earlier := store.scenes.running(channel_id):
        raise Refusal(f"{earlier.name} is running here. Close it first with /scene end.")
    scene = Scene(
        guild_id=ctx.guild_id,
        channel_id=channel_id,
        parent_id=ctx.actor.parent_id,
        name=lookup.typed_text(name, "name", limits.NAME),
        pace=pace,
        started_by=ctx.actor.user_id,
        started_at=ctx.now,
    )
    store.scenes.add(scene)
    post(ctx, scene, PostKind.BOARD, scene.id)
    for contest in store.contests.unsettled(ctx.guild_id):
        if contest.channel_id == channel_id and contest.scene_id is None:
            contest.scene_id = scene.id
            store.contests.save(contest)
            if not contest.secret:
                involve(ctx, contest, *(side.character_id for side in store.sides.of(contest.id)))
    for character in characters_named(ctx, characters) if characters else []:
        seat(ctx, scene, character)
    if in_turns:
        flow.begin_next(ctx, scene)
    return scene


def set_pace(ctx: Context, pace: Pace) -> Scene:
    ctx.require_navigator()
    scene = running_scene(ctx)
    scene.pace = pace
    ctx.store.scenes.save(scene)
    for contest in unsettled(ctx, scene):
        Referee(LoadedContest(ctx, contest)).restart_clock()
    flow.restart_clock(ctx, scene)
    redraw_board(ctx, scene.id)
    return scene


def wind_up(ctx: Context, scene: Scene) -> None:
    """Stop what cannot outlast the scene, however it ends."""
    for feature in ctx.features:
        feature.scene_closing(ctx, scene)

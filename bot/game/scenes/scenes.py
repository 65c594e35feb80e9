"""Starting a scene, its pace, and its board of everyone involved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game.contests.life import Life
from bot.game.contests.loaded import LoadedContest
from bot.game.contests.views import ContestView, view_of
from bot.game.core import lookup, turns
from bot.game.core.bands import characters_named
from bot.game.core.context import Context, Refusal
from bot.game.core.outbox import enter, involve, post, redraw
from bot.game.core.pace import pace_at
from bot.game.core.treatments import close_treatment
from bot.game.core.turns import Turn
from bot.sheets import limits
from bot.store.campaign import StandingEdge, TreatmentState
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


def unsettled(ctx: Context, scene: Scene) -> list[Contest]:
    return [c for c in ctx.store.contests.unsettled(scene.guild_id) if c.scene_id == scene.id]


def cast(ctx: Context, scene: Scene) -> list[Character]:
    everyone = (ctx.store.characters[i] for i in ctx.store.scenes.cast(scene.id))
    return sorted((c for c in everyone if not c.retired), key=lambda c: (c.npc, c.id))


def board(ctx: Context, scene: Scene) -> Board:
    """What everyone may see."""
    seen = [character for character in cast(ctx, scene) if not character.hidden]
    edges = (ctx.store.edges.current(scene.guild_id, scene.id, character.id) for character in seen)
    return Board(
        scene=scene,
        pace=pace_at(ctx, scene),
        cast=seen,
        edges={edge.character_id: edge for edge in edges if edge},
        turn=turns.current(ctx, scene) if scene.turn else None,
    )


def running(ctx: Context) -> Scene:
    if ctx.scene is None:
        raise Refusal("No scene is running here. A Navigator starts one with /scene start.")
    return ctx.scene


def status(ctx: Context) -> Board:
    scene = running(ctx)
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
        enter(ctx, scene, character)
    if in_turns:
        turns.begin_next(ctx, scene)
    return scene


def set_pace(ctx: Context, pace: Pace) -> Scene:
    ctx.require_navigator()
    scene = running(ctx)
    scene.pace = pace
    ctx.store.scenes.save(scene)
    for contest in unsettled(ctx, scene):
        Life(LoadedContest(ctx, contest)).restart_clock()
    turns.restart_clock(ctx, scene)
    redraw(ctx, scene.id, PostKind.BOARD)
    return scene


def wind_up(ctx: Context, scene: Scene) -> None:
    """What cannot outlast the scene, however it ends."""
    turns.stop(ctx, scene)
    for treatment in ctx.store.treatments.asked(scene.guild_id):
        if treatment.scene_id == scene.id:
            close_treatment(ctx, treatment, TreatmentState.LAPSED)

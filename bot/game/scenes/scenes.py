"""Scenes: a board of everyone involved, an ending, and a transcript."""

from dataclasses import dataclass
from enum import IntFlag

from bot.game.characters.dossiers import withdraw
from bot.game.contests.challenges import shut
from bot.game.contests.loaded import LoadedContest
from bot.game.contests.rulings import enter_ruling
from bot.game.contests.settling import settle
from bot.game.contests.views import ContestView, EntryView, entry_view, view_of
from bot.game.core import lookup
from bot.game.core.context import Context, Here, Refusal
from bot.game.core.ledger import affect, announce, end_intent, note
from bot.game.core.outbox import involve, post, redraw
from bot.game.core.pace import pace_at, start_clock, stop_clock
from bot.rules.contest import Role
from bot.rules.rulings import Ruling
from bot.sheets import limits
from bot.store.characters import Character
from bot.store.contests import Contest, StandIn
from bot.store.guilds import Pace
from bot.store.ledger import Kind
from bot.store.posts import PostKind
from bot.store.scenes import IntentState, Scene


class Ending(IntFlag):
    THROW = 1
    HEAL = 2
    CLEAR = 4


@dataclass(frozen=True)
class Board:
    scene: Scene
    pace: Pace
    cast: list[Character]
    contests: list[ContestView]


@dataclass(frozen=True)
class Transcript:
    scene: Scene
    entries: list[EntryView]


def _place(scene: Scene) -> Here:
    return Here(scene.guild_id, scene.channel_id, scene.id)


def _unsettled(ctx: Context, scene: Scene) -> list[Contest]:
    return [c for c in ctx.store.contests.unsettled(scene.guild_id) if c.scene_id == scene.id]


def _cast(ctx: Context, scene: Scene) -> list[Character]:
    cast = (ctx.store.characters[i] for i in ctx.store.scenes.cast(scene.id))
    return sorted((c for c in cast if not c.retired), key=lambda c: (c.npc, c.id))


def board(ctx: Context, scene: Scene) -> Board:
    views = [view_of(ctx, contest) for contest in _unsettled(ctx, scene)]
    return Board(scene, pace_at(ctx, _place(scene)), _cast(ctx, scene), views)


def _running(ctx: Context) -> Scene:
    if ctx.scene is None:
        raise Refusal("No scene is running here. A Navigator starts one with /scene start.")
    return ctx.scene


def status(ctx: Context) -> Board:
    return board(ctx, _running(ctx))


def start(ctx: Context, name: str, pace: Pace | None = None) -> Scene:
    ctx.require_navigator()
    store, channel_id = ctx.store, ctx.actor.channel_id
    if running := store.scenes.running(channel_id):
        raise Refusal(f"{running.name} is running here. Close it first with /scene end.")
    scene = Scene(
        guild_id=ctx.guild_id,
        channel_id=channel_id,
        name=lookup.typed_text(name, "name", limits.NAME),
        pace=pace,
        started_by=ctx.actor.user_id,
        started_at=ctx.now,
    )
    store.scenes.add(scene)
    post(ctx, _place(scene), PostKind.BOARD, scene.id)
    for contest in store.contests.unsettled(ctx.guild_id):
        if contest.channel_id == channel_id and contest.scene_id is None:
            contest.scene_id = scene.id
            store.contests.save(contest)
            involve(ctx, contest, *(side.character_id for side in store.sides.of(contest.id)))
    return scene


def set_pace(ctx: Context, pace: Pace) -> Scene:
    ctx.require_navigator()
    scene = _running(ctx)
    scene.pace = pace
    ctx.store.scenes.save(scene)
    for contest in _unsettled(ctx, scene):
        retime(ctx, contest)
    redraw(ctx, PostKind.BOARD, scene.id)
    return scene


def retime(ctx: Context, contest: Contest) -> None:
    """A new pace gives an open contest its full allowance from now."""
    if not contest.overdue:
        stop_clock(ctx, contest)
        start_clock(ctx, contest)
        LoadedContest(ctx, contest).redraw()


def propose_end(ctx: Context, scene_id: int | None = None) -> Board:
    ctx.require_navigator()
    scene = ctx.find(ctx.store.scenes, scene_id) if scene_id else _running(ctx)
    if scene.ended_at:
        raise Refusal("That scene has already ended. /scene transcript gives its record.")
    return board(ctx, scene)


def end(ctx: Context, scene_id: int, ending: Ending) -> None:
    scene = propose_end(ctx, scene_id).scene
    store, place = ctx.store, _place(scene)
    voided = sum(_close(LoadedContest(ctx, contest), ending) for contest in _unsettled(ctx, scene))
    for intent in store.intents.open(scene.guild_id):
        if intent.scene_id == scene.id:
            end_intent(ctx, intent, IntentState.LAPSED)
    for challenge in store.challenges.in_scene(scene):
        shut(ctx, challenge)
    for character in _cast(ctx, scene):
        elsewhere = len(store.scenes.featuring(scene.guild_id, character.id)) > 1
        if character.npc and Ending.CLEAR in ending and not elsewhere:
            withdraw(ctx, character)
        elif (
            Ending.HEAL in ending and character.points < character.max_points and not character.dead
        ):
            affect(ctx, place, Kind.HEAL, character, amount=character.max_points)
    scene.ended_at = ctx.now
    store.scenes.save(scene)
    redraw(ctx, PostKind.BOARD, scene.id)
    done = [
        *([f"open contests voided: {voided}"] if voided else []),
        *(["everyone healed"] if Ending.HEAL in ending else []),
        *(["NPCs cleared"] if Ending.CLEAR in ending else []),
    ]
    summary = f"{scene.name} ({', '.join(done)})" if done else scene.name
    announce(ctx, note(ctx, place, Kind.SCENE_ENDED, note=summary))


def _close(loaded: LoadedContest, ending: Ending) -> bool:
    """Finish a contest by throwing for it, if asked and possible. True if it had to be voided."""
    if Ending.THROW in ending and loaded.levels:
        for side in map(loaded.side, Role):
            side.stand_in = side.stand_in or StandIn.RULING
        return not settle(loaded)
    enter_ruling(loaded, Ruling.VOID, quietly=True)
    return True


def in_channel(ctx: Context) -> list[Scene]:
    ctx.require_navigator()
    scenes, actor = ctx.store.scenes, ctx.actor
    own = scenes.in_channel(ctx.guild_id, actor.channel_id)
    return own or scenes.in_channel(ctx.guild_id, actor.parent_id or 0)


def transcript(ctx: Context, scene_id: int | None = None) -> Transcript:
    """Only of this channel's scenes, since the file is posted where everyone here can read it."""
    scene = next((scene for scene in in_channel(ctx) if scene_id in (None, scene.id)), None)
    if scene is None:
        raise Refusal("No such scene was played in this channel. /scene start begins one.")
    entries = ctx.store.ledger.of_scene(scene.id)
    return Transcript(scene, [entry_view(ctx, entry) for entry in entries])

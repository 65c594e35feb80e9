"""Starting a scene, setting its pace, reading its board, and taking characters out of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from bot import limits
from bot.core import drafts, lookup
from bot.core.announcements import Announcement
from bot.core.audience import is_public, only_public
from bot.core.context import Context, Refusal, Way
from bot.core.outbox import post, redraw_board
from bot.core.pace import pace_at
from bot.core.pending import awaited_in
from bot.core.seats import involve, running_scene, seat, seated
from bot.core.tasks import Task
from bot.features.care import actions as care
from bot.features.challenges.actions import challenges
from bot.features.contests.actions.awaiting import awaited
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.views import ContestView, contest_view
from bot.features.contests.tables import Edges, HeldEdge
from bot.features.killing import actions as killing
from bot.features.turns.actions import flow
from bot.features.turns.actions.flow import Turn
from bot.store.characters import Character
from bot.store.contests import Contest
from bot.store.guilds import Pace
from bot.store.ledger import Entry, Kind, Voided
from bot.store.posts import PostKind
from bot.store.scenes import Scene


@dataclass(frozen=True)
class Board:
    """What a scene's board shows: the cast with their wounds and edges, and the turn."""

    scene: Scene
    pace: Pace
    cast: list[Character]
    edges: dict[int, HeldEdge]
    turn: Turn | None
    # The fields below are filled only for a private copy.
    awaited: Sequence[Task] = ()
    open_contests: int = 0
    viewer_id: int | None = None
    for_navigator: bool = False

    @property
    def mark(self) -> str:
        return f"Scene {self.scene.number}"


@dataclass(frozen=True)
class Unseating:
    """A request to confirm taking characters out of a scene, which would void these contests."""

    scene: Scene
    draft_id: int
    characters: list[Character]
    contests: list[ContestView]


# The ids of the characters, and of the contests that the Navigator was warned of.
_UNSEATING = TypeAdapter(tuple[list[int], list[int]])


def start(
    ctx: Context,
    name: str,
    pace: Pace | None = None,
    in_turns: bool = False,
    characters: str | None = None,
    threads: Mapping[int, list[int]] | None = None,
) -> Scene:
    """Start a scene in this channel for a Navigator, and seat the named characters.

    It takes in what is open here and in the channel's `threads`, which are ids by parent channel.
    """
    ctx.require_navigator()
    cast = lookup.characters_named(ctx, characters) if characters else []
    run, players = ctx.store.runs.current(ctx.guild_id), [one for one in cast if not one.npc]
    # A scene for some of a run's party is one of that run's.
    of_party = run and players and all(run.party.get(one.id) for one in players)
    earlier = ctx.store.scenes.of_run(run.id) if run else []
    if earlier and (of_party or earlier[-1].channel_id == ctx.actor.channel_id):
        pace = pace or earlier[-1].pace
    scene = begin(ctx, name, pace, earlier[-1].run_id if earlier and of_party else None)
    for covered in (scene.channel_id, *(threads or {}).get(scene.channel_id, ())):
        _take_in(ctx, scene, covered)
    for character in cast:
        seat(ctx, scene, character)
    if in_turns:
        flow.begin_next(ctx, scene)
    return scene


def begin(ctx: Context, name: str, pace: Pace | None, run_id: int | None) -> Scene:
    """Begin a scene with nobody in it, in the actor's channel, and post its board."""
    store, channel_id = ctx.store, ctx.actor.channel_id
    if earlier := store.scenes.running(channel_id):
        raise Refusal(f"{earlier.name} is running here. End it first.", Way.ACT)
    scene = Scene(
        guild_id=ctx.guild_id,
        channel_id=channel_id,
        parent_id=ctx.actor.parent_id,
        name=lookup.typed_text(name, "name", limits.NAME),
        pace=pace,
        started_by=ctx.actor.user_id,
        started_at=ctx.now,
        number=store.scenes.next_number(ctx.guild_id),
        run_id=run_id,
    )
    store.scenes.add(scene)
    post(ctx, scene, PostKind.BOARD, scene.id)
    return scene


def _take_in(ctx: Context, scene: Scene, channel_id: int) -> None:
    """Move the channel's sceneless contests, treatments, intents and challenges into the scene."""
    store = ctx.store
    for contest in store.contests.unsettled(ctx.guild_id):
        if contest.channel_id == channel_id and contest.scene_id is None:
            contest.scene_id = scene.id
            store.contests.save(contest)
            if is_public(ctx, contest):
                involve(ctx, contest, *(side.character_id for side in store.sides.of(contest.id)))
    for join_scene in (care.join_scene, killing.join_scene, challenges.join_scene):
        join_scene(ctx, scene, channel_id)


def set_pace(ctx: Context, pace: Pace) -> Scene:
    """Change the running scene's pace for a Navigator, and restart its deadlines."""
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
    """Stop the scene's turns and lapse its treatments, however the scene ends."""
    flow.stop(ctx, scene)
    care.lapse_with_scene(ctx, scene)


def unsettled(ctx: Context, scene: Scene) -> list[Contest]:
    """List the scene's open contests, secret ones included."""
    return [c for c in ctx.store.contests.unsettled(scene.guild_id) if c.scene_id == scene.id]


def board(ctx: Context, scene: Scene) -> Board:
    """Gather the scene's public board."""
    seen = only_public(ctx, seated(ctx, scene))
    edges = (ctx.store[Edges].current(scene.guild_id, scene.id, character.id) for character in seen)
    return Board(
        scene=scene,
        pace=pace_at(ctx, scene),
        cast=seen,
        edges={edge.character_id: edge for edge in edges if edge},
        turn=flow.current(ctx, scene) if scene.turn else None,
    )


def status(ctx: Context) -> Board:
    """Gather the actor's private copy of the board of this channel's scene."""
    scene = running_scene(ctx)
    return replace(
        board(ctx, scene),
        awaited=awaited_in(ctx, scene),
        open_contests=len(only_public(ctx, unsettled(ctx, scene))),
        viewer_id=ctx.actor.user_id,
        for_navigator=ctx.navigates,
    )


def numbered(ctx: Context, number: int | None) -> int | None:
    """Give the id of the server's scene with this number: -1 if unknown, and None for None."""
    if number is None:
        return None
    scene = ctx.store.scenes.numbered(ctx.guild_id, number)
    return scene.id if scene else -1


def unseat(
    ctx: Context, scene_id: int, ids: Collection[int], named: Collection[int] = ()
) -> list[Character] | Unseating:
    """Take the characters `ids` out of the scene for a Navigator, until they next act in it.

    Their players are told, and public contests that await them become void. Unless `named` has the
    ids of all those contests, change nothing and give a request to confirm.
    """
    ctx.require_navigator()
    scene = ctx.find(ctx.store.scenes, scene_id)
    if scene.ended_at:
        raise Refusal("That scene has ended, so nothing changed.", Way.ACT)
    chosen = [character for character in seated(ctx, scene) if character.id in ids]
    if not chosen:
        raise Refusal("They are no longer in that scene.", Way.BOARD)
    contests = (LoadedContest(ctx, one) for one in only_public(ctx, unsettled(ctx, scene)))
    waiting = [one for one in contests if any(_awaits(one, character) for character in chosen)]
    if any(one.contest.id not in named for one in waiting):
        kept = [one.id for one in chosen], [one.contest.id for one in waiting]
        views = list(map(contest_view, waiting))
        return Unseating(scene, drafts.keep(ctx, kept, _UNSEATING), chosen, views)
    told = Announcement(ctx, chosen=[scene.id])
    for character in chosen:
        entry = told.add(Kind.UNSEATED, character) if character.player_id else None
        for loaded in waiting:
            if loaded.contest.unsettled and _awaits(loaded, character):
                Referee(loaded).void(Voided.TAKEN_OUT, entry)
        seat(ctx, scene, character, seated=False)
    return chosen


def _awaits(loaded: LoadedContest, character: Character) -> bool:
    return any(task.character is character for task in awaited(loaded))


def confirm_unseat(ctx: Context, scene_id: int, draft_id: int) -> list[Character] | Unseating:
    """Take characters out of the scene, now that the Navigator has agreed to void contests."""
    return unseat(ctx, scene_id, *drafts.take(ctx, draft_id, _UNSEATING))


def too_late_to_reseat(ctx: Context, unseated: Entry) -> str | None:
    """Say that taking a character out cannot be undone if its scene has ended, or give None."""
    over = ctx.store.scenes[unseated.scene_id].ended_at
    return "cannot be undone, because its scene has ended" if over else None


def reseat(ctx: Context, unseated: Entry, _: Entry) -> None:
    """Undo taking a character out of a scene."""
    seat(ctx, unseated, ctx.store.characters[unseated.character_id])

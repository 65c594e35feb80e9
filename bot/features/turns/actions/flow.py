"""Turns: each standing character in a scene acts once or passes, in any order.

Only characters that have a player are held to it. Navigators move the others when they like.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypedDict, Unpack

from bot.core.context import Context, Place, Refusal
from bot.core.ledger import write_entry
from bot.core.outbox import post, redraw, redraw_board
from bot.core.pace import ALLOWANCES, pace_at, schedule
from bot.core.tasks import Scope, Task, awaited_in
from bot.features.turns.tables import TurnAction, TurnActions
from bot.store.characters import Character
from bot.store.deadlines import Due
from bot.store.ledger import Kind
from bot.store.posts import PostKind
from bot.store.scenes import Scene

# After this many turns in which nobody did anything, the clock waits for someone to.
MOST_IDLE_TURNS = 2


class AlreadyActed(Refusal):
    """The same press will work in the next turn."""


class Spent(TypedDict, total=False):
    """What an action was spent on, so that it can be given back."""

    contest_id: int
    challenge_id: int
    treatment_id: int


@dataclass(frozen=True)
class Turn:
    scene: Scene
    for_npcs: bool
    # Those who have yet to act.
    players: list[Character]
    npcs: list[Character]
    # The same, with those whose action is a contest that everyone can see is still open.
    unfinished: list[Character]
    anyone_acted: bool
    deadline: int | None


def _scene_in_turns(ctx: Context, place: Place) -> Scene | None:
    scene = ctx.store.scenes[place.scene_id] if place.scene_id else None
    return scene if scene and scene.turn else None


def _in_open_contest(ctx: Context, action: TurnAction) -> bool:
    contest = ctx.store.contests[action.contest_id] if action.contest_id else None
    return contest is not None and contest.unsettled and not contest.secret


def current(ctx: Context, scene: Scene) -> Turn:
    store = ctx.store
    actions = store[TurnActions].standing(scene.id)
    acted = {action.character_id for action in actions}
    done = acted - {action.character_id for action in actions if _in_open_contest(ctx, action)}
    cast = (store.characters[i] for i in store.scenes.cast(scene.id) if i not in done)
    unfinished = [character for character in cast if character.standing and not character.hidden]
    waiting = [character for character in unfinished if character.id not in acted]
    deadline = store.deadlines.find(Due.TURN, scene.id)
    return Turn(
        scene=scene,
        for_npcs=store.ledger[scene.turn_id].kind is Kind.NPC_TURN,
        players=[character for character in waiting if character.player_id],
        npcs=[character for character in waiting if not character.player_id],
        unfinished=unfinished,
        anyone_acted=any(store.characters[i].player_id for i in acted),
        deadline=deadline.due_at if deadline else None,
    )


def has_action(
    ctx: Context, place: Place, character: Character, challenge_id: int | None = None
) -> bool:
    """Assisting a challenge and then attempting it are one action.

    A character that is new to the scene shares its first turn with its player's others.
    """
    scene = _scene_in_turns(ctx, place)
    if scene is None or character.player_id is None:
        return True
    sharing = {character.id}
    if character.id not in ctx.store.scenes.cast(scene.id):
        sharing |= {c.id for c in ctx.store.characters.owned(scene.guild_id, character.player_id)}
    taken = (a for a in ctx.store[TurnActions].standing(scene.id) if a.character_id in sharing)
    return all(challenge_id and action.challenge_id == challenge_id for action in taken)


def require_action(
    ctx: Context, place: Place, character: Character, challenge_id: int | None = None
) -> None:
    if has_action(ctx, place, character, challenge_id):
        return
    turn = current(ctx, ctx.store.scenes[place.scene_id])
    awaited = ", ".join(player.name for player in turn.players[:10]) or "its open contests"
    if turn.for_npcs:
        awaited = "a Navigator to move the NPCs"
    present = character.id in ctx.store.scenes.cast(turn.scene.id)
    who = character.name if present else "Another character of yours"
    raise AlreadyActed(
        f"{who} has acted or passed in turn {turn.scene.turn}, which waits for {awaited}. "
        "You are pinged when the next begins, and can defend meanwhile."
    )


def spend(ctx: Context, place: Place, character: Character, **spent: Unpack[Spent]) -> None:
    note_played(ctx, place, character)
    if scene := _scene_in_turns(ctx, place):
        action = TurnAction(scene_id=scene.id, character_id=character.id, **spent)
        # The board shows a contest as done once it ends, which saves an edit an exchange.
        if not _in_open_contest(ctx, ctx.store[TurnActions].add(action)):
            redraw_board(ctx, scene.id)
        scene.idle_turns = 0
        ctx.store.scenes.save(scene)
        if not ctx.store.deadlines.find(Due.TURN, scene.id):
            restart_clock(ctx, scene)


def note_played(ctx: Context, place: Place, character: Character) -> None:
    """From now on it is its player's character in this scene, whichever is active elsewhere."""
    if place.scene_id and character.owner_id == ctx.actor.user_id:
        ctx.store.scenes.set_played(place.scene_id, character.id, ctx.now)


def refund(ctx: Context, place: Place, character_id: int, **spent: Unpack[Spent]) -> None:
    if scene := _scene_in_turns(ctx, place):
        for action in ctx.store[TurnActions].of(scene.id):
            if action.character_id == character_id and spent.items() <= vars(action).items():
                ctx.store[TurnActions].delete(action)
                redraw_board(ctx, scene.id)


def recount(ctx: Context, place: Place) -> None:
    """After a contest has ended, stopped counting as an action, or begun to again."""
    if scene := _scene_in_turns(ctx, place):
        redraw_board(ctx, scene.id)


def review(ctx: Context, scene: Scene) -> None:
    """Move the scene's turn on, if nothing holds it any longer."""
    if not scene.turn:
        return
    turn = current(ctx, scene)
    if _all_done(ctx, turn) and not any(task.holds_turn for task in awaited_in(ctx, scene)):
        scene.idle_turns += not (turn.for_npcs or turn.anyone_acted)
        _move_on(ctx, turn)


class Need(Enum):
    ACT = auto()
    MOVE_NPCS = auto()


def awaited(turn: Turn) -> list[Task]:
    scene = turn.scene
    if turn.for_npcs:
        return [Task(Need.MOVE_NPCS, scene.id, scene)]
    return [Task(Need.ACT, scene.id, scene, character) for character in turn.players]


def tasks(ctx: Context, scope: Scope) -> Iterator[Task]:
    for scene in filter(scope.covers, ctx.store.scenes.all_running(scope.guild_id)):
        if scene.turn:
            yield from awaited(current(ctx, scene))


def _all_done(ctx: Context, turn: Turn) -> bool:
    """A turn with no player in it waits for one to join, unless they have all fallen to NPCs."""
    if turn.for_npcs:
        return not turn.npcs
    if turn.players or turn.anyone_acted:
        return not turn.players
    cast = (ctx.store.characters[i] for i in ctx.store.scenes.cast(turn.scene.id))
    return bool(turn.npcs) and any(c.player_id and not (c.gone or c.retired) for c in cast)


def expire(ctx: Context, scene: Scene) -> None:
    """Whoever has not acted passes, and open contests go on by themselves."""
    turn = current(ctx, scene)
    if not turn.for_npcs:
        scene.idle_turns += not turn.anyone_acted
        for sleeper in turn.players:
            ctx.store[TurnActions].add(TurnAction(scene_id=scene.id, character_id=sleeper.id))
    _move_on(ctx, turn)


def _move_on(ctx: Context, turn: Turn) -> None:
    if turn.npcs and not turn.for_npcs:
        _open(ctx, turn.scene, Kind.NPC_TURN)
    else:
        begin_next(ctx, turn.scene)


def begin_next(ctx: Context, scene: Scene) -> None:
    _forget_actions(ctx, scene)
    scene.turn += 1
    _open(ctx, scene, Kind.TURN)


def stop(ctx: Context, scene: Scene) -> None:
    if scene.turn:
        _forget_actions(ctx, scene)
        _replace_message(ctx, scene, None)
        scene.turn = scene.idle_turns = 0
        ctx.store.scenes.save(scene)
        ctx.store.deadlines.cancel(Due.TURN, scene.id)


def restart_clock(ctx: Context, scene: Scene) -> None:
    ctx.store.deadlines.cancel(Due.TURN, scene.id)
    seconds = ALLOWANCES[pace_at(ctx, scene)].deadline
    if seconds and scene.turn and scene.idle_turns < MOST_IDLE_TURNS:
        schedule(ctx, scene.guild_id, Due.TURN, scene.id, seconds)
    if scene.turn_id:
        redraw(ctx, scene.turn_id, PostKind.TURN)


def _forget_actions(ctx: Context, scene: Scene) -> None:
    for action in ctx.store[TurnActions].of(scene.id):
        ctx.store[TurnActions].delete(action)


def _open(ctx: Context, scene: Scene, kind: Kind) -> None:
    entry = write_entry(ctx, scene, kind, amount=scene.turn)
    _replace_message(ctx, scene, entry.id)
    ctx.store.scenes.save(scene)
    restart_clock(ctx, scene)
    post(ctx, entry, PostKind.TURN, entry.id)


def _replace_message(ctx: Context, scene: Scene, entry_id: int | None) -> None:
    if scene.turn_id:
        redraw(ctx, scene.turn_id, PostKind.TURN)
    scene.turn_id = entry_id
    redraw_board(ctx, scene.id)

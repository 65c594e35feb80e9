"""The state of a scene's turn, and how it moves on: to the NPCs' half, and to the next turn."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.core.audience import is_public, only_public
from bot.core.context import Context, Place
from bot.core.drafts import fingerprint
from bot.core.ledger import number_entry, write_entry
from bot.core.outbox import post, post_once, redraw, redraw_board, redraw_soon
from bot.core.pace import ALLOWANCES, pace_at, schedule
from bot.core.pending import awaited_in
from bot.core.seats import seated
from bot.core.tasks import Scope, Task, awaited_names
from bot.features.turns.tables import TurnAction, TurnActions
from bot.store.characters import Character
from bot.store.deadlines import Due
from bot.store.guilds import Dms
from bot.store.ledger import Kind
from bot.store.posts import PostKind
from bot.store.scenes import Scene

# After this many turns in which nobody did anything, the clock stops until someone acts.
_MOST_IDLE_TURNS = 2


class Need(Enum):
    ACT = auto()
    MOVE = auto()


@dataclass(frozen=True)
class Turn:
    """The half of a turn that a scene is in, and who has yet to act."""

    scene: Scene
    for_npcs: bool
    # The characters who have yet to act, as far as everyone may know: with a player, and without.
    players: list[Character]
    npcs: list[Character]
    # Characters whose secret action was given back. To everyone else they have passed.
    unseen: list[Character]
    anyone_acted: bool
    deadline: int | None

    @property
    def paused(self) -> bool:
        """Whether the table is idle, so that nothing moves on until someone acts."""
        return not self.deadline and self.scene.idle_turns >= _MOST_IDLE_TURNS

    @property
    def awaited(self) -> list[Task]:
        need, whom = (Need.MOVE, self.npcs) if self.for_npcs else (Need.ACT, self.players)
        return [Task(need, self.scene.id, self.scene, character) for character in whom]


def current(ctx: Context, scene: Scene) -> Turn:
    """Load the present turn of a scene that has turns."""
    store = ctx.store
    taken = store[TurnActions].counting(scene.id)
    seen = taken + [
        action
        for action in store[TurnActions].given_back(scene.id)
        if action.contest_id and not is_public(ctx, store.contests[action.contest_id])
    ]
    cast = only_public(ctx, seated(ctx, scene))
    free = [c for c in cast if c.standing and not counted_against(scene, c, taken)]
    waiting = [c for c in free if not counted_against(scene, c, seen)]
    deadline = store.deadlines.find(Due.TURN, scene.id)
    ever_seated = store.scenes.ever_seated(scene.id)
    return Turn(
        scene=scene,
        for_npcs=store.ledger[scene.turn_id].kind is Kind.NPC_TURN,
        players=[character for character in waiting if character.player_id],
        npcs=[character for character in waiting if not character.player_id],
        unseen=[c for c in free if c.player_id and c not in waiting],
        anyone_acted=any(a.player_id and a.character_id in ever_seated for a in seen),
        deadline=deadline.due_at if deadline else None,
    )


def holding(turn: Turn, awaited: Sequence[Task]) -> list[tuple[str | None, str]]:
    """List who keeps the turn from ending in a contest: a name (None for a Navigator), and a need.

    The list is empty while some have yet to act, which saves an edit at each step of each contest.
    """
    found = (task for task in awaited if task.holds_turn and not turn.awaited)
    named = ((t.character.name if t.character else None, t.need.name) for t in found)
    return list(dict.fromkeys(named))


def scene_in_turns(ctx: Context, place: Place) -> Scene | None:
    """Give the place's scene, if it is played in turns."""
    scene = ctx.store.scenes[place.scene_id] if place.scene_id else None
    return scene if scene and scene.turn else None


def counted_against(
    scene: Scene, character: Character, actions: Sequence[TurnAction]
) -> list[TurnAction]:
    """Pick the recorded actions that use up this character's action for the turn.

    A character seated after the turn began shares one action with its player's other characters.
    """

    def shared(action: TurnAction) -> bool:
        same_player = character.player_id and action.player_id == character.player_id
        return bool(same_player) and not {character.id, action.character_id} <= {*scene.roll}

    return [action for action in actions if action.character_id == character.id or shared(action)]


def yet_to_move(ctx: Context, place: Place, npcs: Iterable[Character]) -> list[Character]:
    """Leave out the NPCs that have had their action in this turn."""
    scene = scene_in_turns(ctx, place)
    moved = {one.character_id for one in ctx.store[TurnActions].counting(scene.id)} if scene else ()
    return [npc for npc in npcs if npc.id not in moved]


def tasks(ctx: Context, scope: Scope) -> Iterator[Task]:
    """List a task for each character yet to act in the present half of each of the scope's turns.

    A player's character that may still act, but is not awaited, gets an optional task.
    """
    for scene in filter(scope.covers, ctx.store.scenes.all_running(scope.guild_id)):
        if scene.turn:
            turn = current(ctx, scene)
            yield from turn.awaited
            for character in (*turn.unseen, *(turn.players if turn.for_npcs else ())):
                yield Task(Need.ACT, scene.id, scene, character, optional=True)


def review(ctx: Context, scene: Scene) -> None:
    """Move to the next half-turn if all have acted and no contest holds it up.

    Otherwise redraw the turn's message, if whom it awaits has changed.
    """
    if not scene.turn_id:
        return
    turn, awaited = current(ctx, scene), awaited_in(ctx, scene)
    if _all_done(ctx, turn) and not any(task.holds_turn for task in awaited):
        scene.idle_turns += not (turn.for_npcs or turn.anyone_acted)
        _move_on(ctx, turn)
        return
    to_act = [(task.player_id, *awaited_names([task])) for task in turn.awaited]
    told = fingerprint(to_act), fingerprint(holding(turn, awaited))
    if told != scene.told:
        redraw_soon(ctx, scene.turn_id, PostKind.TURN)
        redraw(ctx, scene.turn_id, PostKind.DM_TURN)
        scene.told = told
        ctx.store.scenes.save(scene)


def _all_done(ctx: Context, turn: Turn) -> bool:
    """Say whether everyone in this half has acted.

    If no player can act or has acted, that needs an NPC to move and a player's character in play.
    """
    if turn.for_npcs:
        return not turn.npcs
    if turn.players or turn.anyone_acted:
        return not turn.players
    cast = (ctx.store.characters[i] for i in ctx.store.scenes.cast(turn.scene.id))
    return bool(turn.npcs) and any(c.player_id and not (c.gone or c.retired) for c in cast)


def remind(ctx: Context, scene: Scene) -> None:
    """Post the turn's message again, to ping whoever has yet to act, if anyone has."""
    if scene.turn_id and current(ctx, scene).awaited:
        post_once(ctx, scene, PostKind.TURN, scene.turn_id)


def wake(ctx: Context, scene: Scene) -> None:
    """Reset the scene's count of idle turns, and restart the turn's deadline if it had stopped."""
    scene.idle_turns = 0
    ctx.store.scenes.save(scene)
    timed = ALLOWANCES[pace_at(ctx, scene)].deadline
    if timed and not ctx.store.deadlines.find(Due.TURN, scene.id):
        restart_clock(ctx, scene)


def expire(ctx: Context, scene: Scene) -> None:
    """End this half of the turn at its deadline. A players' half with no action counts as idle."""
    turn = current(ctx, scene)
    scene.idle_turns += not (turn.for_npcs or turn.anyone_acted)
    end_half(ctx, turn)


def end_half(ctx: Context, turn: Turn) -> None:
    """Pass for the players yet to act, and begin the NPCs' half or, with none due, the next turn.

    Open contests go on by themselves.
    """
    for idle in () if turn.for_npcs else turn.players:
        passed = TurnAction(scene_id=turn.scene.id, character_id=idle.id, player_id=idle.owner_id)
        ctx.store[TurnActions].add(passed)
    _move_on(ctx, turn)


def _move_on(ctx: Context, turn: Turn) -> None:
    if turn.npcs and not turn.for_npcs:
        _open_half(ctx, turn.scene, Kind.NPC_TURN)
    else:
        begin_next(ctx, turn.scene)


def begin_next(ctx: Context, scene: Scene) -> None:
    """Begin the scene's next turn, or its first."""
    _forget_actions(ctx, scene)
    if not scene.turn:
        redraw_board(ctx, scene.id)
    scene.turn += 1
    scene.roll = ctx.store.scenes.cast(scene.id)
    _open_half(ctx, scene, Kind.TURN)


def stop(ctx: Context, scene: Scene) -> None:
    """Switch the scene's turns off, if they are on."""
    if scene.turn:
        _forget_actions(ctx, scene)
        _replace_message(ctx, scene, None)
        scene.turn = scene.idle_turns = 0
        ctx.store.scenes.save(scene)
        restart_clock(ctx, scene)
        redraw_board(ctx, scene.id)


def restart_clock(ctx: Context, scene: Scene) -> None:
    """Restart the deadline and halfway reminder of the present half of the turn.

    There are none if turns are off, the pace is untimed, or the table is idle.
    """
    ctx.store.deadlines.cancel(Due.TURN_REMINDER, scene.id)
    ctx.store.deadlines.cancel(Due.TURN, scene.id)
    seconds = ALLOWANCES[pace_at(ctx, scene)].deadline
    if seconds and scene.turn and not _is_idle(ctx, scene):
        schedule(ctx, scene.guild_id, Due.TURN_REMINDER, scene.id, seconds // 2)
        schedule(ctx, scene.guild_id, Due.TURN, scene.id, seconds)
    if scene.turn_id:
        redraw(ctx, scene.turn_id, PostKind.TURN, PostKind.DM_TURN)


def _is_idle(ctx: Context, scene: Scene) -> bool:
    """Say whether two turns in a row were idle, and the clock can now wait for someone to act.

    It runs on through the NPCs' half, in which a returning player would have nothing to press.
    """
    if scene.idle_turns < _MOST_IDLE_TURNS:
        return False
    cast = (ctx.store.characters[one] for one in ctx.store.scenes.cast(scene.id))
    return not (current(ctx, scene).for_npcs and any(it.player_id and it.standing for it in cast))


def _forget_actions(ctx: Context, scene: Scene) -> None:
    for action in ctx.store[TurnActions].of(scene.id):
        ctx.store[TurnActions].delete(action)


def _open_half(ctx: Context, scene: Scene, kind: Kind) -> None:
    entry = number_entry(ctx, write_entry(ctx, scene, kind, amount=scene.turn))
    _replace_message(ctx, scene, entry.id)
    ctx.store.scenes.save(scene)
    restart_clock(ctx, scene)
    post(ctx, entry, PostKind.TURN, entry.id)
    for player_id in {task.player_id for task in current(ctx, scene).awaited}:
        if player_id and ctx.store.users.dms(player_id) is Dms.ON:
            post(ctx, entry, PostKind.DM_TURN, entry.id, to=player_id)


def _replace_message(ctx: Context, scene: Scene, entry_id: int | None) -> None:
    if scene.turn_id:
        redraw(ctx, scene.turn_id, PostKind.TURN, PostKind.DM_TURN)
    scene.turn_id = entry_id
    ctx.after_commit.scenes.add(scene.id)

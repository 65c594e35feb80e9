"""How a scene goes from turn to turn: the players' half, the NPCs' half, and the clock."""

from bot.core.context import Context
from bot.core.fingerprints import fingerprint
from bot.core.ledger import number_entry, write_entry
from bot.core.outbox import post, post_once, redraw, redraw_board, redraw_soon
from bot.core.pace import ALLOWANCES, pace_at, schedule
from bot.core.pending import awaited_in
from bot.core.tasks import awaited_names
from bot.features.turns.actions.standing import Turn, current, holding
from bot.features.turns.tables import TurnAction, TurnActions
from bot.store.deadlines import Due
from bot.store.guilds import Dms
from bot.store.ledger import Kind
from bot.store.posts import PostKind
from bot.store.scenes import Scene

# After this many turns in which nobody did anything, the clock waits for someone to.
MOST_IDLE_TURNS = 2


def review(ctx: Context, scene: Scene) -> None:
    """Move the turn on if nothing holds it, or else keep its message naming who is awaited."""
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


def remind(ctx: Context, scene: Scene) -> None:
    """Post the turn's message again, which pings whoever has yet to act."""
    if scene.turn_id and current(ctx, scene).awaited:
        post_once(ctx, scene, PostKind.TURN, scene.turn_id)


def wake(ctx: Context, scene: Scene) -> None:
    """Note that somebody has acted, and start the clock again if it had stopped."""
    scene.idle_turns = 0
    ctx.store.scenes.save(scene)
    if ALLOWANCES[pace_at(ctx, scene)].deadline and not ctx.store.deadlines.find(
        Due.TURN, scene.id
    ):
        restart_clock(ctx, scene)


def _all_done(ctx: Context, turn: Turn) -> bool:
    """Say whether this half is over. With no player in the scene, it waits for one to join."""
    if turn.for_npcs:
        return not turn.npcs
    if turn.players or turn.anyone_acted:
        return not turn.players
    cast = (ctx.store.characters[i] for i in ctx.store.scenes.cast(turn.scene.id))
    return bool(turn.npcs) and any(c.player_id and not (c.gone or c.retired) for c in cast)


def expire(ctx: Context, scene: Scene) -> None:
    """End this half of the turn at its deadline, counting a turn in which nobody acted."""
    turn = current(ctx, scene)
    scene.idle_turns += not (turn.for_npcs or turn.anyone_acted)
    end_half(ctx, turn)


def end_half(ctx: Context, turn: Turn) -> None:
    """Pass for whoever has not acted, and move on. Open contests go on by themselves."""
    for sleeper in () if turn.for_npcs else turn.players:
        passed = TurnAction(
            scene_id=turn.scene.id, character_id=sleeper.id, player_id=sleeper.owner_id
        )
        ctx.store[TurnActions].add(passed)
    _move_on(ctx, turn)


def _move_on(ctx: Context, turn: Turn) -> None:
    if turn.npcs and not turn.for_npcs:
        _open(ctx, turn.scene, Kind.NPC_TURN)
    else:
        begin_next(ctx, turn.scene)


def begin_next(ctx: Context, scene: Scene) -> None:
    _forget_actions(ctx, scene)
    if not scene.turn:
        redraw_board(ctx, scene.id)
    scene.turn += 1
    scene.roll = ctx.store.scenes.cast(scene.id)
    _open(ctx, scene, Kind.TURN)


def stop(ctx: Context, scene: Scene) -> None:
    if scene.turn:
        _forget_actions(ctx, scene)
        _replace_message(ctx, scene, None)
        scene.turn = scene.idle_turns = 0
        ctx.store.scenes.save(scene)
        restart_clock(ctx, scene)
        redraw_board(ctx, scene.id)


def restart_clock(ctx: Context, scene: Scene) -> None:
    ctx.store.deadlines.cancel(Due.TURN_REMINDER, scene.id)
    ctx.store.deadlines.cancel(Due.TURN, scene.id)
    seconds = ALLOWANCES[pace_at(ctx, scene)].deadline
    if seconds and scene.turn and scene.idle_turns < MOST_IDLE_TURNS:
        schedule(ctx, scene.guild_id, Due.TURN_REMINDER, scene.id, seconds // 2)
        schedule(ctx, scene.guild_id, Due.TURN, scene.id, seconds)
    if scene.turn_id:
        redraw(ctx, scene.turn_id, PostKind.TURN)


def _forget_actions(ctx: Context, scene: Scene) -> None:
    for action in ctx.store[TurnActions].of(scene.id):
        ctx.store[TurnActions].delete(action)


def _open(ctx: Context, scene: Scene, kind: Kind) -> None:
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

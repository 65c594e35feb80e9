"""Registers the posts, ledger entries, deadlines, buttons and tasks of turns."""

from bot.core.context import Context
from bot.core.feature import EntryType, Feature, PostType, Timer, Undo
from bot.core.outbox import post_once, redraw
from bot.core.seats import scene_in_reach
from bot.core.tasks import Task
from bot.features.turns import handlers, screens
from bot.features.turns.actions import flow, moves
from bot.features.turns.tables import POLICIES
from bot.store.deadlines import Due
from bot.store.ledger import Kind
from bot.store.posts import PostKind


def _redraw(ctx: Context, scene_id: int) -> None:
    if turn_id := ctx.store.scenes[scene_id].turn_id:
        redraw(ctx, turn_id, PostKind.TURN, PostKind.DM_TURN)


def _at_hand(ctx: Context, task: Task) -> bool:
    """Say whether Act, pressed in the actor's channel, would act in the task's scene."""
    scene = ctx.actor.guild_id and scene_in_reach(ctx)
    return bool(scene and scene.id == task.subject_id)


def _call_again(ctx: Context, task: Task) -> None:
    scene = ctx.store.scenes[task.subject_id]
    # A player who has left is no longer awaited, and one who is back was just called.
    if scene.turn_id and task.character and task.character.npc:
        post_once(ctx, scene, PostKind.TURN, scene.turn_id)


FEATURE = Feature(
    policies=POLICIES,
    posts={
        PostKind.TURN: PostType(
            lambda ctx, post: moves.opening(ctx, ctx.store.ledger[post.subject_id]),
            screens.opening,
            lambda seen: seen.turn.awaited if seen.turn else [],
            replaces=(PostKind.TURN,),
            asks="It is the NPCs' move",
        ),
        PostKind.DM_TURN: PostType(
            lambda ctx, it: moves.opening_for(ctx, ctx.store.ledger[it.subject_id], it.destination),
            screens.by_dm,
            is_call=True,
        ),
    },
    entries={
        Kind.TURN: EntryType("Turn {amount} begins."),
        Kind.NPC_TURN: EntryType("The NPCs move in turn {amount}."),
        Kind.PASSED_FOR: EntryType(
            "{actor} passes for {character}.",
            "🔔",
            names_several=True,
            undo=Undo(moves.too_late_to_undo),
        ),
    },
    deadlines={
        Due.TURN_REMINDER: Timer(lambda ctx, it: flow.remind(ctx, ctx.store.scenes[it])),
        Due.TURN: Timer(lambda ctx, it: flow.expire(ctx, ctx.store.scenes[it]), _redraw),
    },
    routes=handlers.handles,
    tasks=flow.tasks,
    call_again=_call_again,
    task_line=lambda ctx, task: screens.line(
        task,
        ctx.store.scenes[task.subject_id],
        navigates=ctx.navigates,
        at_hand=_at_hand(ctx, task),
    ),
    scene_changed=flow.review,
)

"""What turns add to the game."""

from bot.core.context import Context
from bot.core.feature import EntryType, Feature, PostType, Timer
from bot.core.outbox import redraw
from bot.features.turns import handlers, screens
from bot.features.turns.actions import flow, moves
from bot.store.deadlines import Due
from bot.store.ledger import Kind
from bot.store.posts import PostKind


def _redraw(ctx: Context, scene_id: int) -> None:
    if turn_id := ctx.store.scenes[scene_id].turn_id:
        redraw(ctx, turn_id, PostKind.TURN)


FEATURE = Feature(
    posts={
        PostKind.TURN: PostType(
            lambda ctx, post: moves.opening(ctx, ctx.store.ledger[post.subject_id]),
            screens.opening,
            lambda seen: flow.awaited(seen.turn) if seen.turn else [],
        )
    },
    entries={
        Kind.TURN: EntryType("Turn {amount} begins."),
        Kind.NPC_TURN: EntryType("The NPCs move in turn {amount}."),
    },
    deadlines={Due.TURN: Timer(lambda ctx, it: flow.expire(ctx, ctx.store.scenes[it]), _redraw)},
    routes=[handlers.handles],
    tasks=flow.tasks,
    task_line=lambda ctx, task: screens.line(task, ctx.store.scenes[task.subject_id]),
    scene_changed=flow.review,
    scene_closing=flow.stop,
)

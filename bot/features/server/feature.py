"""What notices, /setup, /help, /pending and the Navigators' channel add to the game."""

from bot.core.entries import notice_view
from bot.core.feature import Feature, PostType
from bot.features.server import handlers
from bot.features.server.actions.setup import pointer
from bot.features.server.screens import setup as pointers
from bot.store.posts import PostKind
from bot.ui.notices import notice

FEATURE = Feature(
    posts={
        PostKind.ENTRY: PostType(
            lambda ctx, post: notice_view(ctx, ctx.store.ledger[post.subject_id]),
            notice,
            lambda view: view.tasks,
            asks="There is an objection",
        ),
        PostKind.POINTER: PostType(
            pointer, pointers.draw, lambda it: it.tasks, is_call=True, lead="Pointer to"
        ),
    },
    routes=handlers.handles,
)

"""Registers ledger notices, pointers, and the controls of /setup, /help and /pending."""

from bot.core.entries import notice_view
from bot.core.feature import Feature, PostType
from bot.features.server import handlers
from bot.features.server.actions.setup import pointer
from bot.features.server.screens.setup import draw_pointer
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
            pointer, draw_pointer, lambda it: it.tasks, is_call=True, lead="Pointer to"
        ),
    },
    routes=handlers.handles,
)

"""What notices, /setup, /help, /pending and the Navigators' channel add to the game."""

from bot.core.entries import notice_view
from bot.core.feature import Feature, PostType
from bot.features.server.actions.pointers import pointer
from bot.features.server.handlers import help as help_pages
from bot.features.server.handlers import pending, posts, setup, stats
from bot.features.server.screens import pointers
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
    routes=[posts.handles, help_pages.handles, pending.handles, setup.handles, stats.handles],
)

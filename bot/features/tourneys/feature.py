"""Registers the cards, calls, controls and /pending tasks of tourneys."""

from bot.core.context import Context, Place
from bot.core.feature import Feature, PostType
from bot.features.tourneys import handlers, screens
from bot.features.tourneys.actions import running, views
from bot.features.tourneys.tables import POLICIES, Entrants, Tourneys
from bot.store.posts import PostKind


def _close(ctx: Context, place: Place, _: int | None) -> None:
    if tourney := ctx.store[Tourneys].running(place.channel_id):
        running.close(ctx, tourney)


FEATURE = Feature(
    policies=POLICIES,
    posts={
        PostKind.TOURNEY: PostType(
            lambda ctx, post: views.tourney_view(ctx, post.subject_id),
            lambda view, _: screens.card(view),
        ),
        PostKind.TOURNEY_CALL: PostType(
            lambda ctx, post: views.tourney_view(ctx, post.subject_id),
            screens.call,
            lead="Call to",
            replaces=(PostKind.TOURNEY_CALL,),
        ),
    },
    routes=handlers.handles,
    own_tasks=views.own_tasks,
    task_line=lambda ctx, task: screens.line(ctx.store[Tourneys][task.subject_id]),
    channel_lost=_close,
    after_outage=lambda ctx: ctx.store[Entrants].stop_clocks(),
)

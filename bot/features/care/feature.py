"""Registers the post, ledger entries, kind of contest, buttons and tasks of treatments."""

from bot.core.context import Context
from bot.core.feature import EntryType, Feature, PostType, PurposeType
from bot.core.outbox import post_once
from bot.core.tasks import Task
from bot.features.care import actions, handlers, screens
from bot.features.care.tables import POLICIES, Treatments
from bot.store.contests import Purpose
from bot.store.ledger import Kind
from bot.store.posts import PostKind


def _view(ctx: Context, treatment_id: int) -> actions.TreatmentView:
    return actions.treatment_view(ctx, ctx.store[Treatments][treatment_id])


def _call_again(ctx: Context, task: Task) -> None:
    post_once(ctx, ctx.store[Treatments][task.subject_id], PostKind.TREATMENT, task.subject_id)


FEATURE = Feature(
    policies=POLICIES,
    posts={
        PostKind.TREATMENT: PostType(
            lambda ctx, post: _view(ctx, post.subject_id),
            lambda view, frame: screens.card(view, frame.pings),
            lambda view: view.awaited,
            replaces=(PostKind.TREATMENT,),
            asks="A treatment needs an answer",
        )
    },
    entries={
        Kind.TREATMENT: EntryType("{other} asks to treat {patient}."),
        Kind.TREATMENT_REFUSED: EntryType(
            "{actor} rules that {other} cannot treat {patient}.", "🩺"
        ),
    },
    purposes={
        Purpose.TREATMENT: PurposeType(
            "{i} treats {p}", "{i} treats {p}", "{i} fails to treat {p}", "🩺", "the injury"
        )
    },
    routes=handlers.handles,
    tasks=actions.tasks,
    task_line=lambda ctx, task: screens.line(_view(ctx, task.subject_id), navigates=ctx.navigates),
    call_again=_call_again,
    character_changed=actions.review_requests,
)

"""Registers the posts, ledger entries, deadline, buttons, tasks and hooks of intents to kill."""

from bot.core.context import Context
from bot.core.feature import EntryType, Feature, PostType, PurposeType, Timer
from bot.features.killing import actions, handlers, screens
from bot.features.killing.actions import IntentView, redraw_intent
from bot.features.killing.tables import POLICIES, Intents
from bot.store.contests import Purpose
from bot.store.deadlines import Due
from bot.store.ledger import Kind
from bot.store.posts import Post, PostKind


def _view(ctx: Context, intent_id: int) -> IntentView:
    return actions.intent_view(ctx, ctx.store[Intents][intent_id])


def _load(ctx: Context, post: Post) -> IntentView:
    return _view(ctx, post.subject_id)


def _call(ctx: Context, intent_id: int) -> None:
    actions.call_on_intent(ctx, ctx.store[Intents][intent_id])


FEATURE = Feature(
    policies=POLICIES,
    posts={
        PostKind.INTENT: PostType(_load, lambda view, _: screens.card(view)),
        PostKind.WINDOW: PostType(
            _load,
            screens.window_closed,
            lambda view: view.awaited,
            is_call=True,
            lead="Window of",
            replaces=(PostKind.WINDOW,),
            asks="A killer may now strike",
        ),
        PostKind.BLOW: PostType(
            _load,
            screens.blow,
            lambda view: view.awaited,
            is_call=True,
            lead="Blow of",
            replaces=(PostKind.BLOW,),
            asks="A death needs a decision",
        ),
    },
    entries={
        Kind.INTENT: EntryType("{other} states the intent to kill {character}."),
        Kind.INTENT_ENDED: EntryType(screens.ended, "🗡️", told_by_cause=True),
    },
    purposes={
        Purpose.INTERVENTION: PurposeType(
            "{i} intervenes against {d}",
            "{i} stops {d}",
            "{i} fails to stop {d}",
            redraw=lambda ctx, contest: redraw_intent(
                ctx, ctx.store[Intents][contest.intent_id].id
            ),
        )
    },
    deadlines={Due.KILL_WINDOW: Timer(_call, redraw_intent)},
    routes=handlers.handles,
    tasks=actions.tasks,
    task_line=lambda ctx, task: screens.line(_view(ctx, task.subject_id)),
    call_again=lambda ctx, task: _call(ctx, task.subject_id),
    character_changed=actions.review_intents,
    intent_against=actions.intervention,
    contest_ended=actions.conclude_intervention,
)

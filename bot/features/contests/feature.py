"""Registers the posts, ledger entries, deadlines, buttons and tasks of contests."""

from functools import partial

from bot.core.context import Context
from bot.core.feature import EntryType, Feature, PostType, PurposeType, Timer
from bot.display.message import Frame, Message
from bot.features.contests import handlers
from bot.features.contests.actions import awaiting, departures, responding, tasks
from bot.features.contests.actions.entries import with_contest
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.responding import DirectPrompt, direct_prompt
from bot.features.contests.actions.views import CardView, ContestView, card_view, view_of
from bot.features.contests.screens import cards, outcomes, prompts
from bot.features.contests.tables import POLICIES
from bot.store.contests import Purpose
from bot.store.deadlines import Due
from bot.store.ledger import Kind
from bot.store.posts import Post, PostKind


def _card(ctx: Context, post: Post) -> CardView:
    return card_view(ctx, post.subject_id)


def _view(ctx: Context, contest_id: int) -> ContestView:
    return view_of(ctx, ctx.store.contests[contest_id])


def _draw_dm(direct: DirectPrompt, frame: Frame) -> Message | None:
    if (seen := direct.prompt) is None:
        # Its reader has no side any more, so no later edit, not even an erasure's, would reach it.
        return Message(f"-# Dealt with · {frame.mark}", obsolete=True)
    return prompts.prompt(seen) if frame.posted or seen.view.contest.unsettled else None


def _call_post(lead: str) -> PostType[CardView]:
    return PostType(
        _card,
        cards.call,
        lambda card: card.players_awaited,
        is_call=True,
        lead=lead,
        replaces=(PostKind.CALL, PostKind.REMINDER),
    )


_entry = partial(EntryType, extend=with_contest)

FEATURE = Feature(
    policies=POLICIES,
    posts={
        PostKind.CARD: PostType(_card, cards.card, lambda card: card.unprompted),
        PostKind.CALL: _call_post("Call to"),
        PostKind.REMINDER: _call_post("Reminder for"),
        PostKind.OVERDUE: PostType(
            _card,
            cards.overdue,
            lambda card: card.rulings_awaited,
            is_call=True,
            lead="Deadline of",
            replaces=(PostKind.OVERDUE,),
            asks="A defence is overdue",
        ),
        PostKind.DM_PROMPT: PostType(direct_prompt, _draw_dm, replaces=(PostKind.DM_PROMPT,)),
        PostKind.STEP_IN: PostType(
            lambda ctx, post: _view(ctx, post.subject_id),
            cards.offer,
            lambda view: view.offer,
            is_call=True,
            lead="Offer in",
            asks="An offer to step in needs an answer",
        ),
        PostKind.SECRET: PostType(
            awaiting.secret_call,
            cards.secret,
            lambda call: call.tasks,
            is_call=True,
            replaces=(PostKind.SECRET,),
        ),
        PostKind.DM_SECRET: PostType(
            awaiting.secret_call, cards.secret_by_dm, is_call=True, replaces=(PostKind.DM_SECRET,)
        ),
    },
    entries={
        Kind.DECLARED: _entry(outcomes.result),
        Kind.OUTCOME: _entry(outcomes.result, lead="Outcome of", draw=outcomes.outcome),
        Kind.CORRECTION: _entry(outcomes.result, lead="Correction of", draw=outcomes.outcome),
        Kind.ROUND: _entry(outcomes.round_sent),
        Kind.REOPENED: _entry(outcomes.reopened, told_by_cause=outcomes.reopened_by_cause),
        Kind.RULING: _entry(
            outcomes.ruling, "⚖️", lead="Ruling on", told_by_cause=outcomes.voided_by_cause
        ),
        Kind.OBJECTION: _entry(
            outcomes.objection,
            "✋",
            lead="Objection in",
            buttons=outcomes.objection_buttons,
            advice=outcomes.objection_answer,
            awaits_navigator=lambda ctx, entry: (
                entry in LoadedContest.of(ctx, entry.contest_id).unanswered_objections
            ),
        ),
        Kind.STEPPED_IN: _entry(
            "{character} steps in for {other}.", "🛡️", lead="Change of defender in"
        ),
    },
    purposes={
        Purpose.ATTACK: PurposeType("{i} attacks {d}", "{i} hits {d}", "{d} fends off {i}"),
        Purpose.CONTEST: PurposeType("{i} contests {d}", "{i} beats {d}", "{d} holds against {i}"),
    },
    deadlines={
        Due.REMINDER: Timer(lambda ctx, it: awaiting.remind(LoadedContest.of(ctx, it))),
        Due.CONTEST: Timer(
            lambda ctx, it: Referee(LoadedContest.of(ctx, it)).expire(),
            lambda ctx, it: awaiting.redraw_contest(ctx, ctx.store.contests[it]),
        ),
    },
    routes=handlers.handles,
    tasks=tasks.tasks,
    own_tasks=tasks.own_tasks,
    task_line=lambda ctx, task: prompts.pending_line(task, _view(ctx, task.subject_id)),
    task_prompt=lambda ctx, task: prompts.prompt(
        responding.open_prompt(ctx, task.subject_id), beside_card=False
    ),
    call_again=lambda ctx, task: awaiting.call_again(LoadedContest.of(ctx, task.subject_id), task),
    character_changed=departures.review_contests,
)

"""What contests add to the game."""

from bot.core.context import Context
from bot.core.feature import EntryType, Feature, PostType, Timer
from bot.features.contests.actions import calling, departures, tasks
from bot.features.contests.actions.calling import secret_call
from bot.features.contests.actions.entries import announced_view
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.prompts import DirectPrompt, direct_prompt
from bot.features.contests.actions.redrawing import redraw_contest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.views import CardView, card_view, view_of
from bot.features.contests.handlers import declaring, responding, shielding
from bot.features.contests.screens import (
    calls,
    cards,
    checks,
    entries,
    groups,
    notices,
    prompts,
    rounds,
)
from bot.features.contests.screens.shielding import offer
from bot.features.contests.screens.tasks import line
from bot.features.contests.tables import POLICIES
from bot.store.deadlines import Due
from bot.store.ledger import Kind
from bot.store.posts import Post, PostKind
from bot.ui.message import Frame, Message


def _card(ctx: Context, post: Post) -> CardView:
    return card_view(ctx, post.subject_id)


def _draw_card(view: CardView, frame: Frame) -> Message:
    if view.contests[0].contest.is_check:
        return checks.tally(view, frame)
    if view.round:
        return rounds.card(view, view.round, frame)
    return (
        groups.card(view.contests[0], frame) if view.contests[0].group else cards.card(view, frame)
    )


def _draw_dm(direct: DirectPrompt, frame: Frame) -> Message | None:
    seen = direct.prompt
    return prompts.prompt(seen) if seen and (frame.posted or seen.view.contest.unsettled) else None


def _call(lead: str) -> PostType[CardView]:
    return PostType(
        _card,
        calls.call,
        lambda card: card.players_awaited,
        is_call=True,
        lead=lead,
        replaces=(PostKind.CALL, PostKind.REMINDER),
    )


FEATURE = Feature(
    policies=POLICIES,
    posts={
        PostKind.CARD: PostType(_card, _draw_card, lambda card: card.unprompted),
        PostKind.CALL: _call("Call to"),
        PostKind.REMINDER: _call("Reminder for"),
        PostKind.OVERDUE: PostType(
            _card,
            calls.overdue,
            lambda card: card.rulings_awaited,
            is_call=True,
            lead="Deadline of",
            replaces=(PostKind.OVERDUE,),
            asks="A defence is overdue",
        ),
        PostKind.DM_PROMPT: PostType(direct_prompt, _draw_dm, replaces=(PostKind.DM_PROMPT,)),
        PostKind.STEP_IN: PostType(
            lambda ctx, post: view_of(ctx, ctx.store.contests[post.subject_id]),
            offer,
            lambda view: view.offer,
            is_call=True,
            lead="Offer in",
            asks="An offer to step in needs an answer",
        ),
        PostKind.SECRET: PostType(
            secret_call,
            calls.secret,
            lambda call: call.tasks,
            is_call=True,
            replaces=(PostKind.SECRET,),
        ),
        PostKind.DM_SECRET: PostType(
            secret_call, calls.secret_by_dm, is_call=True, replaces=(PostKind.DM_SECRET,)
        ),
        PostKind.ENTRY: PostType(
            lambda ctx, post: announced_view(ctx, ctx.store.ledger[post.subject_id]),
            notices.notice,
            lambda view: view.tasks,
            asks="There is an objection",
        ),
    },
    entries={
        Kind.DECLARED: EntryType(entries.result),
        Kind.OUTCOME: EntryType(entries.result, lead="Outcome of"),
        Kind.CORRECTION: EntryType(entries.result, lead="Correction of"),
        Kind.ROUND: EntryType(entries.round_sent),
        Kind.REOPENED: EntryType(entries.reopened, told_by_cause=True),
        Kind.RULING: EntryType(entries.ruling, "⚖️", lead="Ruling on"),
        Kind.OBJECTION: EntryType(
            entries.objection,
            "✋",
            lead="Objection in",
            buttons=notices.objection_buttons,
            advice=notices.objection_answer,
            awaits_navigator=lambda ctx, entry: (
                entry in LoadedContest.of(ctx, entry.contest_id).unanswered_objections
            ),
        ),
        Kind.STEPPED_IN: EntryType(
            "{character} steps in for {other}.", "🛡️", lead="Change of defender in"
        ),
    },
    deadlines={
        Due.REMINDER: Timer(lambda ctx, it: calling.remind(LoadedContest.of(ctx, it))),
        Due.CONTEST: Timer(
            lambda ctx, it: Referee(LoadedContest.of(ctx, it)).expire(),
            lambda ctx, it: redraw_contest(ctx, ctx.store.contests[it]),
        ),
    },
    routes=[declaring.handles, responding.handles, shielding.handles],
    tasks=tasks.tasks,
    own_tasks=tasks.own_tasks,
    already_read=tasks.already_read,
    task_line=lambda ctx, task: line(task, view_of(ctx, ctx.store.contests[task.subject_id])),
    call_again=lambda ctx, task: calling.call_again(LoadedContest.of(ctx, task.subject_id), task),
    character_changed=departures.review_contests,
)

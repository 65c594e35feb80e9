"""What contests add to the game."""

from functools import partial

from bot.core.context import Context
from bot.core.feature import EntryType, Feature, PostType, PurposeType, Timer
from bot.display.message import Frame, Message
from bot.features.contests.actions import calling, departures, tasks
from bot.features.contests.actions.calling import secret_call
from bot.features.contests.actions.entries import with_contest
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.prompts import DirectPrompt, direct_prompt
from bot.features.contests.actions.redrawing import redraw_contest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.views import CardView, card_view, view_of
from bot.features.contests.handlers import declaring, responding, shielding
from bot.features.contests.screens import calls, cards, checks, entries, groups, prompts, rounds
from bot.features.contests.screens.shielding import offer
from bot.features.contests.screens.tasks import line
from bot.features.contests.tables import POLICIES
from bot.store.contests import Purpose
from bot.store.deadlines import Due
from bot.store.ledger import Kind
from bot.store.posts import Post, PostKind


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


_entry = partial(EntryType, extend=with_contest)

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
    },
    entries={
        Kind.DECLARED: _entry(entries.result),
        Kind.OUTCOME: _entry(entries.result, lead="Outcome of", draw=entries.outcome),
        Kind.CORRECTION: _entry(entries.result, lead="Correction of", draw=entries.outcome),
        Kind.ROUND: _entry(entries.round_sent),
        Kind.REOPENED: _entry(entries.reopened, told_by_cause=entries.reopened_by_cause),
        Kind.RULING: _entry(
            entries.ruling, "⚖️", lead="Ruling on", told_by_cause=entries.voided_by_cause
        ),
        Kind.OBJECTION: _entry(
            entries.objection,
            "✋",
            lead="Objection in",
            buttons=entries.objection_buttons,
            advice=entries.objection_answer,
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
        Due.REMINDER: Timer(lambda ctx, it: calling.remind(LoadedContest.of(ctx, it))),
        Due.CONTEST: Timer(
            lambda ctx, it: Referee(LoadedContest.of(ctx, it)).expire(),
            lambda ctx, it: redraw_contest(ctx, ctx.store.contests[it]),
        ),
    },
    routes=[declaring.handles, responding.handles, shielding.handles],
    tasks=tasks.tasks,
    own_tasks=tasks.own_tasks,
    task_line=lambda ctx, task: line(task, view_of(ctx, ctx.store.contests[task.subject_id])),
    call_again=lambda ctx, task: calling.call_again(LoadedContest.of(ctx, task.subject_id), task),
    character_changed=departures.review_contests,
)

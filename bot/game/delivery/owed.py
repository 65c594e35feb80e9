"""Owed messages on their way out: what each shows now, and whom it can call on."""

import logging
from dataclasses import dataclass, replace

from bot.game.contests.awaiting import Awaited, awaited, awaited_by_intent
from bot.game.contests.challenges import ChallengeView, challenge_view
from bot.game.contests.entries import EntryView, announced_view
from bot.game.contests.loaded import LoadedContest
from bot.game.contests.prompts import Prompt, best_prompt
from bot.game.contests.treating import TreatmentView, treatment_view
from bot.game.contests.views import CardView, ContestView, card_view, view_of
from bot.game.core import outbox, turns
from bot.game.core.context import THE_BOT, Actor, Context, Here, Place
from bot.game.core.intents import IntentView, intent_view
from bot.game.core.navigators import OnCall, on_call
from bot.game.delivery.results import Delivery, DeliveryResult, record_delivery
from bot.game.practice.tourneys.views import TourneyCall, TourneyView, call_view, tourney_view
from bot.game.scenes.scenes import Board, board
from bot.game.scenes.turns import TurnOpening, opening
from bot.store.campaign import TreatmentState
from bot.store.ledger import Kind
from bot.store.posts import Post, PostKind, PostState
from bot.store.store import is_outage

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pointer:
    """It names no character, since the Navigators' channel may be more public than the play."""

    # None once no Navigator is needed there.
    place: Place | None
    objected_to: int | None


@dataclass(frozen=True)
class SecretCall:
    guild_id: int
    needed: bool


Subject = (
    SecretCall
    | TurnOpening
    | TourneyView
    | TourneyCall
    | TreatmentView
    | ContestView
    | Pointer
    | CardView
    | Prompt
    | EntryView
    | ChallengeView
    | IntentView
    | Board
    | None
)


@dataclass(frozen=True)
class Outgoing:
    post: Post
    subject: Subject
    # None where the subject needs no Navigator.
    on_call: OnCall | None
    # Other messages that end with the same mark, which a search must not take for this one.
    namesakes: frozenset[int]

    @property
    def awaited(self) -> list[Awaited]:
        if isinstance(self.subject, IntentView):
            return list(filter(None, [awaited_by_intent(self.subject)]))
        return self.subject.awaited if isinstance(self.subject, CardView) else []


def _subject(ctx: Context, post: Post) -> Subject:  # noqa: C901 (a case for each kind)
    store, subject_id = ctx.store, post.subject_id
    match post.kind:
        case PostKind.CARD | PostKind.CALL | PostKind.REMINDER | PostKind.OVERDUE:
            return card_view(ctx, subject_id)
        case PostKind.DM_PROMPT:
            theirs = replace(ctx, actor=Actor(post.destination))
            return best_prompt([LoadedContest.of(theirs, subject_id)])
        case PostKind.ENTRY:
            return announced_view(ctx, store.ledger[subject_id])
        case PostKind.CHALLENGE:
            return challenge_view(ctx, store.challenges[subject_id])
        case PostKind.INTENT | PostKind.WINDOW | PostKind.BLOW:
            return intent_view(ctx, store.intents[subject_id])
        case PostKind.POINTER:
            original = store.posts[subject_id]
            subject = _subject(ctx, original)
            objected_to = subject.entry.contest_id if isinstance(subject, EntryView) else None
            return Pointer(_needs_navigators(original, subject), objected_to)
        case PostKind.TURN:
            return opening(ctx, store.ledger[subject_id])
        case PostKind.TREATMENT:
            return treatment_view(ctx, store.treatments[subject_id])
        case PostKind.TOURNEY:
            return tourney_view(ctx, subject_id)
        case PostKind.TOURNEY_CALL:
            return call_view(ctx, post)
        case PostKind.STEP_IN:
            return view_of(ctx, store.contests[subject_id])
        case PostKind.SECRET | PostKind.DM_SECRET:
            loaded = LoadedContest.of(ctx, subject_id)
            needed = any(one.player_id is None for one in awaited(loaded))
            return SecretCall(loaded.contest.guild_id, needed)
        case PostKind.BOARD:
            return board(ctx, store.scenes[subject_id])


def _needs_navigators(post: Post, subject: Subject) -> Place | None:
    """The place of the play that the post calls them to."""
    match subject:
        case CardView():
            called = subject.unprompted if post.kind is PostKind.CARD else subject.awaited
            needed = any(one.player_id is None for one in called)
            return subject.contests[0].contest if needed else None
        case EntryView(entry) if entry.only_for_navigators or entry.kind is Kind.OBJECTION:
            return entry
        case IntentView(intent) if post.kind is not PostKind.INTENT:
            one = awaited_by_intent(subject)
            return intent if one and not one.player_id else None
        case TurnOpening(entry, turn) if turn and turn.for_npcs:
            return entry
        case TreatmentView(treatment) if treatment.state is TreatmentState.ASKED:
            return treatment
        case ContestView(contest) if subject.shield and not subject.defender.player_id:
            return contest
        case SecretCall(guild_id, needed=True) if post.kind is PostKind.SECRET:
            return Here(guild_id, post.destination, None)
        case Pointer():
            return subject.place
        case _:
            return None


def outgoing(ctx: Context, post: Post) -> Outgoing:
    subject = _subject(ctx, post)
    place = _needs_navigators(post, subject)
    elsewhere = place and _navigators_channel(ctx, post)
    called = on_call(ctx, place.guild_id, place.scene_id) if place and not elsewhere else None
    retry = post.state is PostState.DUE and post.tried_at and not post.message_id
    others = ctx.store.posts.about(post.subject_id, post.kind) if retry else []
    namesakes = frozenset(other.message_id for other in others if other.message_id)
    return Outgoing(replace(post), subject, called, namesakes)


def _navigators_channel(ctx: Context, post: Post) -> int | None:
    """Where Navigators are called for this post, if that is not in the post itself."""
    channel_id = ctx.store.guilds[post.guild_id].navigator_channel_id
    return (
        None
        if channel_id == post.destination or post.kind in (PostKind.POINTER, PostKind.SECRET)
        else channel_id
    )


def _point(ctx: Context, found: Outgoing) -> None:
    """A new post that needs a Navigator gets a pointer, which follows the post's changes."""
    post = found.post
    if post.message_id:
        outbox.redraw(ctx, post.id, PostKind.POINTER)
        return
    place = None if found.on_call else _needs_navigators(post, found.subject)
    if place and not ctx.store.posts.about(post.id, PostKind.POINTER):
        outbox.post(ctx, place, PostKind.POINTER, post.id, to=_navigators_channel(ctx, post))


def _outgoing_or_set_aside(ctx: Context, post: Post) -> Outgoing | None:
    try:
        found = outgoing(ctx, post)
    except Exception as error:
        if is_outage(error):
            raise
        log.exception("Set aside %s %d", post.kind, post.subject_id)
        record_delivery(ctx, DeliveryResult(post, Delivery.FAILED))
        return None
    _point(ctx, found)
    return found


def reserve(ctx: Context) -> Outgoing | None:
    """Hold back the action's first message in this channel, to go out as the answer."""
    for post in ctx.after_commit.posted:
        if post.destination == ctx.actor.channel_id:
            post.state, post.tried_at = PostState.RESERVED, ctx.now
            ctx.store.posts.save(post)
            return _outgoing_or_set_aside(ctx, post)
    return None


def first_outgoing(ctx: Context) -> Outgoing | None:
    """What an action leaves owed in its own channel, drawn while its rows are still loaded."""
    turns.review(ctx)
    if ctx.actor.channel_id not in ctx.after_commit.destinations:
        return None
    # Whoever sends it goes on to the rest, and so needs no waking.
    ctx.after_commit.destinations.remove(ctx.actor.channel_id)
    return next_outgoing(replace(ctx, actor=THE_BOT), ctx.actor.channel_id)


def next_outgoing(
    ctx: Context, destination: int, after: DeliveryResult | None = None
) -> Outgoing | None:
    """Its copy of the post says whether it was tried before; from now on, the database says so."""
    if after:
        record_delivery(ctx, after)
    while post := ctx.store.posts.next_due(destination, ctx.now):
        if found := _outgoing_or_set_aside(ctx, post):
            post.tried_at = post.tried_at or ctx.now
            ctx.store.posts.save(post)
            return found
    return None

"""What each kind of post shows now, and whether that needs a Navigator."""

from dataclasses import dataclass, replace

from bot.core.context import Actor, Context, Here, Place
from bot.features.care.actions import TreatmentView, treatment_view
from bot.features.care.tables import Treatments, TreatmentState
from bot.features.challenges.actions.challenges import ChallengeView, challenge_view
from bot.features.challenges.tables import Challenges
from bot.features.contests.actions.awaiting import awaited, awaited_by_intent
from bot.features.contests.actions.entries import EntryView, announced_view
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.prompts import Prompt, best_prompt
from bot.features.contests.actions.views import CardView, ContestView, card_view, view_of
from bot.features.killing.actions.intents import IntentView, intent_view
from bot.features.killing.tables import Intents
from bot.features.scenes.actions.scenes import Board, board
from bot.features.tourneys.actions.views import TourneyCall, TourneyView, call_view, tourney_view
from bot.features.turns.actions.moves import TurnOpening, opening
from bot.store.ledger import Kind
from bot.store.posts import Post, PostKind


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


def subject_of(ctx: Context, post: Post) -> Subject:  # noqa: C901 (a case for each kind)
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
            return challenge_view(ctx, store[Challenges][subject_id])
        case PostKind.INTENT | PostKind.WINDOW | PostKind.BLOW:
            return intent_view(ctx, store[Intents][subject_id])
        case PostKind.POINTER:
            original = store.posts[subject_id]
            subject = subject_of(ctx, original)
            objected_to = subject.entry.contest_id if isinstance(subject, EntryView) else None
            return Pointer(needs_navigators(original, subject), objected_to)
        case PostKind.TURN:
            return opening(ctx, store.ledger[subject_id])
        case PostKind.TREATMENT:
            return treatment_view(ctx, store[Treatments][subject_id])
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


def needs_navigators(post: Post, subject: Subject) -> Place | None:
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

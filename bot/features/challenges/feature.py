"""Registers the post, ledger entry, kinds of contest and buttons of challenges and checks."""

from functools import partial

from bot.core.context import Context
from bot.core.feature import EntryType, Feature, ObstacleView, PostType, PurposeType
from bot.core.outbox import redraw
from bot.features.challenges import handlers, screens
from bot.features.challenges.actions import challenges
from bot.features.challenges.actions.challenges import redraw_challenges
from bot.features.challenges.tables import POLICIES, Challenges, minutes_taken
from bot.store.contests import Contest, Purpose
from bot.store.ledger import Kind
from bot.store.posts import PostKind


def _terms(ctx: Context, attempt: Contest) -> ObstacleView:
    challenge = ctx.store[Challenges][attempt.challenge_id]
    return ObstacleView(
        challenge.title, partial(minutes_taken, challenge) if challenge.minutes else None
    )


def _redraw(ctx: Context, attempt: Contest) -> None:
    """Redraw the card of the attempt's challenge, and the DMs that carry a secret check's clue."""
    redraw(ctx, ctx.store[Challenges][attempt.challenge_id].id, PostKind.CHALLENGE)
    if attempt.secret and (clue := ctx.store.passages.clue(attempt.challenge_id)):
        redraw(ctx, clue.id, PostKind.DM_WORDS)


_attempt = partial(
    PurposeType,
    terms=_terms,
    can_retry=lambda ctx, attempt: ctx.store[Challenges].is_open(attempt.challenge_id),
    redraw=_redraw,
)

FEATURE = Feature(
    policies=POLICIES,
    posts={
        PostKind.CHALLENGE: PostType(
            lambda ctx, post: challenges.challenge_view(
                ctx, ctx.store[Challenges][post.subject_id]
            ),
            lambda view, _: screens.card(view),
        )
    },
    entries={Kind.CHALLENGE: EntryType("{actor} sets a challenge: {note}.", "🔧")},
    purposes={
        Purpose.CHECK: _attempt(
            "{i} meets the check", "{i} succeeds at {d}", "{i} fails at {d}", "🔎", "the check"
        ),
        Purpose.CHALLENGE: _attempt(
            "{i} attempts {d}", "{i} overcomes {d}", "{i} fails at {d}", "🔧", "the challenge"
        ),
    },
    routes=handlers.handles,
    character_changed=lambda ctx, character, _: redraw_challenges(ctx, character),
    attacker_changed=redraw_challenges,
    contest_ended=challenges.void_other_attempts,
)

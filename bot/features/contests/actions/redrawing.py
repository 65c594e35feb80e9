"""Having the messages that show a contest edited."""

from bot.core.context import Context
from bot.core.feature import FEATURES
from bot.core.outbox import redraw
from bot.store.contests import Contest
from bot.store.ledger import Kind
from bot.store.posts import PostKind

CARD_AND_CALLS = (PostKind.CARD, PostKind.CALL, PostKind.REMINDER, PostKind.OVERDUE)


def redraw_contest(ctx: Context, contest: Contest) -> None:
    """Redraw the contest's card, its calls, and the card of what it belongs to."""
    redraw(ctx, ctx.store.rounds.card_of(contest), *CARD_AND_CALLS)
    redraw(
        ctx, contest.id, PostKind.DM_PROMPT, PostKind.DM_SECRET, PostKind.STEP_IN, PostKind.SECRET
    )
    ctx.touch(contest)
    FEATURES.purposes[contest.purpose].redraw(ctx, contest)


def redraw_objections(ctx: Context, contest: Contest) -> None:
    """Redraw the contest's objections, which lose their buttons once they are answered."""
    for entry in ctx.store.ledger.of_contest(contest.id):
        if entry.kind is Kind.OBJECTION:
            redraw(ctx, entry.id, PostKind.ENTRY)
